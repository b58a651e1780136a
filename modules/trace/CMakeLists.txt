# Frames as a Chrome trace: target `shoal_trace`, alias `shoal::trace`.
shoal_add_module(trace)
target_link_libraries(shoal_trace PRIVATE PkgConfig::jansson)
