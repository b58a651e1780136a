#include "programs.h"

outcome play(const char *arguments) {
    return run_cleanly(LIFE_PROGRAM, text_of("--headless %s", arguments));
}

char *golly_result(const char *path, uint32_t generation) {
    remove("golly.rle");
    const outcome result =
        run_program("bgolly", text_of("-q -q -m %u -o golly.rle %s", generation, path));
    if (result.status) fail_msg("bgolly refused %s: %s", path, result.complaint);
    return read_file("golly.rle");
}
