/* A null handle in a placement is an error wherever it can be told from "none". */
#include "frames.h"

TEST(a_gap_among_constraints_is_refused) {
    const shoal_system first = TRACED(world, "first"), null = {0};
    assert_refused(exists(TRY_SYSTEM(world, "second", .place.before = {null, first})),
                   SHOAL_ERROR_INVALID_HANDLE);
    assert_mentions("entry 0");
    assert_refused(exists(TRY_GROUP(world, "group", .place.after = {null, first})),
                   SHOAL_ERROR_INVALID_HANDLE);
    TRACED(world, "second", .place.before = {first, null});
    assert_frame(world, "second first");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_gap_among_constraints_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
