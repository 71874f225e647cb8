// The types of the module are declared in src/pittari/engines/kernel.py.
#pragma once

#include <nanobind/nanobind.h>

namespace pittari::binding {

void bind_kernel(nanobind::module_& module);

} // namespace pittari::binding
