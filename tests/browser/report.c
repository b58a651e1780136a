#include "worlds.h"

#include <jansson.h>
#include <stdio.h>

#define MOST_SYSTEMS 32

static json_t *entity_json(shoal_entity entity) {
    return json_sprintf("%u:%u", entity.index, entity.generation);
}

static json_t *world_json(const shoal_world_info *info) {
    return json_pack("{si si si sI sI sI sI sI}", "entities", info->entity_count, "chunks",
                     info->chunk_count, "sharedValues", info->shared_value_count, "rowBytes",
                     (json_int_t)info->row_bytes, "chunkBytes", (json_int_t)info->chunk_bytes,
                     "recordBytes", (json_int_t)info->record_bytes, "delivered",
                     (json_int_t)info->messages_delivered, "dropped",
                     (json_int_t)info->messages_dropped);
}

/* Those with entities, each with its last chunk. */
static json_t *archetypes_json(shoal_world *world, uint32_t count) {
    json_t *list = json_array();
    for (uint32_t index = 0; index < count; index++) {
        shoal_archetype_info info;
        shoal_chunk_info last;
        shoal_inspect_archetype(world, index, &info);
        if (!info.entity_count) continue;
        shoal_inspect_chunks(world, index, info.chunk_count - 1, &last, 1);
        json_array_append_new(
            list, json_pack("{si si si si sI s{si si so}}", "index", index, "entities",
                            info.entity_count, "chunks", info.chunk_count, "rowSize", info.row_size,
                            "chunkBytes", (json_int_t)info.chunk_bytes, "last", "count", last.count,
                            "capacity", last.capacity, "entity", entity_json(last.entities[0])));
    }
    return list;
}

static json_t *systems_json(shoal_world *world) {
    shoal_system_info systems[MOST_SYSTEMS];
    const uint32_t count = shoal_inspect_systems(world, systems, MOST_SYSTEMS);
    json_t *list = json_array();
    for (uint32_t i = 0; i < count && i < MOST_SYSTEMS; i++)
        json_array_append_new(list, json_pack("{ss sb ss? sI}", "name", systems[i].name, "fused",
                                              systems[i].fused, "why", systems[i].why_not_fused,
                                              "runs", (json_int_t)systems[i].runs));
    return list;
}

void print_report(shoal_world *world, const landmarks *marks, uint32_t frames) {
    shoal_world_info info;
    shoal_inspect_world(world, &info);
    const Position *position = SHOAL_GET(world, Position, marks->odd, marks->position);
    const uint32_t *score = SHOAL_RESOURCE_GET(world, uint32_t, marks->score);
    json_t *report = json_pack(
        "{si so so so so so so si sf si}", "frames", frames, "world", world_json(&info),
        "archetypes", archetypes_json(world, info.archetype_count), "systems", systems_json(world),
        "root", entity_json(marks->root), "child", entity_json(marks->child), "odd",
        entity_json(marks->odd), "tiles", shoal_inspect_shared(world, marks->tile, NULL, 0), "x",
        (double)position->x, "score", *score);
    json_dumpf(report, stdout, JSON_COMPACT);
    json_decref(report);
    puts("");
    fflush(stdout);
}
