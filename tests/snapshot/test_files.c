/* Saves on disk. Each test runs in a new, empty folder. */
#include "files.h"

TEST(a_file_holds_the_same_bytes_as_memory_and_replaces_a_longer_one) {
    fill_sample(world, MOST_ROWS);
    assert_ok(shoal_snapshot_save(world, &to_file));
    assert_same_bytes(file_contents(), snapshot_of(world));
    shoal_world *other = open_second();
    assert_true(load_snapshot(other, &from_file).exact);
    assert_whole_sample(other, MOST_ROWS);
    assert_ok(shoal_scene_save(world, shoal_subtree(sample[ROOT]), &to_file));
    assert_sample_instance(other, load_scene(other, &from_file).instance, MOST_ROWS);
    assert_ok(shoal_scene_save(world, shoal_subtree(sample[LEAF]), &to_file));
    assert_same_bytes(file_contents(), scene_of(world, shoal_subtree(sample[LEAF])));
    assert_int_equal(count_files(), 1);
}

TEST(info_and_metadata_are_read_from_the_start_alone) {
    fill_sample(world, 500);
    const shoal_save_desc desc = {PATH, NULL, "harbour", 8};
    for (int scene = 0; scene < 2; scene++) {
        assert_ok(scene ? shoal_scene_save(world, shoal_subtree(sample[FIRST]), &desc)
                        : shoal_snapshot_save(world, &desc));
        const shoal_load_desc *const sources[] = {&from_file, file_contents()};
        ((char *)sources[1]->bytes)[sources[1]->size - 1] ^= 1;
        for (uint32_t i = 0; i < LENGTH(sources); i++) {
            shoal_file_info info;
            char metadata[] = "----------";
            assert_ok(shoal_file_read_info(world, sources[i], &info, metadata, i ? 4 : 10));
            assert_memory_equal(metadata, i ? "harb------" : "harbour\0--", 10);
            assert_true(info.is_scene == scene && info.version == 2 && info.metadata_size == 8);
            assert_int_equal(info.entity_count, scene ? 2 : ROWS + 500);
            assert_int_equal(info.chunk_bytes, 16384);
            assert_int_equal(info.file_size, sources[1]->size);
        }
    }
}

TEST(every_truncation_of_a_file_is_refused_as_one) {
    fill_sample(world, 2);
    assert_ok(shoal_snapshot_save(world, &to_file));
    const shoal_load_desc *before = file_contents();
    for (size_t size = before->size; size--;) {
        cut_file(PATH, size);
        assert_fails(shoal_snapshot_load(world, &from_file, NULL), SHOAL_ERROR_TRUNCATED);
        assert_mentions(PATH);
    }
    assert_saves_as(world, before);
}

TEST(a_path_that_cannot_be_used_is_named) {
    assert_fails(shoal_snapshot_load(world, &from_file, NULL), SHOAL_ERROR_IO);
    assert_mentions(PATH);
    assert_fails(shoal_snapshot_save(world, &(shoal_save_desc){.path = "absent/a"}),
                 SHOAL_ERROR_IO);
    assert_mentions("absent/a");
    make_folder(PATH);
    assert_fails(shoal_snapshot_save(world, &to_file), SHOAL_ERROR_IO);
    assert_fails(shoal_scene_load(world, &from_file, NULL), SHOAL_ERROR_IO);
    assert_int_equal(count_files(), 1);
}

TEST(lack_of_memory_leaves_the_old_file_whole) {
    assert_ok(shoal_snapshot_save(world, &to_file));
    const shoal_load_desc *old = file_contents();
    fill_sample(world, 300);
    uint32_t granted = 0;
    for (;; granted++) {
        test_allocator_fail_after(&fixture->allocator, granted);
        const shoal_status status = shoal_snapshot_save(world, &to_file);
        test_allocator_recover(&fixture->allocator);
        assert_int_equal(count_files(), 1);
        if (!status) break;
        assert_fails(status, SHOAL_ERROR_OUT_OF_MEMORY);
        assert_same_bytes(file_contents(), old);
    }
    assert_true(granted);
    assert_same_bytes(file_contents(), snapshot_of(world));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FILE_CASE(a_file_holds_the_same_bytes_as_memory_and_replaces_a_longer_one),
        FILE_CASE(info_and_metadata_are_read_from_the_start_alone),
        FILE_CASE(every_truncation_of_a_file_is_refused_as_one),
        FILE_CASE(a_path_that_cannot_be_used_is_named),
        FILE_CASE(lack_of_memory_leaves_the_old_file_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
