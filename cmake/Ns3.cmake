# Finds ns-3, installed or as the tree around us, and hides how its builds differ. Sets ns3_FOUND,
# ns3_VERSION, ns3_minor, and libNAME for the target of each module, as its tree does.

if(in_ns3_tree)
  set(ns3_FOUND ON)
  set(ns3_VERSION ${NS3_VER})
else()
  find_package(ns3 QUIET)
  if(NOT ns3_FOUND)
    if(PROJECT_IS_TOP_LEVEL)
      message(WARNING "ns-3 was not found, so the module and the scenarios are not built. "
                      "scripts/setup.sh installs it; -DOCO_NS3=OFF silences this.")
    endif()
    return()
  endif()
  enable_language(CXX)
  include(${CMAKE_CURRENT_LIST_DIR}/Ns3Targets.cmake)
endif()

set(ns3_minor 99) # ns-3-dev
if(ns3_VERSION MATCHES "^3\\.([0-9]+)")
  set(ns3_minor ${CMAKE_MATCH_1})
endif()
if(ns3_minor LESS 37)
  message(FATAL_ERROR "This is ns-${ns3_VERSION}; ocolearn needs 3.37 or later.")
endif()
set(CMAKE_CXX_STANDARD 23)
if(NOT in_ns3_tree)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
endif()

# A program of these sources, as bin/NAME. In ns-3's tree it is also there for `./ns3 run NAME`.
function(oco_add_program name)
  if(in_ns3_tree)
    build_exec(EXECNAME ${name} SOURCE_FILES ${ARGN} LIBRARIES_TO_LINK ${libocolearn}
               EXECUTABLE_DIRECTORY_PATH ${oco_output}/)
    add_custom_command(TARGET ${name} POST_BUILD
      COMMAND ${CMAKE_COMMAND} -E make_directory ${oco_output}/bin
      COMMAND ${CMAKE_COMMAND} -E create_symlink $<TARGET_FILE:${name}> ${oco_output}/bin/${name})
  else()
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE ocolearn::ns3)
  endif()
endfunction()
