#include "bake/geo/picture.h"

typedef struct reading {
    vista_picture *picture;
    const vista_exposure *exposure;
} reading;

static bool read_pixels(void *user, const vista_block *block)
{
    const reading *r = user;
    vista_picture *picture = r->picture;
    vista_colors_decode(block, picture->kind, r->exposure);
    for (size_t i = 0; i < block->count && picture->brightest < UINT8_MAX; i++)
        picture->brightest = VISTA_MAX(picture->brightest, block->cells[i].rgba[0]);
    return true;
}

static vista_cell mean_of_pixels(const vista_cell four[4])
{
    vista_cell mean;
    for (int k = 0; k < 4; k++)
        mean.rgba[k] =
            (four[0].rgba[k] + four[1].rgba[k] + four[2].rgba[k] + four[3].rgba[k] + 2) / 4;
    return mean;
}

vista_status vista_picture_load(vista_picture *picture, vista_picture_part *part,
                                const vista_raster_file *file, const vista_exposure *exposure,
                                vista_spill *spill, vista_error *error)
{
    reading r = {picture, exposure};
    const vista_block_reader reader = {read_pixels, &r, picture->kind == VISTA_PICTURE_DATA};
    VISTA_TRY(vista_raster_load(&part->raster, file, spill, reader, error));
    part->sizes[0] = part->raster.grid;
    int most = picture->kind == VISTA_PICTURE_MASK ? 1 : VISTA_PICTURE_SIZES;
    for (part->size_count = 1; part->size_count < most; part->size_count++) {
        vista_cell_grid *last = &part->sizes[part->size_count - 1];
        if (last->width + last->height == 2)
            break;
        VISTA_TRY(vista_cell_grid_halve(last, mean_of_pixels, last + 1, error));
    }
    return VISTA_OK;
}

void vista_picture_free(vista_picture *picture)
{
    VISTA_EACH (vista_picture_part, part, picture->parts)
        vista_raster_free(&part->raster);
    VISTA_FREE_ARRAY(NULL, picture->parts);
    vista_region_free(&picture->region);
}

double vista_picture_spacing(const vista_picture *picture, vista_rect rect)
{
    double finest = INFINITY;
    VISTA_EACH (const vista_picture_part, part, picture->parts)
        if (vista_rects_meet(rect, part->raster.extent))
            finest = fmin(finest, part->raster.spacing);
    return finest;
}

int vista_picture_size_for(const vista_picture_part *part, double width)
{
    int size = 0;
    while (size + 1 < part->size_count && width > 1.5 * part->raster.spacing * (1 << size))
        size++;
    return size;
}

bool vista_picture_locate(const vista_picture_part *part, int size, vista_point at,
                          vista_point *pixel)
{
    const double half_pixel = 0.501; /* and a little, so that no gap opens between two files */
    const vista_raster *raster = &part->raster;
    if (!vista_rect_holds(raster->to_samples.domain, at))
        return false;
    const vista_point p = vista_warp_at(&raster->to_samples, at);
    *pixel = (vista_point){(p.x + 0.5) / (1 << size) - 0.5, (p.z + 0.5) / (1 << size) - 0.5};
    return vista_rect_holds(vista_rect_grown(vista_raster_samples(raster), half_pixel), p);
}

static bool sample_part(const vista_picture_part *part, vista_cell_grid_cache *cache,
                        vista_point at, double width, float rgba[4])
{
    const int size = vista_picture_size_for(part, width);
    vista_point p;
    if (!vista_picture_locate(part, size, at, &p))
        return false;
    p = (vista_point){p.x + 1, p.z + 1};
    int column = (int)p.x, row = (int)p.z; /* of the pixel after the point */
    float u = (float)(p.x - column), v = (float)(p.z - row);
    for (int i = 0; i < 4; i++) {
        vista_cell cell =
            vista_cell_grid_at(cache, &part->sizes[size], column - 1 + i % 2, row - 1 + i / 2);
        for (int k = 0; k < 4; k++)
            rgba[k] += cell.rgba[k] * (i % 2 ? u : 1 - u) * (i / 2 ? v : 1 - v);
    }
    return true;
}

bool vista_picture_sample(const vista_picture *picture, vista_cell_grid_cache *cache,
                          vista_point at, double width, float rgba[4])
{
    bool reached = false;
    rgba[0] = rgba[1] = rgba[2] = rgba[3] = 0;
    VISTA_EACH (const vista_picture_part, part, picture->parts) {
        float under[4] = {0}, showing = 1 - rgba[3] / 255;
        reached |= sample_part(part, cache, at, width, under);
        for (int k = 0; k < 4; k++)
            rgba[k] += under[k] * showing;
        if (reached && (picture->kind == VISTA_PICTURE_DATA || rgba[3] > 254.5F))
            break;
    }
    return reached;
}

bool vista_picture_covers(const vista_picture *picture, vista_cell_grid_cache *cache,
                          vista_point at)
{
    float rgba[4];
    return vista_picture_sample(picture, cache, at, 0, rgba) && rgba[3] > 127;
}

double vista_mask_at(const vista_picture *mask, vista_cell_grid_cache *cache, vista_point at)
{
    float rgba[4];
    if (vista_region_holds(&mask->region, at))
        return 1;
    vista_picture_sample(mask, cache, at, 0, rgba);
    return rgba[0] / (mask->brightest == 1 ? 1.0 : 255.0);
}
