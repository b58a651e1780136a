# The pkg-config files. Their paths start from the file itself, so the prefix can be moved.

function(shoal_write_pkg_config name)
    set(folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${folder}
               OUTPUT_VARIABLE libdir)
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${folder}
               OUTPUT_VARIABLE includedir)
    cmake_parse_arguments(pc "" DESCRIPTION "REQUIRES;CFLAGS;LIBS;PRIVATE" ${ARGN})
    foreach(field REQUIRES CFLAGS LIBS PRIVATE)
        list(JOIN pc_${field} " " pc_${field})
    endforeach()
    configure_file(cmake/templates/shoal.pc.in ${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# shoal_install_pkg_config(TARGET) describes the library by what it links.
function(shoal_install_pkg_config target)
    set(requires)
    set(private)
    get_target_property(libraries ${target} LINK_LIBRARIES)
    foreach(library IN LISTS libraries)
        if(library MATCHES "^shoal::")
            get_target_property(other ${library} ALIASED_TARGET)
            string(REPLACE _ - other ${other})
            list(PREPEND requires ${other})
        elseif(library STREQUAL "Threads::Threads")
            list(APPEND private -pthread)
        elseif(library MATCHES "^\\$<INSTALL_INTERFACE:(.*)>$")
            list(APPEND private -l${CMAKE_MATCH_1})
        endif()
    endforeach()
    if(target STREQUAL "shoal")
        set(description ${PROJECT_DESCRIPTION})
        set(flags [[-I${includedir}]] -ffp-contract=off)
    else()
        get_target_property(module ${target} EXPORT_NAME)
        set(description "Shoal's ${module} module")
        set(flags)
    endif()
    string(REPLACE _ - name ${target})
    shoal_write_pkg_config(${name} DESCRIPTION ${description} REQUIRES ${requires}
        CFLAGS ${flags} LIBS [[-L${libdir}]] -l${target} PRIVATE ${private})
endfunction()

# pkg-config cannot choose by compiler, and GCC refuses this flag.
shoal_write_pkg_config(shoal-clang DESCRIPTION "Shoal, with what SHOAL_KERNEL needs under Clang"
    REQUIRES shoal CFLAGS -funique-internal-linkage-names -DSHOAL_KERNEL_UNIQUE_NAMES)
