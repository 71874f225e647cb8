// Stream compaction copies the chosen members of an array, without a branch for each.
#pragma once

#include "support/simd.hpp"

#include <span>

namespace pittari::inline PITTARI_VARIANT {

// Copies those of 64 numbers that are `kept`, and returns how many. It may write up to 64.
inline int copy_kept(const int* source, Word kept, int* target) {
  using Ints = Native<int>;
  int filled = 0;
  if constexpr (has_avx2) {
    for (int first = 0; first < word_bits; first += Ints::lanes)
      filled +=
          compress(Ints::load(source + first), kept >> first & Ints::all_lanes, target + filled);
  } else {
    for (; kept != 0; kept = without_lowest(kept)) target[filled++] = source[lowest(kept)];
  }
  return filled;
}

using WideWords = std::conditional_t<has_avx2, Wide, Native<Word>>;

// `copy_disjoint` may write this many words after the end of its copy.
constexpr std::size_t copy_slack = WideWords::lanes;

// Copies the words that have no `barred` bit, or else the `Others`, and sets the `added` bits in
// each. Returns the end of the copy.
template <bool Others = false, class Words = WideWords>
inline Word* copy_disjoint(std::span<const Word> source, Word barred, Word added, Word* target) {
  const auto copy = [&](const Words& words, unsigned present) {
    const unsigned disjoint = zero_lanes(words & barred);
    target += compress(words | added, present & (Others ? ~disjoint : disjoint), target);
  };
  const std::size_t left = source.size() % Words::lanes;
  const Word* const tail = source.data() + (source.size() - left);
  for (const Word* at = source.data(); at != tail; at += Words::lanes)
    copy(Words::load(at), Words::all_lanes);
  if constexpr (Words::lanes > 1) copy(load_first<Words>(tail, left), (1U << left) - 1);
  return target;
}

} // namespace pittari::inline PITTARI_VARIANT
