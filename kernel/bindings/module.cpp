#include "bindings/module.hpp"

#include "bindings/beam.hpp"
#include "bindings/disassembly.hpp"
#include "bindings/listing.hpp"
#include "bindings/local.hpp"
#include "bindings/meet.hpp"
#include "bindings/queens.hpp"
#include "bindings/search.hpp"
#include "bindings/skyline.hpp"
#include "bindings/sweep.hpp"
#include "bindings/turning.hpp"
#include "support/cpu.hpp"

void pittari::binding::bind_kernel(nanobind::module_& module) {
  // The command skips its last garbage collection, which would look like a leak.
  nanobind::set_leak_warnings(false);
  pittari::binding::bind_search(module);
  pittari::binding::bind_listing(module);
  pittari::binding::bind_sweep(module);
  pittari::binding::bind_meet(module);
  pittari::binding::bind_beam(module);
  pittari::binding::bind_local(module);
  pittari::binding::bind_queens(module);
  pittari::binding::bind_slider(module);
  pittari::binding::bind_turning(module);
  pittari::binding::bind_skyline(module);
  module.def("runs_avx2", pittari::runs_avx2);
  module.def("runs_avx512", pittari::runs_avx512);
}
