/* Clocks that no world can have, in a file whose checksums are right. */
#include "fuzz/target.h"
#include "sample.h"
#include "support/check.h"
#include "support/errors.h"

#include <string.h>

/* The start of the part, as docs/format.md gives it. */
enum { CLOCK_AT = 0, INSTANCE_AT = 8, GROUP_COUNT_AT = 16, GROUPS_AT = 20, GROUP_BYTES = 32 };

static uint8_t *timeline_of(const shoal_bytes *bytes) {
    size_t offset = sizeof(file_header);
    for (part_header part;; offset += PART_OVERHEAD + part.size) {
        assert_true(find_part(bytes->data, bytes->size, offset, &part));
        if (part.tag == PART_TIMELINE) return (uint8_t *)bytes->data + offset + sizeof part;
    }
}

static shoal_status load_with(shoal_world *world, const shoal_bytes *bytes, size_t offset,
                              uint64_t value) {
    uint8_t *place = timeline_of(bytes) + offset;
    uint64_t original;
    memcpy(&original, place, sizeof original);
    memcpy(place, &value, sizeof value);
    repair_file(bytes->data, bytes->size);
    const shoal_load_desc save = {.bytes = bytes->data, .size = bytes->size};
    const shoal_status status = shoal_snapshot_load(world, &save, NULL);
    memcpy(place, &original, sizeof original);
    return status;
}

static void each_clock_loads_up_to_its_limit_and_no_further(void **unused) {
    (void)unused;
    Sample sample;
    ErrorLog errors = {0};
    shoal_bytes bytes = {0};
    sample_create(&sample,
                  &(shoal_world_desc){.on_error = error_log_record, .error_context = &errors});
    sample_populate(&sample, 0);
    assert_int_equal(sample_save(&sample, false, (shoal_save_desc){.bytes = &bytes}), SHOAL_OK);
    uint64_t clock;
    uint32_t groups;
    memcpy(&clock, timeline_of(&bytes) + CLOCK_AT, sizeof clock);
    memcpy(&groups, timeline_of(&bytes) + GROUP_COUNT_AT, sizeof groups);
    const size_t first_query_at = GROUPS_AT + (size_t)groups * GROUP_BYTES + sizeof(uint32_t);
    const uint64_t latest = ((uint64_t)1 << 62) - 1, largest_double = 0x7FEFFFFFFFFFFFFF;
    const struct {
        size_t offset;
        uint64_t limit;
    } clocks[] = {{CLOCK_AT, latest},
                  {INSTANCE_AT, latest},
                  {GROUPS_AT + 8, largest_double},  /* A group's time. */
                  {GROUPS_AT + 24, largest_double}, /* Its remainder. */
                  {first_query_at + 8, clock}};     /* When a query last looked. */
    for (uint32_t i = 0; i < LENGTH(clocks); i++) {
        assert_int_equal(load_with(sample.world, &bytes, clocks[i].offset, clocks[i].limit),
                         SHOAL_OK);
        assert_int_equal(load_with(sample.world, &bytes, clocks[i].offset, clocks[i].limit + 1),
                         SHOAL_ERROR_DAMAGED);
        assert_logged(&errors, SHOAL_ERROR_DAMAGED);
        assert_log_mentions(&errors, "clocks");
    }
    shoal_bytes_free(&bytes);
    shoal_world_destroy(sample.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_clock_loads_up_to_its_limit_and_no_further)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
