// Python imports this module. Only this file knows its name, so modules can share the other ones.
#include "bindings/module.hpp"

#define PITTARI_MODULE(name, variable) NB_MODULE(name, variable)

PITTARI_MODULE(PITTARI_MODULE_NAME, module) { pittari::binding::bind_kernel(module); }
