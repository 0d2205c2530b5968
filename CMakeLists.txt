cmake_minimum_required(VERSION 4.4)
project(ocolearn VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Online learning for wireless networks, tested on packets")

if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16 OR
   CMAKE_C_COMPILER_ID STREQUAL Clang AND CMAKE_C_COMPILER_VERSION VERSION_LESS 22)
  message(FATAL_ERROR "${CMAKE_C_COMPILER} is version ${CMAKE_C_COMPILER_VERSION}; ocolearn needs "
                      "GCC 16 or Clang 22. Set CC and CXX, and start with an empty build folder.")
endif()

# This folder is built on its own, as contrib/ocolearn in ns-3's tree, or in another project.
if(COMMAND build_lib AND NS3_VER)
  set(in_ns3_tree ON)
endif()
if(PROJECT_IS_TOP_LEVEL OR in_ns3_tree)
  set(with_programs ON)
endif()

option(OCO_NS3 "Build the ns-3 module and the scenarios" ON)
option(OCO_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(OCO_WERROR "Treat compiler warnings as errors" OFF)
# Debian's Python modules belong to this interpreter, which need not be the first on PATH.
set(OCO_PYTHON /usr/bin/python3 CACHE FILEPATH "The Python for the ocolearn command; OFF for none")

set(oco_output ${PROJECT_BINARY_DIR}) # of bin/ and python/
if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${oco_output}/lib)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${oco_output}/bin)
elseif(in_ns3_tree)
  set(oco_output ${CMAKE_OUTPUT_DIRECTORY}/contrib/ocolearn)
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_EXTENSIONS OFF)

# Functions in a descriptor, and ns-3's overrides, have fixed parameters.
if(NOT in_ns3_tree)
  add_compile_options(-Wall -Wextra -Wshadow -Wno-unused-parameter $<$<BOOL:${OCO_WERROR}>:-Werror>)
  add_link_options(LINKER:--enable-new-dtags) # so that a cluster's worker can use LD_LIBRARY_PATH
  add_compile_options($<$<CONFIG:>:-O3>) # in a project that names no build type
endif()

# The vector widths that hot loops are compiled for. Clang's clones do not link across files.
if(CMAKE_C_COMPILER_ID MATCHES Clang)
  add_compile_options(-Wno-pass-failed)
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(oco_clones [[OCO_CLONES="arch=x86-64-v4","arch=x86-64-v3","default"]])
endif()

if(OCO_TESTS)
  enable_testing()
endif()

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
pkg_check_modules(OPENBLAS REQUIRED IMPORTED_TARGET openblas)
add_subdirectory(libocolearn)
if(OCO_PYTHON AND with_programs)
  add_subdirectory(scripts)
endif()

if(OCO_NS3)
  include(cmake/Ns3.cmake)
endif()
if(OCO_NS3 AND ns3_FOUND)
  # In its tree, ns-3 reads this file for the names of the modules that we need.
  set(ns3_public ${libspectrum} ${libmobility} ${libinternet} ${libapplications}
                 ${libpoint-to-point} ${libwifi})
  set(ns3_private ${liblte})
  set(ns3_for_tests ${liblte} ${libflow-monitor})
  add_subdirectory(ns3-module)
  if(with_programs)
    add_subdirectory(scenarios)
  endif()
endif()

if(OCO_TESTS)
  add_subdirectory(tests)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()
