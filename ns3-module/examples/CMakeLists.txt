add_executable(ocolearn-beam-example ocolearn-beam-example.cc)
target_link_libraries(ocolearn-beam-example PRIVATE ocolearn::ns3)
