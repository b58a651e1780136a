/* A fuzzer that cannot get past the checksums finds nothing, and looks just like one that can. */
#include "format/letters.h"
#include "format/sample.h"
#include "format/village.h"
#include "support/check.h"
#include "target.h"

#include <string.h>

static void altered_values_load_once_repaired(void **unused) {
    (void)unused;
    Sample sample;
    sample_create(&sample, NULL);
    sample_populate(&sample, 4);
    shoal_bytes bytes = {0};
    for (int as_scene = 0; as_scene < 2; as_scene++) {
        assert_int_equal(sample_save(&sample, as_scene, (shoal_save_desc){.bytes = &bytes}), 0);
        const char *const values[] = {SAMPLE_METADATA, "Zo\xC3\xAB"};
        for (uint32_t i = 0; i < LENGTH(values); i++) {
            char *value = bytes.data;
            const size_t length = strlen(values[i]);
            while (memcmp(value, values[i], length) != 0)
                assert_true(++value + length <= (char *)bytes.data + bytes.size);
            *value = 'J';
        }
        assert_int_equal(load_every_way(bytes.data, bytes.size), WORLD_KINDS);
        assert_int_equal(load_every_way(bytes.data, bytes.size / 2), 0);
    }
    shoal_bytes_free(&bytes);
    shoal_world_destroy(sample.world);
}

/* The target aborts on a broken promise. The values and the records lie after the schema. */
static void alter_the_end(shoal_bytes bytes) {
    enum { STRIDE = 3, ALTERED_BYTES = 900 };
    assert_int_equal(load_every_way(bytes.data, bytes.size), WORLD_KINDS);
    uint8_t *data = bytes.data;
    uint32_t loaded = 0, refused = 0;
    for (size_t back = 1; back < bytes.size && back < ALTERED_BYTES; back += STRIDE) {
        const uint8_t flip = (uint8_t)(1U << back % 8);
        data[bytes.size - back] ^= flip;
        const uint32_t loads = load_every_way(data, bytes.size);
        data[bytes.size - back] ^= flip;
        loaded += loads;
        refused += WORLD_KINDS - loads;
    }
    assert_true(loaded && refused);
}

static void owning_values_and_change_records_survive_alteration(void **unused) {
    (void)unused;
    Letters letters;
    letters_register(&letters, shoal_world_create(NULL));
    letters_populate(&letters);
    shoal_bytes bytes = {0};
    for (int as_scene = 0; as_scene < 2; as_scene++) {
        assert_int_equal(letters_save(&letters, as_scene, (shoal_save_desc){.bytes = &bytes}), 0);
        alter_the_end(bytes);
    }
    shoal_bytes_free(&bytes);
    shoal_world_destroy(letters.world);
}

static void names_and_links_survive_alteration(void **unused) {
    (void)unused;
    Village village;
    village_register(&village, shoal_world_create(NULL));
    village_populate(&village);
    shoal_bytes bytes = {0};
    for (int as_scene = 0; as_scene < 2; as_scene++) {
        assert_int_equal(village_save(&village, as_scene, (shoal_save_desc){.bytes = &bytes}), 0);
        alter_the_end(bytes);
    }
    shoal_bytes_free(&bytes);
    shoal_world_destroy(village.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(altered_values_load_once_repaired),
        cmocka_unit_test(owning_values_and_change_records_survive_alteration),
        cmocka_unit_test(names_and_links_survive_alteration)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
