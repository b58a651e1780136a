# Neighbours and sorted order: target `shoal_space`, alias `shoal::space`.
shoal_add_module(space)
if(NOT WIN32)
    target_link_libraries(shoal_space PRIVATE $<BUILD_INTERFACE:m> $<INSTALL_INTERFACE:m>)
endif()
