/* Numbered blobs, in the real world only. Values refer to them whether or not they are stored. */
#include "operations.h"
#include "support/shorthand.h"

#include <string.h>

/* Even numbers are built, with this root; odd ones are plain bytes. */
typedef struct built_blob {
    shoal_blob_array bytes, label;
} built_blob;

enum { BYTES_PER_NUMBER = 37 };

static shoal_blob names[BLOBS];

static uint32_t write_contents(uint32_t number, value_bytes *contents) {
    for (uint32_t i = 0; i < number * BYTES_PER_NUMBER; i++)
        contents->bytes[i] = (unsigned char)(number + i);
    return number * BYTES_PER_NUMBER;
}

static shoal_blob create_blob(shoal_world *world, uint32_t number) {
    value_bytes contents;
    const uint32_t size = write_contents(number, &contents);
    if (number % 2) return shoal_blob_create(world, contents.bytes, size);
    shoal_blob_builder *builder = shoal_blob_begin(world, sizeof(built_blob));
    if (!builder) return (shoal_blob){0};
    built_blob *root = shoal_blob_root(builder);
    void *bytes = SHOAL_BLOB_ADD_ARRAY(builder, unsigned char, &root->bytes, size);
    if (bytes) memcpy(bytes, contents.bytes, size);
    shoal_blob_add_text(builder, &root->label, "built");
    return shoal_blob_finish(world, builder);
}

void blobs_name(void) {
    Fixture scratch = {0};
    shoal_world *world = fixture_open(&scratch, (FixtureOptions){.bare = true});
    for (uint32_t number = 1; number < BLOBS; number++) names[number] = create_blob(world, number);
    fixture_close(&scratch);
}

shoal_blob blob_named(uint32_t number) {
    return names[number];
}

static void compare_contents(model *run, uint32_t number) {
    size_t size;
    const void *bytes = shoal_blob_get(run->real.world, names[number], &size);
    EXPECT(run, bytes && (uintptr_t)bytes % 64 == 0);
    if (number % 2 == 0) {
        const built_blob *root = bytes;
        EXPECT(run, strcmp(shoal_blob_items(&root->label), "built") == 0);
        size = root->bytes.count;
        bytes = shoal_blob_items(&root->bytes);
    }
    value_bytes contents;
    EXPECT(run,
           size == write_contents(number, &contents) && memcmp(bytes, contents.bytes, size) == 0);
}

void blobs_compare(model *run) {
    uint32_t count = 0;
    for (uint32_t number = 1; number < BLOBS; number++) {
        if (!run->state.blobs[number].stored) continue;
        compare_contents(run, number);
        count++;
    }
    EXPECT(run, world_info(run->real.world).blob_count == count);
}

blob_set record_blobs(const record *entity) {
    blob_set named = 0;
    for (type_index type = 0; type < TYPE_COUNT; type++)
        if (entity->cells[type].present) named |= 1U << blob_of(type, entity->cells[type].key);
    return named;
}

blob_set blobs_named(const reference *state) {
    blob_set named = 0;
    for (type_index type = 0; type < TYPE_COUNT; type++)
        named |= 1U << blob_of(type, state->resources[type].key);
    for (uint32_t place = 0; place < state->count; place++)
        named |= record_blobs(&state->records[place]);
    for (uint32_t i = 0; i < TRACKED_TYPES; i++)
        named |= replica_blobs(&state->delivered[i], state->tracked_types[i]);
    return named;
}

void blobs_load(reference *state, const reference *saved, blob_set named) {
    for (uint32_t number = 1; number < BLOBS; number++)
        if (named >> number & 1) state->blobs[number].stored |= saved->blobs[number].stored;
}

void blobs_trim(model *run) {
    blob_set named = blobs_named(&run->state);
    for (uint32_t i = 0; i < CHECKPOINTS; i++)
        if (run->past.checkpoints[i].taken) named |= blobs_named(&run->past.checkpoints[i].state);
    for (const model_mirror *mirror = run->mirrors; mirror < run->mirrors + MIRRORS; mirror++)
        named |= replica_blobs(&mirror->copy, mirror->query.terms[0].type);
    for (uint32_t number = 1; number < BLOBS; number++) {
        blob_state *blob = &run->state.blobs[number];
        if (!(named >> number & 1) && !blob->holds) blob->stored = false;
    }
}

void hold_blob(model *run) {
    const uint32_t number = 1 + roll(&run->dice, BLOBS - 1);
    blob_state *expected = &run->state.blobs[number];
    shoal_blob blob = names[number];
    if (expected->stored && one_in(&run->dice, 2))
        ATTEMPT(run, SHOAL_OK, shoal_blob_retain(run->real.world, blob));
    else
        ATTEMPT(run, SHOAL_OK,
                (blob = create_blob(run->real.world, number), attempt_status(run, blob.id)));
    EXPECT(run, blob.id == names[number].id);
    *expected = (blob_state){true, expected->holds + 1};
    blobs_compare(run);
}

void release_blob(model *run) {
    for (uint32_t number = 1; number < BLOBS; number++) {
        if (!run->state.blobs[number].holds || !one_in(&run->dice, 3)) continue;
        ATTEMPT(run, SHOAL_OK, shoal_blob_release(run->real.world, names[number]));
        run->state.blobs[number].holds--;
    }
    blobs_compare(run);
}
