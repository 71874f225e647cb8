// The brancher finds, for a block of 256 or 512 nodes at once, which are dead ends and where the
// others should branch. It approximates the minimum-remaining-values heuristic.
//
// Each bit of the nodes is a slice, so an option's liveness in all of them is a few ANDs. An item's
// options are spread over 15 buckets, and the buckets with a live option are counted. That is 0
// just when the item is starved. It may be below the number of options, which only sways the
// choice.
#pragma once

#include "bitsliced/packed_cover.hpp"
#include "support/simd.hpp"

namespace pittari::inline PITTARI_VARIANT {

class Brancher {
public:
  // Node n is bit n % 64 of word n / 64 of a slice.
  struct Decision {
    Wide::Lanes alive;
    std::array<Wide::Lanes, 8> flags;

    // Returns the flag of the exact item to branch on.
    [[nodiscard]] int flag(int word, int position) const {
      return static_cast<int>(flags[position % 8][word] >> position / 8 * 8 & 0xff);
    }
  };

  void prepare(const PackedCover& cover);
  // Each node takes `words` words, and a whole block of them must be readable. A node that needs
  // nothing is not alive.
  Decision branch(const Word* nodes, int count, int words);

private:
  static constexpr int buckets = 15;
  using Offset = std::uint16_t; // An offset locates a slice for `slice_at`.
  struct Run {
    int size, options; // A run has `options` options, each with `size` flags to test.
  };
  struct Need {
    int flag, rows; // Each row of `holders_` has one option for each bucket.
    bool exact;
  };

  void find_live_options();
  template <int Scale> [[nodiscard]] Decision tightest() const;

  std::vector<Run> runs_;
  std::vector<Need> needs_;
  std::vector<Offset> tested_, holders_;
  int scale_ = 1; // With very many options, the offsets in `holders_` are divided by this to fit.
  std::array<Wide, PackedCover::max_bits> bits_;
  // The slice after the last option's is never live, and serves as padding.
  std::vector<Wide> live_;
};

} // namespace pittari::inline PITTARI_VARIANT
