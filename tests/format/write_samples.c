/* Usage: write-samples SNAPSHOT SCENE CROWD [DEPARTURES]
 * Saves the sample world in today's format, as a new version's fixtures or as the fuzzer's seeds.
 */
#include "departures.h"

#include <stdio.h>
#include <stdlib.h>

static void give_up(const shoal_error *error, void *context) {
    (void)context;
    fprintf(stderr, "write-samples: %s\n", error->message);
    exit(EXIT_FAILURE);
}

static void write_departures(const char *path) {
    Sample sample;
    sample_create(&sample, &(shoal_world_desc){.on_error = give_up});
    departures_populate(&sample);
    sample_save(&sample, false, (shoal_save_desc){.path = path});
    shoal_world_destroy(sample.world);
}

int main(int count, char **arguments) {
    char *end = NULL;
    const unsigned long crowd = count == 4 || count == 5 ? strtoul(arguments[3], &end, 10) : 0;
    if (!end || *end || end == arguments[3] || crowd > SAMPLE_CROWD) {
        fprintf(
            stderr,
            "Usage: write-samples SNAPSHOT SCENE CROWD [DEPARTURES], with a crowd of at most %d\n",
            SAMPLE_CROWD);
        return EXIT_FAILURE;
    }
    Sample sample;
    sample_create(&sample, &(shoal_world_desc){.on_error = give_up});
    sample_populate(&sample, (uint32_t)crowd);
    sample_save(&sample, false, (shoal_save_desc){.path = arguments[1]});
    sample_save(&sample, true, (shoal_save_desc){.path = arguments[2]});
    shoal_world_destroy(sample.world);
    if (count == 5) write_departures(arguments[4]);
    return EXIT_SUCCESS;
}
