/* Takes one kind of object through its lives. */
#include "shoal_lives.h"

#include "process.h"

#include <stdlib.h>
#include <string.h>

enum { OLDEST_FIRST, NEWEST_FIRST, ORDERS };

static void on_error(const shoal_error *error, void *context) {
    (void)context;
    die("%s", error->message);
}

static const Life *life_of(const Trial *trial) {
    for (const Life *life = lives_of_objects; life->name; life++) {
        if (strcmp(life->name, trial->scene->shape.objects) == 0) return life;
    }
    die("there are no objects called %s", trial->scene->shape.objects);
}

static void open_lives(Lives *lives, uint32_t count) {
    const shoal_field link_fields[] = {
        {.name = "to", .size = sizeof(shoal_entity), .kind = SHOAL_ENTITY}, {0}};
    shoal_world *world =
        shoal_world_create(&(shoal_world_desc){.checkpoints = count, .on_error = on_error});
    *lives =
        (Lives){world, count, allocate(count, sizeof(Handle)), allocate(count, sizeof(Handle))};
    lives->position = SHOAL_COMPONENT(world, Position);
    lives->group = SHOAL_COMPONENT(world, uint32_t, .name = "Group", .kind = SHOAL_SHARED);
    lives->link = SHOAL_COMPONENT(world, shoal_entity, .name = "Link", .fields = link_fields);
    lives->hit = SHOAL_COMPONENT(world, Hit, .kind = SHOAL_MESSAGE);
}

void shoal_side_prepare_lives(Trial *trial) {
    Shoal *shoal = trial->world;
    const Life *life = life_of(trial);
    shoal->lives = allocate(ORDERS, sizeof(Lives));
    for (int order = 0; order < ORDERS; order++) {
        open_lives(&shoal->lives[order], trial->scene->shape.count);
        if (life->prepare) life->prepare(&shoal->lives[order]);
    }
}

/* A frame runs while they all exist. */
void shoal_side_live(Trial *trial) {
    const Life *life = life_of(trial);
    trial->observed = 0;
    for (int order = 0; order < ORDERS; order++) {
        Lives *lives = &((Shoal *)trial->world)->lives[order];
        for (uint32_t i = 0; i < lives->count; i++, trial->observed++) life->make(lives, i);
        shoal_world_update(lives->world, 0);
        for (uint32_t i = 0; i < lives->count; i++, trial->observed++) {
            if (life->end) life->end(lives, order == OLDEST_FIRST ? i : lives->count - 1 - i);
        }
    }
}

void shoal_side_close_lives(Lives *lives) {
    for (int order = 0; lives && order < ORDERS; order++) {
        shoal_stream_destroy(lives[order].stream);
        shoal_renderer_destroy(lives[order].renderer);
        shoal_world_destroy(lives[order].world);
        shoal_bytes_free(&lives[order].saved);
        free(lives[order].made);
        free(lives[order].helpers);
    }
    free(lives);
}
