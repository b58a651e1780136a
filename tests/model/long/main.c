/* `soak-model FIRST COUNT` runs the model test for that many seeds. The seed decides all else. */
#include "model/model.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 10000 };

/* A step costs in proportion to the population, so most worlds are small. */
static model_options options_of(uint64_t seed) {
    const uint32_t population = seed % 100 == 99 ? 1500 : seed % 10 == 9 ? 200 : 30;
    const bool starve = seed % 50 == 25;
    return (model_options){seed, STEPS, seed % 8 == 3 ? 3 : 1, starve, population, true};
}

static bool read_number(const char *text, uint64_t *number) {
    char *end;
    *number = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && !*end;
}

int main(int count, char **arguments) {
    uint64_t first, seeds;
    if (count != 3 || !read_number(arguments[1], &first) || !read_number(arguments[2], &seeds)) {
        fprintf(stderr, "usage: soak-model FIRST_SEED SEED_COUNT\n");
        return EXIT_FAILURE;
    }
    for (uint64_t i = 0; i < seeds; i++) model_run(options_of(first + i));
    printf("seeds from %" PRIu64 ": %" PRIu64 " operations agree with the reference\n", first,
           seeds * STEPS);
    return EXIT_SUCCESS;
}
