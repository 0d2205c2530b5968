pkg_check_modules(CUNIT REQUIRED IMPORTED_TARGET cunit)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.c)
add_executable(unit-tests ${unit_sources})
target_compile_definitions(unit-tests PRIVATE _GNU_SOURCE)
target_link_libraries(unit-tests PRIVATE ocolearn::ocolearn PkgConfig::CUNIT m)
add_test(NAME unit COMMAND unit-tests)

if(TARGET ocolearn::ns3)
  add_test(NAME system COMMAND ${OCO_PYTHON} -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/system)
  set_tests_properties(system PROPERTIES ENVIRONMENT OCO_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()
