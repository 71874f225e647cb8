// A skyline is a rectangle packed from the floor up, held as runs of equal height.
//
// It branches on the narrowest valley (after Bitner and Reingold, 1975). Without waste, some brick
// lies in the valley's corner, so every packing is reached just once. With waste, it reaches a
// packing in which no brick can move down or left, if there is any packing. There, either some
// brick is the first on the valley's floor, or the valley is empty up to its lower wall.
//
// Of a packing's mirror images, one has its smallest corner brick at the origin. A search without
// waste needs only those, and that rules out most ways to cover the floor.
#pragma once

#include "skyline/memo.hpp"
#include "skyline/sums.hpp"

#include <algorithm>
#include <bit>

namespace pittari::inline PITTARI_VARIANT::skyline {

// Lengths of up to `Words` words of bits are checked for being sums of sides.
template <int Words> class Skyline {
public:
  struct Run {
    int width, height;
  };
  struct State {
    Stock stock;
    std::vector<Run> runs;
    Placement last{};
    int least_corner = 0; // No brick of less area may lie in a corner.
    // These say which child is next: its run, where that starts, its place in it, and its pose.
    int valley = 0, start = 0, offset = 0, pose = 0;
    Sums<Words> widths, heights;
  };

  std::int64_t work = 0; // This counts in steps of about a nanosecond.

  explicit Skyline(const Bricks& bricks)
      : bricks_(bricks), poses_(poses_of(bricks)), normal_(normal_coordinates(bricks, across)),
        top_(bricks.sides[up]), by_width_(spans_along(across)), by_height_(spans_along(up)),
        alike_(by_width_ == by_height_), keyed_(is_keyed(bricks)) {}

  // A `thorough` search may leave out mirror images, and the caller must restore those.
  [[nodiscard]] State root(bool thorough) const {
    State state;
    state.least_corner = thorough && bricks_.most_waste == 0 ? 1 : 0;
    state.stock = Stock(bricks_);
    state.runs = {{bricks_.sides[across], 0}};
    return state;
  }
  [[nodiscard]] std::size_t bytes() const {
    const std::size_t runs = std::min<std::size_t>(bricks_.sides[across], 2 * most_bricks(bricks_));
    return sizeof(State) + sizeof(int) * bricks_.kinds.size() + sizeof(Run) * runs;
  }

  // Prepares a state for `next`, or returns false if it cannot be completed.
  bool open(State& state) {
    work += 60 + 14 * std::ssize(state.runs) + (3 + Words) * std::ssize(by_width_);
    if (state.least_corner > 0 && !can_fill_corners(state)) return false;
    state.widths = sums_of(by_width_, state.stock);
    list_rows(state.runs);
    if (!can_fill(by_width_, state.widths, state.stock)) return false;
    state.heights = alike_ ? state.widths : sums_of(by_height_, state.stock);
    strips_.clear();
    for (const Run& run : state.runs)
      if (run.height < top_) strips_.push_back({top_ - run.height, run.width});
    return can_fill(by_height_, state.heights, state.stock) && choose_valley(state);
  }

  // Makes the next child at the present spot, or returns false if there is none.
  bool next(State& state, State& child) {
    const auto [width, height] = state.runs[state.valley];
    const int room = width - state.offset;
    while (state.pose < std::ssize(poses_)) {
      work += 3;
      const Pose& pose = poses_[state.pose++];
      const int beside = room - pose.sides[across];
      const int above = top_ - height - pose.sides[up];
      if (beside < 0 || above < 0 || !state.stock.offers(bricks_, pose)) continue;
      if (state.stock.waste == 0 && !(state.widths.has(beside) && state.heights.has(above)))
        continue;
      if (place(state, pose, child)) return true;
    }
    return false;
  }

  // Leaves the present spot empty and moves to the next, or returns false if that wastes too much.
  // Unless it is `thorough`, it gives up the whole valley at once.
  bool skip(State& state, bool thorough) {
    if (state.stock.waste == 0) return false;
    Run& valley = state.runs[state.valley];
    state.pose = 0;
    const int last = thorough ? std::min(valley.width - 1, state.stock.waste) : 0;
    while (++state.offset <= last)
      if (normal_[state.start + state.offset]) return true;
    const int level =
        std::min(wall(state.runs, state.valley - 1), wall(state.runs, state.valley + 1));
    state.stock.waste -= valley.width * (level - valley.height);
    if (state.stock.waste < 0) return false;
    valley.height = level;
    merged_.clear();
    for (const Run& run : state.runs) append(merged_, run);
    state.runs = merged_;
    return open(state);
  }

  [[nodiscard]] int steps(const State& state) const { return std::ssize(state.runs); }

  // A skyline and its mirror image have the same hash, since either does as well as the other.
  [[nodiscard]] std::uint64_t hash(const State& state) const {
    std::uint64_t forwards = state.stock.hash;
    std::uint64_t backwards = forwards;
    const auto bits = [](Run run) { return std::bit_cast<std::uint64_t>(run); };
    for (std::size_t i = 0; i < state.runs.size(); ++i) {
      forwards = mixed(forwards, bits(state.runs[i]));
      backwards = mixed(backwards, bits(state.runs[state.runs.size() - 1 - i]));
    }
    return forwards + backwards;
  }

  // States with one key have the same completions, or else mirror images of them. With waste a
  // mirror image will not do, since the search reaches only the packings that lean left.
  [[nodiscard]] Key key(const State& state) {
    if (!keyed_ || std::ssize(state.runs) > most_keyed_runs) return {};
    work += 100;
    Key forwards{};
    for (int kind = 0; kind < std::ssize(bricks_.kinds); ++kind)
      forwards[0] = forwards[0] * (bricks_.kinds[kind].most + 1) + state.stock.left[kind];
    forwards[1] = state.least_corner;
    Key backwards = forwards;
    const auto bits = [](Run run) {
      return static_cast<std::uint64_t>(run.width << 8 | run.height);
    };
    for (std::size_t i = 1; i <= state.runs.size(); ++i) {
      forwards[1 + i / 4] |= bits(state.runs[i - 1]) << i % 4 * 16;
      backwards[1 + i / 4] |= bits(state.runs[state.runs.size() - i]) << i % 4 * 16;
    }
    return bricks_.most_waste > 0 ? forwards : std::min(forwards, backwards);
  }

private:
  static constexpr int most_keyed_runs = 11;
  static constexpr int across = 1, up = 2;

  // A kind takes one of these two lengths along an axis.
  struct Span {
    int shorter, longer, kind, area;
    bool operator==(const Span&) const = default;
  };
  // A strip is so many free rows or columns of one length.
  struct Strip {
    int length, lines;
  };

  // A key has a word for the stock, and a byte for each length. Unlike bricks without waste
  // hardly ever give one state twice.
  static bool is_keyed(const Bricks& bricks) {
    double stocks = 1;
    for (const Kind& kind : bricks.kinds) stocks *= kind.most + 1;
    return std::ranges::max(bricks.sides) <= 0xff && stocks < 0x1p63 &&
           (bricks.most_waste > 0 || most_bricks(bricks) > bricks.kinds.size());
  }

  [[nodiscard]] std::vector<Span> spans_along(int axis) const {
    std::vector<Span> spans;
    for (int kind = 0; kind < std::ssize(bricks_.kinds); ++kind) {
      const std::vector<Triple>& poses = bricks_.kinds[kind].poses;
      const int one = poses.front()[axis];
      const int other = poses.back()[axis];
      spans.push_back({std::min(one, other), std::max(one, other), kind, volume(poses[0])});
    }
    std::ranges::stable_sort(spans, {}, &Span::shorter);
    return spans;
  }

  static Sums<Words> sums_of(const std::vector<Span>& spans, const Stock& stock) {
    Sums<Words> sums;
    for (const Span& span : spans) sums.add(span.shorter, span.longer, stock.left[span.kind]);
    return sums;
  }

  [[nodiscard]] int wall(const std::vector<Run>& runs, int index) const {
    return index < 0 || index == std::ssize(runs) ? top_ : runs[index].height;
  }

  static void append(std::vector<Run>& runs, Run run) {
    if (!runs.empty() && runs.back().height == run.height)
      runs.back().width += run.width;
    else if (run.width > 0)
      runs.push_back(run);
  }

  // Cuts the free area into strips of rows. The stack holds runs of falling height.
  void list_rows(const std::vector<Run>& runs) {
    strips_.clear();
    merged_.clear();
    for (int i = 0; i <= std::ssize(runs); ++i) {
      const int height = wall(runs, i);
      int width = 0;
      while (!merged_.empty() && merged_.back().height <= height) {
        const Run floor = merged_.back();
        merged_.pop_back();
        width += floor.width;
        const int level = merged_.empty() ? height : std::min(height, merged_.back().height);
        if (level > floor.height) strips_.push_back({width, level - floor.height});
      }
      if (i < std::ssize(runs)) merged_.push_back({width + runs[i].width, height});
    }
  }

  // A line holds at most the greatest sum of sides that fits it, and short lines can only be
  // filled by short bricks (Korf, 2003). What is left must fit within the waste.
  bool can_fill(const std::vector<Span>& spans, const Sums<Words>& sums, const Stock& stock) {
    int waste = stock.waste;
    for (Strip& strip : strips_) {
      const int usable = sums.at_most(strip.length);
      waste -= (strip.length - usable) * strip.lines;
      if (waste < 0) return false;
      strip.length = usable;
    }
    std::ranges::sort(strips_, {}, &Strip::length);
    std::int64_t supply = waste;
    auto span = spans.begin();
    for (const Strip& strip : strips_) {
      for (; span != spans.end() && span->shorter <= strip.length; ++span)
        supply += std::int64_t{span->area} * stock.left[span->kind];
      supply -= std::int64_t{strip.length} * strip.lines;
      if (supply < 0) return false;
    }
    return true;
  }

  [[nodiscard]] bool can_fill_corners(const State& state) const {
    const Run left = state.runs.front();
    const Run right = state.runs.back();
    const auto fits = [&](int width, int height) {
      for (const Pose& pose : poses_) {
        if (volume(pose.sides) < state.least_corner) return false;
        if (state.stock.left[pose.kind] > 0 && pose.sides[across] <= width &&
            pose.sides[up] <= height)
          return true;
      }
      return false;
    };
    return (right.height > 0 || fits(right.width, top_)) &&
           (left.height == top_ || fits(bricks_.sides[across], top_ - left.height)) &&
           (right.height == top_ || fits(bricks_.sides[across], top_ - right.height));
  }

  bool choose_valley(State& state) const {
    const std::vector<Run>& runs = state.runs;
    state.valley = -1;
    state.offset = state.pose = 0;
    for (int i = 0, start = 0; i < std::ssize(runs); start += runs[i++].width) {
      if (runs[i].height >= std::min(wall(runs, i - 1), wall(runs, i + 1))) continue;
      if (state.valley >= 0 && runs[i].width >= runs[state.valley].width) continue;
      state.valley = i;
      state.start = start;
    }
    return state.valley >= 0;
  }

  bool place(const State& state, const Pose& pose, State& child) {
    work += 30 + 4 * std::ssize(state.runs);
    const auto [width, floor] = state.runs[state.valley];
    const Run brick{pose.sides[across], floor + pose.sides[up]};
    const Run gap{state.offset, std::min(brick.height, wall(state.runs, state.valley - 1))};
    const int wasted = gap.width * (gap.height - floor);
    if (wasted > state.stock.waste) return false;
    const int x = state.start + state.offset;
    const bool in_corner = (x == 0 || x + brick.width == bricks_.sides[across]) &&
                           (floor == 0 || brick.height == top_);
    if (in_corner && volume(pose.sides) < state.least_corner) return false;
    const bool first = x == 0 && floor == 0 && state.least_corner > 0;
    child.least_corner = first ? volume(pose.sides) : state.least_corner;
    child.stock = state.stock;
    child.stock.take(bricks_, pose);
    child.stock.waste -= wasted;
    child.last = {pose, {0, x, floor}};
    child.runs.assign(state.runs.begin(), state.runs.begin() + state.valley);
    for (const Run run : {gap, brick, Run{width - gap.width - brick.width, floor}})
      append(child.runs, run);
    for (int i = state.valley + 1; i < std::ssize(state.runs); ++i)
      append(child.runs, state.runs[i]);
    return true;
  }

  Bricks bricks_;
  std::vector<Pose> poses_;
  std::vector<bool> normal_;
  int top_;
  std::vector<Span> by_width_, by_height_;
  bool alike_, keyed_;
  std::vector<Strip> strips_; // This and the next are scratch space.
  std::vector<Run> merged_;
};

} // namespace pittari::inline PITTARI_VARIANT::skyline
