# A project of its own, which scripts/fuzz builds with Clang: the core, and the reader of a tank's state.
cmake_minimum_required(VERSION 3.25)
project(MeniscusFuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(Qt6 REQUIRED COMPONENTS Core Gui)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tinyobjloader REQUIRED)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../)
file(GLOB harnesses CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE readers CONFIGURE_DEPENDS ${root}core/*.cpp)
list(FILTER readers EXCLUDE REGEX "/core/lab/") # which would need moc
list(APPEND readers ${root}gpu/tank/tank_state.cpp)
add_executable(fuzzer ${harnesses} ${readers})

# Each folder is one unit, as it is for clang-tidy, so that Qt is parsed only a few times.
foreach(source IN LISTS harnesses readers)
    cmake_path(GET source PARENT_PATH folder)
    file(RELATIVE_PATH folder ${root} ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
set_target_properties(fuzzer PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(fuzzer PRIVATE ${sanitizers} -O1 -gline-tables-only -gdwarf-4)
target_link_options(fuzzer PRIVATE ${sanitizers})
# Qt's containers and the standard library's check their indices too.
target_compile_definitions(fuzzer PRIVATE QT_FORCE_ASSERTS _GLIBCXX_ASSERTIONS MENISCUS_VERSION="0")
target_include_directories(fuzzer PRIVATE ${root})
target_link_libraries(fuzzer PRIVATE Qt6::Gui glm::glm nlohmann_json::nlohmann_json tinyobjloader::tinyobjloader)
