/* The texels of one tile: painted, or gathered from its children, and then packed. */
#include "bake/paint/sheet.h"

#include "bake/terrain/drape.h"
#include "pixels/image.h"

static const uint8_t bare_ground[3] = VISTA_BARE_GROUND;

static void store_coat(const vista_coat *coat, uint8_t stored[4])
{
    for (int k = 0; k < 3; k++)
        stored[k] = coat->share > 0 ? vista_srgb_encode(coat->color[k] / coat->share) : 0;
    stored[3] = vista_unit_byte(coat->share);
}

static void add_coat(vista_coat *sum, const uint8_t stored[4], float weight)
{
    const float share = weight * (float)stored[3] / UINT8_MAX;
    for (int k = 0; k < 3 && share > 0; k++)
        sum->color[k] += share * vista_srgb_decode(stored[k]);
    sum->share += share;
}

/* ---- A leaf ---------------------------------------------------------------------------------- */

static void color_leaf(const vista_brush *b, const vista_canopy *canopy, vista_daub *daubs)
{
    const vista_ground_uniform *layers =
        vista_writer_manifest(b->stage->writer)->ground_uniforms.items;
    const int size = b->grid.size;
    for (int i = 0; i < size * size; i++) {
        const uint8_t *weights = daubs[i].weights;
        const float second = (float)weights[2] / UINT8_MAX;
        const int row = i / size;
        vista_coat own = {.share = 1};
        for (int n = 0; n < 2; n++)
            for (int k = 0; k < 3; k++)
                own.color[k] += (n ? second : 1 - second) * (weights[n] == VISTA_NO_LAYER
                                                                 ? vista_srgb_decode(bare_ground[k])
                                                                 : layers[weights[n]].mean[k]);
        vista_canopy_shade(canopy, vista_texel_place(&b->grid, i % size, row), own.color);
        store_coat(&own, daubs[i].color);
    }
}

static void splat_roads(vista_brush *b)
{
    const vista_manifest_draft *manifest = vista_writer_manifest(b->stage->writer);
    const vista_mesh *mesh = b->easel.mesh;
    for (const vista_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        if (part->material >= manifest->shadings.count ||
            !manifest->shadings.items[part->material].is_road)
            continue;
        const size_t end =
            VISTA_MIN(part->first_index + part->index_count, mesh->surface_index_count);
        for (size_t at = part->first_index; at < end; at += 3) {
            vista_triangle triangle;
            for (size_t i = 0; i < 3; i++) {
                const vista_vec3 p = vista_easel_vertex(&b->easel, vista_mesh_index(mesh, at + i));
                triangle.corners[i] =
                    (vista_point){b->grid.square.min.x + p.x, b->grid.square.min.z + p.z};
            }
            vista_splat_triangle(&b->grid, b->coats, &triangle,
                                 manifest->materials.items[part->material].base_color);
        }
    }
}

static void splat_water(vista_brush *b, const vista_water_mesh *water)
{
    for (size_t at = 0; at < water->indices.count; at += 3) {
        const uint8_t *own = water->vertices.items[water->indices.items[at]].color;
        const vista_triangle triangle = vista_water_triangle(water, at, b->grid.square.min);
        vista_splat_triangle(&b->grid, b->coats, &triangle,
                             (float[]){vista_srgb_decode(own[0]), vista_srgb_decode(own[1]),
                                       vista_srgb_decode(own[2])});
    }
}

void vista_paint_leaf(vista_brush *b, const vista_canopy *canopy, const vista_water_mesh *water,
                      vista_daub *daubs)
{
    const size_t count = (size_t)b->grid.size * b->grid.size;
    vista_weigh_leaf(b, daubs);
    color_leaf(b, canopy, daubs);
    memset(b->coats, 0, count * sizeof *b->coats);
    splat_roads(b);
    splat_water(b, water);
    for (size_t i = 0; i < count; i++)
        store_coat(&b->coats[i], daubs[i].works);
}

/* ---- A parent -------------------------------------------------------------------------------- */

typedef struct gathering {
    vista_layer_mix mix;
    vista_coat color, works;
} gathering;

/* A quarter that has no child is stood in for by the nearest that has. */
static const vista_sheet *nearest_child(const vista_sheet *children, size_t count, vista_point at)
{
    const vista_sheet *nearest = children;
    double least = INFINITY;
    for (const vista_sheet *child = children; child < children + count; child++) {
        const vista_point middle = vista_rect_at(child->grid.square, 0.5, 0.5);
        const double distance = fabs(middle.x - at.x) + fabs(middle.z - at.z);
        if (vista_rect_holds(vista_rect_grown(child->grid.square, -1e-6), at))
            return child; /* on a globe, they may differ in width */
        if (distance < least)
            least = distance, nearest = child;
    }
    return nearest;
}

static void gather(gathering *g, const vista_sheet *child, vista_point at, float weight)
{
    const vista_texel_window window = vista_window_of(&child->grid);
    const vista_texel_square round = vista_texels_round(&window, at.x, at.z);
    for (int i = 0; i < 4; i++) {
        const vista_daub *daub = &child->daubs[round.indices[i]];
        const float share = weight * vista_corner_share(&round, i);
        vista_mix_add_texel(&g->mix, daub->weights, share);
        add_coat(&g->color, daub->color, share);
        add_coat(&g->works, daub->works, share);
    }
}

static void store_gathering(gathering *g, vista_daub *daub)
{
    vista_mix_to_texel(&g->mix, daub->weights);
    store_coat(&g->color, daub->color);
    store_coat(&g->works, daub->works);
    g->color = g->works = (vista_coat){0};
}

/* A texel on a border looks only along it, so that the tile across it comes to the same. */
void vista_gather_children(const vista_sheet *sheet, const vista_sheet *children, size_t count)
{
    const int size = sheet->grid.size, taps = size > children->grid.size ? 1 : 4;
    const double reach = taps > 1 ? 0.25 : 0;
    gathering g = {0};
    for (int row = 0; row < size; row++)
        for (int column = 0; column < size; column++) {
            const double across = column % (size - 1) ? reach : 0,
                         down = row % (size - 1) ? reach : 0;
            for (int tap = 0; tap < taps; tap++) {
                const vista_point at =
                    vista_texel_place(&sheet->grid, column + (tap & 1 ? across : -across),
                                      row + (tap & 2 ? down : -down));
                gather(&g, nearest_child(children, count, at), at, 1 / (float)taps);
            }
            store_gathering(&g, &sheet->daubs[row * size + column]);
        }
}

/* ---- Packing --------------------------------------------------------------------------------- */

static vista_point stored_texel(const vista_brush *b, int column, int row)
{
    const double last = b->grid.size - 1;
    return vista_easel_texel(&b->easel, column / last, row / last);
}

void vista_drape_daubs(const vista_brush *b, vista_daub *daubs, vista_daub *draped)
{
    const vista_sheet sheet = {b->grid, daubs};
    gathering g = {0};
    for (int row = 0; row < b->grid.size; row++)
        for (int column = 0; column < b->grid.size; column++) {
            gather(&g, &sheet, stored_texel(b, column, row), 1);
            store_gathering(&g, draped++);
        }
}

/* A tile that is the same all over, as a sea's floor is, takes next to no memory. */
static int size_needed(const vista_cell *texels, int size)
{
    enum { ONE_BLOCK = 4 };
    const bool is_even = !memcmp(texels, texels + 1, sizeof *texels * (size * size - 1));
    return is_even ? VISTA_MIN(size, ONE_BLOCK) : size;
}

vista_status vista_pack_far_color(vista_brush *b, const vista_daub *daubs, bool with_works,
                                  vista_packed *packed, vista_error *error)
{
    const vista_picture *imagery = &b->painting->imagery;
    const bool has_imagery = vista_picture_has_content(imagery);
    if (has_imagery)
        vista_drape_fill(imagery,
                         &(vista_drape){b->stage->mosaic, &b->cache, b->grid.square,
                                        vista_easel_texel, &b->easel, b->grid.size},
                         b->texels);
    for (int i = 0; i < b->grid.size * b->grid.size; i++) {
        uint8_t *texel = b->texels[i].rgba;
        vista_coat sum = {0};
        if (!has_imagery)
            memcpy(texel, daubs[i].color, 4);
        if (!with_works || !daubs[i].works[3])
            continue;
        add_coat(&sum, daubs[i].works, 1);
        add_coat(&sum, texel, 1 - sum.share);
        store_coat(&sum, texel);
    }
    return vista_drape_encode(b->texels, size_needed(b->texels, b->grid.size),
                              has_imagery ? VISTA_DRAPE_PHOTOGRAPH : VISTA_DRAPE_PAINT, packed,
                              error);
}

static void fill_masks(vista_brush *b, uint8_t *masks)
{
    VISTA_EACH (const uint32_t, mask, b->painting->cover_masks)
        for (int row = 0; row < b->grid.size; row++)
            for (int column = 0; column < b->grid.size; column++)
                *masks++ =
                    vista_unit_byte(vista_brush_mask(b, *mask, 0, stored_texel(b, column, row)));
}

/* A tile with a large error shows only from where its texels are a few pixels wide. It needs to
 * know which material to take its grain from, and no more. Returns the texels on a side. */
static int fill_weights(vista_brush *b, const vista_daub *daubs, float error)
{
    const int full = b->grid.size;
    const double texels_off = error / vista_texel_width(&b->grid);
    const int size = texels_off > 0.5 ? full / 2 : full;
    for (int i = 0; i < size * size; i++) {
        const int row = i / size * (full - 1) / (size - 1),
                  column = i % size * (full - 1) / (size - 1);
        const uint8_t *own = daubs[row * full + column].weights;
        memcpy(b->texels[i].rgba,
               texels_off > 0.25 ? (uint8_t[]){own[0], own[0], 0, size == full ? own[3] : 0} : own,
               4);
    }
    return size;
}

vista_status vista_pack_weights(vista_brush *b, const vista_daub *daubs, float tile_error,
                                const vista_clearing_list *clearings, vista_packed *packed,
                                vista_error *error)
{
    const size_t mask_bytes =
        clearings ? (size_t)b->grid.size * b->grid.size * b->painting->cover_masks.count : 0;
    const int filled = fill_weights(b, daubs, clearings ? 0 : tile_error);
    const uint32_t size = (uint32_t)(mask_bytes ? filled : size_needed(b->texels, filled));
    const size_t count = (size_t)size * size;
    const vista_texture_record record = {size, size, VISTA_TEXTURE_RGBA8};
    if (!VISTA_RESERVE(NULL, b->masks, mask_bytes))
        return VISTA_FAIL_MEMORY(error);
    if (mask_bytes)
        fill_masks(b, b->masks.items);
    const vista_table_draft tables[] = {
        {VISTA_TAG_TEXTURE, VISTA_CODEC_RAW, &record, 1, sizeof record},
        {VISTA_TAG_BYTES, VISTA_CODEC_RAW, b->texels, count, 4},
        {VISTA_TAG_CLEARINGS, VISTA_CODEC_VERTEX,
         clearings && clearings->count ? clearings->items : NULL, clearings ? clearings->count : 0,
         sizeof(vista_clearing_record)},
        {VISTA_TAG_MASKS, VISTA_CODEC_RAW, mask_bytes ? b->masks.items : NULL, mask_bytes, 1}};
    VISTA_TRY(vista_pack(VISTA_BLOB_TEXTURE, tables, VISTA_COUNT_OF(tables), packed, error));
    packed->ref.count = size;
    return VISTA_OK;
}
