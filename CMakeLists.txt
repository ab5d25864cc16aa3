cmake_minimum_required(VERSION 3.18...3.31)
project(cramsolver LANGUAGES CXX)

option(CRAMSOLVER_PYTHON "Build the Python module" ON)
option(CRAMSOLVER_NATIVE_TESTS "Build the tests of the core that need no Python" OFF)
option(CRAMSOLVER_TRAINER "Build the program that trains the move order" OFF)
option(CRAMSOLVER_WIDE_KERNELS "Build the AVX2 and AVX-512 kernels, on x86-64" ON)
option(CRAMSOLVER_WERROR "Treat warnings as errors" OFF)

# Other compilers lack the vector extensions, and older ones parts of C++20.
set(oldest_GNU 11)
set(oldest_Clang 16)
set(oldest_AppleClang 15)
set(oldest ${oldest_${CMAKE_CXX_COMPILER_ID}})
if(NOT oldest OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS oldest)
  # The leading space keeps CMake from wrapping the line.
  message(FATAL_ERROR " cramsolver needs GCC 11, Clang 16, Xcode 15 or newer, but the compiler is "
    "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. Set CXX to choose another.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # scanning needs clang-scan-deps, and rules out unity builds
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Most of a small file's compile time goes to its headers, so a one-off build joins the files.
if(SKBUILD AND NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
include_directories(csrc)
add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${CRAMSOLVER_WERROR}>:-Werror>)
add_compile_options(-ffp-contract=off)  # so that all kernels expand the same nodes
# -O3 takes GCC half as long again. The kernels spell out their own vectors, and all that they need
# of it is the unrolling of short loops.
set(is_gcc_release "$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>")
add_compile_options($<${is_gcc_release}:-O2>)
find_package(Threads REQUIRED)

file(GLOB core_sources CONFIGURE_DEPENDS csrc/*/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/csrc/(bindings/[^/]*|proof/main.cpp|isa/kernel.cpp)$")
add_library(cram_core STATIC ${core_sources})
target_link_libraries(cram_core PUBLIC Threads::Threads)

# Each kernel widens its own target by a pragma. A -march flag here would leak wide instructions
# into the templates that the linker shares with the baseline.
set(kernels BASELINE)
if(CRAMSOLVER_WIDE_KERNELS AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$")
  list(APPEND kernels AVX2 AVX512)
  target_compile_definitions(cram_core PRIVATE CRAM_X86_KERNELS)
endif()
foreach(kernel IN LISTS kernels)
  add_library(cram_kernel_${kernel} OBJECT csrc/isa/kernel.cpp)
  target_compile_definitions(cram_kernel_${kernel} PRIVATE CRAM_${kernel})
  target_compile_options(cram_kernel_${kernel} PRIVATE $<${is_gcc_release}:-fpeel-loops>)
  target_sources(cram_core PRIVATE $<TARGET_OBJECTS:cram_kernel_${kernel}>)
endforeach()

if(CRAMSOLVER_PYTHON)
  set(PYBIND11_FINDPYTHON ON)
  find_package(pybind11 CONFIG REQUIRED)
  file(GLOB binding_sources CONFIGURE_DEPENDS csrc/bindings/*.cpp)

  # A cluster trusts only workers that were built from the same sources, by whatever compiler.
  file(GLOB_RECURSE all_sources CONFIGURE_DEPENDS csrc/*.?pp src/*.py)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${all_sources})
  set(digest "")
  foreach(source IN LISTS all_sources)
    file(SHA256 ${source} its_digest)
    string(SHA256 digest "${digest}${its_digest}")
  endforeach()
  string(SUBSTRING ${digest} 0 12 digest)
  file(CONFIGURE OUTPUT sources.cpp
    CONTENT "namespace cram::bindings { extern const char* const kSources = \"@digest@\"; }\n" @ONLY)

  pybind11_add_module(_core NO_EXTRAS ${binding_sources} ${CMAKE_BINARY_DIR}/sources.cpp)
  # The bindings only convert, and take a quarter longer to compile at -O2.
  target_compile_options(_core PRIVATE $<${is_gcc_release}:-O1>)
  target_link_libraries(_core PRIVATE cram_core)
  install(TARGETS _core DESTINATION cramsolver)
endif()

if(CRAMSOLVER_NATIVE_TESTS)
  add_subdirectory(tests/native)
endif()

if(CRAMSOLVER_TRAINER)
  add_executable(train bench/ordering/train.cpp)
  target_compile_options(train PRIVATE -O3 -march=native -fno-math-errno -fno-trapping-math)
  target_link_libraries(train PRIVATE cram_core)
endif()
