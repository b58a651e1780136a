/* A world with one of everything, and sets of good and bad arguments for calls on it. */
#ifndef MISUSE_STAGE_H
#define MISUSE_STAGE_H

#include "support/shorthand.h"

typedef struct arguments {
    shoal_world *world;
    shoal_batch *batch;
    shoal_entity entity, parent, placeholder;
    shoal_component data, shared, resource, list, message, relation;
    shoal_value value;
    shoal_query query;
    shoal_system system, group, messenger;
    shoal_job job;
    shoal_checkpoint checkpoint;
    shoal_subscription subscription;
    shoal_instance instance;
    shoal_mirror mirror;
    shoal_watch watch;
    shoal_encoder *encoder;
    shoal_blob blob;
    shoal_commands *commands;
    shoal_sender *sender;
    shoal_scene *scene;
    shoal_blob_builder *builder;
    shoal_blob_array *array;
    shoal_buffer *buffer;
    void *module;
    bool given;
    const char *name;
    const void *bytes;
    void *out;
    shoal_batch_function *run;
    size_t size, length;
    /* Only `count` has a limit that the callee can know. */
    uint32_t count, few, capacity, term, index, choice;
    float seconds;

    /* These have no faults. */
    const shoal_entity *entities;
    shoal_commands *played;
    shoal_bytes *saved;
    shoal_bytes snapshot, saved_scene;
} arguments;

typedef enum flaw { FLAW_NULL, FLAW_STALE, FLAW_FOREIGN, FLAW_HUGE, FLAW_COUNT } flaw;

typedef struct stage {
    Fixture fixture;
    arguments good, bad[FLAW_COUNT];
    shoal_entity entities[2];
    shoal_buffer buffer;
    shoal_bytes saved;
    /* If set, they are called by the error callback and by the hook of the type `hooked`. */
    void (*on_error)(void *context), (*on_retain)(void *context);
    void *context;
    shoal_component hooked;
    _Alignas(16) char out[8192];
} stage;

/* `other` gives the foreign handles, and may be null. */
stage *stage_open(const stage *other);
void stage_close(stage *set);

void ignore_batch(const shoal_batch *batch, void *context);
void ignore_messages(const void *messages, uint32_t count, void *context);

#endif
