// A small cover problem is held as a bit matrix, which is narrowed to the part that is still live.
#pragma once

#include "support/compress.hpp"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>

namespace pittari::inline PITTARI_VARIANT {

// A buffer is aligned scratch memory that only grows, and is never cleared.
template <class T> class Buffer {
public:
  T* reserve(std::size_t size) {
    if (size > capacity_) {
      data_.reset(static_cast<T*>(::operator new(size * sizeof(T), alignment)));
      capacity_ = size;
    }
    return data();
  }
  [[nodiscard]] T* data() const { return data_.get(); }
  T& operator[](std::size_t index) const { return data()[index]; }

private:
  static constexpr std::align_val_t alignment{64};
  struct Release {
    void operator()(T* memory) const { ::operator delete(memory, alignment); }
  };
  std::unique_ptr<T, Release> data_;
  std::size_t capacity_ = 0;
};

// Options and columns keep the order that they have in the model, so the tree does not depend on
// when it is narrowed.
struct BitMatrix {
  static constexpr int max_mask_words = 8;
  static constexpr int max_columns = max_mask_words * word_bits;
  static constexpr int max_options = 1 << 22; // A count and a column share 32 bits.
  using Columns = std::array<Word, max_mask_words>;

  int options = 0, columns = 0;
  int words = 0;      // A set of options takes this many words.
  int mask_words = 0; // A set of columns takes 1, 2, 4 or 8 words.
  Buffer<Word> bits;  // The order is [word][column], so one vector holds a word of four columns.
  Buffer<int> option_ids;
  std::array<int, max_columns> item_ids{}; // Only the counters' entries are kept.
  Columns needed{};                        // These columns must be used once more.
  Columns shared{};                        // These may be used again and again.
  Columns counters{};                      // These are not used up by one choice.
  // Coloured items have pairs of columns, and `low_rails` has the first of each.
  Columns rails{}, low_rails{};
  Columns all{};

  static constexpr int mask_words_for(int columns) {
    return columns <= word_bits       ? 1
           : columns <= 2 * word_bits ? 2
           : columns <= 4 * word_bits ? 4
                                      : 8;
  }
  [[nodiscard]] std::size_t stride() const {
    return static_cast<std::size_t>(mask_words) * word_bits;
  }

  void resize(int new_options, int new_columns) {
    options = new_options;
    columns = new_columns;
    words = std::max(1, words_for(options));
    mask_words = mask_words_for(columns);
    bits.reserve((words + 1) * stride()); // A spare row takes the overflow while narrowing.
    option_ids.reserve(options + word_bits);
    for (int i = 0; i < max_mask_words; ++i) all[i] = first_bits(columns - i * word_bits);
  }

  static constexpr Word first_bits(int count) {
    return count >= word_bits ? ~Word{0} : count <= 0 ? 0 : bit(count) - 1;
  }
};

// Renumbers sets of columns when only the `kept` ones stay.
template <int M> class ColumnGather {
public:
  explicit ColumnGather(Mask<M> kept) {
    int offset = 0;
    for (int i = 0; i < M; ++i) {
      gathers_[i] = Gather(kept.words[i]);
      offsets_[i] = offset;
      offset += ones(kept.words[i]);
    }
  }
  // Writes M words.
  void operator()(const Word* source, Word* target) const {
    std::array<Word, M + 1> packed{gathers_[0](source[0])};
    for (int i = 1; i < M; ++i) {
      const Word part = gathers_[i](source[i]);
      const int shift = offsets_[i] % word_bits;
      packed[word_of(offsets_[i])] |= part << shift;
      packed[word_of(offsets_[i]) + 1] |= part >> 1 >> (word_bits - 1 - shift);
    }
    for (int i = 0; i < M; ++i) target[i] = packed[i];
  }

private:
  std::array<Gather, M> gathers_;
  std::array<int, M> offsets_{};
};

// Makes `to` hold just the live options and open columns of `from`.
template <int M>
void narrow(const BitMatrix& from, int words, Mask<M> open, const Word* live, int live_count,
            BitMatrix& to) {
  std::array<std::uint16_t, M * word_bits> kept; // NOLINT(*-member-init)
  int columns = 0;
  open.each([&](int column) { kept[columns++] = static_cast<std::uint16_t>(column); });
  to.resize(live_count, columns);

  const ColumnGather<M> gather_columns(open);
  gather_columns(from.needed.data(), to.needed.data());
  gather_columns(from.shared.data(), to.shared.data());
  gather_columns(from.counters.data(), to.counters.data());
  gather_columns(from.rails.data(), to.rails.data());
  gather_columns(from.low_rails.data(), to.low_rails.data());
  (open & Mask<M>::from(from.counters.data())).each([&](int column) {
    to.item_ids[std::lower_bound(kept.begin(), kept.begin() + columns, column) - kept.begin()] =
        from.item_ids[column];
  });

  const std::size_t stride = to.stride();
  int* const option_ids = to.option_ids.data();
  std::fill_n(to.bits.data(), columns, 0);
  int filled = 0;
  for (int word = 0; word < words; ++word) {
    if (live[word] == 0) continue;
    const Gather gather(live[word]);
    const Word* const source = &from.bits[static_cast<std::size_t>(word) * M * word_bits];
    Word* const target = &to.bits[word_of(filled) * stride];
    const int shift = filled % word_bits;
    if (shift + ones(live[word]) < word_bits) {
      for (int i = 0; i < columns; ++i) target[i] |= gather(source[kept[i]]) << shift;
    } else {
      for (int i = 0; i < columns; ++i) {
        const Word part = gather(source[kept[i]]);
        target[i] |= part << shift;
        target[stride + i] = part >> 1 >> (word_bits - 1 - shift);
      }
    }
    filled += copy_kept(&from.option_ids[word * word_bits], live[word], option_ids + filled);
  }
}

} // namespace pittari::inline PITTARI_VARIANT
