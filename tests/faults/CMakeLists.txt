add_library(fault_layer MODULE fault_layer.cpp)
target_link_libraries(fault_layer PRIVATE Vulkan::Headers)
set_target_properties(fault_layer PROPERTIES AUTOMOC OFF)
file(GENERATE OUTPUT fault_layer.json CONTENT [[{
  "file_format_version": "1.1.0",
  "layer": {
    "name": "VK_LAYER_MENISCUS_faults",
    "type": "GLOBAL",
    "library_path": "$<TARGET_FILE:fault_layer>",
    "api_version": "1.3.0",
    "implementation_version": "1",
    "description": "Loses devices and refuses memory, for the tests"
  }
}
]])
