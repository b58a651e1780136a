# Frames as a Chrome trace: target `shoal_trace`, alias `shoal::trace`.
shoal_add_module(trace)
shoal_use_library(shoal_trace jansson)
