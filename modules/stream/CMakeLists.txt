# Sections that load in the background: target `shoal_stream`, alias `shoal::stream`.
shoal_add_module(stream)
target_compile_definitions(shoal_stream PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(shoal_stream PRIVATE Threads::Threads)
