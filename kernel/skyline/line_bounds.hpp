// These are lower bounds on what the rows, or the columns, of a free area need of the bricks left.
//
// Give each length a weight. A free line must be filled by sides that add up to its length, so it
// needs at least the least weight of such sides. A brick supplies its side's weight to each line
// that it crosses. If the lines need more than the bricks supply, there is no packing. This is the
// method of dual feasible functions (Fekete and Schepers, 2004). Many are tried at once, in lanes.
#pragma once

#include "skyline/bricks.hpp"
#include "support/simd.hpp"

namespace pittari::inline PITTARI_VARIANT::skyline {

// This has one amount for each way to weigh the lengths.
using Weights = Vector<int, 64>;

inline Weights operator*(const Weights& weights, int times) {
  Weights product;
  for (std::size_t i = 0; i < std::size(weights.parts); ++i)
    product.parts[i] = weights.parts[i] * times;
  return product;
}

inline bool any_negative(const Weights& weights) {
  int all = 0;
  for (const int lane : weights.split()) all |= lane;
  return all < 0;
}

class LineBounds {
public:
  // The lines run along `axis` of a rectangle, whose sides must be below 256.
  LineBounds(const Bricks& bricks, int axis);

  // This is the supply of all the bricks, less the need of the empty rectangle.
  [[nodiscard]] const Weights& slack() const { return slack_; }
  [[nodiscard]] const Weights& need(int length) const { return needs_[length]; }
  [[nodiscard]] const Weights& supply(int kind) const { return supplies_[kind]; }

private:
  std::vector<Weights> needs_, supplies_;
  Weights slack_;
};

} // namespace pittari::inline PITTARI_VARIANT::skyline
