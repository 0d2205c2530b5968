foreach(example beam channel lte routing wifi)
  oco_add_program(ocolearn-${example}-example ocolearn-${example}-example.cc)
endforeach()
set_property(TARGET ocolearn-lte-example APPEND PROPERTY LINK_LIBRARIES ${liblte})
