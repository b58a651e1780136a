/* A shadow: the values of one type as they were last reported, to find exactly what differs.
 *
 * Systems write with plain stores, and all that is known is which chunks they took for writing. So
 * the shadow keeps a copy of each matching chunk's entities and column, and compares only the
 * chunks whose stamps have moved. That is a linear pass while rows stay where they are. A row that
 * holds another entity than before is a departure and an arrival. An entity that departed from one
 * place and arrived in another has only moved, and the rest are removals and additions.
 *
 * Comparing changes nothing, so it can fail or be done for a save. Only accepting moves on. */
#ifndef SHOAL_CHANGES_SHADOW_H
#define SHOAL_CHANGES_SHADOW_H

#include "changes/record_layout.h"
#include "query/match.h"

/* A row that did not match has a null entity. It holds no chunk while it has no rows. */
typedef struct shadow_chunk {
    entity_vector entities;
    byte_vector values;
    uint64_t last_listed; /* The `comparison` that last found the chunk. */
} shadow_chunk;

#define IN_CHUNK UINT32_MAX

/* A chunk that is compared. Its entities and values are IN_CHUNK, or at that place in the shadow's
 * `present_entities` and `present_values`. */
typedef struct written_chunk {
    const chunk *chunk;
    uint32_t position, entities, values;
    bool has_same_rows;
} written_chunk;

typedef struct departure {
    shoal_entity entity;
    const uint8_t *value;
    bool has_arrived;
} departure;

typedef struct shadow {
    storage *store;
    query *query; /* Its own. The first term is of `type`. */
    const type *type;
    record_layout layout;
    VECTOR(shadow_chunk) by_chunk_id;
    uint32_t held_chunks;
    byte_vector undone_removals; /* Records of entities that it has and that are in no chunk. */
    uint64_t comparison;
    uint64_t clock_seen, rewinds_seen; /* Storage's, at the last acceptance. 0 compares all. */

    /* The outcome of the last comparison. */
    VECTOR(written_chunk) written;
    VECTOR(departure) departures;
    entity_vector present_entities;
    byte_vector present_values, records;
    uint32_t first_record; /* An offset into `records`. */
    bool has_lost_chunks;
} shadow;

typedef struct change_records {
    const uint8_t *first;
    uint32_t bytes;
} change_records;

/* The descriptor's first term is of a type that its entities have. */
INTERNAL shoal_status shadow_create(storage *store, const call_site *site,
                                    const shoal_query_desc *desc, shadow **created);
INTERNAL void shadow_destroy(shadow *doomed);

/* Frees what the last comparison needed, but for its records. */
INTERNAL void shadow_trim(shadow *kept);
INTERNAL void shadow_mark_blobs(const shadow *kept);

/* Makes the records of all that differs. False without memory. */
INTERNAL bool shadow_compare(shadow *kept);

/* Aligned for the type, and not null after a comparison. */
static inline change_records shadow_records(const shadow *kept) {
    return (change_records){kept->records.items + kept->first_record,
                            kept->records.count - kept->first_record};
}

/* After a comparison, in a world that has not changed since: takes the present values as reported.
 */
INTERNAL void shadow_accept(shadow *kept);

/* Room for the rows of the chunk of this id. False without memory. */
INTERNAL bool shadow_reserve_chunk(shadow *kept, const chunk *block);

/* These four set a shadow to a saved moment, without failing once there is room for each chunk and
 * for undoing. It forgets all, takes the world as it is, and then puts back the state before each
 * record that was unreported. Its query has no filters, and no term that minds enabled bits. */
INTERNAL bool shadow_reserve_undo(shadow *kept, uint32_t record_bytes);
INTERNAL void shadow_forget(shadow *kept);
INTERNAL void shadow_copy_world(shadow *kept);
INTERNAL void shadow_undo(shadow *kept, change_records unreported);

#endif
