/* Saves that last until the end of a test, and a sample world with every kind of component. */
#ifndef TESTS_SNAPSHOT_SAVES_H
#define TESTS_SNAPSHOT_SAVES_H

#include "support/shorthand.h"

typedef struct Link {
    shoal_entity to;
    shoal_blob art;
} Link;

#define LINK(component, ...) SHOAL_VALUE(component, Link, __VA_ARGS__)
#define assert_same(a, b) assert_true(shoal_same(a, b))
#define NOBODY ((shoal_entity){0})

/* A Link as data, a buffer, a shared value, a chunk value, a resource and a message. */
extern shoal_component TARGET, LINKS, OWNER, ANCHOR, FOCUS, PING;

void register_links(shoal_world *world);

/* Reopens the fixture with the common types and those above. */
shoal_world *open_linked(Fixture *fixture, shoal_world_desc desc);

/* A second such world, which is closed with the test. */
extern Fixture second;
shoal_world *open_second(void);

int saves_set_up(void **state);
int saves_tear_down(void **state);
#define SAVE_CASE(name) cmocka_unit_test_setup_teardown(name, saves_set_up, saves_tear_down)

/* The bytes may be written to. */
shoal_load_desc *snapshot_of(shoal_world *world);
shoal_load_desc *scene_of(shoal_world *world, shoal_targets targets);
shoal_load_desc *keep_bytes(const void *data, size_t size);

shoal_load_result load_snapshot(shoal_world *world, const shoal_load_desc *save);
shoal_load_result load_scene(shoal_world *world, const shoal_load_desc *save);
shoal_checkpoint take_checkpoint(shoal_world *world);

void assert_same_bytes(const shoal_load_desc *a, const shoal_load_desc *b);

/* Asserts that the world is sound, and would be saved as these bytes. */
void assert_saves_as(shoal_world *world, const shoal_load_desc *save);

/* The member of an instance that has this SCORE. */
shoal_entity member(shoal_world *world, shoal_instance instance, Number score);

/* A blob that you do not hold. */
shoal_blob loose_blob(shoal_world *world, const char *text);
void assert_blob(shoal_world *world, shoal_blob blob, const char *text);

Link link_of(shoal_world *world, shoal_entity entity, shoal_component component);

/* ROOT has the children SECOND, then FIRST, whose child is the hidden LEAF; ROWS and on are under
 * SECOND. Each has its place as its SCORE. */
enum { ROOT, FIRST, SECOND, LEAF, ROWS, MOST_ROWS = 3000, LONG_BUFFER = 9 };
extern shoal_entity sample[ROWS + MOST_ROWS];

/* Also leaves dead slots, a resource that is set and two waiting messages. */
void fill_sample(shoal_world *world, uint32_t rows);

/* Checks the entities, which need not have their first ids. */
void assert_sample(shoal_world *world, const shoal_entity *entities, uint32_t rows);

/* Checks the resources and messages too. */
void assert_whole_sample(shoal_world *world, uint32_t rows);

/* Finds the entities of a loaded sample, and checks them. */
void assert_sample_instance(shoal_world *world, shoal_instance instance, uint32_t rows);

/* Edits of every sort, which depend on the world and the seed alone. Returns a digest of the ids,
 * order and hash that they gave. */
uint64_t churn(shoal_world *world, uint32_t seed);

#endif
