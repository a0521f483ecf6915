file(GLOB support CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(meniscus_test_support STATIC ${support})
target_link_libraries(meniscus_test_support PUBLIC meniscus_gpu Qt6::Test)
target_compile_definitions(meniscus_test_support PUBLIC
    MENISCUS_SOURCE_DIR="${PROJECT_SOURCE_DIR}" MENISCUS_PROGRAM="${PROJECT_BINARY_DIR}/meniscus")
target_precompile_headers(meniscus_test_support PRIVATE ${gpu_headers} <QProcess> <QSignalSpy> <QTemporaryDir> <QTest>)
# A test takes as long to compile as to run, and its time goes into the layers, which are optimized.
target_compile_options(meniscus_test_support PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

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

    # Qt Test's headers differ where widgets are linked, so those tests share a header of their own.
    if(NOT layer STREQUAL "ui")
        target_precompile_headers(${name} REUSE_FROM meniscus_test_support)
    elseif(first_ui_test)
        target_precompile_headers(${name} REUSE_FROM ${first_ui_test})
    else()
        target_precompile_headers(${name} PRIVATE ${ui_headers} <QSignalSpy> <QTemporaryDir> <QTest>)
        set(first_ui_test ${name})
    endif()

    set(label ${layer})
    if(source MATCHES "/(long|physics)/")
        set(label ${CMAKE_MATCH_1})
    endif()
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 1500 ENVIRONMENT QTEST_FUNCTION_TIMEOUT=1400000
        FAIL_REGULAR_EXPRESSION "Validation (Error|Warning);SYNC-HAZARD")
endforeach()
