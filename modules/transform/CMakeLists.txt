# World matrices: target `shoal_transform`, alias `shoal::transform`.
shoal_add_module(transform)
