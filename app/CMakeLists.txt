file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h script/*.cpp script/*.h)
add_library(meniscus_app OBJECT ${sources})
target_link_libraries(meniscus_app PUBLIC meniscus_ui PRIVATE CLI11::CLI11)
target_precompile_headers(meniscus_app PRIVATE ${gpu_headers})

add_executable(meniscus)
target_link_libraries(meniscus PRIVATE meniscus_app)
set_target_properties(meniscus PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_subdirectory(install)
