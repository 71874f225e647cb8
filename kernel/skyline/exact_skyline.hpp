// This is the tree of a count of rectangles that fill a rectangle, each kind with exact copies.
//
// As in a `Skyline`, each step covers the left end of the narrowest valley. With no waste and no
// choice of bricks, a state has a fixed size, and its `LineBounds` are updated in a few steps.
//
// Symmetry gives each packing a weight, which is often 0, and whose mean over its images is 1.
// - The floor's left brick must not come after its right one, in the order of the poses.
// - The pivot is the smallest brick that has no copy. It must lie in the upper half, or in the
//   upper triangle if the puzzle can be transposed. Most of the tree is in the lower half, and is
//   far smaller without a brick that can patch any gap.
// Checkpoints hold paths, so they depend on these weights and on the order of the poses.
#pragma once

#include "skyline/line_bounds.hpp"
#include "skyline/memo.hpp"
#include "skyline/sums.hpp"

#include <algorithm>
#include <cstring>

namespace pittari::inline PITTARI_VARIANT::skyline {

class ExactSkyline {
public:
  static constexpr int longest = 254, most_bricks = 63, most_poses = 64;

  // A run ends where the next one starts.
  struct Run {
    std::uint8_t start, height;
  };
  struct State {
    Weights row_slack, column_slack;
    std::array<Run, 96> runs; // The first and the last are walls. There is room to copy in blocks.
    std::array<std::uint8_t, most_bricks + 1> left;
    Word stock; // This has the digits of `left`, in a mixed radix.
    Word poses; // These belong to kinds that are left.
    Word tries; // These may cover the valley.
    int last;   // This is the index of the right wall.
    int valley;
    int corner; // This is the floor's left pose, until the floor has its right one.
    int weight;
  };

  explicit ExactSkyline(const Bricks& bricks);

  [[nodiscard]] State root();
  [[nodiscard]] static bool is_full(const State& state) { return state.stock == 0; }

  // States with one key have the same completions, with the same factors of weight.
  [[nodiscard]] static Key key(const State& state) {
    constexpr int per_word = sizeof(Word) / sizeof(Run);
    Key key{state.stock};
    if (state.last - 1 > per_word * (std::ssize(key) - 1)) return {};
    for (int i = 1; i < std::ssize(key); ++i) {
      const int first = 1 + per_word * (i - 1);
      const int half = 8 * std::clamp(state.last - first, 0, per_word);
      std::memcpy(&key[i], &state.runs[first], sizeof(Word));
      key[i] &= ~(~Word{0} << half << half);
    }
    key[1] |= state.corner; // The first run starts at 0, so that byte is free.
    return key;
  }

  // Makes the valley that starts at `x` the next to be covered, or returns false if there is none.
  static bool move_to_valley(State& state, int x) {
    for (state.valley = 1; state.valley < state.last; ++state.valley)
      if (state.runs[state.valley].start == x) return is_valley(&state.runs[state.valley]);
    return false;
  }

  // Returns the poses that fit in the state's valley.
  [[nodiscard]] Word fitting(const State& state) const {
    const Run* run = &state.runs[state.valley];
    return state.poses & no_wider_[run[1].start - run->start] & no_taller_[top_ - run->height];
  }

  // Lays a fitting pose in the valley. Returns false if no packing of any weight can follow.
  bool place(const State& state, int number, State& child) {
    const auto& [kind, sides] = poses_[number];
    const int width = sides[across];
    const int height = sides[up];
    const auto [x, floor] = state.runs[state.valley];
    child.weight = state.weight;
    child.corner = state.corner;
    if (kind == pivot_) child.weight *= pivot_weight(2 * x + width, 2 * floor + height);
    if (floor == 0) weigh_corner(number, x, child);
    if (child.weight == 0) return false;

    const Weights freed = columns_.need(top_ - floor) - columns_.need(top_ - floor - height);
    const Weights columns = state.column_slack - columns_.supply(kind) + freed * width;
    if (any_negative(columns)) return false;
    columns.store(&child.column_slack);
    if (!split_rows(state, poses_[number], child)) return false;

    child.left = state.left;
    child.stock = state.stock - units_[kind];
    child.poses = state.poses & ~(--child.left[kind] == 0 ? poses_of_kind_[kind] : 0);
    raise(state, width, height, child);
    child.tries = 0;
    return is_full(child) || choose_valley(child);
  }

private:
  static constexpr int across = 1, up = 2;
  static constexpr std::uint8_t wall = longest + 1;
  static constexpr int block = 16, cache_bits = 14;

  struct StockSums {
    Word stock = 0;
    Sums<1> widths, heights;
  };

  static bool is_valley(const Run* run) {
    return run->height < std::min(run[-1].height, run[1].height);
  }

  // The coordinates are those of the pivot's centre, doubled.
  [[nodiscard]] int pivot_weight(int x, int y) const {
    const int above = y - top_;
    const int aside = transposes_ ? std::abs(x - width_) : 0;
    if (above < aside) return 0;
    if (above == 0) return 1;
    return transposes_ && above > aside ? 4 : 2;
  }

  void weigh_corner(int number, int x, State& child) const {
    if (x == 0) child.corner = number;
    if (x + poses_[number].sides[across] < width_) return;
    child.weight *= static_cast<int>(number <= child.corner) + (number < child.corner ? 1 : 0);
    child.corner = 0;
  }

  // The brick cuts each free row that it crosses in two. Those rows widen as they pass the walls.
  bool split_rows(const State& state, const Pose& pose, State& child) const {
    const Run* valley = &state.runs[state.valley];
    const Run* left = valley - 1;
    const Run* right = valley + 1;
    const int x = valley->start;
    const int end = valley->height + pose.sides[up];
    Weights rows = state.row_slack - rows_.supply(pose.kind);
    for (int y = valley->height;;) {
      const int level = std::min<int>(std::min(left->height, right->height), end);
      const Weights freed = rows_.need(right->start - left[1].start) -
                            rows_.need(x - left[1].start) -
                            rows_.need(right->start - x - pose.sides[across]);
      rows = rows + freed * (level - y);
      if (level == end) break;
      y = level;
      while (left->height <= y) --left;
      while (right->height <= y) ++right;
    }
    rows.store(&child.row_slack);
    return !any_negative(rows);
  }

  static void raise(const State& state, int width, int height, State& child) {
    const Run* valley = &state.runs[state.valley];
    const auto end = static_cast<std::uint8_t>(valley->start + width);
    const auto level = static_cast<std::uint8_t>(valley->height + height);
    const bool fills = end == valley[1].start;
    for (int i = 0; i < state.valley; i += block)
      std::memcpy(&child.runs[i], &state.runs[i], block * sizeof(Run));
    int to = state.valley;
    child.runs[to] = {valley->start, level};
    to += level != valley[-1].height ? 1 : 0;
    child.runs[to] = {end, valley->height};
    to += fills ? 0 : 1;
    const int from = state.valley + (fills && level == valley[1].height ? 2 : 1);
    for (int i = 0; from + i <= state.last; i += block)
      std::memcpy(&child.runs[to + i], &state.runs[from + i], block * sizeof(Run));
    child.last = state.last + to - from;
  }

  const StockSums& sums_of(const State& state) {
    StockSums& sums = sums_[state.stock * 0x9e3779b97f4a7c15 >> (word_bits - cache_bits)];
    if (sums.stock == state.stock) return sums;
    sums = {state.stock, {}, {}};
    for (int kind = 0; kind < std::ssize(units_); ++kind) {
      const std::vector<Triple>& poses = bricks_.kinds[kind].poses;
      const auto add = [&](Sums<1>& lengths, int axis) {
        const auto [shorter, longer] = std::minmax(poses.front()[axis], poses.back()[axis]);
        lengths.add(shorter, longer, state.left[kind]);
      };
      add(sums.widths, across);
      if (!transposes_) add(sums.heights, up);
    }
    if (transposes_) sums.heights = sums.widths;
    return sums;
  }

  bool choose_valley(State& state) {
    const auto& [stock, widths, heights] = sums_of(state);
    int best = INT32_MAX;
    bool fillable = true;
    for (int i = 1; i < state.last; ++i) {
      const Run* run = &state.runs[i];
      const int width = run[1].start - run->start;
      fillable &= heights.has(top_ - run->height) & (!is_valley(run) | widths.has(width));
      best = std::min(best, is_valley(run) ? width << 8 | i : INT32_MAX);
    }
    if (!fillable) return false;
    state.valley = best & 0xff;
    const int room = top_ - state.runs[state.valley].height;
    for (Word rest = fitting(state); rest != 0; rest = without_lowest(rest)) {
      const Triple& sides = poses_[lowest(rest)].sides;
      const bool leaves_sums =
          widths.has((best >> 8) - sides[across]) & heights.has(room - sides[up]);
      state.tries |= Word{leaves_sums} << lowest(rest);
    }
    return state.tries != 0;
  }

  Bricks bricks_;
  int width_, top_;
  std::vector<Pose> poses_;
  LineBounds rows_, columns_;
  std::vector<Word> units_, poses_of_kind_, no_wider_, no_taller_;
  std::vector<StockSums> sums_ = std::vector<StockSums>(1 << cache_bits); // This is a cache.
  int pivot_ = -1;
  bool transposes_;
};

} // namespace pittari::inline PITTARI_VARIANT::skyline
