#include "turning/clearance.hpp"

#include <numbers>
#include <utility>

namespace pittari::inline PITTARI_VARIANT::turning {

namespace {

// These two are shares of the play. The first covers the rounding of a path that is written down.
constexpr double least_gap_share = 0.02;
constexpr double margin_share = 0.12;
constexpr double ample_play = 0.02; // More play than this does not widen those two.
constexpr double arm_share = 0.55;
constexpr int most_pushes = 10;
constexpr double parallel = 1e-3;
constexpr double tie = 1e-9;

constexpr double half = std::numbers::sqrt2 / 2;
constexpr int faces = 9;
constexpr int directions = 3 * faces;
constexpr std::array<Vector, faces> normals{{{1, 0, 0},
                                             {0, 1, 0},
                                             {0, 0, 1},
                                             {half, half, 0},
                                             {half, -half, 0},
                                             {half, 0, half},
                                             {half, 0, -half},
                                             {0, half, half},
                                             {0, half, -half}}};

const Vector& still_edge(int direction) { return normals[direction % faces / 3]; }

// The normals at rest come first, then the moving ones, and then the products of edges.
Vector unscaled_direction(const Rotation& rotation, int number) {
  if (number < faces) return normals[number];
  if (number < 2 * faces) return turned(rotation, normals[number - faces]);
  return cross(still_edge(number), rotation[number % 3]);
}

// These are the directions for one rotation, as columns, so that a loop over them runs in lanes.
struct Directions {
  using Column = std::array<double, directions + 1>;
  std::array<Column, 3> way{}, still_size{}, moving_size{};
  Column still_loss{}, moving_loss{};

  explicit Directions(const Rotation& rotation) {
    for (int n = 0; n <= directions; ++n) {
      Vector unit = unscaled_direction(rotation, n % directions);
      if (n >= 2 * faces) unit = length(unit) < parallel ? normals[0] : unit * (1 / length(unit));
      const Vector still = absolute(unit);
      const Vector moving = absolute(turned_back(rotation, unit));
      for (int i = 0; i < 3; ++i) {
        way[i][n] = unit[i];
        still_size[i][n] = still[i];
        moving_size[i][n] = moving[i];
      }
      still_loss[n] = bevel_loss(still);
      moving_loss[n] = bevel_loss(moving);
    }
  }

  [[nodiscard]] Column gaps(const Cuboid& moving, const Cuboid& still, const Vector& apart) const {
    const auto along = [](const std::array<Column, 3>& columns, int n, const Vector& of) {
      return columns[0][n] * of[0] + columns[1][n] * of[1] + columns[2][n] * of[2];
    };
    Column found; // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (int n = 0; n <= directions; ++n)
      found[n] = std::abs(along(way, n, apart)) - along(moving_size, n, moving.half) -
                 along(still_size, n, still.half) + moving.bevel * moving_loss[n] +
                 still.bevel * still_loss[n];
    return found;
  }
};

} // namespace

Clearance::Clearance(std::vector<Cuboid> moving, std::vector<Cuboid> still, const Vector& pivot,
                     double play)
    : moving_(std::move(moving)), still_(std::move(still)),
      least_gap_(least_gap_share * std::min(play, ample_play)),
      margin_(margin_share * std::min(play, ample_play)) {
  for (Cuboid& part : moving_) {
    part.centre = part.centre - pivot;
    radius_ = std::max(radius_, length(absolute(part.centre) + part.half));
  }
  arm_ = std::max(1.0, arm_share * radius_);
}

double Clearance::size_of(const Step& step) const {
  return std::sqrt(dot(step.shift, step.shift) + arm_ * arm_ * dot(step.turn, step.turn));
}

double Clearance::gap(const RigidMotion& pose, double enough, bool notes_contacts) {
  const Directions all(pose.rotation);
  const Rotation sizes{absolute(pose.rotation[0]), absolute(pose.rotation[1]),
                       absolute(pose.rotation[2])};
  double least = enough;
  for (const Cuboid& moving : moving_) {
    const Vector centre = pose.at + turned(pose.rotation, moving.centre);
    const Vector reach = turned(sizes, moving.half);
    for (const Cuboid& still : still_) {
      const Vector apart = centre - still.centre;
      if (std::ranges::max(absolute(apart) - reach - still.half) >= enough) continue;
      const auto gaps = all.gaps(moving, still, apart);
      if (std::ranges::any_of(gaps, [enough](double gap) { return gap >= enough; })) continue;
      const double widest = std::ranges::max(gaps);
      least = std::min(least, widest);
      if (!notes_contacts) continue;
      int n = 0;
      while (gaps[n] < widest - tie) ++n;
      const Vector way{all.way[0][n], all.way[1][n], all.way[2][n]};
      const double sign = dot(way, apart) > 0 ? 1 : -1;
      contacts_.push_back({n, sign, moving.support(turned_back(pose.rotation, way * -sign)),
                           still.support(way * sign)});
    }
  }
  return least;
}

// The rates are the derivatives of the contact's gap. Its direction may turn with the body.
std::optional<Demand> Clearance::demand(const RigidMotion& pose, const Contact& contact,
                                        const Axes& axes) const {
  const int n = contact.direction;
  const Vector unscaled = unscaled_direction(pose.rotation, n);
  if (length(unscaled) < parallel) return std::nullopt;
  const double scale = contact.sign / length(unscaled);
  const Vector way = unscaled * scale;
  const Vector lever = turned(pose.rotation, contact.moving);
  const Vector apart = pose.at + lever - contact.still;
  const double gap = dot(way, apart);
  Vector torque = cross(lever, way);
  if (n >= 2 * faces)
    torque = torque + cross(pose.rotation[n % 3], cross(apart - way * gap, still_edge(n))) * scale;
  else if (n >= faces)
    torque = torque + cross(way, apart);
  torque = torque * (1 / arm_);
  return Demand{
      {way[0], way[1], way[2], torque[0] * axes[0], torque[1] * axes[1], torque[2] * axes[2]},
      2 * margin_ - gap};
}

// This is sequential quadratic programming. Contacts are kept, or a face would rock on its corners.
std::optional<RigidMotion> Clearance::pushed_clear(RigidMotion pose, const Axes& axes) {
  contacts_.clear();
  for (int round = 0; round < most_pushes; ++round) {
    if (gap(pose, margin_, true) >= margin_) return pose;
    demands_.clear();
    for (const Contact& contact : contacts_)
      if (const auto own = demand(pose, contact, axes)) demands_.push_back(*own);
    const auto push = least_push(demands_);
    if (!push) break;
    const auto [x, y, z, about_x, about_y, about_z] = *push;
    pose = after(pose, {Vector{about_x, about_y, about_z} * (1 / arm_), {x, y, z}});
  }
  return std::nullopt;
}

bool Clearance::is_free(const RigidMotion& from, const RigidMotion& to) {
  if (!is_within_third_of_a_turn(from, to)) return false;
  const Step step = step_between(from, to);
  // Most steps that fail are seen to do so at once.
  for (const double share : {0.5, 0.25, 0.75})
    if (!is_clear(after(from, step, share))) return false;
  const double way = length(step.shift) + radius_ * length(step.turn);
  for (double gone = 0; gone < way;) {
    const double room = gap(after(from, step, gone / way), 1) - least_gap_;
    if (room < least_gap_) return false;
    gone += room;
  }
  return true;
}

} // namespace pittari::inline PITTARI_VARIANT::turning
