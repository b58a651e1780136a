#include "scene.h"

static const shoal_field link_fields[] = {
    SHOAL_FIELD(payload, word, SHOAL_U64), SHOAL_FIELD(payload, target, SHOAL_ENTITY), {0}};

enum { WORD = sizeof(uint64_t) };

const shoal_component_desc types[TYPE_COUNT] = {
    [TYPE_CORE] = {"Core", .size = WORD},
    [TYPE_AWAKE] = {"Awake", .size = WORD, .enableable = true},
    [TYPE_HEAT] = {"Heat", .size = WORD},
    [TYPE_MASS] = {"Mass", .size = WORD},
    [TYPE_WIDE] = {"Wide", .size = sizeof(payload)},
    [TYPE_LINK] = {"Link", .size = offsetof(payload, ballast), .fields = link_fields},
    [TYPE_TRAIL] = {"Trail", .size = WORD, .kind = SHOAL_BUFFER, .inline_count = 2},
    [TYPE_MEMO] = {"Memo", .size = offsetof(payload, ballast), .alignment = _Alignof(payload)},
    [TYPE_CHARGE] = {"Charge", .size = WORD, .enableable = true},
    [TYPE_LIT] = {"Lit", .kind = SHOAL_TAG, .enableable = true},
    [TYPE_RED] = {"Red", .kind = SHOAL_TAG},
    [TYPE_BLUE] = {"Blue", .kind = SHOAL_TAG},
    [TYPE_TEAM] = {"Team", .size = WORD, .kind = SHOAL_SHARED},
    [TYPE_TILE] = {"Tile", .size = WORD, .kind = SHOAL_CHUNK},
    [TYPE_SCORE] = {"Score", .size = WORD, .kind = SHOAL_RESOURCE},
    [TYPE_LEDGER] = {"Ledger", .size = WORD * LEDGER_SLOTS, .kind = SHOAL_RESOURCE},
    [TYPE_OUTSIDE] = {"Outside", .kind = SHOAL_RESOURCE},
    [TYPE_OPTIONS] = {"Options", .size = WORD, .kind = SHOAL_RESOURCE, .outside_checkpoints = true},
};

void register_scene_types(scene *run) {
    shoal_component *components = run->components;
    for (type_index type = 0; type < TYPE_COUNT; type++) {
        shoal_component_desc desc = types[type];
        if (type == TYPE_MEMO) memo_add_hooks(run, &desc);
        components[type] = shoal_component_create(run->world, &desc);
        if (type >= TYPE_FIRST_RESOURCE) continue;
        run->holders[type] = shoal_query_create(
            run->world, &(shoal_query_desc){.terms = {shoal_reads(components[type])}});
    }
    run->doomed = shoal_query_create(
        run->world,
        &(shoal_query_desc){.terms = {shoal_reads(components[TYPE_BLUE]),
                                      shoal_without(components[TYPE_RED]),
                                      shoal_when_disabled(shoal_reads(components[TYPE_LIT]))}});
}

type_index optional_type(uint64_t digest) {
    return TYPE_FIRST_OPTIONAL + digest % (TYPE_FIRST_RESOURCE - TYPE_FIRST_OPTIONAL);
}

shoal_value value_from(const scene *run, type_index type, uint64_t digest, payload *storage) {
    if (!types[type].size) return shoal_default(run->components[type]);
    *storage = (payload){type == TYPE_TEAM ? digest % TEAMS : digest,
                         .target = run->known[digest % KNOWN]};
    if (type == TYPE_MEMO) storage->boxed = digest % 8 ? &storage->word : NULL;
    const uint32_t items = type == TYPE_TRAIL ? digest % 4 : 1;
    return (shoal_value){run->components[type], items * types[type].size, storage};
}

uint32_t values_from(const scene *run, uint64_t digest, shoal_value *values, payload *storage) {
    enum { KINDS = 8 };
    const uint64_t kind = mix(run->seed, digest % KINDS);
    uint32_t count = 0;
    for (type_index type = 0; type < TYPE_FIRST_RESOURCE; type++) {
        if (type >= TYPE_FIRST_OPTIONAL && mix(kind, type) % 3 == 0) continue;
        values[count++] = value_from(run, type, mix(digest, type), &storage[type]);
    }
    return count;
}
