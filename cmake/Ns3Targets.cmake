# After find_package(ns3): sets libNAME to the target of each module, as ns-3's own tree does.
get_directory_property(oco_imported IMPORTED_TARGETS)
foreach(oco_target IN LISTS oco_imported)
  if(oco_target MATCHES "^ns3::(lib)?(.+)")
    set(lib${CMAKE_MATCH_2} ${oco_target})
    # Debian's packages name headers that they do not install, and that nothing here needs.
    foreach(oco_property INTERFACE_INCLUDE_DIRECTORIES INTERFACE_COMPILE_DEFINITIONS)
      get_property(oco_values TARGET ${oco_target} PROPERTY ${oco_property})
      list(FILTER oco_values EXCLUDE REGEX "/python3[.0-9]*$|^HAVE_BOOST")
      set_property(TARGET ${oco_target} PROPERTY ${oco_property} ${oco_values})
    endforeach()
  endif()
endforeach()
