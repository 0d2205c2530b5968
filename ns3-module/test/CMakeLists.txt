file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
add_executable(ns3-module-tests ${sources})
target_include_directories(ns3-module-tests PRIVATE . ../model)
target_link_libraries(ns3-module-tests PRIVATE ocolearn::ns3 ${ns3_for_tests})

# FOLDER/oco-NAME-test.cc holds the suite ocolearn-NAME.
foreach(source IN LISTS sources)
  if(source MATCHES "/oco-([a-z-]+)-test.cc$")
    add_test(NAME ns3-${CMAKE_MATCH_1}
             COMMAND ns3-module-tests --suite=ocolearn-${CMAKE_MATCH_1} --verbose)
  endif()
endforeach()
