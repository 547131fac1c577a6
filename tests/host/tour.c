#include "tests/host/tour.h"

uint64_t settle(vista_scene *scene)
{
    static double time;
    const vista_box *bounds = &vista_scene_world(scene)->bounds;
    vista_paging_stats stats = VISTA_PAGING_STATS_INIT;
    vista_view view = VISTA_VIEW_INIT;
    for (int axis = 0; axis < 3; axis++)
        view.position[axis] = (bounds->min[axis] + bounds->max[axis]) / 2;
    assert_ok(vista_view_set(scene, 0, &view, &test_error));
    for (int updates = 0, quiet = 0; quiet < 3; updates++) {
        require(updates < 500 && !vista_scene_update(scene, time += 1)->failure_count);
        vista_scene_wait(scene);
        quiet = vista_view_progress(scene, 0) < 1 ? 0 : quiet + 1;
    }
    vista_paging_read_stats(scene, &stats);
    require(stats.bytes > 0);
    return stats.bytes;
}
