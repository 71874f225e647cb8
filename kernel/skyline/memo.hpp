// This table remembers what a search found from some states. Where bricks have copies, many ways
// to lay them give the same state. Whole keys are compared, so it is never wrong.
#pragma once

#include "skyline/bricks.hpp"

#include <utility>

namespace pittari::inline PITTARI_VARIANT::skyline {

// A key of zeros stands for a state that has no key.
using Key = std::array<std::uint64_t, 4>;

template <class Outcome> class Memo {
public:
  explicit Memo(std::size_t memory) : most_(memory / (sizeof(Entry) + 1)) {}

  [[nodiscard]] const Outcome* find(const Key& key) const {
    if (is_none(key)) return nullptr;
    const auto [slot, tag] = place(key);
    return tags_[slot] == tag && entries_[slot].key == key ? &entries_[slot] : nullptr;
  }

  void add(const Key& key, const Outcome& outcome) {
    if (is_none(key)) return;
    if (++added_ > entries_.size() && 4 * entries_.size() <= most_) {
      tags_.assign(4 * entries_.size(), 0);
      for (const Entry& old : std::exchange(entries_, std::vector<Entry>(tags_.size())))
        if (!is_none(old.key)) store(old);
    }
    store({outcome, key});
  }

private:
  // As a base, an empty outcome takes no room.
  struct Entry : Outcome {
    Key key;
  };

  static bool is_none(const Key& key) { return (key[0] | key[1] | key[2] | key[3]) == 0; }

  [[nodiscard]] std::pair<std::size_t, std::uint8_t> place(const Key& key) const {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : key) hash = mixed(hash, word);
    hash = mixed(hash, 0);
    return {hash & (entries_.size() - 1), static_cast<std::uint8_t>(hash >> 56U)};
  }

  void store(const Entry& entry) {
    const auto [slot, tag] = place(entry.key);
    entries_[slot] = entry;
    tags_[slot] = tag;
  }

  std::vector<Entry> entries_ = std::vector<Entry>(8);
  // A byte of each key's hash stays in the cache, and settles most lookups.
  std::vector<std::uint8_t> tags_ = std::vector<std::uint8_t>(8);
  std::size_t added_ = 0, most_;
};

} // namespace pittari::inline PITTARI_VARIANT::skyline
