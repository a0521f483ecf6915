add_layer(core)
target_link_libraries(meniscus_core PUBLIC Qt6::Core glm::glm nlohmann_json::nlohmann_json
    PRIVATE Qt6::Gui tinyobjloader::tinyobjloader)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS MENISCUS_VERSION="${PROJECT_VERSION}")

file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/presets/* ${PROJECT_SOURCE_DIR}/resources/new/*)
qt_add_resources(meniscus_core presets BASE ${PROJECT_SOURCE_DIR}/resources FILES ${presets})
