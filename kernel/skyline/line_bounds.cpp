#include "skyline/line_bounds.hpp"

#include <algorithm>
#include <set>

namespace pittari::inline PITTARI_VARIANT::skyline {
namespace {

// No line can weigh more, and all the lines together still fit in an int.
constexpr int unfillable = 1 << 15;

// Picks some of the bricks' lengths, evenly from the shortest to the longest.
std::vector<int> thresholds(const Bricks& bricks, int axis, int count) {
  std::set<int> different;
  for (const Pose& pose : poses_of(bricks)) different.insert(pose.sides[axis]);
  const std::vector<int> lengths(different.begin(), different.end());
  std::vector<int> picked;
  for (int i = 1; i <= count; ++i) picked.push_back(lengths[(i * lengths.size() - 1) / count]);
  return picked;
}

// Each threshold has two lanes. In one only the lengths up to it weigh, so that short lines need
// short bricks. In the other a length weighs what it lacks of a multiple of the threshold.
Weights weights_of(int length, const std::vector<int>& thresholds) {
  Weights::Lanes weights{};
  int lane = 0;
  for (const int threshold : thresholds) {
    weights[lane++] = length <= threshold ? length : 0;
    weights[lane++] = (threshold - length % threshold) % threshold;
  }
  return Weights::from(weights);
}

} // namespace

LineBounds::LineBounds(const Bricks& bricks, int axis)
    : needs_(bricks.sides[axis] + 1, unfillable), slack_(0) {
  const std::vector<int> picked = thresholds(bricks, axis, Weights::lanes / 2);
  const int other = 3 - axis;
  needs_[0] = 0;
  for (const Kind& kind : bricks.kinds) {
    // A brick that can turn supplies the most that any pose does.
    Weights negated = 0;
    for (const Triple& sides : kind.poses)
      negated = lesser(negated, weights_of(sides[axis], picked) * -sides[other]);
    supplies_.push_back(negated * -1);
    slack_ = slack_ + supplies_.back() * kind.most;
    for (int copy = 0; copy < kind.most; ++copy) {
      const std::vector<Weights> before = needs_;
      for (const Triple& sides : kind.poses) {
        const Weights weights = weights_of(sides[axis], picked);
        for (int length = sides[axis]; length < std::ssize(needs_); ++length)
          needs_[length] = lesser(needs_[length], before[length - sides[axis]] + weights);
      }
    }
  }
  slack_ = slack_ - needs_.back() * bricks.sides[other];
}

} // namespace pittari::inline PITTARI_VARIANT::skyline
