/* A section's file is a scene whose metadata is a heading and then the user's own. */
#include <shoal/module.h>
#include <shoal/stream.h>
#include <stdio.h>
#include <string.h>

static const char MARK[8] = "section1";

typedef struct heading {
    char mark[sizeof MARK];
    shoal_section_bounds bounds;
} heading;

_Static_assert(sizeof(heading) == 32, "the heading is saved as it lies in memory");

static const char *fault_in(const shoal_section_desc *desc) {
    if (!desc) return "the descriptor is null";
    if (!desc->path || !*desc->path) return "the path is null or empty";
    if (desc->metadata_size && !desc->metadata) return "the metadata is null, but has a size";
    if (desc->metadata_size > UINT32_MAX - sizeof(heading)) return "the metadata is too large";
    for (int axis = 0; axis < 3; axis++) {
        if (!(desc->bounds.min[axis] <= desc->bounds.max[axis]))
            return "the bounds have a min above their max, or one that is not a number";
    }
    return NULL;
}

shoal_status shoal_section_save(shoal_world *world, shoal_targets targets,
                                const shoal_section_desc *desc) {
    const char *fault = world ? fault_in(desc) : "the world is null";
    if (fault) return shoal_module_report(world, SHOAL_ERROR_INVALID_ARGUMENT, __func__, fault);
    const shoal_status timely = shoal_module_check(world, SHOAL_NEED_ACCESS, __func__);
    if (timely != SHOAL_OK) return timely;
    const uint32_t size = (uint32_t)sizeof(heading) + desc->metadata_size;
    heading *start = shoal_module_allocate(world, size);
    if (!start)
        return shoal_module_report(world, SHOAL_ERROR_OUT_OF_MEMORY, __func__,
                                   "no room for the metadata");
    memcpy(start->mark, MARK, sizeof MARK);
    start->bounds = desc->bounds;
    if (desc->metadata_size) memcpy(start + 1, desc->metadata, desc->metadata_size);
    const shoal_save_desc save = {.path = desc->path, .metadata = start, .metadata_size = size};
    const shoal_status status = shoal_scene_save(world, targets, &save);
    shoal_module_free(world, start, size);
    return status;
}

static shoal_status read_heading(shoal_world *world, const char *path, heading *start,
                                 uint32_t size, shoal_section_info *info) {
    shoal_file_info file;
    const shoal_status status =
        shoal_file_read_info(world, &(shoal_load_desc){.path = path}, &file, start, size);
    if (status != SHOAL_OK) return status;
    if (!file.is_scene || file.metadata_size < sizeof *start ||
        memcmp(start->mark, MARK, sizeof MARK) != 0) {
        char message[512];
        snprintf(message, sizeof message, "not a section from shoal_section_save: %s", path);
        return shoal_module_report(world, SHOAL_ERROR_WRONG_KIND, "shoal_section_read_info",
                                   message);
    }
    *info = (shoal_section_info){.bounds = start->bounds,
                                 .entity_count = file.entity_count,
                                 .metadata_size = file.metadata_size - (uint32_t)sizeof *start,
                                 .file_size = file.file_size};
    return SHOAL_OK;
}

shoal_status shoal_section_read_info(shoal_world *world, const char *path, shoal_section_info *info,
                                     void *metadata, uint32_t capacity) {
    const char *fault = !world                  ? "the world is null"
                        : !path || !*path       ? "the path is null or empty"
                        : !info                 ? "the info is null"
                        : capacity && !metadata ? "the metadata is null, but has a capacity"
                                                : NULL;
    if (fault) return shoal_module_report(world, SHOAL_ERROR_INVALID_ARGUMENT, __func__, fault);
    heading alone;
    const shoal_status found = read_heading(world, path, &alone, sizeof alone, info);
    if (found != SHOAL_OK || !capacity) return found;

    /* The room follows from the file, as the capacity may be far larger. */
    if (capacity > info->metadata_size) capacity = info->metadata_size;
    const uint32_t size = (uint32_t)sizeof(heading) + capacity;
    heading *start = shoal_module_allocate(world, size);
    if (!start)
        return shoal_module_report(world, SHOAL_ERROR_OUT_OF_MEMORY, __func__,
                                   "no room for the metadata");
    const shoal_status status = read_heading(world, path, start, size, info);
    if (status == SHOAL_OK)
        memcpy(metadata, start + 1,
               capacity < info->metadata_size ? capacity : info->metadata_size);
    shoal_module_free(world, start, size);
    return status;
}
