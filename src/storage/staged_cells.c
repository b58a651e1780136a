#include "storage/staged_cells.h"

static bool reserve_staged_bytes(memory *heap, staged_cells *staged, uint64_t wanted) {
    if (wanted <= staged->capacity) return true;
    if (wanted > SIZE_MAX / 4) return false;
    const size_t capacity =
        align_up((size_t)max_u64(wanted, (uint64_t)staged->capacity * 2), SHOAL_MAX_ALIGNMENT);
    uint8_t *grown = memory_allocate(heap, capacity, SHOAL_MAX_ALIGNMENT);
    if (!grown) return false;
    if (staged->used) memcpy(grown, staged->bytes, staged->used);
    memory_free(heap, staged->bytes, staged->capacity, SHOAL_MAX_ALIGNMENT);
    staged->bytes = grown;
    staged->capacity = capacity;
    return true;
}

staged_run *stage_room(staged_cells *staged, const type *component, uint32_t count) {
    memory *heap = component->store->memory;
    const size_t offset = align_up(staged->used, component->cell_alignment);
    const uint64_t end = offset + (uint64_t)count * component->cell_size;
    if (!reserve_staged_bytes(heap, staged, max_u64(end, 1)) ||
        !VECTOR_PUSH(heap, &staged->runs, (staged_run){component, offset, count, false}))
        return NULL;
    staged->used = (size_t)end;
    return &staged->runs.items[staged->runs.count - 1];
}

static void repeat_first_cell(uint8_t *cells, const staged_run *run) {
    const size_t total = (size_t)run->count * run->type->cell_size;
    for (size_t done = run->type->cell_size; done < total; done *= 2)
        memcpy(cells + done, cells, done < total - done ? done : total - done);
}

static shoal_status own_run(const staged_cells *staged, const call_site *site, staged_run *run) {
    TRY(cells_copy(site, run->type, staged->bytes + run->offset, run->count));
    run->is_own = true;
    return SHOAL_OK;
}

shoal_status stage_value(staged_cells *staged, const call_site *site, const type *component,
                         shoal_value value, uint32_t copies) {
    ASSERT(copies == 1 || !size_is_gift(value.size));
    staged_run *run = stage_room(staged, component, copies);
    if (!run) return FAIL_MEMORY(site);
    uint8_t *cells = staged->bytes + run->offset;
    if (!copies) return SHOAL_OK;
    if (value.data) {
        component->life->borrow(component, cells, value.data, size_in_bytes(value.size));
    } else {
        memcpy(cells, component->empty_cell, component->cell_size);
    }
    repeat_first_cell(cells, run);
    const bool is_copied = value.data ? !size_is_gift(value.size) : default_is_copied(component);
    return is_copied ? own_run(staged, site, run) : SHOAL_OK;
}

shoal_status stage_copies(staged_cells *staged, const call_site *site, const type *component,
                          const void *cell, uint32_t copies) {
    ASSERT(copies);
    staged_run *run = stage_room(staged, component, copies);
    if (!run) return FAIL_MEMORY(site);
    repeat_first_cell(memcpy(staged->bytes + run->offset, cell, component->cell_size), run);
    return own_run(staged, site, run);
}

shoal_status stage_array(staged_cells *staged, const call_site *site, const type *component,
                         const void *cells, uint32_t count, bool is_gift) {
    staged_run *run = stage_room(staged, component, count);
    if (!run) return FAIL_MEMORY(site);
    if (count) memcpy(staged->bytes + run->offset, cells, (size_t)count * component->cell_size);
    return is_gift ? SHOAL_OK : own_run(staged, site, run);
}

void staged_place(const staged_cells *staged, uint32_t run, uint32_t first, chunk *block,
                  uint32_t position, row_run rows) {
    const type *component = staged->runs.items[run].type;
    ASSERT(chunk_archetype(block)->types[position] == component);
    ASSERT(rows.count <= staged->runs.items[run].count - first);
    memcpy(chunk_cell(block, position, rows.first), staged_cell(staged, run, first),
           (size_t)rows.count * component->cell_size);
    chunk_mark_written(block, position, storage_now(component->store));
}

void staged_settle(staged_cells *staged, bool placed) {
    for (uint32_t i = 0; !placed && i < staged->runs.count; i++) {
        const staged_run *run = &staged->runs.items[i];
        if (run->is_own) cells_drop(run->type, staged->bytes + run->offset, run->count);
    }
    staged->used = staged->runs.count = 0;
}

void staged_free(memory *heap, staged_cells *staged) {
    if (staged->runs.count) return;
    memory_free(heap, staged->bytes, staged->capacity, SHOAL_MAX_ALIGNMENT);
    VECTOR_FREE(heap, &staged->runs);
    *staged = (staged_cells){0};
}
