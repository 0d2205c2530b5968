foreach(example beam routing wifi)
  oco_add_program(ocolearn-${example}-example ocolearn-${example}-example.cc)
endforeach()
