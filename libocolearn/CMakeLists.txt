pkg_check_modules(LAPACKE REQUIRED IMPORTED_TARGET lapacke)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

# In ns-3's tree, the targets ocolearn and libocolearn are the module's.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
add_library(ocolearn-c SHARED ${sources})
add_library(ocolearn::ocolearn ALIAS ocolearn-c)
set_target_properties(ocolearn-c PROPERTIES OUTPUT_NAME ocolearn C_VISIBILITY_PRESET hidden
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(ocolearn-c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                      PRIVATE src)
target_compile_definitions(ocolearn-c PRIVATE _GNU_SOURCE OCO_VERSION="${PROJECT_VERSION}" ${oco_clones})

# Without fused multiply-adds, every vector width gives the same bits.
target_compile_options(ocolearn-c PRIVATE -Wpedantic -ffp-contract=off -fno-math-errno
                                          -fno-trapping-math -fno-semantic-interposition)
set_source_files_properties(src/core/vector.c PROPERTIES
                            COMPILE_OPTIONS "-ffinite-math-only;-fno-signed-zeros")
set_source_files_properties(src/domain/exponential.c src/core/triangle.c PROPERTIES
                            COMPILE_OPTIONS "-ffp-contract=fast;-fopenmp-simd")
target_link_libraries(ocolearn-c PRIVATE PkgConfig::OPENBLAS PkgConfig::LAPACKE ZLIB::ZLIB
                                         Threads::Threads ${CMAKE_DL_LIBS} m)

# gcc exports every function that has a clone for each vector width, so the linker gets a list.
file(GLOB headers CONFIGURE_DEPENDS include/ocolearn/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "\nOCO_API [^(]*" declared "${text}")
  list(TRANSFORM declared REPLACE ".*[ *]" "")
  list(APPEND exported ${declared})
endforeach()
set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.map)
file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: ${exported}; local: *; };\n")
set_target_properties(ocolearn-c PROPERTIES LINK_DEPENDS ${exports})
target_link_options(ocolearn-c PRIVATE -Wl,-Bsymbolic-functions -Wl,--version-script=${exports})

if(in_ns3_tree)
  target_compile_options(ocolearn-c PRIVATE -O3) # ns-3's profiles would leave its loops scalar
  install(TARGETS ocolearn-c EXPORT ns3ExportTargets)
  install(DIRECTORY include/ TYPE INCLUDE)
elseif(PROJECT_IS_TOP_LEVEL OR OCO_TESTS)
  add_library(epsilon-greedy MODULE examples/epsilon_greedy.c)
  target_link_libraries(epsilon-greedy PRIVATE ocolearn::ocolearn)
  set_target_properties(epsilon-greedy PROPERTIES PREFIX "")
endif()
