file(GLOB support CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(meniscus_test_support STATIC ${support})
target_link_libraries(meniscus_test_support PUBLIC meniscus_gpu Qt6::Test)
target_compile_definitions(meniscus_test_support PUBLIC
    MENISCUS_SOURCE_DIR="${PROJECT_SOURCE_DIR}" MENISCUS_PROGRAM="${PROJECT_BINARY_DIR}/meniscus")

# Every NAME_test.cpp is one program. Its top folder is its label, and names the layer that it links.
# A test under a folder called long or physics has that label instead.
file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
foreach(source IN LISTS tests)
    cmake_path(GET source STEM name)
    string(REGEX MATCH "^[a-z]+" layer ${source})
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE meniscus_test_support)
    if(layer STREQUAL "app")
        add_dependencies(${name} meniscus)
    else()
        target_link_libraries(${name} PRIVATE meniscus_${layer})
    endif()

    set(label ${layer})
    if(source MATCHES "/(long|physics)/")
        set(label ${CMAKE_MATCH_1})
    endif()
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 1500 ENVIRONMENT QTEST_FUNCTION_TIMEOUT=1400000
        FAIL_REGULAR_EXPRESSION "Validation (Error|Warning);SYNC-HAZARD")
endforeach()
