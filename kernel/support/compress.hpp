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

// This is a parameter below, so that the copies for AVX2 and AVX-512 have different names.
using WideWords = std::conditional_t<has_avx2, Wide, Native<Word>>;

// `copy_disjoint` may write this many words after the end of its copy.
constexpr std::size_t copy_slack = WideWords::lanes;

// Copies the words that have no `barred` bit, and sets the `added` bits in
// each. Returns the end of the copy.
template <class Words = WideWords>
inline Word* copy_disjoint(std::span<const Word> source, Word barred, Word added, Word* target) {
  const auto copy = [&](const Words& words, unsigned present) {
    target += compress(words | added, present & zero_lanes(words & barred), target);
  };
  const std::size_t left = source.size() % Words::lanes;
  const Word* const tail = source.data() + (source.size() - left);
  for (const Word* at = source.data(); at != tail; at += Words::lanes)
    copy(Words::load(at), Words::all_lanes);
  if constexpr (Words::lanes > 1) copy(load_first<Words>(tail, left), (1U << left) - 1);
  return target;
}

// Moves the words that have some `wanted` bit to the end, and returns their number. The scratch
// must have room for all the words, and `copy_slack` more.
template <class Words = WideWords>
std::size_t move_to_end(std::span<Word> all, Word wanted, Word* scratch) {
  Word* lacking = all.data();
  Word* having = scratch;
  const auto divide = [&](const auto& words) {
    const unsigned lack = zero_lanes(words & wanted);
    lacking += compress(words, lack, lacking);
    having += compress(words, lack ^ words.all_lanes, having);
  };
  std::size_t at = 0;
  for (; at + Words::lanes <= all.size(); at += Words::lanes) divide(Words::load(&all[at]));
  for (; at < all.size(); ++at) divide(Vector<Word, sizeof(Word)>(all[at]));
  std::copy(scratch, having, lacking);
  return having - scratch;
}

} // namespace pittari::inline PITTARI_VARIANT
