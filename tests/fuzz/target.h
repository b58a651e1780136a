/* The loader's fuzz target. It aborts when the library breaks a promise. */
#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H

#include "snapshot/file_format.h"

#include <shoal/shoal.h>

enum { WORLD_KINDS = 3 };

/* Repairs a copy of the input, and loads it as a snapshot and as a scene into each kind of world.
 * Returns how many loads succeeded. */
uint32_t load_every_way(const uint8_t *input, size_t size);

/* Whether a whole part starts at `offset`. */
bool find_part(const uint8_t *bytes, size_t size, size_t offset, part_header *part);

/* Makes the file's size and checksums agree with its bytes, as far as its parts can be found. */
void repair_file(uint8_t *bytes, size_t size);

/* Registers the sample's types as a later game might have them, and adds converters to `load`. */
void register_later_types(shoal_world *world, shoal_load_desc *load);

#endif
