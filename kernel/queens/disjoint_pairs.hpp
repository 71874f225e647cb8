// This counts the pairs of keys, one from each of two lists, that have no bit in common. That is
// the orthogonal vectors problem, which is solved here by divide and conquer.
//
// The keys of one list that have some bit need meet only the keys of the other that lack it. So
// that list is split on one bit after another, the commonest first, until a part fills one clash
// table. The rest of a split meets all the other keys, so it may take any key: those that would
// leave a table part empty go there. It is the longer list that is split, as a key costs less to
// put in a table than to look up in one.
#pragma once

#include "queens/clash_table.hpp"
#include "support/compress.hpp"
#include "support/poller.hpp"

#include <memory>
#include <utility>
#include <vector>

namespace pittari::inline PITTARI_VARIANT {

class DisjointPairs {
public:
  // Each key of the longest list takes this many words of scratch.
  static constexpr std::size_t scratch_per_key = 3;

  // `order` has each bit of the keys, the commonest first.
  DisjointPairs(std::vector<Word> order, std::size_t longest)
      : table_(static_cast<int>(order.size())), order_(std::move(order)),
        scratch_size_(scratch_per_key * longest), scratch_(new Word[scratch_size_ + copy_slack]) {}

  // Counting may reorder both lists.
  std::uint64_t count(std::span<Word> some, std::span<Word> others, Poller& poller) {
    if (some.size() < others.size()) std::swap(some, others);
    return count(some, others, 0, {scratch_.get(), scratch_size_}, poller);
  }

private:
  static constexpr std::size_t keys_per_poll = 1 << 18;
  // With fewer queries than this, a split costs more than it saves.
  static constexpr std::size_t fewest_queries_to_split = ClashTable::width / 2;

  std::uint64_t count(std::span<Word> indexed, std::span<const Word> queries, std::size_t depth,
                      std::span<Word> scratch, Poller& poller) {
    if (queries.empty()) return 0;
    std::uint64_t found = 0;
    // Scratch runs out only after many splits that hardly shortened the other list.
    const bool may_split = queries.size() >= fewest_queries_to_split &&
                           std::max(indexed.size(), queries.size()) <= scratch.size();
    for (; may_split && indexed.size() > ClashTable::width && depth < order_.size(); ++depth) {
      const std::size_t having = move_to_end(indexed, order_[depth], scratch.data());
      const std::size_t taken = having - having % ClashTable::width;
      if (taken == 0) continue;
      const auto lacking =
          scratch.first(copy_disjoint(queries, order_[depth], 0, scratch.data()) - scratch.data());
      found +=
          count(indexed.last(taken), lacking, depth + 1, scratch.subspan(lacking.size()), poller);
      indexed = indexed.first(indexed.size() - taken);
    }
    while (!indexed.empty()) {
      const std::size_t taken = std::min(indexed.size(), ClashTable::width);
      found += table_.count(indexed.first(taken), queries);
      indexed = indexed.subspan(taken);
      work_ += queries.size() + ClashTable::width;
      if (work_ >= keys_per_poll) {
        work_ = 0;
        poller.poll();
      }
    }
    return found;
  }

  ClashTable table_;
  std::vector<Word> order_;
  std::size_t scratch_size_, work_ = 0;
  std::unique_ptr<Word[]> scratch_;
};

} // namespace pittari::inline PITTARI_VARIANT
