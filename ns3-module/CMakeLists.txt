if(NOT TARGET ocolearn::ocolearn)
  message(FATAL_ERROR "This folder needs the rest of ocolearn. In ns-3's tree, contrib/ocolearn "
                      "must be the whole repository.")
endif()
find_package(nlohmann_json REQUIRED)

# What all scenario programs share is linked in too, so that a user's program needs one library.
set(here RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS)
file(GLOB_RECURSE sources ${here} model/*.c model/*.cc helper/*.cc)
file(GLOB common ${here} ${PROJECT_SOURCE_DIR}/scenarios/common/*.cc)
list(APPEND sources ${common})
file(GLOB_RECURSE suites ${here} test/oco-*.cc)
include(PublicHeaders.cmake)

if(in_ns3_tree)
  build_lib(LIBNAME ocolearn SOURCE_FILES ${sources} HEADER_FILES ${oco_public_headers}
            TEST_SOURCES ${suites}
            LIBRARIES_TO_LINK ${ns3_public} ${ns3_private} ${ns3_for_tests} ocolearn-c IGNORE_PCH)
  set(module ${libocolearn})
  if(TARGET "${testocolearn}")
    target_include_directories(${testocolearn} PRIVATE model test)
  endif()
  set(header_dir ${CMAKE_HEADER_OUTPUT_DIRECTORY})
  install(FILES ${header_dir}/oco-ns3-version.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ns3)
else()
  set(module ns3-ocolearn)
  set(header_dir ${CMAKE_CURRENT_BINARY_DIR}/include/ns3)
  file(MAKE_DIRECTORY ${header_dir})
  set(module_header "")
  foreach(header IN LISTS oco_public_headers)
    cmake_path(GET header FILENAME name)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${header} ${header_dir}/${name} SYMBOLIC)
    string(APPEND module_header "#include \"ns3/${name}\"\n")
  endforeach()
  file(CONFIGURE OUTPUT ${header_dir}/ocolearn-module.h CONTENT "${module_header}")

  add_library(${module} SHARED ${sources})
  add_library(ocolearn::ns3 ALIAS ${module})
  set_target_properties(${module} PROPERTIES EXPORT_NAME ns3 EXCLUDE_FROM_ALL $<NOT:$<BOOL:${with_programs}>>
                        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  target_include_directories(${module} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>)
  target_compile_definitions(${module} PRIVATE NS3_LOG_ENABLE) # ns-3's packages leave it to us
  target_compile_features(${module} PUBLIC cxx_std_${CMAKE_CXX_STANDARD})
  # OpenBLAS comes first so that it starts last: until main() stops them, its idle threads spin.
  target_link_libraries(${module} PRIVATE PkgConfig::OPENBLAS
                        PUBLIC ocolearn::ocolearn ${ns3_public} PRIVATE ${ns3_private})
  if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(examples)
  endif()
  if(OCO_TESTS)
    add_subdirectory(test)
  endif()
endif()

file(CONFIGURE OUTPUT ${header_dir}/oco-ns3-version.h CONTENT
     "#define OCO_NS3_VERSION \"${ns3_VERSION}\"\n#define OCO_NS3_MINOR ${ns3_minor}\n")
set(compiled ${module})
if(TARGET ${module}-obj) # before ns-3.43, its tree compiles a module in a target of its own
  set(compiled ${module}-obj)
endif()
target_include_directories(${compiled} PRIVATE model)
target_compile_options(${compiled} PRIVATE -fno-math-errno -fno-semantic-interposition)
target_link_libraries(${compiled} PRIVATE ocolearn::ocolearn nlohmann_json::nlohmann_json)
set_source_files_properties(model/support/oco-kernels.c PROPERTIES
  COMPILE_DEFINITIONS "_GNU_SOURCE;${oco_clones}"
  COMPILE_OPTIONS "-O3;-ffast-math;-ffp-contract=fast;-fopenmp-simd")
target_link_options(${module} PRIVATE -Wl,-Bsymbolic-functions)
target_link_libraries(${module} PRIVATE PkgConfig::OPENBLAS m)
