// These are the lengths that some bricks in a line can add up to, as a set of bits.
#pragma once

#include "support/bits.hpp"

namespace pittari::inline PITTARI_VARIANT::skyline {

// A length beyond the last bit is taken to be a sum, which can only prune less.
template <int Words> class Sums {
public:
  // Takes in some bricks that may each lie with either length.
  void add(int shorter, int longer, int copies) {
    for (int total = shorter; copies > 0 && total < limit; --copies, total += shorter) {
      const std::array<Word, Words> before = words_;
      add_shifted(before, shorter);
      if (longer != shorter && longer < limit) add_shifted(before, longer);
    }
  }
  [[nodiscard]] bool has(int length) const {
    if constexpr (Words == 1) // This form has no branch.
      return ((words_[0] >> (length & (limit - 1)) & 1) | Word{length >= limit}) != 0;
    return length >= limit || (words_[word_of(length)] & bit(length)) != 0;
  }
  // Returns the greatest sum that is no more than `length`.
  [[nodiscard]] int at_most(int length) const {
    if (length >= limit) return length;
    int index = word_of(length);
    Word word = words_[index] & (2 * bit(length) - 1);
    while (Words > 1 && word == 0) word = words_[--index];
    return index * word_bits + static_cast<int>(std::bit_width(word)) - 1;
  }

private:
  static constexpr int limit = Words * word_bits;

  void add_shifted(const std::array<Word, Words>& from, int by) {
    const int whole = Words == 1 ? 0 : word_of(by);
    const int part = by % word_bits;
    Word carry = 0;
    for (int i = 0; i < Words; ++i) {
      if (i < whole) continue;
      words_[i] |= from[i - whole] << part | carry;
      carry = from[i - whole] >> 1 >> (word_bits - 1 - part);
    }
  }

  std::array<Word, Words> words_{1};
};

} // namespace pittari::inline PITTARI_VARIANT::skyline
