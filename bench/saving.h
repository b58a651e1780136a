/* What every side shares in the workloads that save, roll back and stream. */
#ifndef BENCH_SAVING_H
#define BENCH_SAVING_H

#include "scene.h"

/* A rollback writes one chunk in WRITE_PERIOD, and creates and destroys CHURN entities. */
enum { WRITE_PERIOD = 100, CHURN = 100, SECTION_LOOKS = 4 };

typedef struct Transform {
    Position position;
    float rotation[4];
    float scale[3];
} Transform;

typedef struct WorldMatrix {
    float cells[16];
} WorldMatrix;

typedef struct Bounds {
    Position low, high;
} Bounds;

/* An entity of a section, but for its shared look. */
typedef struct Prop {
    Transform transform;
    WorldMatrix matrix;
    Bounds bounds;
} Prop;

Prop scene_prop(const Scene *scene, uint32_t index);
uint32_t scene_look(const Scene *scene, uint32_t index);
uint64_t observe_prop(const Prop *prop);

/* The rows of the `nth` chunk that a pass writes; none after the last. Passes write different
   chunks, so that they are not found in cache. */
Span scene_written(const Scene *scene, uint32_t pass, uint32_t nth);

/* The CHURN entities that a pass destroys, spread over the chunks that it writes. */
void scene_victims(const Scene *scene, uint32_t pass, uint32_t *victims);

#endif
