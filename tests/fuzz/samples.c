#include "tests/fuzz/samples.h"

#include <sqlite3.h>

#include "store/archive/archive.h"
#include "tests/bake/fixture.h"
#include "tests/synth/synth.h"

const char town_description[] =
    "{'terrain': {'source': 'ground.tif', 'spacing': 20, 'heightScale': 0.05}, 'bucketSize': 160,"
    " 'models': {'tree': {'source': 'spike.obj', 'category': 'vegetation', 'impostor': false},"
    " 'rock': {'source': 'spike.obj', 'height': 2, 'tags': ['hard']}},"
    " 'scatter': [{'model': 'tree', 'perHectare': 20, 'scale': [0.7, 1.3], 'seed': 1},"
    " {'model': 'rock', 'perHectare': 4}],"
    " 'instances': [{'source': 'rocks.csv', 'model': 'rock', 'keep': ['owner']}],"
    " 'buildings': [{'source': 'houses.geojson', 'height': 9}], 'origin': [0, 0],"
    " 'nav': {'seeds': [{'x': 1, 'z': 1}], 'cellSize': 4},"
    " 'emitters': [{'places': [{'x': 5, 'z': -9}, {'x': 9, 'z': -9}], 'kind': 'cpu', 'count': 20,"
    " 'speed': 2, 'keys': [{'at': 0, 'opacity': 0.5}, {'at': 1, 'scale': 7}]}],"
    " 'config': {'profile': 'medium'}, 'credits': ['Generated']}";

static const char *make_town(void)
{
    test_models();
    write_raster((raster){"ground.tif", 9, 9, hills});
    scratch_file("rocks.csv", "id,x,z,owner\n1,10,-20,Ada\n2,-30,-25,Bo\n");
    scratch_file("houses.geojson",
                 "{\"type\": \"Polygon\", \"coordinates\": [[[0.0001, 0.0003], [0.0003, 0.0003], "
                 "[0.0003, 0.0005], [0.0001, 0.0005], [0.0001, 0.0003]]]}");
    assert_ok(try_bake(town_description, "town.vista", 1));
    return scratch_path("town.vista");
}

/* Deep enough to have pages below its first. */
static const char *make_land(void)
{
    const synth_spec spec = {4,
                             200,
                             .cells = 2,
                             .imagery = true,
                             .trees = 3,
                             .houses = 1,
                             .proxies = true,
                             .textured = true,
                             .data_range = 100};
    assert_ok(synth_write(scratch_path("land.vista"), &spec, &test_error));
    return scratch_path("land.vista");
}

/* Where the equator meets the prime meridian, and so four roots meet. */
static const char *make_globe(void)
{
    write_raster(
        (raster){"cape.tif", 9, 9, hills, .crs = "EPSG:4326", {-1e-3, 2e-4, 0, 1e-3, 0, -2e-4}});
    assert_ok(try_bake(
        text_of("{'grid': 'geodetic', 'terrain': {'source': 'cape.tif', 'heightScale': 0.05}, %s,"
                " 'scatter': {'model': 'tree', 'perHectare': 9}}",
                test_models()),
        "globe.vista", 1));
    return scratch_path("globe.vista");
}

static vista_blob_kind kind_named(const char *name)
{
    static const char *const names[] = {"page", "mesh", "texture", "instances", "data"};
    vista_blob_kind kind = 0;
    while (kind < VISTA_BLOB_MANIFEST && strcmp(name, names[kind]) != 0)
        kind++;
    return kind;
}

static sample_blob read_blob(vista_archive *file, sqlite3_stmt *row)
{
    const vista_blob_ref ref = {(uint64_t)sqlite3_column_int64(row, 0),
                                (uint32_t)sqlite3_column_int(row, 1)};
    sample_blob blob = {ref.hash, kind_named((const char *)sqlite3_column_text(row, 2))};
    assert_ok(vista_archive_read(file, &ref, &blob.decoded, &test_error));
    const size_t size = file->unpacker.payload.count;
    uint8_t *payload = malloc(size);
    require(payload);
    blob.payload = (vista_bytes){memcpy(payload, file->unpacker.payload.items, size), size};
    return blob;
}

void read_sample_blobs(sample *s)
{
    vista_archive file;
    sqlite3 *db;
    sqlite3_stmt *row;
    assert_ok(vista_archive_open_file(&file, s->path, &test_error));
    require(!sqlite3_open(s->path, &db) &&
            !sqlite3_prepare_v2(db, "SELECT hash, size, kind FROM blobs ORDER BY id DESC", -1, &row,
                                NULL));
    while (sqlite3_step(row) == SQLITE_ROW) {
        const sample_blob blob = read_blob(&file, row);
        require(VISTA_PUSH(NULL, s->blobs, blob));
    }
    require(s->blobs.count && s->blobs.items->kind == VISTA_BLOB_MANIFEST);
    sqlite3_finalize(row);
    sqlite3_close(db);
    vista_archive_close(&file);
}

const sample *sample_world(unsigned which)
{
    static const char *(*const makers[SAMPLE_COUNT])(void) = {make_town, make_land, make_globe};
    static sample made[SAMPLE_COUNT] = {
        {.middle = {0, 45, 0}}, {.middle = {100, 20, 100}}, {.middle = {6378137 + 60, 0, 0}}};
    sample *s = &made[which];
    if (!s->path) {
        s->path = makers[which]();
        read_sample_blobs(s);
    }
    return s;
}
