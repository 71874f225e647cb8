// These bit operations use the processor's own instructions where the build has them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#ifdef PITTARI_AVX2
#include <immintrin.h>
#endif

// Each build of the kernel has its own namespace, so that one process can load both.
namespace pittari::inline PITTARI_VARIANT {

#ifdef PITTARI_AVX2
constexpr bool has_avx2 = true;
#else
constexpr bool has_avx2 = false;
#endif
#ifdef PITTARI_AVX512
constexpr bool has_avx512 = true;
#else
constexpr bool has_avx512 = false;
#endif

using Word = std::uint64_t;
constexpr int word_bits = 64;

constexpr int words_for(int bits) { return (bits + word_bits - 1) / word_bits; }
constexpr Word bit(int index) { return Word{1} << (static_cast<unsigned>(index) % word_bits); }
constexpr int word_of(int index) {
  return static_cast<int>(static_cast<unsigned>(index) / word_bits);
}
constexpr int lowest(Word word) { return std::countr_zero(word); }
constexpr Word without_lowest(Word word) { return word & (word - 1); }

constexpr int ones(Word word) {
#if defined(__x86_64__) && !defined(__POPCNT__)
  // Baseline x86-64 has no instruction for this, and the compiler's stand-in is a library call.
  word -= (word >> 1) & 0x5555555555555555;
  word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
  word = (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f;
  return static_cast<int>((word * 0x0101010101010101) >> 56);
#else
  return std::popcount(word);
#endif
}

// This is a parallel bit extract (PEXT): it gathers the bits of a word that a fixed mask selects,
// and packs them at the low end.
class Gather {
public:
  Gather() = default;
#ifdef PITTARI_AVX2
  explicit Gather(Word mask) : mask_(mask) {}
  Word operator()(Word word) const { return _pext_u64(word, mask_); }

private:
#else
  // Each selected bit moves down by the number of gaps below it. Round r moves the bits for
  // which that number has bit r set; which those are depends on the mask alone.
  explicit Gather(Word mask) : mask_(mask) {
    Word gaps = ~mask << 1;
    for (int round = 0; round < rounds; ++round) {
      Word odd = gaps;
      for (int shift = 1; shift < word_bits; shift *= 2) odd ^= odd << shift;
      movers_[round] = odd & mask;
      mask = moved(mask, round);
      gaps &= ~odd;
    }
  }
  Word operator()(Word word) const {
    word &= mask_;
    for (int round = 0; round < rounds; ++round) word = moved(word, round);
    return word;
  }

private:
  static constexpr int rounds = 6;
  [[nodiscard]] Word moved(Word word, int round) const {
    const Word moving = word & movers_[round];
    return (word ^ moving) | (moving >> (1 << round));
  }
  std::array<Word, rounds> movers_{};
#endif
  Word mask_ = 0;
};

// A mask is a set of columns, in N words.
template <int N> struct Mask {
  std::array<Word, N> words{};

  static Mask from(const Word* source) {
    Mask mask;
    for (int i = 0; i < N; ++i) mask.words[i] = source[i];
    return mask;
  }
  Mask operator&(Mask other) const {
    for (int i = 0; i < N; ++i) other.words[i] &= words[i];
    return other;
  }
  Mask operator|(Mask other) const {
    for (int i = 0; i < N; ++i) other.words[i] |= words[i];
    return other;
  }
  [[nodiscard]] bool has(int index) const {
    return (words[N == 1 ? 0 : word_of(index)] & bit(index)) != 0;
  }
  [[nodiscard]] Mask without(Mask other) const {
    for (int i = 0; i < N; ++i) other.words[i] = words[i] & ~other.words[i];
    return other;
  }
  void add(int index) { words[N == 1 ? 0 : word_of(index)] |= bit(index); }
  [[nodiscard]] bool any() const {
    Word all = 0;
    for (const Word word : words) all |= word;
    return all != 0;
  }
  [[nodiscard]] int first() const {
    int i = 0;
    while (i < N - 1 && words[i] == 0) ++i;
    return i * word_bits + lowest(words[i]);
  }
  [[nodiscard]] int size() const {
    int total = 0;
    for (const Word word : words) total += ones(word);
    return total;
  }
  // Counts the members below `index`.
  [[nodiscard]] int rank(int index) const {
    int total = ones(words[N == 1 ? 0 : word_of(index)] & (bit(index) - 1));
    for (int i = 0; i < N - 1 && i < word_of(index); ++i) total += ones(words[i]);
    return total;
  }
  template <class Visit> void each(const Visit& visit) const {
    for (int i = 0; i < N; ++i)
      for (Word rest = words[i]; rest != 0; rest = without_lowest(rest))
        visit(i * word_bits + lowest(rest));
  }
};

} // namespace pittari::inline PITTARI_VARIANT
