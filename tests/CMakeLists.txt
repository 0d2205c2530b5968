find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(LAPACKE REQUIRED IMPORTED_TARGET lapacke)
pkg_check_modules(CUNIT REQUIRED IMPORTED_TARGET cunit)

add_library(harness OBJECT unit/support/harness.c unit/support/radios.c unit/support/worlds.c)
target_include_directories(harness PUBLIC unit/support ../libocolearn/include)
target_compile_definitions(harness PUBLIC _GNU_SOURCE)
target_link_libraries(harness PUBLIC PkgConfig::CUNIT m)

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS unit/*.c)
list(FILTER unit_sources EXCLUDE REGEX "/unit/support/")
add_executable(unit-tests ${unit_sources})
target_compile_definitions(unit-tests PRIVATE TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data"
  EXAMPLE_PLUGIN="$<TARGET_FILE:epsilon-greedy>" LIBRARY="$<TARGET_FILE:ocolearn-c>")
add_dependencies(unit-tests epsilon-greedy)
target_link_libraries(unit-tests PRIVATE harness ocolearn::ocolearn ZLIB::ZLIB Threads::Threads)
add_test(NAME unit COMMAND unit-tests)

# On the library's own objects, so that the linker can wrap their allocations.
add_executable(allocation-tests faults/allocation.c $<TARGET_OBJECTS:ocolearn-c>)
target_link_options(allocation-tests PRIVATE -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
target_link_libraries(allocation-tests PRIVATE harness $<TARGET_PROPERTY:ocolearn-c,LINK_LIBRARIES>)
add_test(NAME allocation COMMAND allocation-tests)

add_subdirectory(bench)
add_subdirectory(fuzz)

function(add_pytest name)
  add_test(NAME ${name} COMMAND ${OCO_PYTHON} -m pytest -q -p no:cacheprovider -m "not slow" ${ARGN}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    OCO_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endfunction()

# Without ns-3, only the tests in python/ can run. Each file is a test, so that ctest spreads them.
file(GLOB python_tests CONFIGURE_DEPENDS python/test_*.py)
file(GLOB system_tests CONFIGURE_DEPENDS scenarios/test_*.py studies/test_*.py project/test_*.py)
if(TARGET ocolearn::ns3)
  list(APPEND python_tests ${system_tests})
endif()
if(OCO_PYTHON AND PROJECT_IS_TOP_LEVEL)
  foreach(file IN LISTS python_tests)
    cmake_path(GET file STEM name)
    add_pytest(${name} ${file})
  endforeach()
  if(TARGET ocolearn::ns3)
    set_tests_properties(test_study test_scenarios test_install PROPERTIES COST 100) # the longest start first
  endif()
endif()
