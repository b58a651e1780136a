/* The end of systems' runs: what they saw, sent and recorded. */
#include "schedule/outbox.h"
#include "schedule/profile.h"
#include "schedule/running_jobs.h"
#include "schedule/turn.h"

static void system_finish(system_node *system) {
    for (uint32_t i = 0; i < system->body.passes.count; i++) {
        const pass *run = &system->body.passes.items[i];
        if (run->visited) run->query->last_seen = system->stamp;
    }
    if (!system->has_commands) system->phase = 0;
    if (!system->has_commands && !system->body.outboxes) return;
    const uint32_t count = system_buffer_count(system->schedule);
    bool lost = system->lost;
    for (uint32_t i = 0; i < count; i++) lost |= system->buffers[i] && system->buffers[i]->lost;
    const call_site site = system_site(system);
    lost = lost || check_memory(&site, outboxes_promise(system)) != SHOAL_OK;
    outboxes_flush(system, !lost);
    for (uint32_t i = 0; i < count; i++) {
        shoal_commands *buffer = system->buffers[i];
        if (!buffer) continue;
        if (lost) buffer_drop_from(buffer, order_of(system->first_phase, 0));
        buffer->state = BUFFER_CLOSED;
        buffer->lost = false;
    }
    system->lost = false;
}

void system_drop_commands(system_node *system) {
    for (uint32_t i = 0; system->has_commands && i < system_buffer_count(system->schedule); i++) {
        if (system->buffers[i]) buffer_clear(system->buffers[i]);
    }
    system->has_commands = false;
    system->phase = 0;
}

bool system_play(system_node *system) {
    scheduler *schedule = system->schedule;
    const call_site site = system_site(system);
    const uint32_t count = system_buffer_count(schedule);
    const uint64_t start = profile_start(schedule);
    command_layer *layer = schedule->commands;
    const uint64_t before = layer->played + layer->skipped;
    const bool finished = commands_play(layer, &site, system->buffers, count);
    system->commands += layer->played + layer->skipped - before;
    if (!finished) return false;
    system_drop_commands(system);
    profile_stop(schedule, &system->node, 0, start, true);
    return true;
}

void group_finish_systems(scheduler *schedule, group_node *group) {
    running_jobs_wait(schedule, NULL);
    if (group->ran.count) queries_end_walks(schedule->queries, NULL);
    for (uint32_t i = 0; i < group->ran.count; i++) {
        system_finish(group->ran.items[i]);
        group->has_commands |= group->ran.items[i]->has_commands;
    }
    group->ran.count = 0;
}

void group_play_commands(scheduler *schedule, group_node *group) {
    if (schedule->store->walks) {
        (void)check_not_walking(schedule->store, &schedule->site);
        return;
    }
    for (uint32_t position = 0; position < group->order.count; position++) {
        system_node *system = (system_node *)group->order.items[position];
        if (!node_is_group(&system->node) && system->has_commands && !system_play(system)) return;
    }
    group->has_commands = false;
}
