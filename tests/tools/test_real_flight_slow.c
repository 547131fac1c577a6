/* A real height map with real models scattered on it. */
#include "tests/support/support.h"

static const char *world(void)
{
    static const char *path;
    if (path)
        return path;
    const char *description = scratch_file(
        "real.json",
        text_of("{\"terrain\": {\"source\": \"%s\"}, \"models\": {\"tree\": {\"source\": \"%s\", "
                "\"category\": \"vegetation\", \"height\": 15},"
                "\"house\": {\"source\": \"%s\", \"category\": \"structures\", \"height\": 9}},"
                "\"scatter\": [{\"model\": \"tree\", \"perHectare\": 8}, {\"model\": \"house\", "
                "\"perHectare\": 0.05, \"maxSlope\": 10}]}",
                shared_path("data/terrain/srtm_bigtujunga30m_utm11.tif"),
                shared_path("data/models/ez-tree/oak_large.glb"),
                shared_path("data/models/quaternius-village/fantasy_house_01.glb")));
    run_json("vistalod bake %s -o %s --json", description, scratch_path("real.vista"));
    return path = scratch_path("real.vista");
}

TEST(under_a_quarter_of_the_bytes_it_evicts_and_has_no_holes)
{
    const cJSON *free_flight = run_json("vistalod fly %s --sync --json --fps 30", world());
    const double cap = floor(json_number(free_flight, "peakBytes") / 4);
    const cJSON *capped =
        run_json("vistalod fly %s --sync --json --fps 30 --set paging.maxBytes=%.0f", world(), cap);
    require(json_number(free_flight, "holeFrames") == 0 && json_number(capped, "holeFrames") == 0);
    require(json_number(capped, "evictions") > 0 && json_number(capped, "peakBytes") <= cap);
    require(json_number(capped, "peakInstances") > 0 && json_number(capped, "failedLoads") == 0);
}

TEST(a_still_viewer_has_its_detail_within_sixty_frames)
{
    const double height =
        json_number(run_json("vistalod probe %s --at 0,0 --json", world()), "height") + 30;
    const char *still =
        scratch_file("still.csv", text_of("time,x,y,z,yaw,pitch\n0,0,%.0f,0,0,0\n2,0,%.0f,0,0,0\n",
                                          height, height));
    const cJSON *report = run_json("vistalod fly %s --sync --json --path %s", world(), still);
    /* Once all is in memory, the last fades may still have to begin. */
    require(json_number(report, "readyFrame") + json_number(report, "coarseFrames") <= 60);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(under_a_quarter_of_the_bytes_it_evicts_and_has_no_holes),
        cmocka_unit_test(a_still_viewer_has_its_detail_within_sixty_frames)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
