foreach(example beam routing wifi)
  add_executable(ocolearn-${example}-example ocolearn-${example}-example.cc)
  target_link_libraries(ocolearn-${example}-example PRIVATE ocolearn::ns3)
endforeach()
