cmake_minimum_required(VERSION 3.18...3.31)
project(pittari LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(Threads REQUIRED)
find_package(nanobind CONFIG REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS kernel/*.cpp)

# Estimates steer the search, so they must round alike on every machine.
if(NOT MSVC)
  add_compile_options(-ffp-contract=off)
endif()

set(PITTARI_SANITIZE "" CACHE STRING "The value of -fsanitize, for .ci/sanitize")
if(PITTARI_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=${PITTARI_SANITIZE} -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${PITTARI_SANITIZE})
endif()

# Each variant is a module of its own. Linked into one, they would share the standard library's
# inline functions, and the portable code could end up calling an AVX2 copy.
function(add_kernel variant)
  cmake_parse_arguments(PARSE_ARGV 1 kernel "" NAMESPACE "SOURCES;OPTIONS")
  set(name _kernel_${variant})
  nanobind_add_module(${name} NOMINSIZE NB_DOMAIN pittari_${variant} ${kernel_SOURCES})
  target_compile_definitions(${name} PRIVATE PITTARI_VARIANT=${kernel_NAMESPACE} PITTARI_MODULE_NAME=${name})
  target_include_directories(${name} PRIVATE kernel)
  target_compile_options(${name} PRIVATE ${kernel_OPTIONS})
  target_link_libraries(${name} PRIVATE Threads::Threads)
  install(TARGETS ${name} LIBRARY DESTINATION pittari)
endfunction()

add_kernel(portable NAMESPACE portable SOURCES ${sources})

include(CheckCXXSourceCompiles)
check_cxx_source_compiles("
  #if !defined(__x86_64__) && !defined(_M_X64)
  #error not x86-64
  #endif
  int main() {}" TARGET_IS_X86_64)
if(TARGET_IS_X86_64)
  if(MSVC)
    set(avx2 /DPITTARI_AVX2 /arch:AVX2)
    set(avx512 /DPITTARI_AVX2 /DPITTARI_AVX512 /arch:AVX512)
  else()
    set(avx2 -DPITTARI_AVX2 -mavx2 -mbmi -mbmi2 -mpopcnt)
    set(avx512 ${avx2} -DPITTARI_AVX512 -mavx512f -mavx512dq -mavx512bw -mavx512vl -mavx512vbmi2 -mavx512vpopcntdq)
  endif()
  add_kernel(avx2 NAMESPACE avx2 SOURCES ${sources} OPTIONS ${avx2})

  # Few files gain from AVX-512, so its module takes the others as they were compiled for AVX2. That
  # is safe in this direction, as a processor that loads it can run either copy of a function.
  # Visual Studio leaves the folder out of an object file's name, unless two files share that name.
  set(again "/(entry|brancher|counter|expander|queens/join)[.][a-z.]+$")
  list(FILTER sources INCLUDE REGEX "${again}")
  add_kernel(avx512 NAMESPACE avx2 SOURCES ${sources} OPTIONS ${avx512})
  target_sources(_kernel_avx512 PRIVATE "$<FILTER:$<TARGET_OBJECTS:_kernel_avx2>,EXCLUDE,${again}>")
  add_dependencies(_kernel_avx512 _kernel_avx2)
endif()

# nanobind is linked in, and its licence asks that its notice go along.
file(GLOB notice "${nanobind_DIR}/../../nanobind-*.dist-info/licenses/LICENSE")
if(SKBUILD AND notice)
  install(FILES ${notice} DESTINATION "${SKBUILD_METADATA_DIR}/licenses/nanobind")
endif()
