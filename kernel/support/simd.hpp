// The SIMD layer has one vector type, and the operations that the kernel needs on it.
//
// Each operation is first defined for any processor. The AVX2 and AVX-512 builds then overload
// those for which a compiler does not find the right instruction.
#pragma once

#include "support/bits.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <numeric>

namespace pittari::inline PITTARI_VARIANT {

static_assert(std::endian::native == std::endian::little);

constexpr int register_bytes = has_avx512 ? 64 : has_avx2 ? 32 : 16;

template <class T, int Bytes> struct Register {
  using Type = T;
};
#ifdef __GNUC__
template <class T, int Bytes>
  requires(Bytes > sizeof(T))
struct Register<T, Bytes> {
  using Type __attribute__((vector_size(Bytes))) = T;
};
#endif

// Operators work lane by lane, and a number stands for a vector that has it in every lane.
template <class T, int Bytes> struct alignas(Bytes) Vector {
  static constexpr int bytes = Bytes, bits = 8 * Bytes, lanes = Bytes / sizeof(T);
  static constexpr unsigned all_lanes = (1U << lanes) - 1;
  using Lanes = std::array<T, lanes>;
  // Without AVX2, a long vector is held in several SSE2 or NEON registers.
  using Part = typename Register<T, std::min(Bytes, register_bytes)>::Type;
  Part parts[Bytes / sizeof(Part)];

  Vector() = default;
  Vector(T each) {
    for (Part& part : parts) part = Part{} + each;
  }
  static Vector from(const Lanes& lanes) { return std::bit_cast<Vector>(lanes); }
  [[nodiscard]] Lanes split() const { return std::bit_cast<Lanes>(*this); }

  static Vector load(const void* source) {
    return made([&](auto i) {
      Part part;
      std::memcpy(&part, static_cast<const char*>(source) + i * sizeof part, sizeof part);
      return part;
    });
  }
  void store(void* target) const {
    for (std::size_t i = 0; i < std::size(parts); ++i) {
      const Part part = parts[i];
      std::memcpy(static_cast<char*>(target) + i * sizeof part, &part, sizeof part);
    }
  }

  // clang-format off
  friend Vector operator&(const Vector& a, const Vector& b) { return made([&](auto i) { return a.parts[i] & b.parts[i]; }); }
  friend Vector operator|(const Vector& a, const Vector& b) { return made([&](auto i) { return a.parts[i] | b.parts[i]; }); }
  friend Vector operator^(const Vector& a, const Vector& b) { return made([&](auto i) { return a.parts[i] ^ b.parts[i]; }); }
  friend Vector operator+(const Vector& a, const Vector& b) { return made([&](auto i) { return a.parts[i] + b.parts[i]; }); }
  friend Vector operator-(const Vector& a, const Vector& b) { return made([&](auto i) { return a.parts[i] - b.parts[i]; }); }
  friend Vector operator<<(const Vector& a, const Vector& b) { return made([&](auto i) { return a.parts[i] << b.parts[i]; }); }
  friend Vector operator>>(const Vector& a, const Vector& b) { return made([&](auto i) { return a.parts[i] >> b.parts[i]; }); }
  friend Vector operator~(const Vector& a) { return made([&](auto i) { return ~a.parts[i]; }); }
  friend Vector lesser(const Vector& a, const Vector& b) { return made([&](auto i) { const Part x = a.parts[i], y = b.parts[i]; return x < y ? x : y; }); }
  // clang-format on

private:
  template <class Operation> static Vector made(const Operation& operation) {
    Vector result;
    for (std::size_t i = 0; i < Bytes / sizeof(Part); ++i) result.parts[i] = operation(i);
    return result;
  }
};

// A slice holds one bit of each of 256 things, for bit-sliced arithmetic.
using Slice = Vector<Word, 32>;
// A native vector fills an AVX2 register. Without AVX2 it has one lane, so its loops are scalar.
template <class T> using Native = Vector<T, has_avx2 ? 32 : sizeof(T)>;
// A wide slice has 512 bits with AVX-512, and is a plain slice otherwise. It is only for the files
// that CMakeLists.txt compiles again for AVX-512, and for headers that no other file includes.
using Wide = Vector<Word, has_avx512 ? 64 : 32>;

constexpr Word in_every_byte(std::uint8_t byte) { return byte * Word{0x0101010101010101}; }
template <class V> V repeat_byte(std::uint8_t byte) { return in_every_byte(byte); }

// Loads `count` lanes without touching the memory after them. The other lanes are 0.
template <class V> V load_first(const Word* source, std::size_t count) {
  typename V::Lanes lanes{};
  std::copy_n(source, count, lanes.begin());
  return V::from(lanes);
}

// These four return a bit for each lane or byte that passes their test, the first lowest.
template <class T, int B> unsigned zero_lanes(const Vector<T, B>& vector) {
  unsigned found = 0;
  for (int lane = 0; const T value : vector.split()) found |= (value == 0 ? 1U : 0U) << lane++;
  return found;
}
template <int B> unsigned lanes_with_bit(const Vector<Word, B>& vector, int index) {
  return zero_lanes(~vector & bit(index));
}
template <int B> unsigned bytes_with_bit(const Vector<Word, B>& vector, int index) {
  const auto tops = (vector << (7 - index) & in_every_byte(0x80)).split();
  unsigned found = 0;
  // The product gathers the top bit of every byte in the highest byte.
  for (int lane = 0; lane < vector.lanes; ++lane)
    found |= static_cast<unsigned>(tops[lane] * 0x0002040810204081 >> 56) << 8 * lane;
  return found;
}
template <int B> unsigned zero_bytes(const Vector<Word, B>& vector) {
  constexpr Word low = in_every_byte(0x7f);
  return bytes_with_bit(~(((vector & low) + low) | vector), 7);
}

template <int B> bool includes(const Vector<Word, B>& all, const Vector<Word, B>& some) {
  Word missing = 0;
  for (const Word word : (some & ~all).split()) missing |= word;
  return missing == 0;
}
template <class T, int B> T least_lane(const Vector<T, B>& vector) {
  return std::ranges::min(vector.split());
}

// Counts, in each byte, the bits that both vectors have.
template <class V> V common_ones_by_byte(const V& a, const V& b) {
  const V twos = (a & b) - ((a & b) >> 1 & in_every_byte(0x55));
  const V fours = (twos & in_every_byte(0x33)) + (twos >> 2 & in_every_byte(0x33));
  return (fours + (fours >> 4)) & in_every_byte(0x0f);
}
template <class V> V sum_of_bytes_by_word(const V& vector) {
  const V twos = (vector & 0x00ff00ff00ff00ff) + (vector >> 8 & 0x00ff00ff00ff00ff);
  const V fours = twos + (twos >> 16);
  return (fours + (fours >> 32)) & 0xffff;
}
template <class V> V majority(const V& a, const V& b, const V& c) {
  return (a & b) | ((a ^ b) & c);
}
template <class V> V zeros_by_word(const V& vector) {
  return sum_of_bytes_by_word(common_ones_by_byte(~vector, ~vector));
}

// Stores the `kept` lanes side by side, and returns their number. It may overwrite a whole vector.
template <class T, int B> int compress(const Vector<T, B>& vector, unsigned kept, T* target) {
  int count = 0;
  for (int lane = 0; const T value : vector.split()) {
    target[count] = value;
    count += static_cast<int>(kept >> lane++ & 1);
  }
  return count;
}

// Stores `base` plus the index of each bit that is set, in rising order, and returns their number.
// It may overwrite `index_slack` numbers after them. A few are stored whatever the bits are, since
// a loop over just those would be mispredicted.
constexpr int index_slack = 16;
inline int store_indices(std::uint32_t bits, std::uint32_t base, std::uint32_t* target) {
  constexpr Word stop = Word{0xf} << 32; // These bits keep the rest from being 0.
  const int count = ones(bits);
  Word rest = bits | stop;
  int at = 0;
  do {
    for (int i = 0; i < 3; ++i, rest = without_lowest(rest)) target[at++] = base + lowest(rest);
  } while (at < count);
  return count;
}

#ifdef PITTARI_AVX2
template <class T> __m256i raw(const Vector<T, 32>& vector) {
  return std::bit_cast<__m256i>(vector);
}
inline Slice slice_of(__m256i vector) { return std::bit_cast<Slice>(vector); }

template <> inline Slice repeat_byte(std::uint8_t byte) {
  return slice_of(_mm256_set1_epi8(static_cast<char>(byte)));
}
template <> inline Slice load_first(const Word* source, std::size_t count) {
  const __m256i present = _mm256_cmpgt_epi64(raw(Slice(count)), _mm256_setr_epi64x(0, 1, 2, 3));
  return slice_of(_mm256_maskload_epi64(reinterpret_cast<const long long*>(source), present));
}

inline unsigned zero_lanes(const Slice& vector) {
  return _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(raw(vector), __m256i{})));
}
inline unsigned zero_lanes(const Native<std::uint32_t>& vector) {
  return _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(raw(vector), __m256i{})));
}
inline unsigned lanes_with_bit(const Slice& vector, int index) {
  const __m256i to_sign = _mm256_set1_epi64x(~index & (word_bits - 1));
  return _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_sllv_epi64(raw(vector), to_sign)));
}
inline unsigned bytes_with_bit(const Slice& vector, int index) {
  return _mm256_movemask_epi8(_mm256_slli_epi16(raw(vector), 7 - index));
}
inline unsigned zero_bytes(const Slice& vector) {
  return _mm256_movemask_epi8(_mm256_cmpeq_epi8(raw(vector), __m256i{}));
}

inline bool includes(const Slice& all, const Slice& some) {
  return _mm256_testc_si256(raw(all), raw(some)) != 0;
}
inline std::uint32_t least_lane(const Native<std::uint32_t>& vector) {
  __m128i least =
      _mm_min_epu32(_mm256_castsi256_si128(raw(vector)), _mm256_extracti128_si256(raw(vector), 1));
  least = _mm_min_epu32(least, _mm_srli_si128(least, 8));
  return _mm_cvtsi128_si32(_mm_min_epu32(least, _mm_srli_si128(least, 4)));
}

// Bits are counted by Mula's method, which looks each half of a byte up in a table of 16 entries.
inline Slice look_up(const Slice& table, const Slice& nibbles) {
  return slice_of(_mm256_shuffle_epi8(raw(table), raw(nibbles)));
}
inline Slice ones_by_nibble() {
  constexpr Word low = 0x0302020102010100, high = 0x0403030203020201;
  return Slice::from({low, high, low, high});
}
// Written with operators, these would be worked out on a scalar before it is broadcast, at a loss.
inline Slice low_nibbles(const Slice& vector) {
  return slice_of(_mm256_andnot_si256(raw(Slice(in_every_byte(0xf0))), raw(vector)));
}
inline Slice high_nibbles(const Slice& vector) {
  return low_nibbles(slice_of(_mm256_srli_epi64(raw(vector), 4)));
}
inline Slice common_ones_by_byte(const Slice& a, const Slice& b) {
  return look_up(ones_by_nibble(), a & low_nibbles(b)) +
         look_up(ones_by_nibble(), a >> 4 & high_nibbles(b));
}
inline Slice sum_of_bytes_by_word(const Slice& vector) {
  return slice_of(_mm256_sad_epu8(raw(vector), __m256i{}));
}
// A byte has (8 - the ones of one half) - (the ones of the other) zeros, and one instruction adds
// up such differences.
inline Slice zeros_by_word(const Slice& vector) {
  const Slice low = look_up(in_every_byte(8) - ones_by_nibble(), low_nibbles(vector));
  return slice_of(_mm256_sad_epu8(raw(low), raw(look_up(ones_by_nibble(), high_nibbles(vector)))));
}

// For each set of N lanes, this has the permutation of 32-bit parts that brings them to the front.
template <int N>
alignas(64) inline constexpr auto compressions = [] {
  std::array<std::array<int, 8>, 1 << N> table{};
  for (int kept = 0; kept < 1 << N; ++kept)
    for (int part = 0, at = 0; part < 8; ++part)
      if ((kept >> part * N / 8 & 1) != 0) table[kept][at++] = part;
  return table;
}();
template <class T> int compress(const Vector<T, 32>& vector, unsigned kept, T* target) {
  const Slice order = Slice::load(compressions<Vector<T, 32>::lanes>[kept].data());
  slice_of(_mm256_permutevar8x32_epi32(raw(vector), raw(order))).store(target);
  return ones(kept);
}
#endif

#ifdef PITTARI_AVX512
inline __m512i raw(const Wide& vector) { return std::bit_cast<__m512i>(vector); }
inline Wide wide_of(__m512i vector) { return std::bit_cast<Wide>(vector); }

template <> inline Wide repeat_byte(std::uint8_t byte) {
  return wide_of(_mm512_set1_epi8(static_cast<char>(byte)));
}
template <> inline Wide load_first(const Word* source, std::size_t count) {
  return wide_of(_mm512_maskz_loadu_epi64(static_cast<__mmask8>((1U << count) - 1), source));
}
inline unsigned zero_lanes(const Wide& vector) {
  return _mm512_testn_epi64_mask(raw(vector), raw(vector));
}
inline Word zero_bytes(const Wide& vector) {
  return _mm512_testn_epi8_mask(raw(vector), raw(vector));
}
inline Wide majority(const Wide& a, const Wide& b, const Wide& c) {
  return wide_of(_mm512_ternarylogic_epi64(raw(a), raw(b), raw(c), 0xe8));
}
inline Wide zeros_by_word(const Wide& vector) { return wide_of(_mm512_popcnt_epi64(raw(~vector))); }

// Compressing straight into memory is very slow on Zen 4.
inline int compress(const Wide& vector, unsigned kept, Word* target) {
  wide_of(_mm512_maskz_compress_epi64(static_cast<__mmask8>(kept), raw(vector))).store(target);
  return ones(kept);
}
inline int store_indices(Word bits, std::uint32_t base, std::uint32_t* target) {
  constexpr auto indices = [] {
    std::array<std::uint8_t, word_bits> all{};
    std::iota(all.begin(), all.end(), std::uint8_t{0});
    return all;
  }();
  const int count = ones(bits);
  __m512i rest = _mm512_maskz_compress_epi8(bits, std::bit_cast<__m512i>(indices));
  for (int at = 0;; rest = _mm512_alignr_epi32(rest, rest, 4)) {
    const __m512i some = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(rest));
    _mm512_storeu_si512(target + at,
                        _mm512_add_epi32(some, _mm512_set1_epi32(static_cast<int>(base))));
    at += index_slack;
    if (at >= count) return count;
  }
}
#endif

// Finds a slice by its offset in words, which an address can scale at no cost.
template <class V> const V& slice_at(const V* slices, std::size_t offset) {
  return *reinterpret_cast<const V*>(reinterpret_cast<const Word*>(slices) + offset);
}

// Transposes each of the squares of N by N bits that lie side by side in N slices. It swaps the
// off-diagonal corners of ever smaller blocks (Eklundh's method).
template <int N, int Half = N / 2, class V> inline void transpose(V* rows) {
  constexpr Word low_halves = ~Word{0} / ((Word{1} << Half) + 1);
  for (int block = 0; block < N; block += 2 * Half)
    for (int row = block; row < block + Half; ++row) {
      const V differing = ((rows[row] >> Half) ^ rows[row + Half]) & low_halves;
      rows[row] = rows[row] ^ (differing << Half);
      rows[row + Half] = rows[row + Half] ^ differing;
    }
  if constexpr (Half > 1) transpose<N, Half / 2>(rows);
}

} // namespace pittari::inline PITTARI_VARIANT
