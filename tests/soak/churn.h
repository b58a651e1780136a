/* A small world in which everything keeps coming and going, and that should never grow. */
#ifndef TESTS_SOAK_CHURN_H
#define TESTS_SOAK_CHURN_H

#include "support/shorthand.h"

/* An archetype has one tag from each set, which gives over a million. */
enum { TAG_SETS = 5, TAGS_IN_SET = 16, ROUND_FRAMES = 256 };

/* Shared values, systems and the rest are always new. */
typedef enum Novelty { NEW_ARCHETYPES = 1, NEW_BLOBS = 2, ALL_NEW = 3 } Novelty;

/* Systems point into it, so it stays put. */
typedef struct Churn {
    shoal_world *world;
    unsigned novelty;
    uint32_t frame;
    shoal_component tags[TAG_SETS][TAGS_IN_SET], look, trail, ping;
    shoal_checkpoint checkpoint;
    uint64_t heard; /* Messages, by subscribers. */
    struct {
        shoal_system group;
        shoal_query query;
        shoal_subscription subscription;
        shoal_sender *sender;
    } guests;
} Churn;

/* The world has the common types. */
void churn_start(Churn *churn, shoal_world *world, unsigned novelty);

/* Every round does the same amount of work. */
void churn_round(Churn *churn);

/* The most that the world held at the end of a round. */
typedef struct Usage {
    size_t held, used; /* With and without the free room in slabs. */
} Usage;

void note_usage(Usage *usage, shoal_world *world);
void assert_flat(Usage early, Usage late);

/* Creates entities of several archetypes and shared values, in families. */
void fill_world(shoal_world *world, uint32_t count);

#endif
