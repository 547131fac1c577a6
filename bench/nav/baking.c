#include "bench/nav/baking.h"

#include "bench/nav/peer.h"
#include "bench/support/real.h"
#include "store/offline/nav_reader.h"

/* The hills above Monaco, 6 km square and wooded. */
#define HILLS                                                                                      \
    "{\"area\": {\"lon\": [7.350, 7.425], \"lat\": [43.745, 43.799]},"                             \
    " \"terrain\": {\"source\": \"@/terrain/N43E007.hgt\"},"                                       \
    " \"models\": {\"tree\": {\"source\": \"@/models/ez-tree/oak_large.glb\", \"category\": "      \
    "\"vegetation\", \"height\": 15}},"                                                            \
    " \"scatter\": [{\"model\": \"tree\", \"perHectare\": 10, \"maxSlope\": 40}]"
#define NAV "\"nav\": {\"seeds\": {\"x\": 0, \"z\": 0}, \"cellSize\": 1, \"slope\": 35}"

typedef VISTA_ARRAY(float) floats;

typedef struct cost {
    double seconds, bytes;
} cost;

static void add_body(floats *soup, const vista_nav_survey *survey, const vista_nav_body *body)
{
    for (uint32_t i = body->first; i < body->first + body->count; i++) {
        const vista_nav_triangle *triangle = &survey->triangles.items[i];
        const uint16_t(*c)[3] = triangle->corners;
        if (VISTA_MIN(c[0][1], VISTA_MIN(c[1][1], c[2][1])) > body->top)
            continue;
        bench_need(VISTA_RESERVE(NULL, *soup, soup->count + 9) ? soup->items : NULL);
        for (int k = 0; k < 3; k++, soup->count += 3) {
            vista_vec3 corner = body->origin;
            for (int axis = 0; axis < 3; axis++)
                corner = vista_add(corner, vista_times(body->axes[axis], c[k][axis]));
            vista_vec3_narrow(soup->items + soup->count, corner);
        }
    }
}

/* The triangles that we voxelize, which of a tree are only those of its foot. */
static peer_soup gather(vista_nav_reader *reader, vista_nav_place tile, floats *corners)
{
    const vista_nav_survey *survey = &reader->surveyor.survey;
    peer_soup soup = {0};
    bench_check(vista_nav_reader_survey(reader, tile, &bench_error));
    corners->count = 0;
    for (int is_ground = 1; is_ground >= 0; is_ground--) {
        soup.ground_count = (int)(corners->count / 9);
        VISTA_EACH (const vista_nav_body, body, survey->bodies)
            if ((body->matter == VISTA_NAV_GROUND) == is_ground)
                add_body(corners, survey, body);
    }
    soup.corners = corners->items;
    soup.count = (int)(corners->count / 9);
    return soup;
}

/* Gathering its triangles is not timed. */
static cost bake_peer(const char *world)
{
    vista_archive archive;
    vista_nav_reader reader;
    floats corners = {0};
    cost spent = {0};
    bench_check(vista_archive_open_file(&archive, world, &bench_error));
    bench_check(vista_nav_reader_open(&reader, &archive, &(vista_nav_options)VISTA_NAV_OPTIONS_INIT,
                                      &bench_error));
    vista_nav_record *spec = &reader.spec;
    const peer_agent agent = {spec->radius, spec->height, spec->step, spec->slope, spec->cell};
    spec->cells = PEER_TILE_CELLS; /* so that a survey covers one of its tiles, border and all */
    spec->radius = PEER_BORDER_CELLS * spec->cell;
    const vista_box *box = &reader.manifest.world->bounds;
    const vista_nav_place first = vista_nav_tile_at(spec, box->min[0], box->min[2]);
    const vista_nav_place last = vista_nav_tile_at(spec, box->max[0], box->max[2]);
    peer_begin(&agent, (last.x - first.x + 1) * (last.z - first.z + 1));
    for (vista_nav_place tile = first; tile.z <= last.z; tile.z++) {
        for (tile.x = first.x; tile.x <= last.x; tile.x++) {
            const peer_soup soup = gather(&reader, tile, &corners);
            const double start = bench_thread_seconds();
            spent.bytes += (double)peer_add_tile(tile.x, tile.z, &soup);
            spent.seconds += bench_thread_seconds() - start;
        }
    }
    VISTA_FREE_ARRAY(NULL, corners);
    vista_nav_reader_close(&reader);
    vista_archive_close(&archive);
    return spent;
}

static cost bake_ours(const char *description, cJSON *report)
{
    uint64_t bytes = 0;
    vista_file_remove(bench_path("hills.vista"));
    const double start = bench_process_seconds();
    const char *world = bench_bake("hills.vista", description, report);
    if (world)
        bench_check(vista_file_size(world, &bytes, &bench_error));
    return (cost){bench_process_seconds() - start, (double)bytes};
}

const char *bake_both(cJSON *report)
{
    const cost bare = bake_ours(HILLS "}", report);
    if (bare.bytes == 0)
        return NULL;
    const char *world = bench_path("hills.vista");
    const cost whole = bake_ours(HILLS ", " NAV "}", report), peer = bake_peer(world);
    cJSON *row = cJSON_AddObjectToObject(report, "baking");
    bench_add(row, "seconds", whole.seconds - bare.seconds, 1);
    bench_add(row, "recastSeconds", peer.seconds, 1);
    bench_add(row, "vsRecast", peer.seconds / (whole.seconds - bare.seconds), 2);
    bench_add(row, "mb", (whole.bytes - bare.bytes) / 1e6, 1);
    bench_add(row, "recastMb", peer.bytes / 1e6, 1);
    return world;
}
