find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS model/*.c model/*.cc helper/*.cc)
file(GLOB headers CONFIGURE_DEPENDS model/*.h helper/*.h)

# Like any ns-3 module's, the headers are included as "ns3/NAME.h", or all as "ns3/ocolearn-module.h".
set(include_dir ${CMAKE_CURRENT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${include_dir}/ns3)
set(module_header "")
foreach(header IN LISTS headers)
  cmake_path(GET header FILENAME name)
  file(CREATE_LINK ${header} ${include_dir}/ns3/${name} SYMBOLIC)
  string(APPEND module_header "#include \"ns3/${name}\"\n")
endforeach()
file(CONFIGURE OUTPUT ${include_dir}/ns3/ocolearn-module.h CONTENT "${module_header}")

add_library(ns3-ocolearn SHARED ${sources})
add_library(ocolearn::ns3 ALIAS ns3-ocolearn)
target_include_directories(ns3-ocolearn PUBLIC ${include_dir})
target_compile_features(ns3-ocolearn PUBLIC cxx_std_17)
target_compile_definitions(ns3-ocolearn PRIVATE _GNU_SOURCE OCO_NS3_VERSION="${ns3_VERSION}")
target_compile_options(ns3-ocolearn PRIVATE -fno-math-errno -fno-semantic-interposition)
set_source_files_properties(model/oco-kernels.c PROPERTIES COMPILE_OPTIONS "-ffast-math;-ffp-contract=fast;-fopenmp-simd")
target_link_options(ns3-ocolearn PRIVATE -Wl,-Bsymbolic-functions)
target_link_libraries(ns3-ocolearn
  PUBLIC ocolearn::ocolearn ns3::libspectrum ns3::libmobility ns3::libinternet ns3::libapplications
         ns3::libpoint-to-point ns3::libwifi
  PRIVATE ns3::liblte ns3::libtopology-read PkgConfig::OPENBLAS nlohmann_json::nlohmann_json m)

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(examples)
endif()
if(OCO_TESTS)
  add_subdirectory(test)
endif()
