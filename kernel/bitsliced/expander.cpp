#include "bitsliced/expander.hpp"

#include "support/scratch.hpp"

#include <algorithm>

namespace pittari::inline PITTARI_VARIANT {

void Expander::prepare(const PackedCover& cover, int words) {
  words_ = words;
  needs_ = cover.needs;
  Places next{};
  for (const auto& option : cover.options)
    for (const auto item : option.items) ++next[item.need];
  members_.clear();
  cover.exact.each([&](int flag) {
    const std::size_t first = members_.size();
    for (int left = next[flag]; left > 0; left -= batch_size)
      members_.push_back(~Members{0} >> std::max(0, batch_size - left));
    next[flag] = static_cast<int>(first) * batch_size;
    batches_of_[flag] = {static_cast<Pick>(next[flag]), static_cast<Pick>(members_.size() - first)};
  });
  most_batches_ = cover.options.size() / batch_size + 1;
  rooms_.assign(members_.size() * words_ * 8, {});
  with_room(uses_, members_.size() * batch_size * words_);
  by_words([&]<int M> { fill_batches<M>(cover, next); });
  if (words_ > 1) drop_blank_slices();
}

template <int M> void Expander::fill_batches(const PackedCover& cover, Places& next) {
  auto* const rooms = reinterpret_cast<std::uint8_t*>(rooms_.data());
  Word* const uses = uses_.data();
  const PackedCover::State exact = cover.exact;
  for (const auto& option : cover.options) {
    // The flags are copied, since the bytes stored below might alias them.
    const auto flags = Mask<M>::from(option.rooms.words.data());
    for (const auto item : option.items) {
      if (item.need == PackedCover::no_flag || !exact.has(item.need)) continue;
      const std::size_t place = next[item.need]++;
      std::uint8_t* const first =
          rooms + place / batch_size * batch_size * M * 8 + place % batch_size;
      for (int byte = 0; byte < M * 8; ++byte)
        first[byte * batch_size] = static_cast<std::uint8_t>(flags.words[byte / 8] >> byte % 8 * 8);
      for (int word = 0; word < M; ++word) uses[place * M + word] = option.uses.words[word];
    }
  }
}

// The options of one item lie near each other, so they test few of a long node's bytes. Every batch
// keeps the same number, which spares the loop over them a misprediction.
void Expander::drop_blank_slices() {
  const int bytes = words_ * 8;
  const auto tests = [](const Wide& room) { return zero_bytes(room) != ~Members{0}; };
  width_ = 0;
  for (std::size_t batch = 0; batch < members_.size(); ++batch) {
    const auto rooms = std::span(rooms_).subspan(batch * bytes, bytes);
    width_ = std::max(width_, static_cast<int>(std::ranges::count_if(rooms, tests)));
  }
  width_ += width_ % 2;
  with_room(tested_bytes_, members_.size() * width_);
  for (std::size_t batch = 0, kept = 0; batch < members_.size(); ++batch)
    for (int byte = 0, room = width_; room > 0; ++byte) {
      const Wide slice = rooms_[batch * bytes + byte];
      if (!tests(slice) && bytes - byte > room) continue;
      rooms_[kept] = slice;
      tested_bytes_[kept++] = static_cast<std::uint8_t>(byte);
      --room;
    }
}

std::size_t Expander::find(const Word* nodes, int count, const Brancher::Decision& decision) {
  std::transform(nodes, nodes + count * words_, closed_.begin(), [](Word word) { return ~word; });
  const std::size_t visits = list_visits(decision);
  child_count_ = by_words([&]<int M> { return test_batches<M>(visits); });
  Pick* child = with_room(children_, child_count_ + index_slack);
  const Pick* const visit = visits_.data();
  const Members* const live = live_.data();
  for (std::size_t at = 0; at < visits; ++at) child += store_indices(live[at], visit[at], child);
  return child_count_;
}

// Each living node visits all the batches of its item.
std::size_t Expander::list_visits(const Brancher::Decision& decision) {
  using Picks = Vector<Pick, 32>;
  const Picks steps = Picks::from({0, 1, 2, 3, 4, 5, 6, 7}) << std::countr_zero(Pick{batch_size});
  std::array<Batches, Wide::bits> chosen; // NOLINT(*-member-init)
  int alive = 0;
  for (int word = 0; word < Wide::lanes; ++word)
    for (Word rest = decision.alive[word]; rest != 0; rest = without_lowest(rest)) {
      Batches batches = batches_of_[decision.flag(word, lowest(rest))];
      batches.first |= static_cast<Pick>(word * word_bits + lowest(rest)) << place_bits;
      chosen[alive++] = batches;
    }
  Pick* const visits = with_room(visits_, alive * most_batches_ + Picks::lanes);
  std::size_t listed = 0;
  for (const auto [first, count] : std::span(chosen).first(alive)) {
    Pick done = 0;
    do {
      (steps + (first + done * batch_size)).store(visits + listed + done);
      done += Picks::lanes;
    } while (done < count);
    listed += count;
  }
  return listed;
}

// Finds the live members at each visit, and returns their number in all.
template <int M> std::size_t Expander::test_batches(std::size_t visits) {
  const Pick* const visit = visits_.data();
  Members* const live = with_room(live_, visits);
  const Members* const members = members_.data();
  const Wide* const all_rooms = rooms_.data();
  const std::uint8_t* const all_bytes = tested_bytes_.data();
  const std::size_t width = M == 1 ? sizeof(Word) : width_;
  std::size_t found = 0;
  for (std::size_t at = 0; at < visits; ++at) {
    const std::size_t batch = (visit[at] & place_mask) / batch_size;
    const auto* const node =
        reinterpret_cast<const std::uint8_t*>(&closed_[(visit[at] >> place_bits) * M]);
    const auto clashes_in = [&](std::size_t slice) {
      const std::size_t byte = M == 1 ? slice : all_bytes[batch * width + slice];
      return all_rooms[batch * width + slice] & repeat_byte<Wide>(node[byte]);
    };
    Wide clashes{};
    for (std::size_t slice = 0; slice < width; slice += 2)
      clashes = clashes | (clashes_in(slice) | clashes_in(slice + 1));
    live[at] = zero_bytes(clashes) & members[batch];
    found += ones(live[at]);
  }
  return found;
}

std::size_t Expander::store_unsolved(Word* target) const {
  return by_words([&]<int M> { return store_unsolved<M>(target); });
}

// Solutions are mostly rare, so they are taken out afterwards, and no address waits for a load.
template <int M> std::size_t Expander::store_unsolved(Word* target) const {
  const auto needs = Mask<M>::from(needs_.words.data());
  const Word* const uses = uses_.data();
  const std::size_t count = child_count_;
  const Pick* const children = children_.data();
  std::size_t unsolved = 0;
  for (std::size_t at = 0; at < count; ++at) {
    const Word* const closed = &closed_[(children[at] >> place_bits) * M];
    const Word* const used = uses + (children[at] & place_mask) * M;
    Mask<M> child;
    for (int word = 0; word < M; ++word) child.words[word] = ~closed[word] - used[word];
    std::ranges::copy(child.words, target + at * M);
    unsolved += (child & needs).any() ? 1 : 0;
  }
  if (unsolved == count) return count;
  for (std::size_t at = 0, kept = 0; kept < unsolved; ++at) {
    const auto child = Mask<M>::from(target + at * M);
    std::ranges::copy(child.words, target + kept * M);
    kept += (child & needs).any() ? 1 : 0;
  }
  return unsolved;
}

} // namespace pittari::inline PITTARI_VARIANT
