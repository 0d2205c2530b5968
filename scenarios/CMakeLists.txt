include_directories(. ../ns3-module/model)
foreach(scenario beam power noma mimo routing wifi)
  file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${scenario}/*.cc)
  list(REMOVE_ITEM sources routing/oco-graph-file.cc)
  oco_add_program(oco-${scenario} ${sources})
endforeach()

# Only oco-routing loads igraph. Without it, that program refuses GraphML and GML.
pkg_check_modules(IGRAPH IMPORTED_TARGET igraph>=0.10)
if(IGRAPH_FOUND)
  target_sources(oco-routing PRIVATE routing/oco-graph-file.cc)
  target_compile_definitions(oco-routing PRIVATE OCO_HAS_IGRAPH)
  # ns-3's tree has already used the other signature of target_link_libraries on it.
  set_property(TARGET oco-routing APPEND PROPERTY LINK_LIBRARIES PkgConfig::IGRAPH)
endif()
