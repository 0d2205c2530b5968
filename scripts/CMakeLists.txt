# The package, as it is when installed: its modules, with the library and its headers beside them.
set(package ${PROJECT_BINARY_DIR}/python/ocolearn)
file(REMOVE_RECURSE ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB entries CONFIGURE_DEPENDS ocolearn/[a-z]* ocolearn/_*.py)
foreach(entry IN LISTS entries)
  cmake_path(GET entry FILENAME name)
  file(CREATE_LINK ${entry} ${package}/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/libocolearn/include/ocolearn ${package}/include SYMBOLIC)
file(CREATE_LINK ../../lib/libocolearn.so ${package}/libocolearn.so SYMBOLIC)

configure_file(ocolearn.in ${PROJECT_BINARY_DIR}/bin/ocolearn @ONLY)
