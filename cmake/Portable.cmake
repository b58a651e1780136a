# SHOAL_PORTABLE: the core, the modules that need no library, and their tests.
message(NOTICE "Left out the modules trace and inspector: they need Jansson and CivetWeb")

if(EMSCRIPTEN)
    # Node.js would otherwise go by the project's own package.json, which says ES modules.
    file(CONFIGURE OUTPUT package.json CONTENT [[{"type": "commonjs"}]])
endif()
