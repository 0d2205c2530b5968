cmake_minimum_required(VERSION 3.22)
project(ocolearn VERSION 0.1.0 LANGUAGES C)

option(OCO_NS3 "Build the ns-3 module and the scenarios" ON)
option(OCO_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(OCO_WERROR "Treat compiler warnings as errors" OFF)
# Debian's Python modules belong to this interpreter, which need not be the first on PATH.
set(OCO_PYTHON /usr/bin/python3 CACHE FILEPATH "The Python for the ocolearn command; OFF for none")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)

# Functions in a descriptor, and ns-3's overrides, have fixed parameters.
add_compile_options(-Wall -Wextra -Wshadow -Wno-unused-parameter $<$<BOOL:${OCO_WERROR}>:-Werror>)

if(OCO_TESTS)
  enable_testing()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(OPENBLAS REQUIRED IMPORTED_TARGET openblas)
add_subdirectory(libocolearn)
if(OCO_PYTHON AND PROJECT_IS_TOP_LEVEL)
  add_subdirectory(scripts)
endif()

if(OCO_NS3)
  find_package(ns3 QUIET)
  if(ns3_FOUND)
    enable_language(CXX)
    set(CMAKE_CXX_STANDARD 17)
    set(CMAKE_CXX_EXTENSIONS OFF)
    add_subdirectory(ns3-module)
    add_subdirectory(scenarios)
  else()
    message(WARNING "ns-3 was not found, so the module and the scenarios are not built. "
                    "scripts/setup.sh installs it; -DOCO_NS3=OFF silences this.")
  endif()
endif()

if(OCO_TESTS)
  add_subdirectory(tests)
endif()
