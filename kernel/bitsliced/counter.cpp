#include "bitsliced/counter.hpp"

#include "bitsliced/expander.hpp"
#include "support/rng.hpp"
#include "support/scratch.hpp"

#include <algorithm>
#include <utility>

namespace pittari::inline PITTARI_VARIANT {

BitslicedCounter::BitslicedCounter(PackedCover& cover) : cover_(cover) {}
BitslicedCounter::~BitslicedCounter() = default;

void BitslicedCounter::prepare() {
  if (!brancher_) brancher_ = std::make_unique<Brancher>();
  if (!expander_) expander_ = std::make_unique<Expander>();
  words_ = cover_.bits <= 2 * word_bits ? words_for(cover_.bits) : PackedCover::max_words;
  brancher_->prepare(cover_);
  drop_blocked_options();
  brancher_->prepare(cover_);
  expander_->prepare(cover_, words_);
}

// The stack has a block to spare, since the brancher always reads a whole one.
Word* BitslicedCounter::reserve(std::size_t nodes) {
  return with_room(stack_, (nodes + Wide::bits) * words_);
}

// An option that starves an item at the root is in no solution.
void BitslicedCounter::drop_blocked_options() {
  auto& options = cover_.options;
  Word* const children = reserve(0);
  std::size_t kept = 0;
  for (std::size_t first = 0; first < options.size(); first += Wide::bits) {
    const int count = static_cast<int>(std::min<std::size_t>(Wide::bits, options.size() - first));
    for (int node = 0; node < count; ++node)
      for (int word = 0; word < words_; ++word)
        children[node * words_ + word] =
            cover_.root.words[word] - options[first + node].uses.words[word];
    const Wide::Lanes alive = brancher_->branch(children, count, words_).alive;
    for (int node = 0; node < count; ++node) {
      Word needs = 0;
      for (int word = 0; word < words_; ++word)
        needs |= children[node * words_ + word] & cover_.needs.words[word];
      if (needs == 0 || (alive[word_of(node)] & bit(node)) != 0)
        options[kept++] = options[first + node];
    }
  }
  options.resize(kept);
}

void BitslicedCounter::start() {
  std::copy_n(cover_.root.words.begin(), words_, reserve(1));
  waiting_ = 1;
  tally_ = {};
}

double BitslicedCounter::estimate(std::uint64_t seed) {
  constexpr int sample = 256;
  static_assert(sample <= Wide::bits);
  Rng rng(seed);
  double nodes = 0, weight = 1;
  for (start(); waiting_ > 0;) {
    advance();
    nodes += weight * static_cast<double>(std::exchange(tally_.nodes, 0));
    if (waiting_ <= sample) continue;
    for (int kept = 0; kept < sample; ++kept) {
      const std::size_t drawn = kept + rng.below(static_cast<int>(waiting_) - kept);
      for (int word = 0; word < words_; ++word)
        std::swap(stack_[kept * words_ + word], stack_[drawn * words_ + word]);
    }
    weight *= static_cast<double>(std::exchange(waiting_, sample)) / sample;
  }
  return nodes;
}

std::optional<BitslicedCounter::Tally> BitslicedCounter::count(std::uint64_t most_nodes,
                                                               Poller& poller) {
  constexpr int blocks_per_poll = 64;
  start();
  for (int blocks = 1; waiting_ > 0; ++blocks) {
    if (blocks % blocks_per_poll == 0) poller.poll();
    advance();
    if (tally_.nodes > most_nodes) return std::nullopt;
  }
  return tally_;
}

// Replaces the top block of the stack by its children.
void BitslicedCounter::advance() {
  const int count = static_cast<int>(std::min<std::size_t>(waiting_, Wide::bits));
  waiting_ -= count;
  const Word* const block = &stack_[waiting_ * words_];
  const std::size_t children =
      expander_->find(block, count, brancher_->branch(block, count, words_));
  const std::size_t unsolved =
      expander_->store_unsolved(reserve(waiting_ + children) + waiting_ * words_);
  waiting_ += unsolved;
  tally_.nodes += children;
  tally_.solutions += children - unsolved;
}

} // namespace pittari::inline PITTARI_VARIANT
