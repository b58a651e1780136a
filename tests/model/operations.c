#include "operations.h"

#define OPERATION(function, weight) \
    { #function, function, weight }

static const struct {
    const char *name;
    operation_function *perform;
    uint32_t weight;
} operations[] = {
    OPERATION(create_one, 70),
    OPERATION(spawn_entities, 70),
    OPERATION(edit_entity, 250),
    OPERATION(edit_listed, 130),
    OPERATION(edit_matching, 90),
    OPERATION(modify_value, 40),
    OPERATION(write_resource, 20),
    OPERATION(replace_query, 25),
    OPERATION(refilter_query, 15),
    OPERATION(count_query, 40),
    OPERATION(walk_query, 130),
    OPERATION(run_query, 70),
    OPERATION(list_shared_values, 15),
    OPERATION(trim_world, 25),
    OPERATION(compact_world, 10),
    OPERATION(clear_world, 2),
    OPERATION(run_system, 60),
    OPERATION(defer_in_own_buffer, 40),
    OPERATION(defer_in_system, 30),
    OPERATION(defer_for_each_row, 20),
    OPERATION(edit_subtree, 25),
    OPERATION(adopt_one, 70),
    OPERATION(adopt_many, 25),
    OPERATION(link_relatives, 25),
    OPERATION(instantiate_subtree, 30),
    OPERATION(modify_buffer, 30),
    OPERATION(hold_blob, 30),
    OPERATION(release_blob, 30),
    OPERATION(observe_type, 4),
    OPERATION(exchange_messages, 20),
    OPERATION(save_snapshot, 6),
    OPERATION(load_snapshot, 5),
    OPERATION(load_into_fresh_world, 2),
    OPERATION(take_checkpoint, 16),
    OPERATION(restore_checkpoint, 16),
    OPERATION(destroy_checkpoint, 3),
    OPERATION(save_scene, 12),
    OPERATION(load_scene, 20),
    OPERATION(unload_instance, 10),
    OPERATION(inspect_world, 15),
    OPERATION(open_as_a_tool, 2),
    OPERATION(run_with_resource, 6),
    OPERATION(run_jobs, 10),
    OPERATION(run_fixed_steps, 12),
    OPERATION(route_messages, 8),
    OPERATION(create_children, 30),
    OPERATION(destroy_all_checkpoints, 2),
    OPERATION(throw_away_values, 8),
    OPERATION(hold_deeds, 5),
    OPERATION(deliver_changes, 30),
    OPERATION(poll_mirror, 80),
    OPERATION(use_watch, 50),
};

void perform_random_operation(model *run) {
    uint32_t total = 0;
    for (size_t i = 0; i < sizeof operations / sizeof *operations; i++)
        total += operations[i].weight;
    size_t chosen = 0;
    for (uint32_t rest = roll(&run->dice, total); rest >= operations[chosen].weight; chosen++)
        rest -= operations[chosen].weight;
    run->operation = operations[chosen].name;
    operations[chosen].perform(run);
}
