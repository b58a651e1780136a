/* An operation that makes entities as the children of a parent, directly or by a command. */
#include "hierarchy.h"
#include "operations.h"
#include "script.h"
#include "support/shorthand.h"

enum { MOST_CHILDREN = 5 };

typedef enum birth { BIRTH_CREATE, BIRTH_SPAWN, BIRTH_INSTANTIATE, BIRTHS } birth;

typedef struct litter {
    birth form;
    shoal_entity original; /* of an instantiation */
    cell cells[TYPE_COUNT];
    value_bytes storage[TYPE_COUNT];
    uint32_t value_count;
    shoal_spawn_desc desc;
    shoal_entity made[MOST_CHILDREN];
} litter;

static void choose_litter(model *run, litter *young) {
    young->form = run->state.count ? roll(&run->dice, BIRTHS) : BIRTH_CREATE;
    young->desc = (shoal_spawn_desc){.count = 1, .entities = young->made};
    young->desc.parent = one_in(&run->dice, 10) ? (shoal_entity){0} : random_parent(run);
    if (young->form == BIRTH_INSTANTIATE) {
        young->original = random_record(run)->handle;
        young->desc.count = choose_copy_count(run, young->original, MOST_CHILDREN);
        return;
    }
    if (young->form == BIRTH_SPAWN) young->desc.count += roll(&run->dice, MOST_CHILDREN);
    choose_cells(run, young->cells);
    for (type_index type = 0; type < TYPE_COUNT; type++)
        if (young->cells[type].present)
            young->desc.values[young->value_count++] =
                model_value(run, type, young->cells[type].key, &young->storage[type]);
}

static shoal_status bear_directly(model *run, litter *young) {
    shoal_world *world = run->real.world;
    spawn_offer room;
    const shoal_spawn_desc *desc = offer_spawn(run, &young->desc, 0, &room);
    if (young->form == BIRTH_SPAWN) return shoal_spawn(world, desc);
    if (young->form == BIRTH_INSTANTIATE) return shoal_instantiate(world, young->original, desc);
    young->made[0] = shoal_create_child(world, desc->parent, desc->values, young->value_count);
    return attempt_status(run, young->made[0].generation);
}

static void bear_by_command(model *run, litter *young, bool is_skipped) {
    shoal_world *world = run->real.world;
    spawn_offer room;
    const shoal_spawn_desc *desc = offer_spawn(run, &young->desc, 0, &room);
    shoal_commands *commands = shoal_commands_create(world);
    if (young->form == BIRTH_SPAWN)
        EXPECT(run, shoal_defer_spawn(commands, desc) == SHOAL_OK);
    else if (young->form == BIRTH_INSTANTIATE)
        EXPECT(run, shoal_defer_instantiate(commands, young->original, desc) == SHOAL_OK);
    else
        young->made[0] =
            shoal_defer_create_child(commands, desc->parent, desc->values, young->value_count);
    const uint64_t skipped = world_info(world).commands_skipped;
    EXPECT(run, shoal_commands_play(world, commands) == SHOAL_OK);
    EXPECT(run, world_info(world).commands_skipped == skipped + is_skipped);
    for (uint32_t i = 0; i < desc->count && !is_skipped; i++)
        young->made[i] = shoal_commands_resolve(commands, young->made[i]);
    EXPECT(run, shoal_commands_destroy(world, commands) == SHOAL_OK);
}

/* All are made before any is adopted, since the parent may be in the subtree that is copied. */
static void bear_in_twin(model *run, const litter *young) {
    for (uint32_t i = 0; i < young->desc.count; i++) {
        const shoal_entity made = young->form == BIRTH_INSTANTIATE
                                      ? copy_in_twin(run, young->original)
                                      : create_in_twin(run, young->cells, false);
        EXPECT(run, shoal_same(made, young->made[i]));
    }
    for (uint32_t i = 0; i < young->desc.count; i++) run->targets[i] = young->made[i];
    run->target_count = young->desc.count;
    adopt_in_twin(run, young->desc.parent);
}

void create_children(model *run) {
    litter young = {0};
    choose_litter(run, &young);
    const uint32_t first = run->state.count;
    if (young.desc.count == 0 || young.desc.count > run->population_limit - first) return;
    const bool orphaned = is_dead(run, young.desc.parent);

    /* An empty script, which on closing learns the chunk values of those that moved. */
    script *moves = script_open(run);
    moves->chunk_keys[young.cells[TYPE_BOUNDS].key] = true;
    if (one_in(&run->dice, 2))
        bear_by_command(run, &young, orphaned);
    else
        ATTEMPT(run, orphaned ? SHOAL_ERROR_DEAD_ENTITY : SHOAL_OK, bear_directly(run, &young));
    if (!orphaned) bear_in_twin(run, &young);
    script_close(moves);

    EXPECT(run, world_info(run->real.world).entity_count == run->state.count);
    compare_entity(run, young.desc.parent);
    for (uint32_t place = first; place < run->state.count; place++)
        compare_entity(run, run->state.records[place].handle);
}
