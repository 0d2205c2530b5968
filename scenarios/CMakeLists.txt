foreach(scenario beam power noma mimo routing wifi)
  add_executable(oco-${scenario} ${scenario}.cc)
  target_link_libraries(oco-${scenario} PRIVATE ocolearn::ns3)
endforeach()
