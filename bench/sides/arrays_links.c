/* Links on plain arrays: a target for each unit, and a doubly linked list of its sources. */
#include "arrays_adapter.h"
#include "links.h"
#include "process.h"

#define NOBODY UINT32_MAX

typedef struct Link {
    uint32_t target, first_source, previous, next;
} Link;

static void unlink_unit(Link *links, uint32_t source) {
    Link *link = &links[source];
    if (link->target == NOBODY) return;
    if (link->next != NOBODY) links[link->next].previous = link->previous;
    if (link->previous != NOBODY)
        links[link->previous].next = link->next;
    else
        links[link->target].first_source = link->next;
    link->target = NOBODY;
}

static void retarget(Link *links, LinkDice *dice, uint32_t source) {
    const uint32_t target = links_pick_target(dice, source);
    unlink_unit(links, source);
    const uint32_t next = links[target].first_source;
    links[source] = (Link){target, links[source].first_source, NOBODY, next};
    if (next != NOBODY) links[next].previous = source;
    links[target].first_source = source;
}

void arrays_side_prepare_links(Trial *trial) {
    LinkDice dice = links_begin(trial);
    Link *links = trial->scratch = allocate(dice.units, sizeof *links);
    for (uint32_t i = 0; i < dice.units; i++) links[i] = (Link){NOBODY, NOBODY, NOBODY, NOBODY};
    for (uint32_t i = 0; i < dice.units; i++) retarget(links, &dice, i);
}

void arrays_side_run_links(Trial *trial) {
    const Arrays *arrays = trial->world;
    Link *links = trial->scratch;
    LinkDice dice = links_begin(trial);
    for (uint32_t i = 0; i < dice.units / UNITS_PER_RETARGET; i++)
        retarget(links, &dice, links_pick(&dice));
    for (uint32_t i = 0; i < dice.units; i++)
        if (links[i].target != NOBODY)
            links_steer(&arrays->velocities[i], &arrays->positions[links[i].target]);
    for (uint32_t i = 0; i < dice.units / UNITS_PER_INQUIRY; i++)
        for (uint32_t at = links[links_pick(&dice)].first_source; at != NOBODY; at = links[at].next)
            trial->observed += observe_source(&arrays->positions[at]);
    for (uint32_t i = 0; i < dice.units / UNITS_PER_DEATH; i++) {
        const uint32_t unit = links_pick(&dice);
        unlink_unit(links, unit);
        while (links[unit].first_source != NOBODY) unlink_unit(links, links[unit].first_source);
        arrays->velocities[unit] = trial->scene->velocities[unit];
    }
}
