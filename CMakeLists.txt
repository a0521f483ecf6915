cmake_minimum_required(VERSION 3.25)
project(Meniscus VERSION 0.1.0 DESCRIPTION "A desktop lab for real-time liquid" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_AUTOMOC ON)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "")
endif()
if(NOT MSVC)
    # Without contraction, the CPU simulations give the same bits whatever the compiler inlines.
    add_compile_options(-Wall -Wextra -Wpedantic -ffp-contract=off -fno-math-errno)
    # GCC warns of every function that takes a temporary and returns a reference, such as findKnob().
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-dangling-reference>)
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>) # for ccache
endif()

set(QT_NO_PRIVATE_MODULE_WARNING ON) # QRhi is in GuiPrivate
find_package(Qt6 6.10 REQUIRED COMPONENTS Core Gui GuiPrivate Widgets Charts Svg ShaderTools Test)
find_package(glm REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(tinyobjloader REQUIRED)

# Parsing Qt takes about 3 s a file, which is most of a build. Each list adds to the one before it.
set(core_headers <algorithm> <array> <chrono> <cmath> <functional> <map> <memory> <numeric> <optional> <ranges>
    <span> <variant> <vector> <glm/glm.hpp> <QDir> <QElapsedTimer> <QHash> <QMap> <QObject> <QTimer> <QVariant>)
set(gpu_headers ${core_headers} <QGuiApplication> <QImage> <QPainter> <rhi/qrhi.h>)
set(ui_headers ${gpu_headers} <QAbstractItemView> <QAction> <QApplication> <QBoxLayout> <QComboBox> <QKeyEvent>
    <QLabel> <QLineEdit> <QMenu> <QMessageBox> <QPushButton> <QToolButton>)

# A layer is every source file under its folder. Linking enforces app -> ui -> gpu -> core.
function(add_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    add_library(meniscus_${name} STATIC ${sources})
    target_include_directories(meniscus_${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_precompile_headers(meniscus_${name} PRIVATE ${${name}_headers})
    # moc looks for new headers only when one of this folder's CMake files changes, so make one that does.
    file(CONFIGURE OUTPUT sources.cmake CONTENT "# ${sources}\n")
    include(${CMAKE_CURRENT_BINARY_DIR}/sources.cmake)
endfunction()

add_subdirectory(core)
add_subdirectory(shaders)
add_subdirectory(gpu)
add_subdirectory(ui)
add_subdirectory(app)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
