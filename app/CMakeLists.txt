file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(meniscus ${sources})
target_link_libraries(meniscus PRIVATE meniscus_ui CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(meniscus PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
