#include "worlds.h"

#include <math.h>

#define MARKUP "<img src=x>"

typedef struct {
    uint32_t number;
} Tile;

typedef struct {
    uint64_t largest;
    int64_t smallest;
    float missing;
    char label[16];
    shoal_entity friend;
} Odd;

static const shoal_field position_fields[] = {
    SHOAL_FIELD(Position, x, SHOAL_F32), SHOAL_FIELD(Position, y, SHOAL_F32), {0}};
static const shoal_field number_fields[] = {SHOAL_FIELD(Tile, number, SHOAL_U32), {0}};
static const shoal_field odd_fields[] = {
    SHOAL_FIELD(Odd, largest, SHOAL_U64),   SHOAL_FIELD(Odd, smallest, SHOAL_I64),
    SHOAL_FIELD(Odd, missing, SHOAL_F32),   SHOAL_FIELD(Odd, label, SHOAL_CHAR),
    SHOAL_FIELD(Odd, friend, SHOAL_ENTITY), {0}};

static shoal_component number_type(shoal_world *world, const char *name, shoal_kind kind) {
    return SHOAL_COMPONENT(world, Tile, .name = name, .kind = kind, .fields = number_fields);
}

landmarks build_tiled_world(shoal_world *world, uint32_t values, uint32_t each) {
    const landmarks marks = {
        .position = SHOAL_COMPONENT(world, Position, .fields = position_fields),
        .tile = number_type(world, "Tile", SHOAL_SHARED),
        .score = number_type(world, "Score", SHOAL_RESOURCE),
    };
    const shoal_value bounds = shoal_default(number_type(world, "Bounds", SHOAL_CHUNK));
    for (uint32_t number = 0; number < values; number++) {
        const shoal_value tile = SHOAL_VALUE(marks.tile, Tile, number);
        const shoal_value position = SHOAL_VALUE(marks.position, Position, (float)number, 0.1f);
        shoal_spawn(world, &(shoal_spawn_desc){.count = each, .values = {position, tile, bounds}});
    }
    return marks;
}

static void rest(const shoal_batch *batch, void *context) {
    (void)batch;
    (void)context;
}

static void add_system(shoal_world *world, const char *name, shoal_term first, shoal_term second) {
    const shoal_system_desc desc = {
        .name = name, .run = rest, .parallel = true, .query.terms = {first, second}};
    shoal_system_create(world, &desc);
}

static void add_movers(shoal_world *world, shoal_component position) {
    const shoal_component speed = number_type(world, "Speed", SHOAL_DATA);
    const shoal_component aim = number_type(world, "Aim", SHOAL_DATA);
    shoal_spawn(world, &(shoal_spawn_desc){.count = 5000, .values = {{position}, {speed}, {aim}}});
    add_system(world, "accelerate", shoal_writes(speed), shoal_reads(aim));
    add_system(world, MARKUP " move", shoal_writes(position), shoal_reads(speed));
    add_system(world, "aim", shoal_writes(aim), shoal_lookup(shoal_reads(position)));
}

static void add_messages(shoal_world *world) {
    const shoal_component heard = number_type(world, "Heard", SHOAL_MESSAGE);
    shoal_system_create(world, &(shoal_system_desc){.name = "hear", .run = rest, .handles = heard});
    const shoal_component unheard = number_type(world, "Unheard", SHOAL_MESSAGE);
    for (int sent = 0; sent < 5; sent++)
        shoal_send(world, shoal_default(sent < 3 ? heard : unheard));
}

landmarks build_awkward_world(shoal_world *world) {
    landmarks marks = build_tiled_world(world, 65536, 4);
    add_movers(world, marks.position);
    add_messages(world);
    shoal_resource_set(world, SHOAL_VALUE(marks.score, Tile, 1234));

    const shoal_component odd = SHOAL_COMPONENT(world, Odd, .name = MARKUP, .fields = odd_fields);
    const shoal_component path = number_type(world, "Path", SHOAL_BUFFER);
    const Tile steps[] = {{7}, {8}};
    marks.root = shoal_create(world, NULL, 0);
    marks.child = shoal_create(world, NULL, 0);
    const shoal_value values[] = {
        SHOAL_VALUE(marks.position, Position, 0.1f, -2),
        SHOAL_VALUE(odd, Odd, UINT64_MAX, INT64_MIN, NAN, MARKUP, marks.root),
        SHOAL_ITEMS(path, steps, 2),
    };
    marks.odd = shoal_create(world, values, 3);
    shoal_set_parent(world, marks.child, marks.root);
    shoal_set_parent(world, marks.odd, marks.child);
    return marks;
}
