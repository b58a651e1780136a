/* One save on disk, in a new and empty folder. */
#ifndef TESTS_SNAPSHOT_FILES_H
#define TESTS_SNAPSHOT_FILES_H

#include "saves.h"
#include "support/folder.h"

#define PATH "sp\xC3\xA4t 100%s.shoal"
extern const shoal_save_desc to_file;
extern const shoal_load_desc from_file;

int enter_folder(void **state);
int leave_folder(void **state);
#define FILE_CASE(name) cmocka_unit_test_setup_teardown(name, enter_folder, leave_folder)

const shoal_load_desc *file_contents(void);

#endif
