/* Shoal from C++17: descriptors are filled member by member, and a lambda is a system. */
#include <shoal/shoal.h>

#include <memory>

struct Health {
    float points, regrowth;
};

int main() {
    const std::unique_ptr<shoal_world, decltype(&shoal_world_destroy)> owner(
        shoal_world_create(nullptr), shoal_world_destroy);
    shoal_world *world = owner.get();

    const shoal_field fields[] = {SHOAL_FIELD(Health, points), SHOAL_FIELD(Health, regrowth), {}};
    shoal_component_desc described{};
    described.fields = fields;
    const shoal_component health = SHOAL_COMPONENT(world, Health, described);

    const shoal_entity troll = SHOAL_CREATE(world, SHOAL_VALUE(health, Health, 10, 2));

    shoal_system_desc healing{};
    healing.name = "heal";
    healing.query.terms[0] = shoal_writes(health);
    healing.run = [](const shoal_batch *batch, void *) {
        Health *rows = SHOAL_WRITE(batch, Health, 0);
        for (uint32_t i = 0; i < batch->count; i++)
            rows[i].points += rows[i].regrowth * batch->delta_time;
    };
    shoal_system_create(world, &healing);

    shoal_world_update(world, 0.5f);
    const Health *healed = SHOAL_GET(world, Health, troll, health);
    return healed && healed->points == 11 ? 0 : 1;
}
