// These bindings expose the local search to Python.
#pragma once
#include "bindings/common.hpp"
#include "local/local_search.hpp"

namespace pittari::binding {

inline auto next_cover(LocalSearch& search, std::int64_t work, nb::handle poll) {
  Poller poller = poller_of(poll);
  return search.advance(work, poller);
}

inline void bind_local(nb::module_& module) {
  nb::class_<LocalSearch>(module, "LocalSearch")
      .def(nb::init<const Model&, std::uint64_t>(), nb::keep_alive<1, 2>())
      .def("advance", next_cover, Unlocked());
}

} // namespace pittari::binding
