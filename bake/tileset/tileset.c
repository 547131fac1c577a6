/* Reading a tileset from start to end. */
#include <stdio.h>
#include <strings.h>

#include "bake/tileset/reader.h"
#include "store/output/output.h"
#include "store/platform/platform.h"

enum { MAX_PATH = 4096 };

#define FARTHEST_FROM_SURFACE 200e3 /* metres, for the middle of a tileset that is on the Earth */
#define LEAST_GLOBAL 1e6            /* the radius of one that covers much of it */

bool vista_is_tileset_path(const char *path)
{
    char inside[MAX_PATH];
    snprintf(inside, sizeof inside, "%s/tileset.json", path);
    return vista_is_folder(path) ? vista_file_size(inside, &(uint64_t){0}, NULL) == VISTA_OK
                                 : vista_has_extension(path, ".json .3tz");
}

const char *vista_tileset_name(const char *path, vista_arena *arena)
{
    char whole[MAX_PATH];
    vista_path_resolve(path, whole, sizeof whole);
    char *slash = strrchr(whole, '/');
    const bool is_of_folder = slash && slash > whole && !strcasecmp(slash, "/tileset.json");
    if (is_of_folder)
        *slash = '\0';
    const char *name = (slash = strrchr(whole, '/')) ? slash + 1 : whole;
    const char *dot = is_of_folder || vista_is_folder(path) ? NULL : strrchr(name, '.');
    return vista_arena_text(arena, name, dot ? (size_t)(dot - name) : strlen(name));
}

/* End the document whatever the outcome. */
static void open_first(vista_document *d, vista_tileset_reader *r)
{
    const char *path = r->options->files->source;
    const vista_status status = vista_tileset_locate(r, path, &path);
    vista_document_begin(d, r, path);
    r->is_blamed = !vista_gltf_check(&d->g, status);
    if (vista_gltf_ok(&d->g))
        vista_document_parse(d, vista_document_load(d), (vista_bytes){0});
}

static vista_ball ball_of_root(vista_gltf *g)
{
    const cJSON *root = vista_gltf_member(g->json, "root");
    double matrix[16] = {[0] = 1, [5] = 1, [10] = 1};
    if (!root)
        return (vista_ball){0};
    vista_gltf_numbers(g, root, "transform", matrix, 16);
    const vista_affine transform = vista_affine_from_columns(matrix);
    const vista_volume volume = vista_volume_read(g, root);
    return vista_volume_ball(&volume, &transform);
}

static bool is_at_surface(vista_ball ball)
{
    return fabs(vista_ellipsoid_height(ball.center)) < FARTHEST_FROM_SURFACE;
}

static bool is_on_earth(vista_ball ball)
{
    return is_at_surface(ball) || !(ball.radius < LEAST_GLOBAL);
}

/* Yields whether it has a root, and the ball round that. */
static vista_status look_at(const char *path, bool *has_root, vista_ball *ball, vista_error *error)
{
    const vista_tileset_options options = {&(vista_model_options){path}};
    vista_tileset_reader r = {&options, .error = error};
    vista_document d;
    open_first(&d, &r);
    *has_root = vista_gltf_member(d.g.json, "root") && vista_gltf_member(d.g.json, "asset");
    *ball = ball_of_root(&d.g);
    const vista_status status = vista_document_end(&d);
    vista_arena_free(&r.arena);
    return status;
}

bool vista_is_tileset(const char *path)
{
    bool has_root = vista_is_tileset_path(path);
    if (has_root && vista_has_extension(path, ".json"))
        look_at(path, &has_root, &(vista_ball){0}, &(vista_error){0});
    return has_root;
}

vista_status vista_tileset_find_site(const char *path, vista_tileset_site *site, vista_error *error)
{
    vista_ball ball;
    VISTA_TRY(look_at(path, &(bool){false}, &ball, error));
    const vista_geodetic place = vista_ellipsoid_place(ball.center);
    site->is_on_earth = is_on_earth(ball);
    site->middle = is_at_surface(ball) && ball.radius < LEAST_GLOBAL
                       ? (vista_point){place.longitude, place.latitude}
                       : (vista_point){NAN, NAN};
    return VISTA_OK;
}

static void choose_frame(vista_document *d)
{
    vista_tileset_reader *r = d->reader;
    const vista_tileset_options *options = r->options;
    const vista_ball ball = ball_of_root(&d->g);
    const double half = -options->yaw * VISTA_RADIANS / 2;
    r->turn = vista_affine_compose(options->offset, (double[]){0, sin(half), 0, cos(half)},
                                   (vista_vec3){1, 1, 1});
    if (!is_on_earth(ball))
        return;
    if (options->earth)
        r->earth = *options->earth;
    else
        vista_gltf_fail(&d->g, NULL,
                        "it lies on the Earth and the world does not; give the world an \"origin\" "
                        "or an \"area\"");
    if (options->yaw != 0)
        vista_gltf_fail(&d->g, NULL, "it lies on the Earth, so it takes no \"yaw\"");
}

static void tell_omissions(vista_document *d)
{
    static const char *const names[VISTA_OMISSION_COUNT] = {
        [VISTA_OMITTED_POINT_CLOUDS] = "point clouds",
        [VISTA_OMITTED_POINTS_AND_LINES] = "glTF primitives of points or lines",
        [VISTA_OMITTED_VECTOR_TILES] = "vector tiles",
        [VISTA_OMITTED_ID_TEXTURES] = "textures of feature ids",
        [VISTA_OMITTED_METADATA] =
            "files' metadata in subtrees, hierarchies, textures or vertices"};
    const vista_tileset_reader *r = d->reader;
    const bool is_empty =
        !r->out->instances.count && !r->out->source.meshes.items->geometry.indices.count;
    for (size_t i = 0; i < VISTA_OMISSION_COUNT; i++)
        if (r->omitted[i] && is_empty && i <= VISTA_OMITTED_VECTOR_TILES)
            vista_gltf_fail(&d->g, NULL,
                            "it has no triangles, but %s (%zu), which a world cannot hold",
                            names[i], r->omitted[i]);
        else if (r->omitted[i] && !is_empty)
            vista_source_warn(&d->source, "left out: %s (%zu)", names[i], r->omitted[i]);
    if (is_empty)
        vista_gltf_fail(&d->g, NULL, "it has no triangles%s",
                        isinf(r->options->area.min.x) ? "" : " in the world's area");
    else if (r->options->id_key && !r->id_key_count)
        vista_gltf_fail(&d->g, NULL, "id: no feature has the property \"%.80s\"",
                        r->options->id_key);
}

vista_status vista_tileset_read(vista_tileset_source *tileset, const vista_tileset_options *options,
                                vista_error *error)
{
    *tileset = (vista_tileset_source){.source = {.options = options->files, .name = options->set}};
    vista_tileset_reader r = {options, tileset, error};
    vista_document d;
    if (!VISTA_PUSH(NULL, tileset->source.meshes, (vista_source_mesh){""}) ||
        !VISTA_PUSH(NULL, tileset->categories, NULL))
        return VISTA_FAIL_MEMORY(error);
    open_first(&d, &r);
    choose_frame(&d);
    vista_tileset_walk(&d, (vista_tile_context){vista_affine_scaling(1)});
    if (vista_gltf_ok(&d.g) && vista_gltf_check(&d.g, vista_tileset_settle_uses(&r)))
        tell_omissions(&d);
    const vista_status status = vista_document_end(&d);
    vista_index *indices[] = {&r.images, &r.materials, &r.meshes, &r.features, &r.copies};
    for (size_t i = 0; i < VISTA_COUNT_OF(indices); i++)
        vista_index_free(NULL, indices[i]);
    VISTA_FREE_ARRAY(NULL, r.uses);
    vista_arena_free(&r.arena);
    return status;
}

void vista_tileset_source_free(vista_tileset_source *tileset)
{
    vista_source_free(&tileset->source);
    VISTA_FREE_ARRAY(NULL, tileset->categories);
    VISTA_FREE_ARRAY(NULL, tileset->instances);
    VISTA_FREE_ARRAY(NULL, tileset->features);
    VISTA_FREE_ARRAY(NULL, tileset->credits);
}
