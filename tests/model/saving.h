/* What a run has saved of its past, each with the reference as it then was. */
#ifndef MODEL_SAVING_H
#define MODEL_SAVING_H

#include "reference.h"

enum { CHECKPOINTS = 3, PROBES = 70 };

/* From malloc, so that it outlives the fixture of the world that wrote it. */
typedef struct saved_bytes {
    void *data;
    size_t size;
} saved_bytes;

typedef struct moment {
    bool taken;
    uint32_t step;
    shoal_checkpoint checkpoint; /* null for a snapshot */
    saved_bytes real, twin;      /* the twin always goes back by a snapshot */
    uint64_t hash;
    bool options_written; /* since, in any of the world's pasts */
    uint32_t query_counts[QUERY_SLOTS];
    /* The ids that came next, if any were asked for. */
    uint32_t probe_count;
    shoal_entity probes[PROBES];
    reference state;
} moment;

typedef struct saved_scene {
    saved_bytes bytes;
    uint32_t count;
    shoal_entity members[MAX_POPULATION]; /* in iteration order */
    bool is_member[MAX_POPULATION];       /* by record */
    reference state;
} saved_scene;

typedef struct history {
    moment checkpoints[CHECKPOINTS], snapshot;
    saved_scene scene;
} history;

/* Moves `bytes` into `kept`, and frees what that held. */
void keep_bytes(saved_bytes *kept, shoal_bytes *bytes);
shoal_load_desc load_from(saved_bytes bytes);
void history_note_options_write(history *past);
void history_free(history *past);

#endif
