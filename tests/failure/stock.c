#include "stock.h"

static void observe(shoal_world *world, shoal_component component) {
    assert_true(shoal_added_message(world, component).id);
    assert_true(shoal_removed_message(world, component, "Departure",
                                      sizeof(shoal_entity) +
                                          shoal_inspect_component(world, component)->size)
                    .id);
}

void stock_fill(Stock *stock, shoal_world *world) {
    *stock = (Stock){.items = {1, 2, 3}};
    stock->list = SHOAL_COMPONENT(world, Number, .name = "List", .kind = SHOAL_BUFFER);
    stock->note = SHOAL_COMPONENT(world, Number, .name = "Note", .kind = SHOAL_MESSAGE);
    stock->wide = shoal_component_create(
        world, &(shoal_component_desc){"Wide", .size = 2000, .alignment = 4});
    stock->long_list = SHOAL_ITEMS(stock->list, stock->items, STOCK_ITEMS);
    SPAWN(world, STOCK_COUNT, stock->entities, NUMBER(TEAM, 1), PLAIN(SHIELD), PLAIN(stock->list));
    assert_ok(shoal_set(world, stock->entities[1], stock->long_list));
    assert_ok(shoal_bulk_set_parent(world, shoal_listed(stock->entities + 1, 3), *stock->entities));
    stock->scored = QUERY(world, shoal_writes(SCORE));
    stock->all = shoal_matching(stock->scored);
    stock->some = shoal_listed(stock->entities + 10, 4);
    observe(world, SCORE);
    observe(world, SHIELD);
    observe(world, stock->wide);
    assert_ok(shoal_world_trim(world));
}
