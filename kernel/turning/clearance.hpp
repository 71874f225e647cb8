// This is the configuration space of one rigid body among others at rest.
//
// The gap between two cuboids along any direction is never more than their distance. The directions
// tried are those of the separating axis theorem: the normals of both, and the products of their
// edges. A step is proved free by conservative advancement, since no point can cross a gap that is
// wider than its way is long.
#pragma once

#include "turning/cuboids.hpp"
#include "turning/least_push.hpp"

namespace pittari::inline PITTARI_VARIANT::turning {

// Each entry is 1 if the body may turn about that axis, and else 0.
using Axes = Vector;

class Clearance {
public:
  // The pivot is given where the body lies at the start.
  Clearance(std::vector<Cuboid> moving, std::vector<Cuboid> still, const Vector& pivot,
            double play);

  // Says how far a step takes a typical point of the body.
  [[nodiscard]] double size_of(const Step& step) const;
  // A turn of one radian takes a typical point so far.
  [[nodiscard]] double arm() const { return arm_; }
  bool is_clear(const RigidMotion& pose) { return gap(pose, least_gap_) >= least_gap_; }
  // Returns a pose nearby that leaves a margin, or nothing if the body is wedged.
  std::optional<RigidMotion> pushed_clear(RigidMotion pose, const Axes& axes);
  // Says whether the bodies are proved to stay apart on the steady way between two poses.
  bool is_free(const RigidMotion& from, const RigidMotion& to);

private:
  // Two corners, each in its own body's frame, face each other along one of the directions.
  struct Contact {
    int direction;
    double sign;
    Vector moving, still;
  };

  // Returns the least gap, up to `enough`. It can note a contact for each that is less.
  double gap(const RigidMotion& pose, double enough, bool notes_contacts = false);
  [[nodiscard]] std::optional<Demand> demand(const RigidMotion& pose, const Contact& contact,
                                             const Axes& axes) const;

  std::vector<Cuboid> moving_, still_;
  double least_gap_, margin_;
  double radius_ = 0, arm_;
  std::vector<Contact> contacts_;
  std::vector<Demand> demands_;
};

} // namespace pittari::inline PITTARI_VARIANT::turning
