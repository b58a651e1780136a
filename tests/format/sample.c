#include "sample.h"

#include <math.h>

static const shoal_field position_fields[] = {
    SHOAL_FIELD(Position, x, SHOAL_F32), SHOAL_FIELD(Position, y, SHOAL_F32), {0}};
static const shoal_constant moods[] = {{"calm", MOOD_CALM}, {"angry", MOOD_ANGRY}, {0}};
static const shoal_field everything_fields[] = {
    SHOAL_FIELD(Everything, flag, SHOAL_BOOL),
    SHOAL_FIELD(Everything, i8, SHOAL_I8),
    SHOAL_FIELD(Everything, u8, SHOAL_U8),
    SHOAL_FIELD(Everything, i16, SHOAL_I16),
    SHOAL_FIELD(Everything, u16, SHOAL_U16),
    SHOAL_FIELD(Everything, i32, SHOAL_I32),
    SHOAL_FIELD(Everything, u32, SHOAL_U32),
    SHOAL_FIELD(Everything, i64, SHOAL_I64),
    SHOAL_FIELD(Everything, u64, SHOAL_U64),
    SHOAL_FIELD(Everything, f32, SHOAL_F32),
    SHOAL_FIELD(Everything, f64, SHOAL_F64),
    SHOAL_FIELD(Everything, name, SHOAL_CHAR),
    SHOAL_FIELD(Everything, mood, SHOAL_ENUM, .constants = moods),
    SHOAL_FIELD(Everything, corners, SHOAL_STRUCT, .count = 2, .fields = position_fields),
    SHOAL_FIELD(Everything, scratch, SHOAL_I32, .transient = true),
    SHOAL_FIELD(Everything, pointer, SHOAL_POINTER, .transient = true),
    {0}};
static const shoal_field links_fields[] = {SHOAL_FIELD(Links, inside, SHOAL_ENTITY),
                                           SHOAL_FIELD(Links, keyed, SHOAL_ENTITY),
                                           SHOAL_FIELD(Links, unkeyed, SHOAL_ENTITY),
                                           SHOAL_FIELD(Links, shape, SHOAL_BLOB),
                                           {0}};
static const shoal_field amount_fields[] = {SHOAL_FIELD(Amount, amount, SHOAL_I32), {0}};
static const shoal_field mark_fields[] = {
    SHOAL_FIELD(Mark, target, SHOAL_ENTITY), SHOAL_FIELD(Mark, amount, SHOAL_I32), {0}};

static shoal_component amount_type(shoal_world *world, const char *name, shoal_kind kind) {
    return SHOAL_COMPONENT(world, Amount, .name = name, .kind = kind, .fields = amount_fields);
}

static void register_types(Sample *sample) {
    shoal_world *world = sample->world;
    sample->position =
        SHOAL_COMPONENT(world, Position, .fields = position_fields, .enableable = true);
    sample->everything = SHOAL_COMPONENT(world, Everything, .fields = everything_fields,
                                         .default_value = &(Everything){.scratch = 77});
    sample->links = SHOAL_COMPONENT(world, Links, .fields = links_fields);
    sample->opaque = SHOAL_COMPONENT(world, Opaque, .kind = SHOAL_DATA);
    sample->cache = SHOAL_COMPONENT(world, Amount, .name = "Cache", .transient = true,
                                    .default_value = &(Amount){-1});
    sample->frozen = shoal_component_create(
        world, &(shoal_component_desc){.name = "Frozen", .kind = SHOAL_TAG, .enableable = true});
    sample->team = amount_type(world, "Team", SHOAL_SHARED);
    sample->bounds = amount_type(world, "Bounds", SHOAL_CHUNK);
    sample->score = amount_type(world, "Score", SHOAL_RESOURCE);
    sample->leader =
        SHOAL_COMPONENT(world, Mark, .name = "Leader", .kind = SHOAL_SHARED, .fields = mark_fields);
    sample->route = SHOAL_COMPONENT(world, Mark, .name = "Route", .kind = SHOAL_BUFFER,
                                    .fields = mark_fields, .inline_count = 2);
    sample->hit =
        SHOAL_COMPONENT(world, Mark, .name = "Hit", .kind = SHOAL_MESSAGE, .fields = mark_fields);
    sample->opaque_added = shoal_added_message(world, sample->opaque);
}

static void count_rows(const shoal_batch *batch, void *context) {
    ((Sample *)context)->rows_seen += batch->count;
}

void sample_create(Sample *sample, const shoal_world_desc *desc) {
    *sample = (Sample){.world = shoal_world_create(desc)};
    register_types(sample);
    const shoal_query_desc moved = {.terms = {shoal_changed(shoal_reads(sample->position))}};
    sample->moved = shoal_query_create(sample->world, &moved);
    sample->physics = shoal_group_create(
        sample->world, &(shoal_group_desc){.name = "physics", .fixed_step = 0.25f});
    shoal_system_create(sample->world, &(shoal_system_desc){.name = "count rows",
                                                            .run = count_rows,
                                                            .context = sample,
                                                            .query = moved,
                                                            .place.group = sample->physics});
}

static shoal_entity create_keyed(const Sample *sample, uint64_t key, shoal_value value) {
    const shoal_value values[] = {SHOAL_VALUE(shoal_key_component(), shoal_key, key), value};
    return shoal_create(sample->world, values, 2);
}

static void equip_hero(Sample *sample, shoal_entity stranger) {
    shoal_world *world = sample->world;
    const Everything everything = {
        true,      INT8_MIN,     UINT8_MAX,  INT16_MIN,        UINT16_MAX,
        INT32_MIN, UINT32_MAX,   INT64_MIN,  UINT64_MAX,       {NAN, -INFINITY, -0.0f},
        0.1,       "Zo\xC3\xAB", MOOD_ANGRY, {{1, 2}, {3, 4}}, 5,
        sample};
    const shoal_blob shape = shoal_blob_create(world, "circle", 6);
    const Mark route[] = {{sample->sword, 1}, {sample->shield, 2}, {sample->hero, 3}};
    const shoal_value values[] = {
        SHOAL_VALUE_AT(sample->everything, &everything),
        SHOAL_VALUE(sample->links, Links, sample->sword, sample->landmark, stranger, shape),
        SHOAL_VALUE(sample->cache, Amount, 9),
        SHOAL_VALUE(sample->team, Amount, 2),
        SHOAL_VALUE(sample->bounds, Amount, 40),
        SHOAL_ITEMS(sample->route, route, 3),
        shoal_default(sample->frozen)};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        shoal_add(world, sample->hero, values[i]);
    shoal_blob_release(world, shape);
    shoal_enable(world, sample->hero, sample->frozen, false);
}

static void create_cast(Sample *sample) {
    shoal_world *world = sample->world;
    const shoal_component position = sample->position;
    sample->landmark = create_keyed(sample, KEY_LANDMARK, SHOAL_VALUE(position, Position, 8, 9));
    sample->hero = create_keyed(sample, KEY_HERO, SHOAL_VALUE(position, Position, 1.5f, -2.5f));
    sample->sword =
        create_keyed(sample, KEY_SWORD, SHOAL_VALUE(sample->leader, Mark, sample->hero, 6));
    sample->shield = create_keyed(sample, KEY_SHIELD, shoal_default(shoal_disabled_tag()));
    sample->template = create_keyed(sample, KEY_TEMPLATE, shoal_default(shoal_prefab_tag()));
    equip_hero(sample, shoal_create(world, NULL, 0));
    shoal_add(world, sample->sword, SHOAL_VALUE(sample->route, Mark, sample->hero, 4));
    shoal_add(world, sample->shield, shoal_default(sample->route));
    shoal_set_parent(world, sample->hero, sample->landmark);
    shoal_set_parent(world, sample->shield, sample->hero);
    shoal_set_parent(world, sample->sword, sample->hero);
}

/* Member i is at (i, -i), and every third is disabled. */
static void create_crowd(const Sample *sample, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const shoal_entity member = shoal_create(
            sample->world, &SHOAL_VALUE(sample->position, Position, (float)i, -(float)i), 1);
        shoal_enable(sample->world, member, sample->position, i % 3 != 0);
    }
}

/* Leaves two ids on the free list, and the landmark as the only change that is still unseen. */
static void make_history(const Sample *sample) {
    shoal_world *world = sample->world;
    const shoal_entity first = shoal_create(world, NULL, 0), second = shoal_create(world, NULL, 0);
    shoal_destroy(world, first);
    shoal_destroy(world, second);
    shoal_world_update(world, 0.5f);
    shoal_world_update(world, 0.125f);
    for (shoal_batch *batch = shoal_query_begin(world, sample->moved); shoal_batch_next(batch);) {
    }
    SHOAL_MODIFY(world, Position, sample->landmark, sample->position)->y = 10;
}

/* Leaves pages of ids that a trim has freed, and an instance of a scene of one bare entity. */
static void make_long_history(const Sample *sample) {
    enum { PASSING = 3000 };
    shoal_world *world = sample->world;
    shoal_entity passing[PASSING];
    shoal_bytes scene = {0};
    shoal_spawn(world, &(shoal_spawn_desc){.count = PASSING, .entities = passing});
    shoal_scene_save(world, shoal_listed(passing, 1), &(shoal_save_desc){.bytes = &scene});
    shoal_scene_load(world, &(shoal_load_desc){.bytes = scene.data, .size = scene.size}, NULL);
    shoal_bytes_free(&scene);
    shoal_bulk_destroy(world, shoal_listed(passing, PASSING));
    shoal_world_trim(world);
}

void sample_populate(Sample *sample, uint32_t crowd) {
    shoal_world *world = sample->world;
    create_cast(sample);
    create_crowd(sample, crowd);
    if (crowd == SAMPLE_CROWD) make_long_history(sample);
    make_history(sample);
    shoal_add(world, sample->template, SHOAL_VALUE(sample->opaque, Opaque, {0, 0x7F, 0x80, 0xFF}));
    shoal_resource_set(world, SHOAL_VALUE(sample->score, Amount, 1234));
    shoal_send(world, SHOAL_VALUE(sample->hit, Mark, sample->hero, 11));
    shoal_send(world, SHOAL_VALUE(sample->hit, Mark, sample->sword, 12));
}

shoal_status sample_save(const Sample *sample, bool as_scene, shoal_save_desc desc) {
    if (!desc.metadata) {
        desc.metadata = SAMPLE_METADATA;
        desc.metadata_size = sizeof SAMPLE_METADATA - 1;
    }
    if (!as_scene) return shoal_snapshot_save(sample->world, &desc);
    const shoal_entity roots[] = {sample->hero, sample->template};
    return shoal_scene_save(sample->world, shoal_listed(roots, 2), &desc);
}
