#include "files.h"

const shoal_save_desc to_file = {.path = PATH};
const shoal_load_desc from_file = {.path = PATH};

int enter_folder(void **state) {
    enter_new_folder();
    return saves_set_up(state);
}

int leave_folder(void **state) {
    leave_new_folder();
    return saves_tear_down(state);
}

const shoal_load_desc *file_contents(void) {
    static char bytes[1 << 20];
    FILE *file = open_file(PATH, "rb");
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    assert_true(size < sizeof bytes);
    return keep_bytes(bytes, size);
}
