# Compiles every shader to SPIR-V, as the resource :/shaders/FOLDER/FILE.qsb.
# qt_add_shaders is not used: it misses changes to nested includes, and its default targets fail for compute.
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.comp *.vert *.frag)
file(GLOB_RECURSE includes CONFIGURE_DEPENDS *.glsl *.h)

set(compiled "")
foreach(shader IN LISTS shaders)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${shader}.qsb)
    add_custom_command(
        OUTPUT ${output}
        COMMAND Qt6::qsb -o ${output} ${CMAKE_CURRENT_SOURCE_DIR}/${shader}
        DEPENDS ${shader} ${includes}
        COMMENT "Compiling shader ${shader}"
        VERBATIM)
    list(APPEND compiled ${output})
endforeach()

add_library(meniscus_shaders STATIC)
target_link_libraries(meniscus_shaders PRIVATE Qt6::Core)
set_source_files_properties(${compiled} PROPERTIES GENERATED TRUE)
qt_add_resources(meniscus_shaders shaders PREFIX /shaders BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
