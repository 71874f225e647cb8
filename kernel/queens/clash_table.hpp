// A clash table tests a key against 256 others at once, or 512 with AVX-512, for having no bit in
// common.
//
// Those keys are turned into one column for each bit that a key has. For each six bits of a key
// a table then holds, for all 64 of their values, the union of their columns: the keys that clash
// there (the method of the Four Russians). A key clashes with the union of its few table entries,
// and with no others.
#pragma once

#include "support/simd.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <span>

namespace pittari::inline PITTARI_VARIANT {

constexpr int digit_bits = 6, most_digits = 8;

// A key has six of up to 48 bits at the top of each byte. That byte is then the offset in a table
// of plain slices.
constexpr Word key_of(Word bits) {
  bits = (bits & 0xffffff) | (bits & 0xffffff000000) << 8;
  bits = (bits & 0x00000fff00000fff) | (bits & 0x00fff00000fff000) << 4;
  bits = (bits & 0x003f003f003f003f) | (bits & 0x0fc00fc00fc00fc0) << 2;
  return bits << 2;
}

class ClashTable {
public:
  static constexpr std::size_t width = Wide::bits;

  // A key has at most `bits` bits.
  explicit ClashTable(int bits)
      : digits_(std::max(least_digits, (bits + digit_bits - 1) / digit_bits)) {}

  // Counts the pairs that have no common bit. At most `width` keys may be indexed.
  std::uint64_t count(std::span<const Word> indexed, std::span<const Word> queries) {
    build(indexed);
    switch (digits_) {
    case 5: return query<5>(queries);
    case 6: return query<6>(queries);
    case 7: return query<7>(queries);
    default: return query<most_digits>(queries);
    }
  }

private:
  static constexpr int least_digits = 5, table_size = 1 << digit_bits;

  void build(std::span<const Word> keys) {
    // Bit 0 is in no key. Here it marks the places that hold none, which clash with everything.
    std::array<Wide, word_bits> columns;
    if (keys.size() < width) columns.fill(1);
    std::memcpy(static_cast<void*>(columns.data()), keys.data(), keys.size_bytes());
    transpose<word_bits>(columns.data());
    for (int digit = 0; digit < digits_; ++digit) {
      Wide* const table = tables_[digit].data();
      table[0] = columns[0];
      for (int place = 0; place < digit_bits; ++place) {
        const Wide column = columns[8 * digit + 2 + place];
        for (int at = 0; at < 1 << place; ++at) table[(1 << place) + at] = table[at] | column;
      }
    }
  }

  [[nodiscard]] const Wide& entry(int digit, const Word& key) const {
    // A wider slice is twice as far, and shifts leave the processor's loads to the vectors.
    const Word offset = has_avx512 ? std::rotr(key, 8 * digit - 1) & 0x1f8
                                   : reinterpret_cast<const std::uint8_t*>(&key)[digit];
    return slice_at(tables_[digit].data(), offset);
  }

  template <int Digits> [[nodiscard]] std::uint64_t query(std::span<const Word> keys) const {
    Wide found{};
    for (const Word& key : keys) {
      Wide clashes = entry(0, key);
      for (int digit = 1; digit < Digits; ++digit) clashes = clashes | entry(digit, key);
      // Without AVX2, counting bits is slow enough to be worth skipping when all the keys clash.
      if (has_avx2 || !includes(clashes, ~Wide{})) found = found + zeros_by_word(clashes);
    }
    const Wide::Lanes counts = found.split();
    return std::reduce(counts.begin(), counts.end());
  }

  alignas(64) std::array<std::array<Wide, table_size>, most_digits> tables_{};
  int digits_;
};

} // namespace pittari::inline PITTARI_VARIANT
