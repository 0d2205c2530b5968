# The package, as it is when installed: its modules, with the library and its headers beside them.
set(package ${oco_output}/python/ocolearn)
file(REMOVE_RECURSE ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB entries RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS
     ocolearn/[a-z]* ocolearn/_*.py ocolearn_command.py)
foreach(entry IN LISTS entries)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${entry} ${oco_output}/python/${entry} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/libocolearn/include/ocolearn ${package}/include SYMBOLIC)
file(CREATE_LINK ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libocolearn.so ${package}/libocolearn.so SYMBOLIC)

set(to_packages ../python)
configure_file(ocolearn.in ${oco_output}/bin/ocolearn @ONLY)
