/* One call makes a thousand sharks, each with a pilot fish that follows its own shark. */
#include <shoal/shoal.h>

typedef struct {
    shoal_entity host;
} Escort;

int main(void) {
    shoal_world *world = shoal_world_create(NULL);
    const shoal_field fields[] = {SHOAL_FIELD(Escort, host), {0}};
    shoal_component escort = SHOAL_COMPONENT(world, Escort, .fields = fields);

    shoal_entity shark = shoal_create(world, NULL, 0);
    shoal_entity pilot = shoal_create(world, &SHOAL_VALUE(escort, Escort, .host = shark), 1);
    shoal_set_parent(world, pilot, shark);
    shoal_bulk_add(world, shoal_subtree(shark), shoal_default(shoal_prefab_tag()));

    shoal_entity sharks[1000];
    shoal_instantiate(world, shark, &(shoal_spawn_desc){.count = 1000, .entities = sharks});

    /* Queries see the copies and not the prefab. */
    shoal_query escorts =
        shoal_query_create(world, &(shoal_query_desc){.terms = {shoal_reads(escort)}});
    bool right = shoal_query_count(world, escorts) == 1000;
    shoal_entity copy;
    right = right && shoal_children(world, sharks[999], &copy, 1) == 1 &&
            shoal_same(SHOAL_GET(world, Escort, copy, escort)->host, sharks[999]);

    shoal_world_destroy(world);
    return right ? 0 : 1;
}
