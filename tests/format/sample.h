/* A small world that uses every feature of the file format. The version 1 fixtures hold these
 * types, so add to them but never change one. */
#ifndef TESTS_FORMAT_SAMPLE_H
#define TESTS_FORMAT_SAMPLE_H

#include <shoal/shoal.h>

#define SAMPLE_METADATA "level one"

/* The keys of the entities that have one. The scene lacks the last. */
enum { KEY_HERO = 101, KEY_SWORD, KEY_SHIELD, KEY_TEMPLATE, KEY_LANDMARK };

/* A crowd of this size fills more than one chunk, and brings the features that take room. */
enum { SAMPLE_CROWD = 1500 };

typedef struct Position {
    float x, y;
} Position;

enum { MOOD_CALM = 0, MOOD_ANGRY = -7 };

typedef struct Everything {
    bool flag;
    int8_t i8;
    uint8_t u8;
    int16_t i16;
    uint16_t u16;
    int32_t i32;
    uint32_t u32;
    int64_t i64;
    uint64_t u64;
    float f32[3];
    double f64;
    char name[8];
    int32_t mood;
    Position corners[2];
    int32_t scratch; /* Transient, with the default 77. */
    void *pointer;   /* Transient. */
} Everything;

typedef struct Links {
    shoal_entity inside, keyed, unkeyed;
    shoal_blob shape;
} Links;

/* It has no described fields. */
typedef struct Opaque {
    uint8_t bytes[4];
} Opaque;

/* The value of the transient, shared, chunk and resource types. */
typedef struct Amount {
    int32_t amount;
} Amount;

/* A buffer's item, a message, and a shared value that holds a reference. */
typedef struct Mark {
    shoal_entity target;
    int32_t amount;
} Mark;

typedef struct Sample {
    shoal_world *world;
    shoal_component position, everything, links, opaque, cache, frozen, team, leader, bounds, score;
    shoal_component route, hit, opaque_added;
    shoal_query moved;    /* Positions that changed. */
    shoal_system physics; /* A group with a fixed step. */
    uint32_t rows_seen;   /* By a system in it, of positions that changed. */
    shoal_entity hero, sword, shield, template, landmark;
} Sample;

/* Makes a world with the types, query and systems. `desc` may be null. Do not move the sample. */
void sample_create(Sample *sample, const shoal_world_desc *desc);
void sample_populate(Sample *sample, uint32_t crowd);

/* The scene holds the hero with its children, and the template. */
shoal_status sample_save(const Sample *sample, bool as_scene, shoal_save_desc desc);

#endif
