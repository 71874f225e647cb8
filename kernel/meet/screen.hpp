// The screen judges 256 fronts of one layer at once, by bit-sliced arithmetic.
//
// A front is dead if no move that still fits covers one of its empty cells. Only the cells near the
// layer's own are tested, with every move that could cover them. A cell beyond the window is empty,
// as nothing placed so far can reach it. A needed counter is tested like a cell, with all its
// moves.
//
// Many moves that fit would leave some cell with no empty neighbour, so those are ruled out too.
#pragma once

#include "meet/board.hpp"
#include "support/simd.hpp"

namespace pittari::inline PITTARI_VARIANT::meet {

struct Front {
  Word key;
  // Every way to the front uses these pieces. On a board with none, it is the number of ways.
  Word past;
};

class Screen {
public:
  // Front n is bit n / 4 of word n % 4 of a slice. The first slices of `fits` are for the layer's
  // own moves.
  struct Verdict {
    Slice alive;
    std::vector<Slice> fits;
  };

  Screen(const Board& board, int layer, int reach) {
    reach = std::min(reach, board.cells() - layer);
    const Word needed = board.needed();
    std::vector<Word> covers; // Each move covers these cells of the window.
    wanted_ = (bit(reach) - 1) | needed;
    for (int ahead = 0; ahead < (needed != 0 ? board.cells() - layer : reach); ++ahead)
      for (const Move& move : board.moves[layer + ahead]) {
        if (ahead >= reach && (move.adds & needed) == 0) continue;
        const Word cells = ahead < word_bits ? (move.clashes & board.window()) << ahead : 0;
        const Word flags = (cells & board.window()) | (move.clashes & ~board.window());
        Mask<1>{{(flags | (move.adds & needed)) & wanted_}}.each(
            [&](int flag) { holders_[flag].push_back(static_cast<std::uint32_t>(sizes_.size())); });
        const Mask<2> tested{{flags, set_of(move.piece)}};
        tested.each([&](int flag) { tested_.push_back(static_cast<std::uint8_t>(flag)); });
        sizes_.push_back(static_cast<std::uint8_t>(tested.size()));
        covers.push_back(cells & board.window());
      }
    for (int cell = 1; cell < reach; ++cell) {
      const Word neighbours = neighbours_of(cell, covers);
      for (std::uint32_t move = 0; move < board.moves[layer].size(); ++move)
        if ((covers[move] & bit(cell)) == 0 && (covers[move] & neighbours) != 0)
          holes_.push_back({move, cell, neighbours & ~covers[move]});
    }
  }

  [[nodiscard]] std::size_t tests() const {
    return tested_.size() + tests_per_hole * holes_.size();
  }

  void judge(const Front* fronts, int count, Verdict& verdict) const {
    std::array<Slice, std::size_t{2} * word_bits> clear; // NOLINT(*-member-init)
    std::array<Word, Slice::bits> keys{}, pieces{};
    Slice::Lanes present{};
    for (int front = 0; front < count; ++front) {
      keys[front] = ~fronts[front].key;
      pieces[front] = ~fronts[front].past;
      present[front % Slice::lanes] |= bit(front / Slice::lanes);
    }
    std::memcpy(static_cast<void*>(&clear[0]), keys.data(), sizeof keys);
    std::memcpy(static_cast<void*>(&clear[word_bits]), pieces.data(), sizeof pieces);
    transpose<word_bits>(&clear[0]);
    transpose<word_bits>(&clear[word_bits]);

    verdict.fits.resize(sizes_.size());
    Slice* const fits = verdict.fits.data();
    const std::uint8_t* tested = tested_.data();
    for (std::size_t move = 0; move < sizes_.size(); ++move) {
      Slice all = ~Word{0};
      for (int left = sizes_[move]; left > 0; --left) all = all & clear[*tested++];
      fits[move] = all;
    }
    for (const Hole& hole : holes_) {
      Slice is_safe = ~clear[hole.cell];
      Mask<1>{{hole.exits}}.each([&](int cell) { is_safe = is_safe | clear[cell]; });
      fits[hole.move] = fits[hole.move] & is_safe;
    }
    verdict.alive = Slice::from(present);
    Mask<1>{{wanted_}}.each([&](int flag) {
      Slice covered = ~clear[flag];
      for (const auto move : holders_[flag]) covered = covered | fits[move];
      verdict.alive = verdict.alive & covered;
    });
  }

private:
  // A move would seal an empty cell in, if the cell's other neighbours are full.
  struct Hole {
    std::uint32_t move;
    int cell;
    Word exits;
  };
  static constexpr std::size_t tests_per_hole = 4;

  // Gives a few cells, of which each move that covers this cell has one. They are chosen greedily.
  // If some move has no other cell, it gives none.
  [[nodiscard]] Word neighbours_of(int cell, const std::vector<Word>& covers) const {
    std::vector<Word> left;
    for (const auto move : holders_[cell]) left.push_back(covers[move] & ~bit(cell));
    if (std::ranges::count(left, Word{0}) != 0) return 0;
    Word chosen = 0;
    while (!left.empty()) {
      std::array<int, word_bits> uses{};
      for (const Word cells : left) Mask<1>{{cells}}.each([&](int other) { ++uses[other]; });
      chosen |= bit(static_cast<int>(std::ranges::max_element(uses) - uses.begin()));
      std::erase_if(left, [&](Word cells) { return (cells & chosen) != 0; });
    }
    return chosen;
  }

  std::vector<Hole> holes_;
  Word wanted_;                              // Some move must be able to set each of these flags.
  std::vector<std::uint8_t> tested_, sizes_; // Each move tests so many flags.
  std::array<std::vector<std::uint32_t>, word_bits> holders_;
};

} // namespace pittari::inline PITTARI_VARIANT::meet
