// Along a direction, a shape's cells lie in lines, and each line is a few runs of cells. One shape
// can hit another only in the lines that they share, and two pieces of a burr share few.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <new>
#include <span>
#include <vector>

namespace pittari::inline PITTARI_VARIANT {

// The first two numbers name a line, and the third is a place along it.
using LinePoint = std::array<int, 3>;

class SlideLines {
public:
  static constexpr int unlimited = std::numeric_limits<int>::max();

  // There must be some points. It throws bad_alloc rather than index more than `memory` bytes.
  SlideLines(std::vector<LinePoint> points, std::size_t memory) {
    for (int axis = 0; axis < 2; ++axis) {
      const auto at = [axis](const LinePoint& point) { return point[axis]; };
      const auto [lowest, highest] = std::ranges::minmax(points, {}, at);
      low_[axis] = lowest[axis];
      high_[axis] = highest[axis];
    }
    const std::size_t lines = line(high_[0], high_[1]) + 1;
    if (lines > memory / sizeof(int)) throw std::bad_alloc();
    starts_.reserve(lines + 1);
    std::ranges::sort(points);
    for (const auto& [first, second, along] : points) {
      const std::size_t own = line(first, second);
      if (own < starts_.size() && runs_.back().last == along - 1) {
        runs_.back().last = along;
        continue;
      }
      starts_.resize(own + 1, static_cast<int>(runs_.size()));
      runs_.push_back({along, along});
    }
    starts_.resize(lines + 1, static_cast<int>(runs_.size()));
  }

  struct Room {
    int forward = unlimited, backward = unlimited;
  };

  // Returns the number of free places each way, with this shape at `offset` from the other.
  [[nodiscard]] Room room(const SlideLines& other, LinePoint offset) const {
    const auto from = [&](int axis) {
      return std::max(low_[axis], other.low_[axis] - offset[axis]);
    };
    const auto to = [&](int axis) {
      return std::min(high_[axis], other.high_[axis] - offset[axis]);
    };
    // As unsigned numbers, the gaps to runs on the other side are too large to count.
    unsigned forward = unlimited, backward = unlimited;
    for (int first = from(0); first <= to(0); ++first)
      for (int second = from(1); second <= to(1); ++second) {
        const auto theirs = other.runs(first + offset[0], second + offset[1]);
        for (const Run own : runs(first, second))
          for (const Run run : theirs) {
            forward = std::min<unsigned>(forward, run.first - own.last - offset[2] - 1);
            backward = std::min<unsigned>(backward, own.first + offset[2] - run.last - 1);
          }
      }
    return {static_cast<int>(forward), static_cast<int>(backward)};
  }

  [[nodiscard]] std::size_t bytes() const {
    return sizeof(*this) + starts_.size() * sizeof(int) + runs_.size() * sizeof(Run);
  }

private:
  struct Run {
    int first, last;
  };

  [[nodiscard]] std::size_t line(int first, int second) const {
    return static_cast<std::size_t>(first - low_[0]) * (high_[1] - low_[1] + 1) + second - low_[1];
  }
  [[nodiscard]] std::span<const Run> runs(int first, int second) const {
    const std::size_t at = line(first, second);
    return {runs_.data() + starts_[at], runs_.data() + starts_[at + 1]};
  }

  std::array<int, 2> low_{}, high_{};
  std::vector<int> starts_; // Each line's runs begin here.
  std::vector<Run> runs_;
};

} // namespace pittari::inline PITTARI_VARIANT
