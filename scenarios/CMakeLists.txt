foreach(scenario beam power noma mimo routing wifi)
  oco_add_program(oco-${scenario} ${scenario}.cc)
endforeach()
