// The dense search spends its time in these passes over the columns of a bit matrix.
//
// M is the matrix's number of mask words. W is its number of option words, or 0 where that is too
// large to be worth unrolling.
#pragma once

#include "search/bit_matrix.hpp"

namespace pittari::inline PITTARI_VARIANT {

template <int M, int W> struct Scan {
  static constexpr std::size_t stride = std::size_t{M} * word_bits;
  const Word* bits;
  int columns;
  int matrix_words;

  explicit Scan(const BitMatrix& matrix)
      : bits(matrix.bits.data()), columns(matrix.columns), matrix_words(matrix.words) {}

  [[nodiscard]] int words() const { return W > 0 ? W : matrix_words; }
  [[nodiscard]] Word at(int word, int column) const { return bits[word * stride + column]; }

  [[nodiscard]] int size(const Word* live) const {
    int total = 0;
    for (int word = 0; word < words(); ++word) total += ones(live[word]);
    return total;
  }

  [[nodiscard]] int holders(int column, const Word* live) const {
    int total = 0;
    for (int word = 0; word < words(); ++word) total += ones(at(word, column) & live[word]);
    return total;
  }

  // Returns the columns that hold an option, with stray bits past the last column. Reading them off
  // the columns is cheaper than carrying every option's row through each narrowing.
  [[nodiscard]] Mask<M> row(int option) const {
    const int word = W == 1 ? 0 : word_of(option);
    Mask<M> row;
    for (int part = 0; part < M; ++part) {
      const int first = part * word_bits;
      const int width = std::min(word_bits, columns - first);
      if constexpr (has_avx2) {
        for (int offset = 0; offset < width; offset += 8) {
          const Word low = lanes_with_bit(four(word, first + offset), option);
          const Word high = lanes_with_bit(four(word, first + offset + 4), option);
          row.words[part] |= (low | high << 4) << offset;
        }
      } else {
        for (int offset = width - 1; offset >= 0; --offset)
          row.words[part] =
              2 * row.words[part] + ((at(word, first + offset) & bit(option)) != 0 ? 1 : 0);
      }
    }
    return row;
  }

  void clear(Mask<M> used, Word* live) const {
    used.each([&](int column) {
      for (int word = 0; word < words(); ++word) live[word] &= ~at(word, column);
    });
  }

  // A node is starved if a needed column has no live option. Most nodes end here, so this test
  // counts nothing.
  [[nodiscard]] bool starved(Mask<M> needed, const Word* live) const {
    for (int part = 0; part < M; ++part) {
      if constexpr (has_avx2) {
        const int first = part * word_bits;
        const int width = std::min(word_bits, columns - first);
        Word empty = 0;
        for (int offset = 0; offset < width; offset += 8)
          empty |= empty_among_eight(first + offset, live) << offset;
        if ((empty & needed.words[part]) != 0) return true;
      } else {
        for (Word rest = needed.words[part]; rest != 0; rest = without_lowest(rest)) {
          const int column = part * word_bits + lowest(rest);
          Word held = 0;
          for (int word = 0; word < words() && (W > 0 || held == 0); ++word)
            held |= at(word, column) & live[word];
          if (held == 0) return true;
        }
      }
    }
    return false;
  }

  // Finds the needed column with the fewest live options, and returns that number * max_columns +
  // the column.
  [[nodiscard]] std::int64_t tightest(Mask<M> needed, const Word* live) const {
    if (has_avx2 && (W == 0 || W >= 3)) return tightest_in_lanes(needed, live);
    std::int64_t best = INT64_MAX;
    needed.each([&](int column) {
      best = std::min(best, std::int64_t{holders(column, live)} * BitMatrix::max_columns + column);
    });
    return best;
  }

private:
  using Keys = Vector<std::uint32_t, Slice::bytes>;

  [[nodiscard]] Slice four(int word, int column) const {
    return Slice::load(bits + word * stride + column);
  }
  [[nodiscard]] Word empty_among_eight(int column, const Word* live) const {
    Slice low{}, high{};
    for (int word = 0; word < words(); ++word) {
      low = low | (four(word, column) & live[word]);
      high = high | (four(word, column + 4) & live[word]);
    }
    return zero_lanes(low) | zero_lanes(high) << 4;
  }

  // Counts the live options of eight columns, and returns them in the order 0 4 1 5 2 6 3 7.
  [[nodiscard]] Keys holders_of_eight(int column, const Word* live) const {
    constexpr int words_per_byte = 31; // Each word adds up to 8, and a byte holds 255.
    Slice totals{};
    for (int first = 0; first < words(); first += words_per_byte) {
      Slice low{}, high{};
      for (int word = first; word < std::min(words(), first + words_per_byte); ++word) {
        low = low + common_ones_by_byte(four(word, column), Slice(live[word]));
        high = high + common_ones_by_byte(four(word, column + 4), Slice(live[word]));
      }
      totals = totals + sum_of_bytes_by_word(low) + (sum_of_bytes_by_word(high) << 32);
    }
    return std::bit_cast<Keys>(totals);
  }

  [[nodiscard]] std::int64_t tightest_in_lanes(Mask<M> needed, const Word* live) const {
    static_assert(BitMatrix::max_columns == 1 << 9);
    const Keys order = Keys::from({0, 4, 1, 5, 2, 6, 3, 7});
    Keys best = ~0U;
    for (int column = 0; column < columns; column += 8) {
      const unsigned wanted =
          needed.words[M == 1 ? 0 : word_of(column)] >> column % word_bits & 0xff;
      if (W == 0 && wanted == 0) continue;
      const Keys unwanted = (wanted >> order & 1) - 1;
      best = lesser(best, holders_of_eight(column, live) << 9 | (order + column) | unwanted);
    }
    return least_lane(best);
  }
};

} // namespace pittari::inline PITTARI_VARIANT
