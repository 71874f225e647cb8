// The cardinality bound prunes where items are needed at least once, and only a limited number of
// options may still be chosen. It has two standard lower bounds for set cover.
//
// The counting bound: those options cannot meet more needs than the largest of them hold between
// them. The packing bound: needs that share no live option take one each, and a greedy choice of
// the scarcest first finds many of those.
#pragma once

#include "search/scan.hpp"

#include <bit>
#include <utility>

namespace pittari::inline PITTARI_VARIANT {

template <int M, int W> struct CardinalityBound {
  static constexpr int most_planes = std::bit_width(unsigned{BitMatrix::max_columns});
  Scan<M, W> scan;
  Mask<M> needs;
  const Word* live;

  // `scratch` has most_planes + 1 sets of options.
  bool exceeds(int limit, Word* scratch) const {
    const int count = needs.size();
    return count > limit &&
           (best_coverage(limit, count, scratch) < count || too_many_disjoint(limit, scratch));
  }

private:
  static constexpr int planes_in_use = std::bit_width(unsigned{M * word_bits});

  // Counts every option's needs at once, a bit of the count in each plane, and adds up the highest.
  int best_coverage(int wanted, int count, Word* scratch) const {
    const int planes = static_cast<int>(std::bit_width(static_cast<unsigned>(count)));
    Word* const candidates = scratch;
    Word* const sums = scratch + scan.words();
    for (int word = 0; word < scan.words(); ++word) {
      std::array<Word, most_planes> sum{};
      needs.each([&](int column) {
        Word carry = scan.at(word, column);
        for (int plane = 0; plane < planes_in_use; ++plane)
          carry &= std::exchange(sum[plane], sum[plane] ^ carry);
      });
      std::copy_n(sum.begin(), planes, sums + word * most_planes);
      candidates[word] = live[word];
    }
    const auto among_candidates = [&](int plane, int also) {
      int total = 0;
      for (int word = 0; word < scan.words(); ++word)
        total += ones(candidates[word] & sums[word * most_planes + plane] &
                      sums[word * most_planes + also]);
      return total;
    };
    int total = 0;
    for (int plane = planes - 1; plane >= 0; --plane) {
      const int higher = among_candidates(plane, plane);
      const bool all_taken = higher < wanted;
      if (all_taken) {
        for (int lower = 0; lower <= plane; ++lower)
          total += among_candidates(plane, lower) << lower;
        wanted -= higher;
      } else {
        total += wanted << plane;
      }
      for (int word = 0; word < scan.words(); ++word)
        candidates[word] &= sums[word * most_planes + plane] ^ (all_taken ? ~Word{0} : 0);
    }
    return total;
  }

  bool too_many_disjoint(int limit, Word* claimed) const {
    std::array<int, M * word_bits> keys; // NOLINT(*-member-init)
    int left = 0;
    needs.each([&](int column) {
      keys[left++] = scan.holders(column, live) * BitMatrix::max_columns + column;
    });
    for (; left > 0; --limit) {
      if (limit == 0) return true;
      const int scarcest =
          *std::min_element(keys.begin(), keys.begin() + left) % BitMatrix::max_columns;
      for (int word = 0; word < scan.words(); ++word)
        claimed[word] = scan.at(word, scarcest) & live[word];
      int kept = 0;
      for (int at = 0; at < left; ++at) {
        Word shared = 0;
        for (int word = 0; word < scan.words(); ++word)
          shared |= scan.at(word, keys[at] % BitMatrix::max_columns) & claimed[word];
        keys[kept] = keys[at];
        kept += shared == 0 ? 1 : 0;
      }
      left = kept;
    }
    return false;
  }
};

} // namespace pittari::inline PITTARI_VARIANT
