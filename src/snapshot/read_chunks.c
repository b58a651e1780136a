/* Reads partitions and chunks into an image. A saved chunk whose rows have grown becomes several.
 */
#include "snapshot/image.h"
#include "snapshot/saved_cells.h"

/* The saved types of the partition in hand. */
typedef struct saved_shape {
    const migration *types[SHOAL_MAX_TYPES_PER_ENTITY];
    uint32_t count;
    uint64_t least_row_bytes;
    archetype *shape;
} saved_shape;

typedef struct chunk_pieces {
    chunk *first, *end;
    uint32_t rows;
} chunk_pieces;

static uint32_t position_of(const saved_shape *saved, const migration *plan) {
    return plan->target ? archetype_position(saved->shape, plan->target->id) : NO_POSITION;
}

static shoal_status read_shape(reader *load, saved_shape *saved) {
    input *in = &load->in;
    type *types[SHOAL_MAX_TYPES_PER_ENTITY + 1];
    uint32_t count = 0;
    bool needs_instance = load->image->is_scene;
    saved->count = take_u32(&in->part);
    saved->least_row_bytes = load->image->is_scene ? 0 : sizeof(shoal_entity);
    TRY(check_sound(in, saved->count <= SHOAL_MAX_TYPES_PER_ENTITY,
                    "a partition has too many types"));
    for (uint32_t i = 0; i < saved->count; i++) {
        const uint32_t index = take_u32(&in->part);
        TRY(check_sound(in, index < load->migrations.count, "a partition has an unknown type"));
        const migration *plan = saved->types[i] = &load->migrations.items[index];
        TRY(check_sound(in,
                        (i == 0 || saved->types[i - 1] < plan) &&
                            plan->saved->kind != SHOAL_RESOURCE &&
                            plan->saved->kind != SHOAL_MESSAGE,
                        "a partition's types make no sense"));
        if (plan->saved->kind == SHOAL_DATA) saved->least_row_bytes += desc_saved_size(plan->saved);
        if (plan->target) types[count++] = plan->target;
        needs_instance &= plan->target != load->instance_type;
    }
    if (needs_instance) types[count++] = load->instance_type;
    if (count > SHOAL_MAX_TYPES_PER_ENTITY)
        return FAIL(in->site, SHOAL_ERROR_LIMIT,
                    "with its instance, an entity of '%s' would pass the limit of %d types",
                    in->name, SHOAL_MAX_TYPES_PER_ENTITY);
    saved->shape = archetype_of(&load->image->shapes, types, count);
    return check_memory(in->site, saved->shape != NULL);
}

static shoal_status read_shared_values(reader *load, const saved_shape *saved) {
    byte_vector *bytes = &load->image->bytes;
    const archetype *shape = saved->shape;
    uint32_t offsets[SHOAL_MAX_TYPES_PER_ENTITY];
    for (uint32_t position = shape->column_end; position < shape->shared_end; position++) {
        const shoal_component_desc *desc = &shape->types[position]->desc;
        TRY(check_memory(load->in.site,
                         VECTOR_ROOM(load->image->store->memory, bytes, desc->size)));
        offsets[position] = bytes->count;
        memset(bytes->items + bytes->count, 0, desc->size); /* Only a scene's instance stays so. */
        bytes->count += desc->size;
    }
    for (uint32_t i = 0; i < saved->count; i++) {
        const migration *plan = saved->types[i];
        if (plan->saved->kind == SHOAL_SHARED)
            TRY(migration_read(
                &load->in, plan,
                plan->target ? bytes->items + offsets[position_of(saved, plan)] : NULL, 1));
    }
    return SHOAL_OK;
}

/* `size_class` is 0 to choose one. */
static shoal_status make_pieces(reader *load, archetype *shape, uint32_t size_class,
                                chunk_pieces *pieces) {
    image *staged = load->image;
    const uint32_t first = staged->chunks.count;
    for (uint32_t left = pieces->rows; left;) {
        chunk fresh = {0};
        const uint32_t chosen =
            size_class ? size_class : layout_class_for(&staged->shapes, shape, left);
        TRY(check_memory(load->in.site, VECTOR_ROOM(staged->store->memory, &staged->chunks, 1) &&
                                            chunk_allocate_blocks(staged->store, &fresh, shape,
                                                                  chosen, shape->standard_chunks)));
        shape->standard_chunks += chosen == staged->store->blocks.standard_class;
        fresh.count = min_u32(left, fresh.layout->capacity);
        VECTOR_PUT(&staged->chunks, fresh);
        left -= fresh.count;
    }
    pieces->first = staged->chunks.items + first;
    pieces->end = staged->chunks.items + staged->chunks.count;
    return SHOAL_OK;
}

/* `index` is in the side block: 0 for the order stamp. */
static void read_stamp(reader *load, const chunk_pieces *pieces, uint32_t index) {
    const uint64_t stamp = take_u64(&load->in.part);
    load->latest_stamp = max_u64(load->latest_stamp, stamp);
    for (chunk *block = pieces->first;
         block != pieces->end && index <= chunk_archetype(block)->stamped_end; block++)
        block->side[index] = stamp;
}

static shoal_status read_flip_stamps(reader *load, const chunk_pieces *pieces, uint32_t position) {
    uint64_t stamps[2] = {take_u64(&load->in.part), 0};
    stamps[true] = take_u64(&load->in.part);
    for (chunk *block = pieces->first; position != NO_POSITION && block != pieces->end; block++) {
        enabled_bits *bits = chunk_bits(block, position);
        if (!bits) break;
        TRY(check_sound(&load->in, max_u64(stamps[0], stamps[1]) <= *chunk_stamp(block, position),
                        "a bit was flipped after its type's last change"));
        memcpy(bits->flip_stamps, stamps, sizeof stamps);
    }
    return SHOAL_OK;
}

static shoal_status read_bits(reader *load, const migration *plan, const chunk_pieces *pieces,
                              uint32_t position) {
    chunk *block = pieces->first;
    uint32_t block_start = 0;
    for (uint32_t word = 0; word < bits_words(pieces->rows); word++) {
        for (uint64_t left = take_u64(&load->in.part); left && plan->target; left &= left - 1) {
            const uint32_t row = word * 64 + lowest_bit(left);
            TRY(check_sound(&load->in, row < pieces->rows, "a bit lies past the last row"));
            if (!plan->target->desc.enableable)
                return FAIL(load->in.site, SHOAL_ERROR_MIGRATION,
                            "'%s' was saved disabled on some entities and is no longer enableable; "
                            "keep it so, or skip it",
                            plan->saved->name);
            for (; row - block_start >= block->count; block++) block_start += block->count;
            bits_set(chunk_bits(block, position)->disabled, row - block_start);
            chunk_bits(block, position)->disabled_count++;
        }
    }
    return SHOAL_OK;
}

static shoal_status read_column(reader *load, const migration *plan, const chunk *block,
                                uint32_t position) {
    image *staged = load->image;
    const bool is_listed = plan->target && plan->target->life;
    uint8_t *cells = plan->target ? chunk_cell(block, position, 0) : NULL;
    TRY(check_memory(load->in.site, VECTOR_ROOM(staged->store->memory, &staged->made, is_listed)));
    TRY(read_cells(&load->in, plan, cells, block->count));
    if (is_listed) VECTOR_PUT(&staged->made, (made_cells){plan->target, cells, block->count});
    return SHOAL_OK;
}

static shoal_status read_type_in_chunk(reader *load, const migration *plan,
                                       const chunk_pieces *pieces, uint32_t position) {
    const shoal_kind kind = plan->saved->kind;
    if (kind == SHOAL_CHUNK)
        TRY(migration_read(&load->in, plan,
                           plan->target ? chunk_value(pieces->first, position) : NULL, 1));
    for (chunk *block = pieces->first; block != pieces->end; block++) {
        if (kind == SHOAL_DATA || kind == SHOAL_BUFFER)
            TRY(read_column(load, plan, block, position));
        if (kind == SHOAL_CHUNK && plan->target)
            memmove(chunk_value(block, position), chunk_value(pieces->first, position),
                    plan->target->desc.size);
    }
    return SHOAL_OK;
}

static shoal_status read_chunk(reader *load, const saved_shape *saved) {
    input *in = &load->in;
    image *staged = load->image;
    archetype *shape = saved->shape;
    chunk_pieces pieces = {.rows = take_u32(&in->part)};
    const uint32_t size_class = staged->is_scene ? 0 : take_u32(&in->part);
    TRY(check_sound(in,
                    pieces.rows &&
                        pieces.rows <= class_bytes(in->header.chunk_class) / sizeof(shoal_entity) &&
                        pieces.rows * saved->least_row_bytes <= in->part.left &&
                        pieces.rows <= in->header.entity_count - staged->result.entity_count,
                    "a chunk's number of rows makes no sense"));
    if (load->keeps_chunks) {
        const bool is_class = size_class >= SMALLEST_CHUNK_CLASS && size_class <= shape->full_class;
        TRY(check_sound(
            in, is_class && layout_capacity(&staged->shapes, shape, size_class) >= pieces.rows,
            "a chunk's size makes no sense"));
    }
    TRY(make_pieces(load, shape, load->keeps_chunks ? size_class : 0, &pieces));
    staged->result.entity_count += pieces.rows;
    if (!staged->is_scene) read_stamp(load, &pieces, 0);
    for (chunk *block = pieces.first; !staged->is_scene && block != pieces.end; block++) {
        const uint8_t *entities = take_bytes(&in->part, block->count * sizeof(shoal_entity));
        if (entities) memcpy(chunk_entities(block), entities, block->count * sizeof(shoal_entity));
    }
    for (uint32_t i = 0; i < saved->count; i++) {
        const migration *plan = saved->types[i];
        const uint32_t position = position_of(saved, plan);
        if (!staged->is_scene && (plan->saved->kind != SHOAL_TAG || plan->saved->enableable))
            read_stamp(load, &pieces, position + 1);
        if (plan->saved->enableable && !staged->is_scene && in->header.version > 1)
            TRY(read_flip_stamps(load, &pieces, position));
        if (plan->saved->enableable) TRY(read_bits(load, plan, &pieces, position));
        TRY(read_type_in_chunk(load, plan, &pieces, position));
    }
    return input_next(in);
}

shoal_status read_partition(reader *load) {
    input *in = &load->in;
    image *staged = load->image;
    memory *heap = staged->store->memory;
    saved_shape saved;
    TRY(read_shape(load, &saved));
    staged_partition part = {.shape = saved.shape,
                             .first_chunk = staged->chunks.count,
                             .values = staged->bytes.count,
                             .first_open = staged->open_chunks.count};
    TRY(read_shared_values(load, &saved));
    const uint32_t open_count = staged->is_scene ? 0 : take_count(&in->part, sizeof(uint32_t));
    TRY(check_memory(in->site, VECTOR_ROOM(heap, &staged->open_chunks, open_count)));
    for (uint32_t i = 0; i < open_count; i++) VECTOR_PUT(&staged->open_chunks, take_u32(&in->part));
    part.open_count = load->keeps_chunks ? open_count : 0;
    TRY(input_next(in));
    TRY(check_part(in, PART_CHUNK));
    while (in->tag == PART_CHUNK) TRY(read_chunk(load, &saved));
    part.chunk_count = staged->chunks.count - part.first_chunk;
    for (uint32_t i = 0; i < part.open_count; i++)
        TRY(check_sound(in, staged->open_chunks.items[part.first_open + i] < part.chunk_count,
                        "a partition lists a chunk that it lacks"));
    return check_memory(in->site, VECTOR_PUSH(heap, &staged->partitions, part));
}
