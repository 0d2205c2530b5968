# After find_package(ns3): sets libNAME to the target of each module, as ns-3's own tree does.
get_directory_property(oco_imported IMPORTED_TARGETS)
foreach(oco_target IN LISTS oco_imported)
  if(oco_target MATCHES "^ns3::(lib)?(.+)")
    set(lib${CMAKE_MATCH_2} ${oco_target})
    # Debian's packages name the headers of a Python that may be gone, and that we do not need.
    get_target_property(oco_folders ${oco_target} INTERFACE_INCLUDE_DIRECTORIES)
    list(FILTER oco_folders EXCLUDE REGEX "/python3[.0-9]*$")
    set_target_properties(${oco_target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${oco_folders}")
  endif()
endforeach()
