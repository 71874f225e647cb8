// This lists the ways to put queens on given rows and columns of a quarter of the board.
//
// Only the upper quarters are listed, since the lower ones are their mirror images. Rows and
// columns are numbered outwards from the middle; on an odd board the middle ones are in no quarter.
//
// A placement is known by its signature: the points where its diagonals cross the middle of the
// board, with those that fall to the right in the low 32 bits and the others in the high ones. A
// diagonal that meets two quarters always crosses the middle, so the signature shows every attack
// on another quarter.
#pragma once

#include "support/bits.hpp"

#include <atomic>
#include <mutex>
#include <span>
#include <vector>

namespace pittari::inline PITTARI_VARIANT {

using Lines = std::uint32_t; // This is a set of a quarter's rows or columns.
enum class Side : std::uint8_t { west, east };

// Threads may share the quarters.
class Quarters {
public:
  // The lists are cached for as long as they take less than `bytes`.
  Quarters(int n, std::size_t bytes)
      : n_(n), half_(n / 2), odd_(n % 2), cache_(std::size_t{2} << half_),
        room_(static_cast<std::int64_t>(bytes)) {}

  [[nodiscard]] int n() const { return n_; }

  // Returns the signatures, which may lie in `scratch`. There must be as many rows as columns.
  std::span<const Word> list(Side side, Lines columns, Lines rows, std::vector<Word>& scratch) {
    Lists& lists = cache_[2 * columns + static_cast<unsigned>(side)];
    if (!lists.ready.load(std::memory_order_acquire)) {
      std::call_once(lists.filled, [&] { fill(lists, side, columns); });
      lists.ready.store(true, std::memory_order_release);
    }
    if (!lists.starts.empty())
      return {lists.signatures.data() + lists.starts[rows],
              lists.starts[rows + 1] - lists.starts[rows]};
    scratch.clear();
    place(on_board(side, columns), rows, {}, scratch);
    return scratch;
  }

  // The queen is `distance` north of the centre. With 0 there is none.
  [[nodiscard]] Word signature_in_middle_column(int distance) const {
    return distance == 0 ? 0 : signature(with({}, half_, distance - 1));
  }
  // The queen is `distance` west of the centre. An even board has none.
  [[nodiscard]] Word signature_in_middle_row(int distance) const {
    return odd_ == 0 ? 0 : bit(half_ - distance) | bit(half_ - distance + 32);
  }

private:
  // One set of columns has a list for each set of rows.
  struct Lists {
    std::once_flag filled;
    std::atomic<bool> ready; // This is quicker to test than `filled`.
    std::vector<std::uint32_t> starts;
    std::vector<Word> signatures;
  };

  // Unlike a signature, this also has the diagonals that leave by the side of the board.
  struct Diagonals {
    Word right = 0, left = 0;
  };
  static constexpr int left_margin = 16;
  [[nodiscard]] static int right_shift(int row) { return row + 1; }
  [[nodiscard]] int left_shift(int row) const { return left_margin - row - odd_; }

  [[nodiscard]] Diagonals with(Diagonals taken, int x, int row) const {
    return {taken.right | bit(x + right_shift(row)), taken.left | bit(x + left_shift(row))};
  }
  [[nodiscard]] Word signature(Diagonals taken) const {
    const Word middle = bit(2 * half_ + 1) - 1;
    return (taken.right & middle) | (taken.left >> left_margin & middle) << 32;
  }

  [[nodiscard]] Word on_board(Side side, Lines columns) const {
    Word xs = 0;
    for (Word rest = columns; rest != 0; rest = without_lowest(rest))
      xs |= bit(side == Side::west ? half_ - 1 - lowest(rest) : n_ - half_ + lowest(rest));
    return xs;
  }

  void place(Word xs, Word rows, Diagonals taken, std::vector<Word>& found) const {
    if (rows == 0) {
      found.push_back(signature(taken));
      return;
    }
    const int row = lowest(rows);
    const Word attacked = taken.right >> right_shift(row) | taken.left >> left_shift(row);
    for (Word free = xs & ~attacked; free != 0; free = without_lowest(free))
      place(xs ^ bit(lowest(free)), without_lowest(rows), with(taken, lowest(free), row), found);
  }

  void fill(Lists& lists, Side side, Lines columns) {
    if (room_ <= 0) return;
    const Word xs = on_board(side, columns);
    std::vector<std::uint32_t> starts((std::size_t{1} << half_) + 1);
    std::vector<Word> signatures;
    for (Lines rows = 0; rows < Lines{1} << half_; ++rows) {
      if (ones(rows) == ones(columns)) place(xs, rows, {}, signatures);
      starts[rows + 1] = static_cast<std::uint32_t>(signatures.size());
    }
    const auto bytes = static_cast<std::int64_t>(std::span(signatures).size_bytes() +
                                                 std::span(starts).size_bytes());
    if (room_.fetch_sub(bytes) < bytes) return;
    lists.signatures.assign(signatures.begin(), signatures.end());
    lists.starts = std::move(starts);
  }

  int n_, half_, odd_;
  std::vector<Lists> cache_;
  std::atomic<std::int64_t> room_;
};

} // namespace pittari::inline PITTARI_VARIANT
