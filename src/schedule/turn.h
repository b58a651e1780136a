/* A step's turn in a frame, and what follows for its systems. */
#ifndef SHOAL_SCHEDULE_TURN_H
#define SHOAL_SCHEDULE_TURN_H

#include "schedule/system.h"

/* Runs, or starts, those members of a step that are awake. False if none did. */
INTERNAL bool step_take_turn(scheduler *schedule, frame_step *taken, system_node **members,
                             uint32_t count, const shoal_batch *timing);

/* Takes ahead the memory that its turn needs to start while storage stays as it is. */
INTERNAL bool system_reserve_turn(system_node *system);

/* Waits for everything, and ends the runs of the group's systems: their messages join the queues.
 */
INTERNAL void group_finish_systems(scheduler *schedule, group_node *group);
INTERNAL void group_play_commands(scheduler *schedule, group_node *group);

/* False if memory ran out and commands are left waiting. Nothing may be running. */
INTERNAL bool system_play(system_node *system);

/* Takes the next phase for what the world's thread records. */
INTERNAL uint32_t system_next_phase(system_node *system);

#endif
