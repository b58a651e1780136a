#include "store.h"

#include "spawn.h"

#include <errno.h>
#include <shoal/stream.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* A section's metadata, which says whose it is wherever the file has been moved. */
typedef struct section_label {
    city_plan plan;
    uint32_t section;
} section_label;

bool progress_report(city_progress progress, const char *label, uint32_t done, uint32_t total) {
    return !progress.report || progress.report(label, (float)done / (float)total, progress.context);
}

void store_path(const city_store *store, uint32_t section, char path[STORE_PATH_BYTES]) {
    snprintf(path, STORE_PATH_BYTES, "%s/section-%u.shoal", store->folder, section);
}

static bool fail(city_store *store, const char *reason) {
    if (!store->error[0]) snprintf(store->error, sizeof store->error, "%s", reason);
    return false;
}

static bool name_folder(city_store *store, const char *parent) {
    const char *below = "";
    if (!parent) {
        /* The XDG specification has a relative path ignored. */
        const char *cache = getenv("XDG_CACHE_HOME");
        const bool usable = cache && cache[0] == '/';
        parent = usable ? cache : getenv("HOME");
        below = usable ? "/shoal" : "/.cache/shoal";
        if (!parent || !*parent) return fail(store, "HOME is not set, so name a folder");
    }
    if (!*parent) return fail(store, "the folder's name is empty");
    const int length =
        snprintf(store->folder, sizeof store->folder, "%s%s/city%u-seed%u-count%u", parent, below,
                 store->plan.edition, store->plan.seed, store->plan.count);
    return length < STORE_FOLDER_BYTES || fail(store, "the folder's name is too long");
}

static bool make_folders(city_store *store) {
    char path[STORE_FOLDER_BYTES] = "";
    for (size_t length = 1; store->folder[length - 1]; length++) {
        path[length - 1] = store->folder[length - 1];
        if (store->folder[length] && store->folder[length] != '/') continue;
        if (mkdir(path, 0777) == 0 || errno == EEXIST) continue;
        snprintf(store->error, sizeof store->error, "could not make the folder '%s': %s", path,
                 strerror(errno));
        return false;
    }
    return true;
}

static void keep_error(const shoal_error *error, void *context) {
    fail(context, error->message);
}

/* A world apart from the simulation's, whose errors become the store's. */
static shoal_world *create_workshop(city_store *store, city_types *types) {
    shoal_world *world = shoal_world_create(
        &(shoal_world_desc){.chunk_rows = 256, .on_error = keep_error, .error_context = store});
    if (world && city_register_types(world, types)) return world;
    shoal_world_destroy(world);
    return NULL;
}

/* In a fresh world, so that a section that is written again has the same bytes. */
static bool write_section(city_store *store, const section_label *label, const char *path) {
    city_types types;
    shoal_world *world = create_workshop(store, &types);
    if (!world) return false;
    shoal_section_desc desc = {.path = path, .metadata = label, .metadata_size = sizeof *label};
    const shoal_query all =
        shoal_query_create(world, &(shoal_query_desc){.terms = {shoal_reads(types.render.mesh)}});
    const bool written = spawn_section(world, &types, &label->plan, label->section, &desc.bounds) &&
                         shoal_section_save(world, shoal_matching(all), &desc) == SHOAL_OK;
    shoal_world_destroy(world);
    store->sections_written += written;
    return written;
}

/* Preparing reads the whole file and tests its checksums. */
static bool check_section(city_store *store, shoal_world *world, const section_label *label,
                          const char *path) {
    shoal_section_info info;
    section_label found;
    shoal_scene *scene;
    if (shoal_section_read_info(world, path, &info, &found, sizeof found) != SHOAL_OK) return false;
    if (info.metadata_size != sizeof found || memcmp(&found, label, sizeof found) != 0)
        return fail(store, "another program is changing the city's files");
    if (shoal_scene_prepare(world, &(shoal_load_desc){.path = path}, &scene) != SHOAL_OK)
        return false;
    shoal_scene_discard(world, scene);
    store->bytes += info.file_size;
    return true;
}

static bool provide_section(city_store *store, shoal_world *checker, uint32_t section) {
    const section_label label = {store->plan, section};
    char path[STORE_PATH_BYTES];
    store_path(store, section, path);
    if (check_section(store, checker, &label, path)) return true;
    store->error[0] = '\0';
    return write_section(store, &label, path) && check_section(store, checker, &label, path);
}

bool store_open(city_store *store, const char *parent, city_plan plan, city_progress progress) {
    *store = (city_store){.plan = plan};
    if (plan.edition != CITY_EDITION || plan.count == 0 || plan.count > MOST_CITY_OBJECTS)
        return fail(store, "that is not a city that this version can make");
    if (!name_folder(store, parent) || !make_folders(store)) return false;
    city_types types;
    shoal_world *checker = create_workshop(store, &types);
    bool going = checker != NULL;
    for (uint32_t section = 1; going && section <= plan_sections(&plan); section++) {
        going = provide_section(store, checker, section) &&
                progress_report(progress,
                                store->sections_written ? "Building the city" : "Checking the city",
                                section, plan_sections(&plan));
    }
    shoal_world_destroy(checker);
    return going;
}
