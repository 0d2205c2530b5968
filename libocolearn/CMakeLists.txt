pkg_check_modules(LAPACKE REQUIRED IMPORTED_TARGET lapacke)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
add_library(ocolearn SHARED ${sources})
add_library(ocolearn::ocolearn ALIAS ocolearn)
target_include_directories(ocolearn PUBLIC include PRIVATE src)
target_compile_definitions(ocolearn PRIVATE _GNU_SOURCE OCO_VERSION="${PROJECT_VERSION}")

# Without fused multiply-adds, every vector width gives the same bits.
target_compile_options(ocolearn PRIVATE -Wpedantic -ffp-contract=off -fno-math-errno
                                        -fno-trapping-math -fno-semantic-interposition)
set_source_files_properties(src/core/vector.c PROPERTIES
                            COMPILE_OPTIONS "-ffinite-math-only;-fno-signed-zeros")
set_source_files_properties(src/domain/exponential.c src/core/triangle.c PROPERTIES
                            COMPILE_OPTIONS "-ffp-contract=fast;-fopenmp-simd")
target_link_libraries(ocolearn PRIVATE PkgConfig::OPENBLAS PkgConfig::LAPACKE ZLIB::ZLIB
                                       Threads::Threads ${CMAKE_DL_LIBS} m)
target_link_options(ocolearn PRIVATE -Wl,-Bsymbolic-functions
                    -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(ocolearn PROPERTIES C_VISIBILITY_PRESET hidden
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

if(PROJECT_IS_TOP_LEVEL OR OCO_TESTS)
  add_library(epsilon-greedy MODULE examples/epsilon_greedy.c)
  target_link_libraries(epsilon-greedy PRIVATE ocolearn)
  set_target_properties(epsilon-greedy PROPERTIES PREFIX "")
endif()
