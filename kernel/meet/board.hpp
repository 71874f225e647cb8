// A board is a cover problem whose items are cells in a fixed order, counters and single pieces.
//
// A front is what a partial solution leaves to be done, but for its pieces. Its layer is its first
// empty cell. Its key has a bit for each cell from that one on, which is set if the cell is full.
// Above that window is a field for each counter, whose top bit is set once it has no more room.
#pragma once

#include "support/bits.hpp"

#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

namespace pittari::inline PITTARI_VARIANT::meet {

using PieceSet = std::uint32_t;

// A move is an option, seen from its first cell.
struct Move {
  Word clashes; // These bits of the key must be clear.
  Word adds;    // This is added to the key.
  int piece;
  int weight; // It stands for so many options.
};

struct Board {
  static constexpr int max_pieces = 22, no_piece = 31, max_weight = 127;

  // A range is a mask, and the least and the most that the bits under it make in a solution's
  // last key.
  using Range = std::array<Word, 3>;

  // Each move is five words: its first cell, and then its fields.
  Board(std::span<const Word> words, int cells, int pieces, int window_bits, Word start,
        std::vector<Range> ranges)
      : moves(cells), pieces(pieces), window_bits(window_bits), start(start),
        ranges(std::move(ranges)) {
    bool is_sound = cells > 0 && words.size() % 5 == 0 && pieces >= 0 && pieces <= max_pieces &&
                    window_bits > 0 && window_bits < word_bits && (start & window()) == 0;
    for (; is_sound && !words.empty(); words = words.subspan(5)) {
      const Word covered = words[1] & window();
      is_sound = covered % 2 == 1 && covered == (words[2] & window()) &&
                 std::cmp_less(words[0] + std::bit_width(covered) - 1, cells) &&
                 (words[3] == no_piece || std::cmp_less(words[3], pieces)) && words[4] > 0 &&
                 words[4] <= max_weight;
      moves.at(words[0]).push_back(
          {words[1], words[2], static_cast<int>(words[3]), static_cast<int>(words[4])});
    }
    if (!is_sound) throw std::invalid_argument("the moves do not fit the board");
  }

  std::vector<std::vector<Move>> moves; // Each cell has those that start at it.
  int pieces;                           // A solution has each of them once.
  int window_bits;
  Word start;
  std::vector<Range> ranges;

  [[nodiscard]] int cells() const { return static_cast<int>(moves.size()); }
  // Gives the counters that are one bit, which some move must set.
  [[nodiscard]] Word needed() const {
    Word flags = 0;
    for (const auto [mask, least, most] : ranges)
      if (std::has_single_bit(mask) && (start & mask) == 0) flags |= least & mask & ~window();
    return flags;
  }
  [[nodiscard]] Word window() const { return bit(window_bits) - 1; }
};

constexpr PieceSet set_of(int piece) { return (PieceSet{1} << piece) & ~(~0U << Board::no_piece); }

} // namespace pittari::inline PITTARI_VARIANT::meet
