# Runs at install time: copies what the program needs from the conda toolchain, with the licences of it all.
cmake_policy(VERSION 3.25...4.4)

cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
set(private ${prefix}/lib/meniscus)

# Each lies at the same place under lib/meniscus as under the toolchain's lib, where it finds its libraries.
set(plugins
    platforms/libqvkkhrdisplay platforms/libqxcb platforms/libqwayland
    wayland-shell-integration/libxdg-shell wayland-decoration-client/libbradient
    platforminputcontexts/libcomposeplatforminputcontextplugin platforminputcontexts/libibusplatforminputcontextplugin
    platformthemes/libqxdgdesktopportal iconengines/libqsvgicon)
list(TRANSFORM plugins REPLACE ".+" "${toolchain}/lib/qt6/plugins/\\0.so")
file(GLOB image_plugins ${toolchain}/lib/qt6/plugins/imageformats/*.so)
list(APPEND plugins ${image_plugins})
set(loader ${toolchain}/lib/libvulkan.so.1) # Qt opens it by name
set(font fonts/DejaVuSans.ttf)
set(compiled_in cli11 glm libvulkan-headers nlohmann_json)

file(GET_RUNTIME_DEPENDENCIES MODULES ${module} ${plugins} RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|m|pthread|resolv|rt)[.]so")

set(copied ${font})
file(INSTALL ${toolchain}/${font} DESTINATION ${private}/fonts)
foreach(library IN LISTS plugins libraries loader)
    cmake_path(NORMAL_PATH library)
    cmake_path(IS_PREFIX toolchain ${library} is_ours)
    if(NOT is_ours)
        message(FATAL_ERROR "${library} is not from the toolchain in ${toolchain}, so it can't be bundled. "
            "Configure with -DMENISCUS_BUNDLE=OFF.")
    endif()
    cmake_path(RELATIVE_PATH library BASE_DIRECTORY ${toolchain}/lib OUTPUT_VARIABLE name)
    cmake_path(GET name PARENT_PATH folder)
    # The launcher reads a library's version from the name at the end of its links.
    file(INSTALL ${library} DESTINATION ${private}/${folder} FOLLOW_SYMLINK_CHAIN)
    if(CMAKE_INSTALL_DO_STRIP)
        execute_process(COMMAND ${CMAKE_STRIP} --strip-unneeded $ENV{DESTDIR}${private}/${name} COMMAND_ERROR_IS_FATAL ANY)
    endif()
    list(APPEND copied lib/${name})
endforeach()

# conda's compiler puts the toolchain into the search path of all that it links. The launcher must have none,
# as the loader would search it on behalf of the graphics driver too.
file(RPATH_SET FILE $ENV{DESTDIR}${private}/libmeniscus.so NEW_RPATH "$ORIGIN")
file(RPATH_REMOVE FILE $ENV{DESTDIR}${prefix}/bin/meniscus)

# A package's record lists its files, and says where its unpacked download holds its licence texts.
function(install_licence_texts record destination)
    string(JSON download GET "${record}" extracted_package_dir)
    if(NOT EXISTS ${download}/info)
        message(WARNING "${download} is gone, and with it a licence text that anyone you give this build to is owed. "
            "Delete ${toolchain} and build again.")
    endif()
    foreach(folder info/licenses share/licenses)
        if(EXISTS ${download}/${folder})
            file(INSTALL ${download}/${folder}/ DESTINATION ${destination})
        endif()
    endforeach()
endfunction()

set(licences ${prefix}/${manual}/licences)
set(index "")
file(GLOB records ${toolchain}/conda-meta/*.json)
foreach(path IN LISTS records)
    file(READ ${path} record)
    string(JSON name GET "${record}" name)
    set(is_bundled FALSE)
    foreach(file IN LISTS copied)
        string(FIND "${record}" "\"${file}\"" place)
        if(place GREATER -1)
            set(is_bundled TRUE)
        endif()
    endforeach()
    # libfreetype6 leaves its licence texts to the package freetype.
    if(is_bundled OR name IN_LIST compiled_in OR name STREQUAL "freetype")
        string(JSON version GET "${record}" version)
        string(JSON licence GET "${record}" license)
        string(APPEND index "${name}\t${version}\t${licence}\n")
        install_licence_texts("${record}" ${licences}/${name})
    endif()
endforeach()
file(WRITE $ENV{DESTDIR}${licences}/packages.tsv "package\tversion\tlicence\n${index}")
list(APPEND CMAKE_INSTALL_MANIFEST_FILES ${licences}/packages.tsv)
