#include "tests/model/reading.h"

#include "bake/model/read.h"

vista_baked_model *model;
char warning[1024];

static void note_warning(void *user, const char *message)
{
    (void)user;
    snprintf(warning, sizeof warning, "%s", message);
}

vista_status bake(vista_model_options options)
{
    vista_baked_model_free(model);
    model = NULL, *warning = '\0';
    options.warn = note_warning;
    return vista_model_bake(&options, &model, &test_error);
}

const vista_geometry *read_file(const char *path)
{
    assert_ok(bake((vista_model_options){.source = path}));
    return model->levels.geometry;
}

const vista_geometry *read_text(const char *name, const char *text)
{
    return read_file(scratch_file(name, text));
}

void assert_bounds(vista_box expected)
{
    for (int axis = 0; axis < 3; axis++) {
        assert_near(model->facts.bounds.min[axis], expected.min[axis], 1e-4);
        assert_near(model->facts.bounds.max[axis], expected.max[axis], 1e-4);
    }
}

void assert_all_face(const vista_geometry *shape, vista_vec3 way)
{
    for (size_t at = 0; at < shape->indices.count; at += 3) {
        assert_near(vista_dot(vista_normalize(vista_geometry_face(shape, at)), way), 1, 1e-5);
        assert_near(vista_dot(vista_vec3_widen(vista_geometry_corner(shape, at)->normal), way), 1,
                    1e-5);
    }
}

const vista_material_record *material_at(size_t at)
{
    uint32_t material = vista_geometry_corner(model->levels.geometry, at)->material;
    return &model->palette->entries.items[material].material.record;
}

const float *color_at(size_t at, float u, float v)
{
    static float color[4];
    vista_vertex vertex = *vista_geometry_corner(model->levels.geometry, at);
    vertex.uvs[0][0] = u, vertex.uvs[0][1] = v;
    vista_palette_look(model->palette, &vertex, 0, color);
    return color;
}

const char *save_halves(const char *name, uint32_t left_rgba, uint32_t right_rgba)
{
    enum { SIDE = 16 };
    uint8_t pixels[SIDE * SIDE * 4], *file;
    size_t size;
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] =
            (uint8_t)((i / 4 % SIDE < SIDE / 2 ? left_rgba : right_rgba) >> (24 - i % 4 * 8));
    require(vista_image_encode(&(vista_image){SIDE, SIDE, pixels}, 0, &file, &size));
    const char *path = scratch_bytes(name, file, size);
    free(file);
    return path;
}

void assert_corners(vista_model_options options, const vista_vec3 expected[3])
{
    vista_source_model source;
    assert_ok(vista_source_read(&source, &options, &test_error));
    const vista_mesh_place *first = source.placements.items;
    for (size_t k = 0; k < 3; k++) {
        const vista_vertex *v =
            vista_geometry_corner(&source.meshes.items[first->mesh].geometry, k);
        vista_vec3 at = vista_affine_point(&first->transform, vista_vec3_widen(v->position));
        assert_near(vista_length(vista_sub(at, expected[k])), 0, 1e-3);
    }
    vista_source_free(&source);
}

int count_instances(const char *name)
{
    const char *world = bake_description(text_of("{'scenes':{'source':'%s'}}", name));
    return (int)json_number(run_json("vistalod info %s --json", world), "instances");
}
