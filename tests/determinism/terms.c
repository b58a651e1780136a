/* What a system does with each kind of term: it reads all it may, and writes what follows. */
#include "scene.h"

#include <string.h>

static uint64_t use_bit(const visit *at, uint32_t index, uint32_t row, uint64_t digest) {
    const plan_term *term = &at->query->terms[index];
    digest = mix(digest, shoal_batch_enabled(at->batch, index, row));
    if (term->access == SHOAL_ACCESS_READ || !(term->sweeps || digest % 4 == 0)) return digest;
    scene *run = at->self->scene;
    const uint64_t choice = term->sweeps ? mix(at->self->salt, run->frame) : digest;
    EXPECT_OK(run, shoal_batch_enable(at->batch, index, row, choice >> 8 & 1));
    count_event(run, EVENT_FLIP, row == 0);
    return digest;
}

/* Write access is not taken in every chunk, so that change filters have something to skip. */
static uint64_t use_column(const visit *at, uint32_t index, uint32_t row, uint64_t digest) {
    const plan_term *term = &at->query->terms[index];
    const uint32_t size = types[term->type].size, at_word = row * (size / sizeof digest);
    const uint64_t *words = shoal_batch_read(at->batch, index, NULL, size);
    digest = mix(digest, words[at_word]);
    if (term->type == TYPE_LINK) digest = mix(digest, words[at_word + 1]);
    uint64_t *boxed = NULL;
    if (term->type == TYPE_MEMO) memcpy(&boxed, &words[at_word + 1], sizeof boxed);
    if (boxed) digest = mix(digest, *boxed);
    const bool rests = mix(at->self->salt + at->batch->tick, at->batch->entities[0].index) % 3 == 0;
    if (term->access != SHOAL_ACCESS_WRITE || term->sweeps || rests) return digest;
    uint64_t *written = shoal_batch_write(at->batch, index, NULL, size);
    *(boxed ? boxed : &written[at_word]) = digest;
    return digest;
}

static uint64_t read_trail(const uint64_t *items, const uint32_t *count, uint64_t digest) {
    for (uint32_t i = 0; i < *count; i++) digest = mix(digest, items[i]);
    return digest;
}

static void write_trail(const visit *at, shoal_buffer trail, uint64_t digest) {
    scene *run = at->self->scene;
    if (trail.count > 8) {
        EXPECT_OK(run, shoal_buffer_remove(&trail, (uint32_t)digest % 3, 6));
    } else if (digest % 8 == 0) {
        EXPECT_OK(run, shoal_buffer_resize(&trail, (uint32_t)digest / 8 % 6));
    } else {
        EXPECT_OK(run, SHOAL_BUFFER_APPEND(&trail, &digest, 1));
        count_event(run, EVENT_PARALLEL_BUFFER_GROWTH,
                    !at->alone && trail.count == types[TYPE_TRAIL].inline_count + 1);
    }
}

static uint64_t use_trail(const visit *at, uint32_t index, uint32_t row, uint64_t digest) {
    const size_t size = sizeof digest;
    uint32_t count;
    digest = read_trail(shoal_batch_read_buffer(at->batch, index, row, &count, NULL, size), &count,
                        digest);
    if (at->query->terms[index].access == SHOAL_ACCESS_WRITE)
        write_trail(at, shoal_batch_write_buffer(at->batch, index, row, NULL, size), digest);
    return digest;
}

static uint64_t look_up_trail(const visit *at, uint32_t index, shoal_entity entity,
                              uint64_t digest) {
    const size_t size = sizeof digest;
    uint32_t count;
    digest = read_trail(shoal_lookup_read_buffer(at->batch, index, entity, &count, NULL, size),
                        &count, digest);
    if (at->query->terms[index].access == SHOAL_ACCESS_WRITE && at->alone)
        write_trail(at, shoal_lookup_write_buffer(at->batch, index, entity, NULL, size), digest);
    return digest;
}

static bool is_local(const plan_term *term) {
    return term->match != SHOAL_MATCH_LOOKUP && term->type < TYPE_FIRST_RESOURCE;
}

uint64_t visit_row(const visit *at, uint32_t row, uint64_t digest) {
    for (uint32_t index = 0; index < at->query->term_count; index++) {
        const plan_term *term = &at->query->terms[index];
        if (!is_local(term) || !shoal_batch_has(at->batch, index)) continue;
        if (types[term->type].kind == SHOAL_DATA && term->match != SHOAL_MATCH_EXCLUDED)
            digest = use_column(at, index, row, digest);
        if (term->type == TYPE_TRAIL && term->match != SHOAL_MATCH_EXCLUDED)
            digest = use_trail(at, index, row, digest);
        if (types[term->type].enableable) digest = use_bit(at, index, row, digest);
    }
    return digest;
}

static uint64_t use_chunk_value(const visit *at, uint32_t index, uint64_t digest) {
    const shoal_batch *batch = at->batch;
    digest =
        mix(digest, *(const uint64_t *)shoal_batch_read_chunk(batch, index, NULL, sizeof digest));
    if (at->query->terms[index].access == SHOAL_ACCESS_READ) return digest;
    *(uint64_t *)shoal_batch_write_chunk(batch, index, NULL, sizeof digest) = digest;
    count_event(at->self->scene, EVENT_CHUNK_WRITE, 1);
    return digest;
}

uint64_t visit_chunk(const visit *at, uint64_t digest) {
    scene *run = at->self->scene;
    for (uint32_t index = 0; index < at->query->term_count; index++) {
        const plan_term *term = &at->query->terms[index];
        if (!is_local(term) || term->match == SHOAL_MATCH_EXCLUDED) continue;
        if (!shoal_batch_has(at->batch, index)) continue;
        digest = mix(digest, 2 * index + shoal_batch_changed(at->batch, index));
        if (term->changed) count_event(run, EVENT_FILTERED_ROW, at->batch->count);
        if (term->match == SHOAL_MATCH_REQUIRED && run->dark[term->type])
            count_event(run, EVENT_REVIVED_ROW, at->batch->count);
        if (term->type == TYPE_TILE) digest = use_chunk_value(at, index, digest);
        if (term->type != TYPE_TEAM) continue;
        const uint64_t *team = shoal_batch_read_shared(at->batch, index, NULL, sizeof *team);
        digest = mix(digest, *team);
    }
    return digest;
}

static uint64_t use_lookup(const visit *at, uint32_t index, shoal_entity entity, uint64_t digest) {
    const shoal_batch *batch = at->batch;
    const plan_term *term = &at->query->terms[index];
    scene *run = at->self->scene;
    digest = mix(digest, shoal_lookup_alive(batch, entity));
    if (!shoal_lookup_has(batch, index, entity)) return digest;
    count_event(run, EVENT_LOOKUP, 1);
    if (term->type == TYPE_TRAIL) return look_up_trail(at, index, entity, digest);
    digest = mix(digest, shoal_lookup_enabled(batch, index, entity));
    const uint32_t size = types[term->type].size;
    if (size)
        digest =
            mix(digest, *(const uint64_t *)shoal_lookup_read(batch, index, entity, NULL, size));
    if (term->access == SHOAL_ACCESS_READ || !at->alone) return digest;
    if (size) *(uint64_t *)shoal_lookup_write(batch, index, entity, NULL, size) = digest;
    if (types[term->type].enableable)
        EXPECT_OK(run, shoal_lookup_enable(batch, index, entity, digest & 1));
    return digest;
}

static uint64_t use_resource(const visit *at, uint32_t index, uint64_t digest) {
    const plan_term *term = &at->query->terms[index];
    if (term->access == SHOAL_ACCESS_DISJOINT && !at->alone) return digest;
    const uint32_t size = types[term->type].size;
    uint64_t *outside = &at->self->scene->outside;
    const uint32_t slot = term->type == TYPE_LEDGER ? digest % 16 : 0;
    const uint64_t *words =
        size ? shoal_batch_read_resource(at->batch, index, NULL, size) : outside;
    digest = mix(digest, words[slot]);
    count_event(at->self->scene, EVENT_WATCHED_OPTIONS,
                term->type == TYPE_OPTIONS && term->changed);
    if (term->access == SHOAL_ACCESS_READ || !at->alone) return digest;
    uint64_t *written = size ? shoal_batch_write_resource(at->batch, index, NULL, size) : outside;
    return written[slot] = digest;
}

uint64_t visit_distant(const visit *at, uint64_t digest) {
    for (uint32_t index = 0; index < at->query->term_count; index++) {
        const plan_term *term = &at->query->terms[index];
        if (term->match == SHOAL_MATCH_LOOKUP)
            digest = use_lookup(at, index, at->self->scene->known[digest % KNOWN], digest);
        if (term->type >= TYPE_FIRST_RESOURCE) digest = use_resource(at, index, digest);
    }
    return digest;
}

uint64_t visit_owned(const visit *at, shoal_entity entity, uint64_t digest) {
    const visit owner = {at->self, at->query, at->batch, .alone = true};
    for (uint32_t index = 0; index < at->query->term_count; index++) {
        const plan_term *term = &at->query->terms[index];
        /* A chunk's value belongs to other entities too. */
        if (term->match != SHOAL_MATCH_LOOKUP || term->type == TYPE_TILE) continue;
        digest = use_lookup(&owner, index, entity, digest);
        if (term->access == SHOAL_ACCESS_READ || !shoal_lookup_has(at->batch, index, entity))
            continue;
        count_event(at->self->scene, EVENT_SCATTERED_FLIP, types[term->type].enableable);
        count_event(at->self->scene, EVENT_SCATTERED_WRITE, types[term->type].size != 0);
    }
    return digest;
}

void visit_slot(const visit *at, uint32_t slot, uint64_t digest) {
    for (uint32_t index = 0; index < at->query->term_count && slot < LEDGER_SLOTS; index++) {
        if (at->query->terms[index].access != SHOAL_ACCESS_DISJOINT) continue;
        uint64_t *ledger =
            shoal_batch_write_resource(at->batch, index, NULL, types[TYPE_LEDGER].size);
        ledger[slot] = mix(ledger[slot], digest);
        count_event(at->self->scene, EVENT_DISJOINT_WRITE, slot == 0);
    }
}
