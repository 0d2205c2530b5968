find_package(ZLIB REQUIRED)
pkg_check_modules(CUNIT REQUIRED IMPORTED_TARGET cunit)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.c)
add_executable(unit-tests ${unit_sources})
target_compile_definitions(unit-tests PRIVATE _GNU_SOURCE TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data"
  EXAMPLE_PLUGIN="$<TARGET_FILE:epsilon-greedy>" LIBRARY="$<TARGET_FILE:ocolearn>")
add_dependencies(unit-tests epsilon-greedy)
target_link_libraries(unit-tests PRIVATE ocolearn::ocolearn PkgConfig::CUNIT ZLIB::ZLIB m)
add_test(NAME unit COMMAND unit-tests)
add_test(NAME options-page COMMAND sh -c "\"$0\" | diff - \"$1\""
         $<TARGET_FILE:write-options> ${PROJECT_SOURCE_DIR}/docs/options.md)

add_executable(bench-endurance bench/endurance.c)
target_compile_definitions(bench-endurance PRIVATE _GNU_SOURCE)
target_link_libraries(bench-endurance PRIVATE ocolearn::ocolearn m)

if(TARGET ocolearn::ns3)
  add_test(NAME system COMMAND ${OCO_PYTHON} -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/system)
  set_tests_properties(system PROPERTIES ENVIRONMENT OCO_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()
