# SHOAL_PORTABLE: the core, the modules that need no library, and their tests.
message(NOTICE "Left out the modules trace and inspector: they need Jansson and CivetWeb")

# Both libraries are only headers, so this machine's serve any target. They are copied because the
# folder that they lie in also has the headers of this machine's C library.
function(shoal_borrow_header variable entry)
    find_path(${variable}_OF_HOST ${entry} REQUIRED NO_CMAKE_FIND_ROOT_PATH PATHS /usr/include)
    file(COPY ${${variable}_OF_HOST}/${entry} DESTINATION ${PROJECT_BINARY_DIR}/borrowed
         FOLLOW_SYMLINK_CHAIN)
    set(${variable} ${PROJECT_BINARY_DIR}/borrowed CACHE PATH "")
endfunction()

if(EMSCRIPTEN)
    # Node.js would otherwise go by the project's own package.json, which says ES modules.
    file(CONFIGURE OUTPUT package.json CONTENT [[{"type": "commonjs"}]])
endif()

if(CMAKE_CROSSCOMPILING)
    shoal_borrow_header(SHOAL_XXHASH_INCLUDE_DIR xxhash.h)
    shoal_borrow_header(SHOAL_CGLM_INCLUDE_DIR cglm)
endif()
