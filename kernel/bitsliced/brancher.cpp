#include "bitsliced/brancher.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace pittari::inline PITTARI_VARIANT {

namespace {

// Loads words that lie a stride apart.
template <std::size_t... Lane>
Wide strided(const Word* first, std::size_t stride, std::index_sequence<Lane...> /*lanes*/) {
  return Wide::from({first[Lane * stride]...});
}

// This carry-save adder adds two more bits to `sum`, and returns the carry.
inline Wide add(Wide& sum, const Wide& a, const Wide& b) {
  const Wide carry = majority(a, b, sum);
  sum = sum ^ (a ^ b);
  return carry;
}

using Number = std::array<Wide, 4>; // The lowest bit comes first.

inline Number ones_among(const std::array<Wide, 15>& in) {
  Wide one = in[0];
  Wide two = add(one, in[1], in[2]);
  const auto next_four = [&](int first) {
    const Wide carry = add(one, in[first], in[first + 1]);
    return add(two, carry, add(one, in[first + 2], in[first + 3]));
  };
  Wide four = next_four(3);
  const Wide carry = next_four(7);
  const Wide eight = add(four, carry, next_four(11));
  return {one, two, four, eight};
}

inline Wide less(const Number& a, const Number& b) {
  Wide below = ~a[0] & b[0];
  for (std::size_t place = 1; place < a.size(); ++place)
    below = below ^ ((below ^ b[place]) & (a[place] ^ b[place]));
  return below;
}

// Finds where each option is live. N is the number of flags that each tests, or 0 where that is too
// large to be worth unrolling.
template <int N>
void all_set(const Wide* bits, const std::uint16_t* tested, int size, int options, Wide* live) {
  if (N > 0) size = N;
  for (int option = 0; option < options; ++option, tested += size) {
    Wide all = slice_at(bits, tested[0]);
    for (int i = 1; i < size; ++i) all = all & slice_at(bits, tested[i]);
    live[option] = all;
  }
}
constexpr std::array all_set_by_size{all_set<0>, all_set<1>, all_set<2>, all_set<3>, all_set<4>,
                                     all_set<5>, all_set<6>, all_set<7>, all_set<8>};

} // namespace

void Brancher::prepare(const PackedCover& cover) {
  const int count = static_cast<int>(cover.options.size());
  std::array<int, PackedCover::max_bits + 1> of_size{}, next{}, holders{};
  for (const auto& option : cover.options) {
    ++of_size[option.tests];
    for (const auto item : option.items) ++holders[item.need];
  }
  runs_.clear();
  std::size_t tests = 0;
  for (int size = 1; size <= cover.bits; ++size) {
    if (of_size[size] > 0) runs_.push_back({size, of_size[size]});
    tests += size * of_size[size];
  }
  std::exclusive_scan(of_size.begin(), of_size.end(), of_size.begin(), 0);
  std::vector<int> by_size(count);
  for (int option = 0; option < count; ++option)
    by_size[of_size[cover.options[option].tests]++] = option;

  // Ties go to the item with the fewest options in all, as its buckets hide the fewest.
  needs_.clear();
  cover.needs.each([&](int flag) {
    const int rows = std::max(1, (holders[flag] + buckets - 1) / buckets);
    needs_.push_back({flag, rows, cover.exact.has(flag)});
  });
  std::ranges::stable_sort(needs_, {}, [&](const Need& need) { return holders[need.flag]; });
  int filled = 0;
  for (const Need& need : needs_)
    next[need.flag] = std::exchange(filled, filled + need.rows * buckets);

  const auto offset = [](int index) { return static_cast<Offset>(index * Wide::lanes); };
  scale_ = count * Wide::lanes > std::numeric_limits<Offset>::max() ? 2 : 1;
  const int step = Wide::lanes / scale_;
  const auto holder = [step](int place) { return static_cast<Offset>(place * step); };
  holders_.assign(filled, holder(count));
  tested_.resize(tests);
  Offset* tested = tested_.data();
  for (int place = 0; place < count; ++place)
    for (const auto [room, need] : cover.options[by_size[place]].items) {
      if (room != PackedCover::no_flag) *tested++ = offset(room);
      if (need != PackedCover::no_flag) holders_[next[need]++] = holder(place);
    }
  live_.resize(std::max<std::size_t>(live_.size(), count + 1));
  live_[count] = {};
}

Brancher::Decision Brancher::branch(const Word* nodes, int count, int words) {
  for (int word = 0; word < words; ++word) {
    Wide* const rows = &bits_[static_cast<std::size_t>(word) * word_bits];
    for (int row = 0; row < word_bits; ++row)
      rows[row] = strided(&nodes[row * words + word], std::size_t{word_bits} * words,
                          std::make_index_sequence<Wide::lanes>());
    transpose<word_bits>(rows);
  }
  find_live_options();
  Decision decision = scale_ == 1 ? tightest<1>() : tightest<2>();
  for (int word = 0; word < Wide::lanes; ++word)
    if (count < (word + 1) * word_bits)
      decision.alive[word] &= bit(std::max(0, count - word * word_bits)) - 1;
  return decision;
}

void Brancher::find_live_options() {
  const Offset* tested = tested_.data();
  Wide* live = live_.data();
  for (const auto [size, options] : runs_) {
    all_set_by_size[std::cmp_less(size, all_set_by_size.size()) ? size : 0](bits_.data(), tested,
                                                                            size, options, live);
    tested += size * options;
    live += options;
  }
}

template <int Scale> Brancher::Decision Brancher::tightest() const {
  const auto option_at = [live = live_.data()](Word offset) {
    return slice_at(live, offset * Scale);
  };
  const Offset* holder = holders_.data();
  Wide chosen{}, starved{};
  Number fewest{};
  std::array<Wide, 8> flags{};
  for (const Need& need : needs_) {
    std::array<Wide, buckets> filled; // NOLINT(*-member-init)
    for (Wide& bucket : filled) bucket = option_at(*holder++);
    for (int row = 1; row < need.rows; ++row)
      for (Wide& bucket : filled) bucket = bucket | option_at(*holder++);
    const Number count = ones_among(filled);
    const Wide& needed = bits_[need.flag];
    starved = starved | (needed & ~(count[0] | count[1] | count[2] | count[3]));
    if (!need.exact) continue;

    const Wide better = needed & (less(count, fewest) | ~chosen);
    chosen = chosen | needed;
    for (std::size_t place = 0; place < count.size(); ++place)
      fewest[place] = fewest[place] ^ ((fewest[place] ^ count[place]) & better);
    for (std::size_t place = 0; place < flags.size(); ++place)
      flags[place] = (need.flag >> place & 1) != 0 ? flags[place] | better : flags[place] & ~better;
  }
  transpose<8>(flags.data());
  return {(chosen & ~starved).split(), std::bit_cast<decltype(Decision::flags)>(flags)};
}

} // namespace pittari::inline PITTARI_VARIANT
