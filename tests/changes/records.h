/* Records of changes as text, such as "-0:5 +2:7 ~1:5>6": the entity's index and the values. */
#ifndef TESTS_CHANGES_RECORDS_H
#define TESTS_CHANGES_RECORDS_H

#include "support/shorthand.h"

typedef SHOAL_CHANGE_OF(Number) NumberChange;

/* Good until the next call. */
const char *records_text(const NumberChange *records, uint32_t count);
const char *poll_text(shoal_world *world, shoal_mirror mirror);

#define MIRROR(world, ...) shoal_mirror_create(world, &(shoal_query_desc){.terms = {__VA_ARGS__}})
#define assert_poll(world, mirror, expected) assert_string_equal(poll_text(world, mirror), expected)

/* The snapshot is freed by forget_snapshot. */
shoal_load_desc take_snapshot(shoal_world *world);
void forget_snapshot(void);

#endif
