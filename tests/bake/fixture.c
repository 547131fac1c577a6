#include "tests/bake/fixture.h"

#include <sqlite3.h>

#include "store/archive/archive.h"

char bake_warnings[8192];
static world loaded;

const char *write_raster(raster spec)
{
    const char *path = scratch_path(spec.name);
    const int area = spec.width * spec.height;
    spec.bands = VISTA_MAX(spec.bands, 1);
    double *values = malloc(sizeof *values * area * spec.bands);
    require(values);
    for (int i = 0; i < area * spec.bands; i++)
        values[i] = spec.value(i % spec.width, i % area / spec.width, i / area);
    save_raster(path, spec, values);
    free(values);
    return path;
}

double hills(int column, int row, int band)
{
    uint64_t seed = (uint64_t)column << 32 | (uint64_t)row << 2 | (uint64_t)band;
    return 800 + 400 * sin(column * 0.031) * cos(row * 0.043) +
           60 * sin(column * 0.3 + row * 0.17) + random_between(&seed, -6, 6);
}

double level_ground(int column, int row, int band)
{
    (void)column, (void)row, (void)band;
    return 10;
}

const char *test_models(void)
{
    scratch_file("spike.obj", "v -1 0 -1\nv 1 0 -1\nv 0 0 1\nv 0 4 0\n"
                              "f 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1\n");
    return "'models': {'tree': {'source': 'spike.obj', 'category': 'vegetation', 'impostor': "
           "false},"
           " 'rock': {'source': 'spike.obj', 'height': 2}}";
}

const char *write_description(const char *text)
{
    char *json = (char *)text_of("%s", text);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    return scratch_file("world.json", json);
}

typedef struct walk {
    vista_archive file;
    const vista_layer_record *layer;
} walk;

static vista_status read_tile(void *user, const vista_tile_record *record,
                              const vista_blob_ref *refs, int depth, bool *descend,
                              vista_error *error)
{
    (void)depth, (void)descend;
    walk *w = user;
    tile t = {*record, w->layer->role, loaded.manifest.strings + w->layer->name,
              .is_leaf = record->child_count == 0};
    for (uint32_t i = 0; i < record->blob_count; i++) {
        t.is_leaf &= refs[i].kind != VISTA_BLOB_PAGE;
        if (refs[i].kind == VISTA_BLOB_PAGE)
            break;
        require(i < VISTA_COUNT_OF(t.refs) && refs[i].size <= VISTA_MAX_TILE_BLOB_BYTES);
        t.refs[i] = refs[i];
        VISTA_TRY(vista_archive_read(&w->file, &refs[i], &t.blobs[i], error));
    }
    if (t.refs->kind == VISTA_BLOB_MESH)
        VISTA_TRY(vista_parse_mesh(t.blobs[0], &t.mesh, error));
    if (t.refs->kind == VISTA_BLOB_INSTANCES)
        VISTA_TRY(vista_parse_instances(t.blobs[0], &t.instances, error));
    require(VISTA_PUSH(NULL, loaded.tiles, t));
    return VISTA_OK;
}

static void list_instances(const tile *t)
{
    const vista_instance_blob *b = &t->instances;
    const vista_manifest *m = &loaded.manifest;
    const uint64_t *ids = b->ids;
    uint32_t i = 0;
    for (const vista_run_record *r = b->runs; r && r < b->runs + b->run_count; r++)
        for (uint32_t end = i + r->count; i < end; i++) {
            int64_t p[3];
            for (int axis = 0; axis < 3; axis++)
                p[axis] = b->origin[axis] + b->places[3 * i + axis];
            instance found = {
                vista_times((vista_vec3){(double)p[0], (double)p[1], (double)p[2]},
                            1.0 / VISTA_LATTICE),
                r->flags & VISTA_RUN_LISTS_IDS ? *ids++ : vista_derived_id(r->id_seed, p[0], p[2]),
                &b->rotations[4 * i],
                b->scales[3 * i],
                m->strings + m->models[r->model].name,
                m->strings + m->sets[r->set],
                t};
            require(VISTA_PUSH(NULL, loaded.instances, found));
        }
}

const world *read_world(const char *path)
{
    VISTA_EACH (tile, t, loaded.tiles)
        for (size_t i = 0; i < VISTA_COUNT_OF(t->blobs); i++)
            vista_bytes_free(&t->blobs[i]);
    vista_bytes_free(&loaded.manifest_blob);
    loaded.tiles.count = loaded.instances.count = 0;
    walk w;
    assert_ok(vista_archive_open_file(&w.file, path, &test_error));
    loaded.hash = w.file.manifest.hash;
    assert_ok(vista_archive_read(&w.file, &w.file.manifest, &loaded.manifest_blob, &test_error));
    assert_ok(vista_parse_manifest(loaded.manifest_blob, &loaded.manifest, &test_error));
    for (uint32_t i = 0; i < loaded.manifest.layer_count; i++) {
        w.layer = &loaded.manifest.layers[i];
        assert_ok(vista_archive_walk(&w.file, &w.layer->roots, read_tile, &w, &test_error));
    }
    vista_archive_close(&w.file);
    VISTA_EACH (const tile, t, loaded.tiles)
        list_instances(t);
    return &loaded;
}

const world *bake(const char *format, ...)
{
    char text[4096];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    remove(scratch_path("world.vista")); /* or its origin would be kept */
    assert_ok(try_bake(text, "world.vista", 0));
    return read_world(scratch_path("world.vista"));
}

double stored_bytes(const char *condition)
{
    sqlite3 *db;
    sqlite3_stmt *sum;
    sqlite3_open(scratch_path("world.vista"), &db);
    sqlite3_prepare_v2(db, text_of("SELECT sum(length(data)) FROM blobs WHERE %s", condition), -1,
                       &sum, NULL);
    require(sqlite3_step(sum) == SQLITE_ROW);
    const double bytes = sqlite3_column_double(sum, 0);
    sqlite3_finalize(sum);
    sqlite3_close(db);
    require(bytes > 0);
    return bytes;
}
