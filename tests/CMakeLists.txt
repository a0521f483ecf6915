file(GLOB support CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(meniscus_test_support STATIC ${support})
target_link_libraries(meniscus_test_support PUBLIC meniscus_gpu Qt6::Test)
target_compile_definitions(meniscus_test_support PUBLIC
    MENISCUS_SOURCE_DIR="${PROJECT_SOURCE_DIR}" MENISCUS_PROGRAM="${PROJECT_BINARY_DIR}/meniscus")

find_package(Vulkan REQUIRED)
add_subdirectory(faults)

# Tests share precompiled headers, of which there are two sets, as Qt Test's differ where widgets are linked.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
foreach(layer gpu ui)
    add_library(${layer}_test_headers STATIC ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
    target_link_libraries(${layer}_test_headers PRIVATE meniscus_test_support meniscus_${layer})
    target_precompile_headers(${layer}_test_headers PRIVATE ${${layer}_headers} <QProcess> <QSignalSpy> <QTemporaryDir> <QTest>)
    # A test's own code takes longer to optimize than to run.
    target_compile_options(${layer}_test_headers PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
    set_target_properties(${layer}_test_headers PROPERTIES AUTOMOC OFF)
endforeach()

# Every NAME_test.cpp is one program. Its top folder is its label, and names the layer that it links.
# A test under a folder called long or physics has that label instead.
file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
foreach(source IN LISTS tests)
    cmake_path(GET source STEM name)
    string(REGEX MATCH "^[a-z]+" layer ${source})
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE meniscus_test_support)
    if(layer STREQUAL "app")
        add_dependencies(${name} meniscus fault_layer)
    else()
        target_link_libraries(${name} PRIVATE meniscus_${layer})
    endif()

    set(headers gpu_test_headers)
    if(layer STREQUAL "ui")
        set(headers ui_test_headers)
    endif()
    target_link_libraries(${name} PRIVATE ${headers})
    target_precompile_headers(${name} REUSE_FROM ${headers})

    set(label ${layer})
    if(source MATCHES "/(long|physics)/")
        set(label ${CMAKE_MATCH_1})
    endif()
    # These only end a test that hangs. Qt Test's limit comes first, as it prints the stack.
    set(seconds 1400)
    if(label STREQUAL "long")
        set(seconds 10800)
    endif()
    math(EXPR timeout "${seconds} + 100")
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT ${timeout}
        ENVIRONMENT QTEST_FUNCTION_TIMEOUT=${seconds}000
        FAIL_REGULAR_EXPRESSION "Validation (Error|Warning);SYNC-HAZARD")
endforeach()

add_test(NAME python_test COMMAND ${PROJECT_SOURCE_DIR}/scripts/python -m pytest -q WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(python_test PROPERTIES LABELS python TIMEOUT 10800 ENVIRONMENT MENISCUS_PROGRAM=$<TARGET_FILE:meniscus>)

add_dependencies(study_panel_test meniscus) # it starts real sweeps
add_dependencies(window_faults_test fault_layer)
