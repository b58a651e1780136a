/* A tide table is built once as a blob. Buoys refer to it, and a system reads it with no term. */
#include <shoal/shoal.h>
#include <stdio.h>

typedef struct {
    shoal_blob_array harbour, heights;
} Tides;

typedef struct {
    shoal_blob tides;
    float height;
} Buoy;

static shoal_blob build_tides(shoal_world *world) {
    shoal_blob_builder *builder = shoal_blob_begin(world, sizeof(Tides));
    Tides *tides = shoal_blob_root(builder);
    if (tides) {
        shoal_blob_add_text(builder, &tides->harbour, "Whitby");
        float *heights = SHOAL_BLOB_ADD_ARRAY(builder, float, &tides->heights, 6);
        for (int hour = 0; heights && hour < 6; hour++) heights[hour] = 0.5f * (float)hour;
    }
    return shoal_blob_finish(world, builder);
}

static void bob(const shoal_batch *batch, void *context) {
    (void)context;
    Buoy *buoys = SHOAL_WRITE(batch, Buoy, 0);
    for (uint32_t i = 0; i < batch->count; i++) {
        const Tides *tides = shoal_batch_blob(batch, buoys[i].tides, NULL);
        const float *heights = shoal_blob_items(&tides->heights);
        buoys[i].height = heights[batch->tick % tides->heights.count];
    }
}

int main(void) {
    shoal_world *world = shoal_world_create(NULL);
    const shoal_field fields[] = {SHOAL_FIELD(Buoy, tides), SHOAL_FIELD(Buoy, height), {0}};
    shoal_component buoy = SHOAL_COMPONENT(world, Buoy, .fields = fields);
    shoal_blob blob = build_tides(world);
    shoal_entity entity = shoal_create(world, &SHOAL_VALUE(buoy, Buoy, .tides = blob), 1);

    /* From here on the buoy's field keeps the blob. */
    shoal_blob_release(world, blob);
    shoal_world_trim(world);

    shoal_system_create(world, &(shoal_system_desc){.name = "bob",
                                                    .run = bob,
                                                    .parallel = true,
                                                    .query.terms = {shoal_writes(buoy)}});
    for (int frame = 0; frame < 4; frame++) shoal_world_update(world, 1);

    const Tides *tides = shoal_blob_get(world, blob, NULL);
    const float height = SHOAL_GET(world, Buoy, entity, buoy)->height;
    printf("%s: %g m\n", (const char *)shoal_blob_items(&tides->harbour), (double)height);

    shoal_world_destroy(world);
    return height == 1.5f ? 0 : 1;
}
