/* A shared component groups entities by value: here, into one draw call for each look. */
#include <shoal/shoal.h>
#include <stdio.h>

typedef struct {
    uint32_t mesh, material;
} Look;

static uint32_t draw(shoal_world *world, shoal_query by_look) {
    uint32_t draw_calls = 0;
    uint32_t group = UINT32_MAX;
    shoal_batch *batch = shoal_query_begin(world, by_look);
    while (shoal_batch_next(batch)) {
        if (batch->group_index != group) {
            const Look *look = SHOAL_READ_SHARED(batch, Look, 0);
            printf("mesh %u, material %u\n", look->mesh, look->material);
            group = batch->group_index;
            draw_calls++;
        }
        printf("    %u instances\n", batch->count);
    }
    return draw_calls;
}

int main(void) {
    shoal_world *world = shoal_world_create(NULL);
    shoal_component look = SHOAL_COMPONENT(world, Look, .kind = SHOAL_SHARED);
    shoal_component hungry = shoal_tag_create(world, "Hungry");
    const shoal_value herring = SHOAL_VALUE(look, Look, .mesh = 1, .material = 7);
    const shoal_value shark = SHOAL_VALUE(look, Look, .mesh = 2, .material = 3);

    /* Herrings are in two archetypes, and still make one group. */
    shoal_spawn(world, &(shoal_spawn_desc){.count = 500, .values = {herring}});
    shoal_spawn(world, &(shoal_spawn_desc){.count = 4, .values = {shark}});
    shoal_spawn(world,
                &(shoal_spawn_desc){.count = 90, .values = {herring, shoal_default(hungry)}});

    shoal_query by_look = shoal_query_create(
        world, &(shoal_query_desc){.terms = {shoal_reads(look)}, .group_by = look});
    bool right = draw(world, by_look) == 2;

    /* A filter picks one value. Setting another moves its entities, and ends that value. */
    shoal_query sharks = shoal_query_create(
        world, &(shoal_query_desc){.terms = {shoal_reads(look)}, .filters = {shark}});
    right &= shoal_query_count(world, sharks) == 4;
    shoal_bulk_set(world, shoal_matching(sharks), herring);
    right &=
        shoal_query_count(world, sharks) == 0 && shoal_inspect_shared(world, look, NULL, 0) == 1;

    shoal_world_destroy(world);
    return right ? 0 : 1;
}
