/* Usage: write-samples SNAPSHOT SCENE CROWD
 * Saves the sample world in today's format, as a new version's fixtures or as the fuzzer's seeds.
 */
#include "sample.h"

#include <stdio.h>
#include <stdlib.h>

static void give_up(const shoal_error *error, void *context) {
    (void)context;
    fprintf(stderr, "write-samples: %s\n", error->message);
    exit(EXIT_FAILURE);
}

int main(int count, char **arguments) {
    char *end = NULL;
    const unsigned long crowd = count == 4 ? strtoul(arguments[3], &end, 10) : 0;
    if (!end || *end || end == arguments[3] || crowd > SAMPLE_CROWD) {
        fprintf(stderr, "Usage: write-samples SNAPSHOT SCENE CROWD, with a crowd of at most %d\n",
                SAMPLE_CROWD);
        return EXIT_FAILURE;
    }
    Sample sample;
    sample_create(&sample, &(shoal_world_desc){.on_error = give_up});
    sample_populate(&sample, (uint32_t)crowd);
    sample_save(&sample, false, (shoal_save_desc){.path = arguments[1]});
    sample_save(&sample, true, (shoal_save_desc){.path = arguments[2]});
    shoal_world_destroy(sample.world);
    return EXIT_SUCCESS;
}
