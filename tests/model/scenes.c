/* Operations that save a scene, load it and unload its instances. The twin builds and destroys
 * each instance with single calls. */
#include "hierarchy.h"
#include "operations.h"

#include <string.h>

/* Null if the entity was left out. */
static const record *find_member(saved_scene *scene, shoal_entity handle) {
    const record *entity = reference_find(&scene->state, handle);
    return entity && scene->is_member[entity - scene->state.records] ? entity : NULL;
}

/* The members are `run->targets` and their descendants. */
static void list_members(model *run, saved_scene *scene) {
    scene->state = run->state;
    memset(scene->is_member, 0, sizeof scene->is_member);
    for (uint32_t i = 0; i < run->target_count; i++) {
        if (find_member(scene, run->targets[i])) continue;
        for (uint32_t n = reference_subtree(&run->state, run->targets[i], scene->members); n-- > 0;)
            scene->is_member[reference_find(&run->state, scene->members[n]) - run->state.records] =
                true;
    }
    collect_everybody(run);
    scene->count = 0;
    for (uint32_t i = 0; i < run->target_count; i++)
        if (find_member(scene, run->targets[i])) scene->members[scene->count++] = run->targets[i];
}

void save_scene(model *run) {
    const shoal_targets targets = choose_bulk_targets(run);
    const uint64_t hash = shoal_world_hash(run->real.world);
    shoal_bytes bytes = {0};
    ATTEMPT(run, SHOAL_OK,
            shoal_scene_save(run->real.world, targets, &(shoal_save_desc){.bytes = &bytes}));
    EXPECT(run, shoal_world_hash(run->real.world) == hash);
    keep_bytes(&run->past.scene.bytes, &bytes);
    list_members(run, &run->past.scene);
}

typedef struct instancing {
    saved_scene *scene;
    cell look; /* given to all, if present */
    shoal_load_result result;
    shoal_entity copies[MAX_POPULATION]; /* by saved record */
    bool lost_living, lost_any;          /* references that left the scene */
} instancing;

static shoal_entity copy_of(instancing *load, shoal_entity handle) {
    const record *member = find_member(load->scene, handle);
    if (member) return load->copies[member - load->scene->state.records];
    load->lost_living |= reference_find(&load->scene->state, handle) != NULL;
    load->lost_any |= !shoal_same(handle, (shoal_entity){0});
    return (shoal_entity){0};
}

static void connect_copy(model *run, instancing *load, const record *member) {
    const shoal_entity copy = copy_of(load, member->handle);
    for (link_kind kind = 0; kind < LINK_KINDS; kind++)
        if (member->links[kind].present)
            link_in_twin(run, copy, kind, copy_of(load, member->links[kind].target));
    copy_of(load, member->parent);
    run->target_count = 0;
    for (const record *child = find_member(load->scene, member->first_child); child;
         child = find_member(load->scene, child->next_sibling))
        run->targets[run->target_count++] = copy_of(load, child->handle);
    adopt_in_twin(run, copy);
}

static void load_in_twin(model *run, instancing *load) {
    saved_scene *scene = load->scene;
    blob_set named = 0;
    for (uint32_t i = 0; i < scene->count; i++) {
        const record *member = find_member(scene, scene->members[i]);
        record original = *member;
        named |= record_blobs(member);
        if (load->look.present) original.cells[TYPE_LOOK] = load->look;
        const shoal_entity copy = copy_record(run, &original);
        reference_find(&run->state, copy)->instance = load->result.instance.id;
        load->copies[member - scene->state.records] = copy;
    }
    for (uint32_t i = 0; i < scene->count; i++)
        connect_copy(run, load, find_member(scene, scene->members[i]));
    blobs_load(&run->state, &scene->state, named);
    run->twin_out_of_order = true;
}

/* Returns false if the scene was discarded instead. */
static bool prepare_and_commit(model *run, instancing *load, const shoal_load_desc *desc) {
    shoal_world *world = run->real.world;
    shoal_scene *prepared;
    ATTEMPT(run, SHOAL_OK, shoal_scene_prepare(world, desc, &prepared));
    if (one_in(&run->dice, 3)) trim_world(run);
    if (one_in(&run->dice, 6)) {
        ATTEMPT(run, SHOAL_OK, shoal_scene_discard(world, prepared));
        return false;
    }
    load->look = (cell){random_key(&run->dice, TYPE_LOOK), .present = one_in(&run->dice, 2)};
    value_bytes storage;
    const shoal_value look = model_value(run, TYPE_LOOK, load->look.key, &storage);
    ATTEMPT(run, SHOAL_OK,
            shoal_scene_commit(world, prepared, &look, load->look.present, &load->result));
    return true;
}

static uint32_t count_instance(const model *run, uint64_t instance) {
    uint32_t count = 0;
    for (uint32_t place = 0; place < run->state.count; place++)
        count += run->state.records[place].instance == instance;
    return count;
}

void load_scene(model *run) {
    saved_scene *scene = &run->past.scene;
    const uint32_t first = run->state.count;
    if (!scene->bytes.data || scene->count > run->population_limit - first) return;
    instancing load = {scene};
    const shoal_load_desc desc = load_from(scene->bytes);
    if (one_in(&run->dice, 2))
        ATTEMPT(run, SHOAL_OK, shoal_scene_load(run->real.world, &desc, &load.result));
    else if (!prepare_and_commit(run, &load, &desc))
        return;
    EXPECT(run, load.result.exact && load.result.entity_count == scene->count);
    EXPECT(run, load.result.instance.id && count_instance(run, load.result.instance.id) == 0);
    load_in_twin(run, &load);
    EXPECT(run, load.result.lost_references ? load.lost_any : !load.lost_living);
    blobs_compare(run);
    for (uint32_t place = first; place < run->state.count; place++)
        compare_entity(run, run->state.records[place].handle);
}

void unload_instance(model *run) {
    shoal_instance instance = {0};
    for (uint32_t tries = 0; tries < 50 && !instance.id && run->state.count; tries++)
        instance.id = random_record(run)->instance;
    if (!instance.id) return;
    shoal_entity listed[MAX_POPULATION];
    const uint32_t count =
        shoal_instance_entities(run->real.world, instance, listed, MAX_POPULATION);
    EXPECT(run, count == count_instance(run, instance.id));
    for (uint32_t i = 0; i < count; i++) {
        const record *entity = reference_find(&run->state, listed[i]);
        EXPECT(run, entity && entity->instance == instance.id);
    }
    ATTEMPT(run, SHOAL_OK, shoal_instance_unload(run->real.world, instance));
    destroy_in_twin(run, listed, count);
    EXPECT(run, count_instance(run, instance.id) == 0);
    for (uint32_t i = 0; i < count; i++) compare_entity(run, listed[i]);
}
