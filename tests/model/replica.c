/* Records of exact changes, from messages or a mirror, against the one list that they may be. */
#include "model.h"

#include <string.h>

static uint32_t round_up(uint32_t size, uint32_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

bool type_is_hashed(type_index type) {
    return type_is(type, IS_BUFFER | IS_OWNING);
}

change_layout change_layout_of(type_index type) {
    if (type_is(type, IS_TAG)) return (change_layout){.size = sizeof(shoal_change)};
    const uint32_t size = type_is_hashed(type) ? sizeof(uint64_t) : types[type].size;
    const uint32_t alignment = type_is_hashed(type) ? _Alignof(uint64_t) : types[type].alignment;
    const uint32_t before = round_up(sizeof(shoal_change), alignment);
    return (change_layout){round_up(before + 2 * size, _Alignof(shoal_change)), before, size};
}

typedef struct reader {
    model *run;
    type_index type;
    change_layout layout;
    const unsigned char *next, *end;
} reader;

/* `expected` is null where there is no value. */
static void check_value(const reader *in, const reported *expected, const unsigned char *value) {
    static const value_bytes zeros;
    const char *name = types[in->type].name;
    if (!expected)
        EXPECT_OF(in->run, name, memcmp(value, &zeros, in->layout.value_size) == 0);
    else if (type_is_hashed(in->type))
        EXPECT_OF(in->run, name, memcmp(value, &expected->hash, sizeof expected->hash) == 0);
    else if (in->layout.value_size)
        EXPECT_OF(in->run, name, value_is(in->type, expected->key, value));
}

/* Hashes are learnt from the records, and only held to following on from each other. */
static void read_record(reader *in, const reported *before, reported *after) {
    model *run = in->run;
    const char *name = types[in->type].name;
    EXPECT_OF(run, name, in->next != in->end);
    shoal_change head;
    memcpy(&head, in->next, sizeof head);
    EXPECT_OF(run, name, shoal_same(head.entity, before ? before->handle : after->handle));
    EXPECT_OF(run, name,
              head.kind == (!before ? SHOAL_ADDED
                            : after ? SHOAL_CHANGED
                                    : SHOAL_REMOVED));
    const unsigned char *values = in->next + in->layout.before;
    if (after && type_is_hashed(in->type)) {
        memcpy(&after->hash, values + in->layout.value_size, sizeof after->hash);
        EXPECT_OF(run, name, !before || before->hash != after->hash);
    }
    check_value(in, before, values);
    check_value(in, after, values + in->layout.value_size);
    in->next += in->layout.size;
}

void replica_follow(model *run, replica *copy, const model_query *query, const void *records,
                    uint32_t count) {
    const type_index type = query->terms[0].type;
    reader in = {run, type, change_layout_of(type), records, records};
    if (count) in.end += (size_t)count * in.layout.size;
    reported old[MAX_POPULATION];
    uint16_t places[MAX_INDEX] = {0};
    uint32_t index_end = 0;
    for (uint32_t i = 0; i < copy->count; i++) {
        old[i] = copy->entities[i];
        places[old[i].handle.index] = (uint16_t)(i + 1);
        if (old[i].handle.index >= index_end) index_end = old[i].handle.index + 1;
    }
    for (uint32_t index = 0; index < index_end; index++) {
        if (!places[index]) continue;
        const record *entity = reference_find(&run->state, old[places[index] - 1].handle);
        if (entity && query_matches(query, entity)) continue;
        read_record(&in, &old[places[index] - 1], NULL);
        places[index] = 0;
    }

    query_collect_once(run, query);
    copy->count = run->target_count;
    for (uint32_t i = 0; i < copy->count; i++) {
        const shoal_entity handle = run->targets[i];
        const reported *before = places[handle.index] ? &old[places[handle.index] - 1] : NULL;
        reported *after = &copy->entities[i];
        *after = (reported){handle, reference_find(&run->state, handle)->cells[type].key,
                            before ? before->hash : 0};
        if (!before || !keys_are_alike(type, before->key, after->key))
            read_record(&in, before, after);
    }
    EXPECT_OF(run, types[type].name, in.next == in.end);
}

blob_set replica_blobs(const replica *copy, type_index type) {
    blob_set named = 0;
    for (uint32_t i = 0; i < copy->count && !type_is_hashed(type); i++)
        named |= 1U << blob_of(type, copy->entities[i].key);
    return named;
}
