#include "tests/bake/fixture.h"

static double gradient(int column, int row, int band)
{
    const int channels[] = {column / 4, row / 4, 128, 255 - column / 4};
    return channels[band];
}

static vista_texture texture_of(const tile *t, int raster_index)
{
    vista_texture texture;
    assert_int_equal(t->refs[1 + raster_index].extra, raster_index);
    assert_ok(vista_parse_texture(t->blobs[1 + raster_index], &texture, &test_error));
    return texture;
}

/* The texel that a renderer would find at a vertex. */
static const uint8_t *texel_under(const tile *t, int raster_index, uint32_t index_place)
{
    const vista_mesh *mesh = &t->mesh.mesh;
    const uint16_t *p = &mesh->positions[4 * vista_mesh_index(mesh, index_place)];
    vista_texture texture = texture_of(t, raster_index);
    size_t column = (size_t)((mesh->drape[0] + mesh->drape[1] * p[0]) * texture.width);
    size_t row = (size_t)((mesh->drape[2] + mesh->drape[3] * p[2]) * texture.height);
    return &texture.data[4 * (row * texture.width + column)];
}

static const world *bake_draped(void)
{
    write_raster((raster){"flat.tif", 33, 33, level_ground, .bands = 1});
    write_raster((raster){"photo.png", 1020, 1020, gradient, .bands = 3});
    write_raster((raster){"splat.png", 1020, 1020, gradient, .bands = 4});
    return bake("{'terrain': {'source': 'flat.tif', 'spacing': 64, 'imagery': 'photo.png',"
                " 'rasters': {'splat': 'splat.png'}}}");
}

TEST(images_lie_in_place_at_every_level_and_drive_refinement)
{
    const world *w = bake_draped();
    assert_string_equal(w->manifest.strings + w->manifest.rasters[0], "imagery");
    assert_string_equal(w->manifest.strings + w->manifest.rasters[1], "splat");
    assert_int_equal(w->tiles.count, 4 + 16);
    VISTA_EACH (const tile, t, w->tiles) {
        assert_near(t->record.error, t->is_leaf ? 0 : 4, 0.1);
        assert_true(texture_of(t, 0).srgb && !texture_of(t, 1).srgb);
        for (uint32_t i = 0; i < t->mesh.mesh.surface_index_count; i++) {
            vista_vec3 at = vertex_at(t, i);
            double east = (at.x + 1024) / 2048 * 255, south = (at.z + 1024) / 2048 * 255;
            assert_near(texel_under(t, 0, i)[0], east, 4);
            assert_near(texel_under(t, 0, i)[1], south, 4);
            assert_near(texel_under(t, 1, i)[0], east, 1);
            assert_near(texel_under(t, 1, i)[3], 255 - east, 1);
        }
    }
}

TEST(neighbours_have_the_same_texels_along_their_border)
{
    const world *w = bake_draped();
    int pairs = 0;
    VISTA_EACH (const tile, a, w->tiles)
        VISTA_EACH (const tile, b, w->tiles) {
            if (a->record.level != b->record.level || a->record.x != b->record.x ||
                a->record.z + 1 != b->record.z)
                continue;
            vista_texture north = texture_of(a, 1), south = texture_of(b, 1);
            size_t row = 4 * (size_t)north.width;
            assert_memory_equal(north.data + north.data_size - row, south.data, row);
            pairs++;
        }
    assert_int_equal(pairs, 2 + 12);
}

static double white(int column, int row, int band)
{
    return level_ground(column, row, band) + 245;
}

TEST(a_georeferenced_photo_refines_only_where_it_lies)
{
    write_raster((raster){"flat.tif", 101, 101, level_ground, .crs = "EPSG:4326",
                          .transform = {8.95, 0.001, 0, 45.05, 0, -0.001}});
    write_raster(
        (raster){"patch.png", 200, 200, white, 3, "EPSG:32632", {500500, 1, 0, 4984000, 0, -1}});
    const world *w = bake("{'terrain': {'source': 'flat.tif', 'imagery': 'patch.png'}}");
    size_t bright = 0;
    assert_true(w->tiles.count > 12 && w->tiles.count < 60);
    VISTA_EACH (const tile, t, w->tiles) {
        vista_texture texture = texture_of(t, 0);
        double texel = ldexp(w->manifest.world->bucket_size, t->record.level) / (texture.width - 1);
        for (size_t i = 0; i < texture.data_size && t->is_leaf; i += 4)
            bright += texture.data[i] > 184 ? (size_t)(100 * texel * texel) : 0;
    }
    assert_near((double)bright / 100, 200 * 200, 2000);
}

static double crater(int column, int row, int band)
{
    return hypot(column - 260, row - 240) < 30 || (column < 130 && row < 130) ? 1 : band;
}

TEST(a_mask_cuts_holes_that_nothing_stands_in)
{
    write_raster((raster){"flat.tif", 513, 513, level_ground, .bands = 1});
    write_raster((raster){"holes.png", 513, 513, crater, .bands = 1});
    const world *w =
        bake("{'terrain': {'source': 'flat.tif', 'spacing': 1, 'holes': 'holes.png'}, %s,"
             " 'scatter': {'model': 'rock', 'perHectare': 300}}",
             test_models());
    for (int degrees = 0; degrees < 360; degrees += 5) {
        double x = cos(degrees * VISTA_RADIANS), z = sin(degrees * VISTA_RADIANS);
        assert_true(isnan(ground_height(w, 4 + 28.5 * x, -16 + 28.5 * z)));
        assert_near(ground_height(w, 4 + 31.5 * x, -16 + 31.5 * z), 10, 1e-9);
    }
    assert_true(isnan(ground_height(w, -200, -200)));
    assert_near(ground_height(w, -120, -200), 10, 1e-9);
    assert_near((double)w->instances.count, 0.03 * (512 * 512 - 129 * 129 - VISTA_PI * 900), 50);
    VISTA_EACH (const instance, each, w->instances)
        assert_true(hypot(each->at.x - 4, each->at.z + 16) > 28.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_lie_in_place_at_every_level_and_drive_refinement),
        cmocka_unit_test(neighbours_have_the_same_texels_along_their_border),
        cmocka_unit_test(a_georeferenced_photo_refines_only_where_it_lies),
        cmocka_unit_test(a_mask_cuts_holes_that_nothing_stands_in)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
