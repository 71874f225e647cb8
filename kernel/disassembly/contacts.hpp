// The contacts say which pieces lie in each other's way, in each direction.
//
// One position follows another that is much like it, so only the pieces that have moved against the
// majority, or been exchanged, are looked at again. Most pairs have lain just so before, in this
// packing or in another, so the latest results are kept in a direct-mapped cache.
#pragma once

#include "disassembly/shapes.hpp"

namespace pittari::inline PITTARI_VARIANT {

class Contacts {
public:
  Contacts(std::vector<Direction> directions, std::size_t memory)
      : shapes_(std::move(directions), memory), cache_(bit(cache_bits)) {}

  SlideShapes& shapes() { return shapes_; }
  // This graph has the pieces that would collide within one step.
  [[nodiscard]] const BlockingGraph& touching() const { return touching_; }
  // This graph has the pieces that would collide at any distance.
  [[nodiscard]] const BlockingGraph& ahead() const { return ahead_; }

  void set(std::span<const int> shapes, std::span<const Place> places) {
    const int count = static_cast<int>(shapes.size());
    const Word all = ~Word{0} >> (word_bits - count);
    // Any shift is right, and one that most pieces share leaves the least to do.
    Word changed = changed_with(0, shapes, places);
    if (const int kept = count - 1; 2 * ones(changed) > count)
      changed = changed_with(places[kept] - bodies_[kept].at, shapes, places);
    changed |= all & ~known_;
    known_ = 0; // If a shape is unknown, the graphs are left incomplete.
    for (int i = 0; i < count; ++i) bodies_[i] = {shapes[i], places[i]};
    touching_.resize(count);
    ahead_.resize(count);
    for (Word others = all; changed != 0; changed = without_lowest(changed)) {
      others &= ~bit(lowest(changed));
      update(lowest(changed), others);
    }
    known_ = all;
  }

private:
  static constexpr int cache_bits = 14;

  // The two shapes lie above the two bytes of ways. Four entries fill a cache line.
  struct CacheEntry {
    Place offset = 0;
    Word shapes_and_ways = ~Word{0};
  };

  [[nodiscard]] Word changed_with(Place shift, std::span<const int> shapes,
                                  std::span<const Place> places) const {
    Word changed = 0;
    for (int i = static_cast<int>(shapes.size()); i-- > 0;) {
      const Word difference = (places[i] - bodies_[i].at - shift) | (shapes[i] ^ bodies_[i].shape);
      changed = 2 * changed + (difference != 0 ? 1 : 0);
    }
    return changed;
  }

  void update(int piece, Word others) {
    const Body mover = bodies_[piece];
    const Word first_of_pair = static_cast<Word>(mover.shape) << SlideShapes::shape_bits;
    CacheEntry* const cache = cache_.data();
    for (; others != 0; others = without_lowest(others)) {
      const Body& other = bodies_[lowest(others)];
      const Place offset = mover.at - other.at;
      const Word pair = first_of_pair | other.shape;
      const Word hash = (pair * 0xbf58476d1ce4e5b9 + offset) * 0x9e3779b97f4a7c15;
      CacheEntry& entry = cache[hash >> (word_bits - cache_bits)];
      if (entry.offset != offset || entry.shapes_and_ways >> 16 != pair) [[unlikely]] {
        const auto [at_once, ever] = shapes_.blocked(mover, other);
        entry = {offset, pair << 16 | Word{ever} << 8 | at_once};
      }
      const Word ways = entry.shapes_and_ways;
      touching_.set(piece, lowest(others), static_cast<Ways>(ways));
      ahead_.set(piece, lowest(others), static_cast<Ways>(ways >> 8));
    }
  }

  SlideShapes shapes_;
  std::vector<CacheEntry> cache_;
  std::array<Body, word_bits> bodies_{};
  Word known_ = 0; // The graphs hold the contacts of these bodies.
  BlockingGraph touching_, ahead_;
};

} // namespace pittari::inline PITTARI_VARIANT
