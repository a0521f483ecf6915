add_layer(gpu)
target_link_libraries(meniscus_gpu PUBLIC meniscus_core Qt6::Gui Qt6::GuiPrivate PRIVATE meniscus_shaders)

# The Vulkan loader finds the system's drivers, but not a software one that came with the toolchain.
find_file(MENISCUS_SOFTWARE_DRIVER lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json
    PATH_SUFFIXES share/vulkan/icd.d NO_CMAKE_SYSTEM_PATH NO_SYSTEM_ENVIRONMENT_PATH)
set_source_files_properties(device/platform.cpp PROPERTIES
    COMPILE_DEFINITIONS MENISCUS_SOFTWARE_DRIVER="${MENISCUS_SOFTWARE_DRIVER}")
