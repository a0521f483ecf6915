# What `cmake --install` and CPack write. docs/installing.md describes the result.
include(GNUInstallDirs)
set(CMAKE_AUTOMOC OFF)

install(FILES ${PROJECT_SOURCE_DIR}/resources/meniscus.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/meniscus.svg
    DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
set(manual ${CMAKE_INSTALL_DATADIR}/doc/meniscus)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${manual})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${manual})

file(REAL_PATH ${QT6_INSTALL_PREFIX} toolchain)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND EXISTS ${toolchain}/conda-meta)
    set(from_conda ON)
endif()
include(CMakeDependentOption)
cmake_dependent_option(MENISCUS_BUNDLE "Install the toolchain's libraries with the program" ON from_conda OFF)
if(NOT MENISCUS_BUNDLE)
    set_target_properties(meniscus PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS meniscus)
    return()
endif()

# The program is linked once more, as a library for the launcher to load.
add_library(meniscus_module MODULE)
target_link_libraries(meniscus_module PRIVATE meniscus_app)
# The older kind of search path outranks LD_LIBRARY_PATH, which may lead to another Qt.
target_link_options(meniscus_module PRIVATE LINKER:-Bsymbolic-functions,--disable-new-dtags)
set_target_properties(meniscus_module PROPERTIES OUTPUT_NAME meniscus)

add_executable(meniscus_launcher launcher.cpp)
target_link_libraries(meniscus_launcher PRIVATE ${CMAKE_DL_LIBS})
target_link_options(meniscus_launcher PRIVATE -static-libstdc++ -static-libgcc)
set_target_properties(meniscus_launcher PROPERTIES OUTPUT_NAME meniscus)
add_dependencies(meniscus meniscus_module meniscus_launcher) # so that any build of the program can be installed

# The launcher knows these two folders, so they don't follow GNUInstallDirs.
install(TARGETS meniscus_launcher DESTINATION bin)
install(TARGETS meniscus_module DESTINATION lib/meniscus)
install(FILES fonts.conf DESTINATION lib/meniscus)
install(CODE "
    set(toolchain [[${toolchain}]])
    set(module [[$<TARGET_FILE:meniscus_module>]])
    set(manual [[${manual}]])
    set(CMAKE_STRIP [[${CMAKE_STRIP}]])
    set(CMAKE_OBJDUMP [[${CMAKE_OBJDUMP}]])")
install(SCRIPT bundle.cmake)

set(CPACK_GENERATOR TXZ)
set(CPACK_PACKAGE_FILE_NAME meniscus-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_THREADS 0)
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
