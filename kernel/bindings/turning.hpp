// These bindings expose the turns of pieces to Python, where a pose is a pair.
#pragma once
#include "bindings/common.hpp"
#include "turning/assembly.hpp"

namespace pittari::binding {

using turning::Assembly;
using turning::Flood;
using Point = turning::Vector;
using RigidMotions = std::vector<std::pair<turning::Rotation, Point>>;
using Solids = std::vector<std::tuple<std::vector<turning::Cell>, Point, Point, double, double>>;

inline void make_assembly(Assembly* assembly, const Solids& given, double play) {
  std::vector<turning::Solid> solids;
  for (const auto& [cells, lowest, highest, set_back, bevel] : given)
    solids.push_back({cells, lowest, highest, set_back, bevel});
  new (assembly) Assembly(solids, play);
}

inline Flood make_flood(const Assembly& assembly, Word group, Point pivot, turning::Axes axes) {
  return {assembly.clearance(group, pivot), pivot, axes};
}

inline auto next_landing(Flood& flood, int most_poses, nb::handle poll) {
  Poller poller = poller_of(poll);
  return flood.next(most_poses, poller);
}

inline auto proved_legs(Flood& flood, nb::handle poll) {
  Poller poller = poller_of(poll);
  std::vector<std::pair<RigidMotions, turning::Landing>> legs;
  for (const auto& [path, landing] : flood.legs(poller)) {
    legs.emplace_back(RigidMotions{}, landing);
    for (const auto& [rotation, at] : path) legs.back().first.emplace_back(rotation, at);
  }
  return legs;
}

// Returns the steps of a proved path, once that is shortened. Each is a turn and a shift.
inline auto short_steps(const Assembly& assembly, Word group, Point pivot,
                        const RigidMotions& poses, nb::handle poll) {
  if (poses.empty()) throw std::invalid_argument("a path has a start");
  Poller poller = poller_of(poll);
  turning::Path path;
  for (const auto& [rotation, at] : poses) path.push_back({rotation, at});
  turning::Clearance clearance = assembly.clearance(group, pivot);
  path = shortened(clearance, path, poller);
  std::vector<std::pair<Point, Point>> steps;
  for (std::size_t at = 1; at < path.size(); ++at) {
    const auto [turn, shift] = step_between(path[at - 1], path[at]);
    steps.emplace_back(turn, shift);
  }
  return steps;
}

inline bool turns_freely(const Assembly& assembly, Word group, Point pivot, turning::Rotation by) {
  return assembly.clearance(group, pivot).is_free({turning::unturned, pivot}, {by, pivot});
}

inline void bind_turning(nb::module_& module) {
  nb::class_<Flood>(module, "Flood")
      .def("next", next_landing, Unlocked())
      .def("settle", &Flood::settle)
      .def("legs", proved_legs, Unlocked())
      .def_prop_ro("poses_tried", &Flood::poses_tried);
  nb::class_<Assembly>(module, "Assembly")
      .def("__init__", make_assembly)
      .def("flood", make_flood)
      .def("steps", short_steps, Unlocked())
      .def("turns_freely", turns_freely, Unlocked());
}

} // namespace pittari::binding
