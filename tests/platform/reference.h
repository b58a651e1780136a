/* The reference simulation: herds that wander, breed and die, through most of what Shoal has. */
#ifndef TESTS_PLATFORM_REFERENCE_H
#define TESTS_PLATFORM_REFERENCE_H

#include <shoal/shoal.h>
#include <shoal/transform.h>

/* Its hash after REFERENCE_FRAMES, on every platform. A change here breaks players' replays. */
#define REFERENCE_HASH UINT64_C(0x80a35ccba8aa829b)
enum { REFERENCE_FRAMES = 90 };

typedef struct Tally {
    uint64_t digest;         /* Of the deaths, in their order. */
    uint32_t deaths, calves; /* Calves go with their parent. */
} Tally;

/* The systems point into it, so it stays put. */
typedef struct Reference {
    shoal_world *world;
    shoal_transform_types transforms;
    shoal_component velocity, life, herd, trail, hungry, tally, death;
} Reference;

/* Makes the world with its types and systems, and no entities. Any error ends the program. */
void reference_open(Reference *reference, shoal_world_desc desc);
void reference_populate(Reference *reference);

/* Returns the hash after those frames. */
uint64_t reference_run(Reference *reference, uint32_t frames);

#endif
