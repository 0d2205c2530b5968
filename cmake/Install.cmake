# `cmake --install`, and a .deb from `cpack`. Every path is relative, so any prefix will do.
include(CMakePackageConfigHelpers)
set(staged ${PROJECT_BINARY_DIR}/install)
set(OCO_PYTHON_DIR lib/python3/dist-packages CACHE STRING "For the Python package, in the prefix")
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/ocolearn)

# The way from one installed folder to another.
function(way_between out from to)
  cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  cmake_path(RELATIVE_PATH to BASE_DIRECTORY ${from} OUTPUT_VARIABLE way)
  set(${out} ${way} PARENT_SCOPE)
endfunction()

function(install_binary target folder)
  way_between(to_libraries ${folder} ${CMAKE_INSTALL_LIBDIR})
  set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN/${to_libraries}
                                             INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${target} ${ARGN})
endfunction()

# With its files for find_package and pkg-config.
function(install_library target name description requires flags)
  install_binary(${target} ${CMAKE_INSTALL_LIBDIR}
                 EXPORT ${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${name} NAMESPACE ocolearn:: FILE ${name}-targets.cmake DESTINATION ${config_dir})
  way_between(to_headers ${CMAKE_INSTALL_LIBDIR} ${CMAKE_INSTALL_INCLUDEDIR})
  configure_file(cmake/library.pc.in ${staged}/${name}.pc @ONLY)
  install(FILES ${staged}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

set_target_properties(ocolearn-c PROPERTIES EXPORT_NAME ocolearn)
install_library(ocolearn-c ocolearn "Online learners for wireless networks" "" "")
install(DIRECTORY libocolearn/include/ TYPE INCLUDE)
configure_package_config_file(cmake/ocolearn-config.cmake.in ${staged}/ocolearn-config.cmake
                              INSTALL_DESTINATION ${config_dir})
write_basic_package_version_file(${staged}/ocolearn-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES ${staged}/ocolearn-config.cmake ${staged}/ocolearn-config-version.cmake
        DESTINATION ${config_dir})
install(FILES README.md CHANGELOG.md CITATION.cff LICENSE TYPE DOC)
install(DIRECTORY docs libocolearn/examples TYPE DOC)

if(TARGET ocolearn::ns3)
  list(TRANSFORM ns3_public REPLACE "^ns3::(lib)?" "ns3-" OUTPUT_VARIABLE modules)
  list(JOIN modules " " modules)
  install_library(ns3-ocolearn ns3-ocolearn "ocolearn's ns-3 module" "ocolearn ${modules}"
                  -std=c++${CMAKE_CXX_STANDARD})
  install(FILES cmake/Ns3Targets.cmake DESTINATION ${config_dir})
  include(ns3-module/PublicHeaders.cmake)
  list(TRANSFORM oco_public_headers PREPEND ns3-module/ OUTPUT_VARIABLE headers)
  set(made ${PROJECT_BINARY_DIR}/ns3-module/include/ns3)
  install(FILES ${headers} ${made}/ocolearn-module.h ${made}/oco-ns3-version.h
          DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ns3)
  get_directory_property(programs DIRECTORY scenarios BUILDSYSTEM_TARGETS)
  foreach(program IN LISTS programs)
    install_binary(${program} ${CMAKE_INSTALL_BINDIR})
  endforeach()
  install(DIRECTORY ns3-module/doc ns3-module/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}/ns3-module
          PATTERN CMakeLists.txt EXCLUDE)
  install(FILES ns3-module/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR}/ns3-module)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libns3-dev, ns3, libgsl-dev, libsqlite3-dev, libxml2-dev")
endif()

if(OCO_PYTHON)
  way_between(to_packages ${CMAKE_INSTALL_BINDIR} ${OCO_PYTHON_DIR})
  configure_file(scripts/ocolearn.in ${staged}/ocolearn @ONLY)
  install(PROGRAMS ${staged}/ocolearn TYPE BIN)
  install(DIRECTORY scripts/ocolearn DESTINATION ${OCO_PYTHON_DIR} PATTERN __pycache__ EXCLUDE)
  install(FILES scripts/ocolearn_command.py DESTINATION ${OCO_PYTHON_DIR})
  set(package ${OCO_PYTHON_DIR}/ocolearn)
  install(DIRECTORY libocolearn/include/ocolearn/ DESTINATION ${package}/include)
  way_between(to_libraries ${package} ${CMAKE_INSTALL_LIBDIR})
  file(CREATE_LINK ${to_libraries}/libocolearn.so ${staged}/libocolearn.so SYMBOLIC)
  install(FILES ${staged}/libocolearn.so DESTINATION ${package})
  install(DIRECTORY scenarios/studies DESTINATION ${CMAKE_INSTALL_DATADIR}/ocolearn)

  file(READ pyproject.toml project)
  string(REGEX MATCH "\ndependencies = [[]([^]]*)" found "${project}")
  string(REGEX REPLACE "\"([a-z0-9]+)\"" "python3-\\1" depends "${CMAKE_MATCH_1}")
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "python3 (>= 3.11), ${depends}")
  set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/cmake/prerm)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The ocolearn authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
