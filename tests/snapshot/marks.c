#include "marks.h"

bool by_checkpoint;

Mark mark(shoal_world *world) {
    if (by_checkpoint) return (Mark){.checkpoint = take_checkpoint(world)};
    return (Mark){.snapshot = snapshot_of(world)};
}

void go_back(shoal_world *world, Mark to) {
    if (by_checkpoint) {
        assert_ok(shoal_checkpoint_restore(world, to.checkpoint));
    } else {
        assert_true(load_snapshot(world, to.snapshot).exact);
    }
    assert_ok(shoal_world_validate(world));
}
