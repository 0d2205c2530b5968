find_package(ZLIB REQUIRED)
pkg_check_modules(CUNIT REQUIRED IMPORTED_TARGET cunit)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.c)
add_executable(unit-tests ${unit_sources})
target_compile_definitions(unit-tests PRIVATE _GNU_SOURCE TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data"
  EXAMPLE_PLUGIN="$<TARGET_FILE:epsilon-greedy>" LIBRARY="$<TARGET_FILE:ocolearn>")
add_dependencies(unit-tests epsilon-greedy)
target_link_libraries(unit-tests PRIVATE ocolearn::ocolearn PkgConfig::CUNIT ZLIB::ZLIB m)
add_test(NAME unit COMMAND unit-tests)

add_subdirectory(bench)

function(add_pytest name)
  add_test(NAME ${name} COMMAND ${OCO_PYTHON} -m pytest -q -p no:cacheprovider ${ARGN}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    OCO_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endfunction()

# Without ns-3, only the tests in python/ can run. Each file is a test, so that ctest spreads them.
file(GLOB python_tests CONFIGURE_DEPENDS python/test_*.py)
file(GLOB system_tests CONFIGURE_DEPENDS system/test_*.py)
if(TARGET ocolearn::ns3)
  list(APPEND python_tests ${system_tests})
endif()
if(OCO_PYTHON AND PROJECT_IS_TOP_LEVEL)
  foreach(file IN LISTS python_tests)
    cmake_path(GET file STEM name)
    add_pytest(${name} ${file})
  endforeach()
  if(TARGET ocolearn::ns3)
    set_tests_properties(test_study test_scenarios PROPERTIES COST 100) # the longest start first
  endif()
endif()
