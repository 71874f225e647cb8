// The positions that some pieces have reached are kept once each, in the order found. They are both
// the queue and the visited set of a breadth-first search.
#pragma once

#include "disassembly/place.hpp"

#include <algorithm>
#include <new>
#include <span>
#include <vector>

namespace pittari::inline PITTARI_VARIANT {

class SlideStates {
public:
  // A state has `width` places. Adding a state throws bad_alloc rather than exceed `memory` bytes.
  void reset(std::size_t width, std::size_t memory) {
    width_ = width;
    // Vectors double as they grow, and hold the old and the new at once.
    most_ =
        std::min<std::size_t>(memory / (3 * (width * sizeof(Place) + 6 * sizeof(int))), 1U << 30);
    places_.clear();
    parents_.clear();
    slots_.assign(16, -1);
  }

  [[nodiscard]] int size() const { return static_cast<int>(parents_.size()); }
  [[nodiscard]] int parent(int state) const { return parents_[state]; }
  [[nodiscard]] std::span<const Place> operator[](int state) const {
    return std::span(places_).subspan(state * width_, width_);
  }

  void add(std::span<const Place> state, int parent) {
    int& slot = find(state);
    if (slot >= 0) return;
    if (parents_.size() >= most_) throw std::bad_alloc();
    slot = size();
    places_.insert(places_.end(), state.begin(), state.end());
    parents_.push_back(parent);
    if (2 * parents_.size() < slots_.size()) return;
    slots_.assign(4 * slots_.size(), -1);
    for (int old = 0; old < size(); ++old) find((*this)[old]) = old;
  }

private:
  int& find(std::span<const Place> state) {
    Word hash = 0;
    // No product waits for the one before it.
    for (const Place place : state) hash = std::rotl(hash, 5) + place * 0x9e3779b97f4a7c15;
    for (std::size_t at = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15 >> 32;; ++at) {
      int& slot = slots_[at & (slots_.size() - 1)];
      if (slot < 0 || std::ranges::equal((*this)[slot], state)) return slot;
    }
  }

  std::size_t width_ = 0, most_ = 0;
  std::vector<Place> places_;
  std::vector<int> parents_, slots_;
};

} // namespace pittari::inline PITTARI_VARIANT
