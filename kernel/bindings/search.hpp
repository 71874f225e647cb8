// These bindings expose the search to Python.
#pragma once
#include "bindings/common.hpp"
#include "search/children.hpp"
#include "search/probe.hpp"
#include "search/search.hpp"
#include "search/traversal.hpp"

namespace pittari::binding {

// Returns where each row ends, counted from `start`, and the values of all the rows, as raw ints.
inline std::pair<nb::bytes, nb::bytes> flattened(const nb::iterable& rows, int start) {
  std::vector<int> ends, values;
  for (const nb::handle row : rows) {
    for (const nb::handle value : nb::tuple(row)) values.push_back(nb::cast<int>(value));
    ends.push_back(start + static_cast<int>(values.size()));
  }
  return {nb::bytes(ends.data(), ends.size() * sizeof(int)),
          nb::bytes(values.data(), values.size() * sizeof(int))};
}

inline void make_model(Model* model, const Ints& least, const Ints& most, const Ints& starts,
                       const Ints& entries, const Ints& colours, const Array<Cost>& costs,
                       const Array<Cost>& weights, bool in_order, int cardinality_item) {
  new (model) Model({view(least), view(most), view(starts), view(entries), view(colours),
                     view(costs), view(weights)},
                    in_order, cardinality_item);
}

inline auto traverse(const Model& model, Options forced, Options barred, Cost budget, Options path,
                     int floor, double seconds, std::uint64_t nodes, std::size_t solutions,
                     int dense_columns, int bitsliced_nodes, nb::handle poll,
                     std::vector<SolutionScreen*> screens) {
  Poller poller = poller_of(poll);
  Traversal walk({std::move(path), floor}, {seconds, nodes, solutions}, model.weights(), poller);
  walk.set_screens(std::move(screens));
  search(model, {std::move(forced), std::move(barred), budget}, walk,
         {dense_columns, bitsliced_nodes});
  std::optional<std::pair<Options, int>> rest;
  if (const auto cursor = walk.rest()) rest.emplace(cursor->path, cursor->floor);
  return std::tuple(walk.count(), walk.nodes(), std::move(walk.solutions()), rest,
                    std::move(walk.by_weight()), walk.sparse_nodes());
}

inline auto probe(const Model& model, Options forced, Options barred, Cost budget, int descents,
                  double most_weight, std::uint64_t most_nodes, std::uint64_t seed,
                  int dense_columns, nb::handle poll) {
  Poller poller = poller_of(poll);
  Probe walk(descents, most_weight, most_nodes, seed, poller);
  search(model, {std::move(forced), std::move(barred), budget}, walk, {dense_columns, 0});
  return std::tuple(walk.estimate(), walk.nodes(), walk.solutions());
}

inline auto children(const Model& model, Options forced, Options barred, Cost budget,
                     nb::handle /*poll*/) {
  return children_of(model, {std::move(forced), std::move(barred), budget});
}

inline auto along(const Model& model, Options forced, Options barred, Cost budget,
                  const Options& path, nb::handle poll) {
  Poller poller = poller_of(poll);
  return children_along(model, {std::move(forced), std::move(barred), budget}, path, poller);
}

inline auto size_if_bitsliced(const Model& model, Options forced, Options barred,
                              std::uint64_t seed) {
  return bitsliced_size(model, {std::move(forced), std::move(barred), 0}, seed);
}

inline void bind_search(nb::module_& module) {
  module.def("flattened", flattened);
  const nb::class_<SolutionScreen> screen(module, "SolutionScreen");
  nb::class_<Model>(module, "Model")
      .def("__init__", make_model, Unlocked())
      .def("traverse", traverse, Unlocked())
      .def("bitsliced_size", size_if_bitsliced, Unlocked())
      .def("children", children, Unlocked())
      .def("children_along", along, Unlocked())
      .def("probe", probe, Unlocked());
}

} // namespace pittari::binding
