// These are points, rotations and rigid motions in space. Cells have their centres at whole points.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

namespace pittari::inline PITTARI_VARIANT::turning {

using Vector = std::array<double, 3>;
// A rotation is where it takes the three axes.
using Rotation = std::array<Vector, 3>;
constexpr Rotation unturned{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

inline Vector operator+(const Vector& a, const Vector& b) {
  return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}
inline Vector operator-(const Vector& a, const Vector& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
inline Vector operator*(const Vector& a, double by) { return {a[0] * by, a[1] * by, a[2] * by}; }
inline double dot(const Vector& a, const Vector& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
inline double length(const Vector& a) { return std::sqrt(dot(a, a)); }
inline Vector absolute(const Vector& a) { return {std::abs(a[0]), std::abs(a[1]), std::abs(a[2])}; }
inline Vector rounded(const Vector& a) {
  return {std::round(a[0]), std::round(a[1]), std::round(a[2])};
}

inline Vector cross(const Vector& a, const Vector& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

inline Vector turned(const Rotation& by, const Vector& a) {
  return by[0] * a[0] + by[1] * a[1] + by[2] * a[2];
}

inline Vector turned_back(const Rotation& by, const Vector& a) {
  return {dot(by[0], a), dot(by[1], a), dot(by[2], a)};
}

// A body is turned about its pivot, which is then at `at`.
struct RigidMotion {
  Rotation rotation;
  Vector at;
};

// A step turns about the pivot while that shifts, both at a steady rate. The turn is its axis times
// its angle.
struct Step {
  Vector turn, shift;
};

// This is Rodrigues' formula.
inline RigidMotion after(const RigidMotion& pose, const Step& step, double share = 1) {
  RigidMotion moved{pose.rotation, pose.at + step.shift * share};
  const double angle = length(step.turn);
  if (angle == 0) return moved;
  const Vector axis = step.turn * (1 / angle);
  const double cos = std::cos(angle * share);
  const double sin = std::sin(angle * share);
  for (Vector& way : moved.rotation)
    way = way * cos + cross(axis, way) * sin + axis * (dot(axis, way) * (1 - cos));
  return moved;
}

// The poses must be well under a half turn apart.
inline Step step_between(const RigidMotion& from, const RigidMotion& to) {
  Vector sines{};
  double trace = 0;
  for (int i = 0; i < 3; ++i) {
    sines = sines + cross(from.rotation[i], to.rotation[i]);
    trace += dot(from.rotation[i], to.rotation[i]);
  }
  const double sine = length(sines);
  return {sine == 0 ? sines : sines * (std::atan2(sine, trace - 1) / sine), to.at - from.at};
}

inline bool is_within_third_of_a_turn(const RigidMotion& from, const RigidMotion& to) {
  double trace = 0;
  for (int i = 0; i < 3; ++i) trace += dot(from.rotation[i], to.rotation[i]);
  return trace > 0;
}

} // namespace pittari::inline PITTARI_VARIANT::turning
