# Sections that load in the background: target `shoal_stream`, alias `shoal::stream`.
shoal_add_module(stream)
shoal_use_platform(shoal_stream)
target_include_directories(shoal_stream PRIVATE ${PROJECT_SOURCE_DIR}/modules)
