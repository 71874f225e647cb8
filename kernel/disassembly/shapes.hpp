// This class keeps the shapes that slide, and finds how any two lie in each other's way.
#pragma once

#include "disassembly/blocking_graph.hpp"
#include "disassembly/lines.hpp"
#include "disassembly/place.hpp"

#include <new>
#include <stdexcept>
#include <utility>

namespace pittari::inline PITTARI_VARIANT {

struct Direction {
  Offset step;
  std::array<Offset, 3> to_lines; // This matrix takes offsets to line points.
};

// A shape lists its cells once for each direction.
using SlideShape = std::vector<std::vector<LinePoint>>;

class SlideShapes {
public:
  static constexpr int shape_bits = 24; // A shape's number takes no more.

  // These are the ways in which one piece would hit another.
  struct Blocked {
    Ways at_once = 0, ever = 0;
  };

  SlideShapes(std::vector<Direction> directions, std::size_t memory)
      : directions_(std::move(directions)), memory_(memory) {
    if (directions_.empty() || directions_.size() > most_directions)
      throw std::invalid_argument("there must be 1 to 4 directions");
  }

  [[nodiscard]] const std::vector<Direction>& directions() const { return directions_; }
  [[nodiscard]] std::size_t size() const { return shapes_.size(); }

  void add(SlideShape shape) {
    if (shape.size() != directions_.size() ||
        std::ranges::any_of(shape, [](const auto& cells) { return cells.empty(); }))
      throw std::invalid_argument("a shape needs cells for each direction");
    if (shapes_.size() + 1 == bit(shape_bits)) throw std::bad_alloc();
    std::vector<SlideLines> lines;
    for (auto& points : shape)
      memory_ -= std::min(memory_, lines.emplace_back(std::move(points), memory_).bytes());
    shapes_.push_back(std::move(lines));
  }

  [[nodiscard]] Blocked blocked(const Body& mover, const Body& other) const {
    Blocked blocked;
    for (int direction = 0; std::cmp_less(direction, directions_.size()); ++direction) {
      const auto both_ways = room(mover, other, direction);
      const auto below = [&](int limit) {
        const auto [forward, backward] = both_ways; // Clang 15 cannot capture these two.
        return ((forward < limit ? 1 : 0) | (backward < limit ? 2 : 0)) << forwards(direction);
      };
      blocked.at_once |= below(places_per_step(direction));
      blocked.ever |= below(SlideLines::unlimited);
    }
    return blocked;
  }

  // Returns how far the mover can go forwards, given that it would hit the other in the end.
  [[nodiscard]] int steps_between(const Body& mover, const Body& other, int direction) const {
    return room(mover, other, direction).forward / places_per_step(direction);
  }

private:
  [[nodiscard]] int places_per_step(int direction) const {
    return dot(directions_[direction].to_lines[2], directions_[direction].step);
  }

  [[nodiscard]] SlideLines::Room room(const Body& mover, const Body& other, int direction) const {
    const auto& lines = directions_[direction].to_lines;
    const Offset offset = offset_between(other.at, mover.at);
    return shapes_.at(mover.shape)[direction].room(
        shapes_.at(other.shape)[direction],
        {dot(lines[0], offset), dot(lines[1], offset), dot(lines[2], offset)});
  }

  std::vector<Direction> directions_;
  std::vector<std::vector<SlideLines>> shapes_; // Each shape has lines for each direction.
  std::size_t memory_;                          // So many bytes are left.
};

} // namespace pittari::inline PITTARI_VARIANT
