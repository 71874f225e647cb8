// These bindings expose the search for packings of bricks, and their count, to Python.
#pragma once
#include "bindings/common.hpp"
#include "skyline/brick_search.hpp"
#include "skyline/counter.hpp"

#include <nanobind/stl/unique_ptr.h>

namespace pittari::binding {

using BrickKinds = std::vector<std::tuple<int, int, std::vector<skyline::Triple>>>;

inline auto brick_search(const skyline::Triple& sides, const BrickKinds& kinds,
                         const std::vector<std::pair<skyline::Triple, skyline::Triple>>& blocks,
                         std::pair<int, int> waste, std::uint64_t seed, std::size_t memory) {
  skyline::Bricks bricks{sides, {}, {}, waste.first, waste.second, seed};
  for (const auto& [least, most, poses] : kinds) bricks.kinds.push_back({least, most, poses});
  for (const auto& [low, high] : blocks) bricks.blocks.push_back({low, high});
  return skyline::BrickSearch::of(bricks, memory);
}

inline auto next_packing(skyline::BrickSearch& search, std::int64_t work, nb::handle poll) {
  Poller poller = poller_of(poll);
  std::optional<std::vector<std::tuple<int, skyline::Triple, skyline::Triple>>> found;
  if (const auto packing = search.advance(work, poller)) {
    found.emplace();
    for (const auto& [pose, corner] : *packing) found->emplace_back(pose.kind, corner, pose.sides);
  }
  return found;
}

inline auto rectangle_counter(const skyline::Triple& sides, const BrickKinds& kinds,
                              std::size_t memory) {
  skyline::Bricks bricks{sides, {}, {}, 0, 0};
  for (const auto& [least, most, poses] : kinds) bricks.kinds.push_back({least, most, poses});
  return skyline::Counter::of(bricks, memory);
}

inline auto count_rectangles(skyline::Counter& counter, const skyline::Counter::Paths& paths,
                             double seconds, std::uint64_t nodes, nb::handle poll) {
  Poller poller = poller_of(poll);
  return counter.count(paths, seconds, nodes, poller);
}

inline void bind_skyline(nb::module_& module) {
  nb::class_<skyline::Counter>(module, "RectangleCounter")
      .def("count", count_rectangles, Unlocked())
      .def("branch", &skyline::Counter::branch, Unlocked())
      .def("probe", &skyline::Counter::probe, Unlocked());
  module.def("rectangle_counter", rectangle_counter);
  nb::class_<skyline::BrickSearch>(module, "BrickSearch")
      .def("advance", next_packing, Unlocked())
      .def_prop_ro("finished", &skyline::BrickSearch::finished);
  module.def("brick_search", brick_search, Unlocked());
}

} // namespace pittari::binding
