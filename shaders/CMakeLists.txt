# Compiles every shader to SPIR-V, as the resource :/shaders/FOLDER/FILE.qsb.
# qt_add_shaders is not used: it misses changes to nested includes, and its default targets fail for compute.
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.comp *.vert *.frag)

set(compiled "")
macro(compile_shader shader name)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.qsb)
    add_custom_command(
        OUTPUT ${output}
        COMMAND Qt6::qsb ${ARGN} -o ${output} ${CMAKE_CURRENT_SOURCE_DIR}/${shader}
        # Read as assembler, a shader's own directives pass the preprocessor, which lists its includes.
        COMMAND ${CMAKE_CXX_COMPILER} -x assembler-with-cpp -MM -MT ${output} -MF ${output}.d
                ${CMAKE_CURRENT_SOURCE_DIR}/${shader}
        DEPENDS ${shader}
        DEPFILE ${output}.d
        COMMENT "Compiling shader ${name}"
        VERBATIM)
    list(APPEND compiled ${output})
endmacro()

foreach(shader IN LISTS shaders)
    if(shader MATCHES "^tank/draw/")
        compile_shader(${shader} ${shader} -D DRAWS=1) # see tank/gate.glsl
    else()
        compile_shader(${shader} ${shader})
    endif()
    # These are compiled again as NAME_apic, with APIC defined, so that FLIP pays nothing for it.
    if(shader MATCHES "^(tank/(transfer/(gather_.*|scatter_.*|normalize)|measure/hash))[.]comp$")
        compile_shader(${shader} ${CMAKE_MATCH_1}_apic.comp -D APIC=1)
    endif()
endforeach()

add_library(meniscus_shaders STATIC)
target_link_libraries(meniscus_shaders PRIVATE Qt6::Core)
set_source_files_properties(${compiled} PROPERTIES GENERATED TRUE)
qt_add_resources(meniscus_shaders shaders PREFIX /shaders BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
