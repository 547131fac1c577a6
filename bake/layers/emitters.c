/* Writing the layer that src/particles/tile.h describes: a tile for each bucket that has emitters.
 */
#include "bake/layers/emitters.h"

#include <stdlib.h>
#include <xxhash.h>

#include "bake/intake/intake.h"
#include "bake/model/thumbnail.h"
#include "bake/reuse/tile_notes.h"
#include "bake/world/placed.h"
#include "src/particles/tile.h"
#include "store/write/data_layer.h"

static const double MAX_HEIGHT = 1e6;

typedef struct baked_effect {
    vista_effect_record record;
    vista_image texture;
} baked_effect;

typedef struct site {
    int32_t x, z; /* of its bucket */
    vista_place_record place;
} site;

typedef struct emitters {
    const vista_stage *stage;
    const vista_emitter_spec *spec; /* that is being read */
    vista_ground_probe probe;
    size_t off_the_ground;
    VISTA_ARRAY(baked_effect) effects;
    VISTA_ARRAY(site) sites;
    vista_tile_notes notes;
    vista_tile_tree tree;
} emitters;

/* ---- Effects -------------------------------------------------------------------------------- */

static vista_status read_keys(const vista_emitter_spec *spec, vista_particle_key *keys,
                              vista_error *error)
{
    for (size_t i = 0; i < spec->keys.count && i < VISTA_MAX_PARTICLE_KEYS; i++) {
        const vista_particle_key_spec *k = &spec->keys.items[i];
        keys[i] = (vista_particle_key){(float)k->at,
                                       {(float)k->scale[0], (float)k->scale[1]},
                                       (float)k->angle,
                                       (float)k->glow,
                                       {1, 1, 1, (float)k->opacity}};
        if (k->color.count == 3)
            vista_vec3_narrow(keys[i].color, vista_vec3_load(k->color.items));
        else if (k->color.items)
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                              "keys[%zu].color: must be three numbers, in [ ]", i);
    }
    return VISTA_OK;
}

static vista_status read_effect(const vista_emitter_spec *spec, vista_effect_record *record,
                                vista_error *error)
{
    vista_particle_key keys[VISTA_MAX_PARTICLE_KEYS];
    vista_emitter_def def = {.kind = spec->kind ? spec->kind - 1 : VISTA_PARTICLES_GPU,
                             .count = spec->count,
                             .rate = (float)spec->rate,
                             .spread = (float)spec->spread,
                             .speed = (float)spec->speed,
                             .speed_jitter = (float)spec->speed_jitter,
                             .particle_size = (float)spec->size,
                             .size_jitter = (float)spec->size_jitter,
                             .lifetime = (float)spec->lifetime,
                             .lifetime_jitter = (float)spec->lifetime_jitter,
                             .angle_jitter = (float)spec->angle_jitter,
                             .spin = (float)spec->spin,
                             .keys = keys,
                             .key_count = (uint32_t)spec->keys.count};
    vista_vec3_narrow(def.box, vista_vec3_load(spec->box));
    vista_vec3_narrow(def.direction, vista_vec3_load(spec->direction));
    vista_vec3_narrow(def.acceleration, vista_vec3_load(spec->acceleration));
    vista_vec3_narrow(def.gravity, vista_vec3_load(spec->gravity));
    VISTA_TRY(read_keys(spec, keys, error));
    VISTA_TRY(vista_effect_of(&def, &record->effect, error));
    if (spec->name)
        memcpy(record->name, spec->name, VISTA_MIN(strlen(spec->name), sizeof record->name));
    record->range = (float)spec->range;
    return vista_effect_record_check(record, error);
}

/* ---- Places --------------------------------------------------------------------------------- */

/* Each place has its own seed, whatever its row. */
static vista_status add_site(emitters *all, vista_point at, vista_elevation elevation,
                             vista_error *error)
{
    const double y = elevation.y;
    const vista_bake_grid *grid = all->stage->layout->site.grid;
    const vista_tile_key key = grid->tile_at(all->stage->layout->bucket_size, 0, at);
    vista_ground_hit ground = {.found = true};
    if (!vista_area_holds(all->stage->layout, at))
        return VISTA_OK;
    if (llabs(key.x) > VISTA_MAX_DATA_INDEX || llabs(key.z) > VISTA_MAX_DATA_INDEX ||
        fabs(y) > MAX_HEIGHT)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "the place is too far from the origin");
    if (isnan(y) && vista_has_ground(all->stage->ground))
        VISTA_TRY(vista_ground_height(&all->probe, at, &ground, error));
    all->off_the_ground += !ground.found;
    const uint64_t seed =
        vista_derived_id(all->spec->seed, vista_to_lattice(at.x), vista_to_lattice(at.z));
    site found = {
        key.x, key.z, {.effect = (uint32_t)all->effects.count - 1, .seed = (uint32_t)seed}};
    vista_vec3_store(
        found.place.position,
        grid->wrap(at, (isnan(y) ? ground.height + elevation.above_ground : y) + all->spec->above));
    return !ground.found || VISTA_PUSH(NULL, all->sites, found) ? VISTA_OK
                                                                : VISTA_FAIL_MEMORY(error);
}

static vista_status read_place(emitters *all, const vista_place_spec *place, vista_error *error)
{
    const int metres = !isnan(place->x) + !isnan(place->z),
              degrees = !isnan(place->lon) + !isnan(place->lat);
    if (metres + degrees != 2 || metres == 1)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "a place needs x and z, or lon and lat");
    if (metres && !vista_has_map_axes(all->stage->layout->site.grid))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "on a globe, a place needs lon and lat");
    if (metres)
        return add_site(all, (vista_point){place->x, place->z}, (vista_elevation){place->y}, error);
    vista_crs lonlat = vista_crs_lonlat();
    vista_point at = {place->lon, place->lat};
    VISTA_TRY(vista_crs_join_site(&lonlat, &all->stage->layout->site, error));
    if (!vista_crs_to_world(&lonlat, &all->stage->layout->site, &at))
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "the place is too far from the origin");
    return add_site(all, at, (vista_elevation){place->y}, error);
}

static vista_status read_row(void *user, vista_intake *intake, vista_error *error)
{
    emitters *all = user;
    vista_point at;
    vista_elevation y;
    VISTA_TRY(vista_rows_point(&intake->rows, &at, error));
    VISTA_TRY(vista_rows_elevation(&intake->rows, &y, error));
    if (!vista_crs_to_world(&intake->rows.crs, &intake->stage->layout->site, &at)) {
        all->off_the_ground++;
        return VISTA_OK;
    }
    intake->cropped_count += !vista_area_holds(intake->stage->layout, at);
    VISTA_TRY(vista_intake_height(intake, at, &y.y, error));
    return add_site(all, at, y, error);
}

static vista_status read_list(emitters *all, vista_error *error)
{
    const vista_rows_spec rows = {.source = all->spec->source,
                                  .crs = all->spec->crs,
                                  .encoding = all->spec->encoding,
                                  .height_unit = all->spec->height_unit,
                                  .datum = all->spec->datum,
                                  .skip_bad_rows = all->stage->options->skip_bad_rows};
    vista_intake intake;
    const vista_status status = vista_intake_read(&intake, all->stage, &rows, read_row, all, error);
    vista_intake_end(&intake, status);
    return status;
}

static vista_status read_emitter(emitters *all, vista_error *error)
{
    const vista_emitter_spec *spec = all->spec;
    baked_effect effect = {0};
    if (!spec->source && !spec->places.items)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "needs \"places\" or a \"source\"");
    VISTA_TRY(read_effect(spec, &effect.record, error));
    if (spec->texture)
        VISTA_TRY(vista_thumbnail_read(spec->texture, VISTA_MAX_PLACED_TEXTURE_SIDE,
                                       &effect.texture, error));
    effect.record.width = effect.texture.width;
    effect.record.height = effect.texture.height;
    if (!VISTA_PUSH(NULL, all->effects, effect)) {
        free(effect.texture.pixels);
        return VISTA_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < spec->places.count; i++)
        VISTA_TRY_IN(read_place(all, &spec->places.items[i], error), error, "places[%zu]", i);
    return spec->source ? read_list(all, error) : VISTA_OK;
}

static vista_status read_emitters(emitters *all, vista_error *error)
{

    for (size_t i = 0; i < all->stage->description->emitters.count; i++) {
        all->spec = &all->stage->description->emitters.items[i];
        all->off_the_ground = 0;
        VISTA_TRY_IN(read_emitter(all, error), error, "emitters[%zu]", i);
        if (all->off_the_ground)
            vista_warn(all->stage->reporter,
                       "emitters[%zu]: left out %zu that lie outside the terrain", i,
                       all->off_the_ground);
    }
    return VISTA_OK;
}

/* ---- Tiles ---------------------------------------------------------------------------------- */

static int compare_sites(const void *left, const void *right)
{
    const site *a = left, *b = right;
    const double *p = a->place.position, *q = b->place.position;
    const double pairs[][2] = {{a->x, b->x}, {a->z, b->z}, {a->place.effect, b->place.effect},
                               {p[0], q[0]}, {p[1], q[1]}, {p[2], q[2]}};
    for (size_t i = 0; i < VISTA_COUNT_OF(pairs); i++)
        if (pairs[i][0] != pairs[i][1])
            return pairs[i][0] < pairs[i][1] ? -1 : 1;
    return 0;
}

static bool begins_effect(const site *sites, size_t i)
{
    return i == 0 || sites[i].place.effect != sites[i - 1].place.effect;
}

static void fill_tile(const emitters *all, const site *sites, vista_emitter_tile_header *header)
{
    vista_effect_record *effects = (void *)(header + 1);
    vista_place_record *places = (void *)(effects + header->effect_count);
    uint8_t *pixels = (void *)(places + header->place_count);
    uint32_t effect_count = 0;
    for (size_t i = 0; i < header->place_count; i++) {
        const baked_effect *effect = &all->effects.items[sites[i].place.effect];
        const uint32_t area = effect->record.width * effect->record.height;
        if (begins_effect(sites, i)) {
            effects[effect_count] = effect->record;
            effects[effect_count++].first_pixel = header->pixel_count;
            if (area)
                memcpy(pixels + (size_t)4 * header->pixel_count, effect->texture.pixels,
                       (size_t)4 * area);
            header->pixel_count += area;
        }
        places[i] = sites[i].place;
        places[i].effect = effect_count - 1;
    }
}

/* Its textures are slow to compress, so the last bake's frame is taken if the bytes are the same.
 */
static vista_status store_tile(emitters *all, vista_tile_draft draft, vista_bytes bytes,
                               vista_error *error)
{
    const vista_tile_key key = {draft.level, draft.x, draft.z};
    const uint64_t recipe =
        XXH64(bytes.data, bytes.size, XXH64(&key, sizeof key, vista_code_hash()));
    vista_made_tiles made = {0};
    vista_status status = VISTA_OK;
    if (!vista_tile_notes_find(&all->notes, recipe, &made))
        status = VISTA_PUSH(NULL, made, (vista_made_tile){draft})
                     ? vista_pack_data(bytes.data, bytes.size, &made.items->content, error)
                     : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK)
        status = vista_tile_notes_put(&all->notes, recipe, made, error);
    if (status == VISTA_OK && made.count)
        status =
            vista_tree_add(&all->tree, &draft, &made.items->content.ref, 1, NULL, 0, NULL, error);
    vista_made_tiles_free(&made);
    return status;
}

static vista_status add_tile(emitters *all, const site *sites, size_t count, vista_error *error)
{
    vista_emitter_tile_header header = {.place_count = (uint32_t)count};
    size_t size = sizeof header + count * sizeof sites->place;
    for (size_t i = 0; i < count; i++) {
        const vista_effect_record *record = &all->effects.items[sites[i].place.effect].record;
        if (begins_effect(sites, i)) {
            header.effect_count++;
            size += sizeof *record + (size_t)4 * record->width * record->height;
        }
    }
    if (size > VISTA_MAX_TILE_BLOB_BYTES)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT,
                          "emitters: those of bucket %d, %d and their textures come to over 1 MiB; "
                          "use fewer, or a smaller \"bucketSize\"",
                          (int)sites->x, (int)sites->z);
    vista_tile_draft draft;
    VISTA_TRY(vista_place_data_tile(&vista_writer_manifest(all->stage->writer)->world,
                                    (vista_tile_key){0, sites->x, sites->z}, &draft, error));
    for (size_t i = 0; i < count; i++)
        vista_box_include(&draft.box, vista_vec3_load(sites[i].place.position), 0);
    vista_emitter_tile_header *tile = malloc(size);
    if (!tile)
        return VISTA_FAIL_MEMORY(error);
    *tile = header;
    fill_tile(all, sites, tile);
    const vista_status status = store_tile(all, draft, (vista_bytes){(uint8_t *)tile, size}, error);
    free(tile);
    return status;
}

static vista_status add_layer(emitters *all, vista_error *error)
{
    site *sites = all->sites.items;
    const size_t count = all->sites.count;
    float range = 0;
    VISTA_EACH (const baked_effect, effect, all->effects)
        range = VISTA_MAX(range, effect->record.range);
    qsort(sites, count, sizeof *sites, compare_sites);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && sites[end].x == sites[first].x && sites[end].z == sites[first].z)
            end++;
        VISTA_TRY(add_tile(all, sites + first, end - first, error));
    }
    VISTA_TRY(vista_tree_join_roots(&all->tree, error));
    return vista_writer_add_layer(all->stage->writer, VISTA_EMITTER_LAYER, VISTA_ROLE_DATA, range,
                                  &all->tree, error);
}

vista_status vista_bake_emitters(const vista_stage *stage, vista_error *error)
{
    emitters all = {stage, .probe.ground = stage->ground,
                    .tree.grid = stage->layout->site.grid->kind};
    static const char *const name = VISTA_EMITTER_LAYER;
    vista_tile_notes_open(&all.notes, stage->previous, stage->writer, name, &name, 1);
    vista_status status = read_emitters(&all, error);
    if (status == VISTA_OK && all.sites.count)
        status = add_layer(&all, error);
    status = vista_tile_notes_close(&all.notes, status, error);
    vista_ground_probe_free(&all.probe);
    vista_tree_free(&all.tree);
    VISTA_EACH (const baked_effect, effect, all.effects)
        free(effect->texture.pixels);
    VISTA_FREE_ARRAY(NULL, all.effects);
    VISTA_FREE_ARRAY(NULL, all.sites);
    return vista_blame_description(stage->reporter, status, error);
}
