/* Each operation acts on the real world, its twin and the reference, and checks what it sees. */
#ifndef MODEL_OPERATIONS_H
#define MODEL_OPERATIONS_H

#include "model.h"

typedef void operation_function(model *run);

/* Performs one from the table, by weight. */
void perform_random_operation(model *run);

operation_function create_one, spawn_entities;
operation_function edit_entity, edit_listed, edit_matching, edit_subtree;
operation_function adopt_one, adopt_many, link_relatives, instantiate_subtree, create_children;
operation_function modify_buffer, hold_blob, release_blob;
operation_function observe_type, exchange_messages;
operation_function modify_value, write_resource;
operation_function replace_query, refilter_query, count_query, walk_query, run_query;
operation_function run_system, defer_in_own_buffer, defer_in_system, defer_for_each_row;
operation_function list_shared_values;
operation_function trim_world, compact_world, clear_world;
operation_function save_snapshot, load_snapshot, load_into_fresh_world;
operation_function take_checkpoint, restore_checkpoint, destroy_checkpoint, destroy_all_checkpoints;
operation_function throw_away_values, hold_deeds;
operation_function deliver_changes, poll_mirror, use_watch;
operation_function save_scene, load_scene, unload_instance;
operation_function inspect_world, open_as_a_tool;
operation_function run_jobs, run_with_resource, run_fixed_steps, route_messages;

#endif
