#include "materials.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* scripts/godot makes it of shader/surface.gdshader and the renderers' shared code. */
extern const char surface_shader[];

/* A shader's number is a vista_shading and these. */
enum { SHADING = 3, TWO_SIDED = 4, UNLIT = 8, CLAMPED = 16, DETAILED = 32 };
enum { CLAMP_TO_EDGE = 0x812f };

static const char *const map_names[MAP_COUNT] = {
    "color_map",    "metallic_roughness_map", "normal_map",     "occlusion_map",
    "emissive_map", "vista_albedos",          "vista_surfaces", "vista_weights_map"};

/* How a part is to look in this frame. */
typedef struct look {
    const vista_material *material;
    const vista_ground_palette *palette;
    const vista_node *maps[MAP_COUNT];
    uint32_t shader;
} look;

static const vista_material bare = {
    .name = VISTA_BARE_TERRAIN, .base_color = {1, 1, 1, 1}, .roughness = 1};

static const vista_material *material_of(const vista_scene *scene, const vista_part *part)
{
    return part->material == VISTA_NONE ? &bare
                                        : vista_scene_world(scene)->materials[part->material];
}

/* Until the palette's textures have arrived, the ground is drawn plain. */
static look draped_look(const vista_scene *scene, const vista_tile_draw *tile,
                        const vista_material *material)
{
    look l = {material, tile ? vista_node_palette(scene, tile->node) : NULL};
    for (uint32_t i = 0; tile && i < tile->raster_count; i++)
        if (!strcmp(vista_scene_world(scene)->rasters[tile->rasters[i]->source], "imagery"))
            l.maps[VISTA_MAP_BASE_COLOR] = tile->rasters[i];
        else if (l.palette && tile->rasters[i]->source == l.palette->weights)
            l.maps[MAP_WEIGHTS] = tile->rasters[i];
    if (l.palette) {
        l.maps[MAP_ALBEDOS] = vista_scene_texture(scene, l.palette->albedos);
        l.maps[MAP_SURFACES] = vista_scene_texture(scene, l.palette->surfaces);
    }
    if (l.maps[MAP_ALBEDOS] && l.maps[MAP_SURFACES] &&
        (material != &bare || (l.maps[MAP_WEIGHTS] && l.maps[VISTA_MAP_BASE_COLOR]))) {
        l.shader = VISTA_SHADING_GROUND | CLAMPED;
        return l;
    }
    return (look){material, .maps = {material == &bare ? l.maps[VISTA_MAP_BASE_COLOR] : NULL},
                  .shader = CLAMPED};
}

static look own_look(const vista_scene *scene, const vista_material *material)
{
    const vista_map *color = &material->maps[VISTA_MAP_BASE_COLOR];
    look l = {material, .shader = material->shading | (material->double_sided ? TWO_SIDED : 0) |
                                  (material->unlit ? UNLIT : 0)};
    if (color->wrap_u == CLAMP_TO_EDGE && color->wrap_v == CLAMP_TO_EDGE)
        l.shader |= CLAMPED;
    for (int kind = 0; kind < VISTA_MAP_COUNT; kind++) {
        if (material->maps[kind].texture == VISTA_NONE)
            continue;
        l.maps[kind] = vista_scene_texture(scene, material->maps[kind].texture);
        if (kind != VISTA_MAP_BASE_COLOR && material->shading == VISTA_SHADING_PLAIN)
            l.shader |= DETAILED;
    }
    return l;
}

static variant make_shader(uint32_t number)
{
    /* Mesa's software renderer takes minutes over a frame with anisotropic filtering. */
    const bool is_software =
        strstr(gd_to_text(gd_ask(gd.rendering, "get_video_adapter_name")), "llvmpipe");
    char settings[300];
    snprintf(settings, sizeof settings,
             "#define SHADING %u\n#define TWO_SIDED %d\n#define UNLIT %d\n#define DETAILED %d\n"
             "#define CLAMPED %d\n#define WRAP repeat_%s\n#define FILTER filter_linear_mipmap%s\n",
             number & SHADING, !!(number & TWO_SIDED), !!(number & UNLIT), !!(number & DETAILED),
             !!(number & CLAMPED), number & CLAMPED ? "disable" : "enable",
             is_software ? "" : "_anisotropic");
    const variant shader = gd_new("Shader");
    gd_call(shader, "set_code",
            gd_call(gd_string(surface_shader), "insert", gd_int(0), gd_string(settings)));
    return shader;
}

static void set(const paint *p, const char *name, variant value)
{
    rendering("material_set_param", gd_rid(p->material), gd_name(name), value);
}

/* Each map has two rows: those of its transform, and then its set of UVs and its strength. */
static variant map_rows(const look *l, bool is_draped)
{
    static const vista_map unchanged = {.strength = 1, .transform = {1, 0, 0, 0, 1, 0}};
    variant rows;
    float *out = gd_packed(GD(PACKED_FLOAT32_ARRAY), 8 * VISTA_MAP_COUNT, &rows);
    for (int kind = 0; kind < VISTA_MAP_COUNT; kind++, out += 8) {
        const vista_map *map = is_draped || !l->maps[kind] ? &unchanged : &l->material->maps[kind];
        const float *t = map->transform, strength = l->maps[kind] ? map->strength : 0;
        memcpy(out, (float[]){t[0], t[1], t[2], (float)map->uv_set, t[3], t[4], t[5], strength},
               8 * sizeof *out);
    }
    return rows;
}

static variant ground_frame(const vista_scene *scene, const vista_node *node)
{
    vista_ground_frame frame = VISTA_GROUND_FRAME_INIT;
    variant columns;
    float *out = gd_packed(GD(PACKED_FLOAT32_ARRAY), 20, &columns);
    vista_node_ground_frame(scene, node, &frame);
    memcpy(out, frame.place, sizeof frame.place);
    memcpy(out + 16, frame.in_tile, sizeof frame.in_tile);
    return columns;
}

static void set_values(const vista_scene *scene, const paint *p, const look *l,
                       const vista_node *node)
{
    const vista_material *m = l->material;
    set(p, "base_color", gd_floats(GD(VECTOR4), m->base_color));
    set(p, "emissive", gd_floats(GD(VECTOR3), m->emissive));
    set(p, "metallic", gd_float(m->metallic));
    set(p, "roughness", gd_float(m->roughness));
    set(p, "alpha_cutoff",
        gd_float(m->alpha_mode == VISTA_ALPHA_MASK    ? m->alpha_cutoff
                 : m->alpha_mode == VISTA_ALPHA_BLEND ? -1
                                                      : 0));
    set(p, "shading_value", gd_int(m == &bare ? 255 : m->shading_value));
    set(p, "has_normals", gd_bool(node->mesh->normals));
    set(p, "ground_frame", ground_frame(scene, node));
    if (l->palette) {
        variant layers;
        float *out = gd_packed(GD(PACKED_FLOAT32_ARRAY), 4 * l->palette->layer_count, &layers);
        memcpy(out, l->palette->uniforms, 4 * sizeof *out * l->palette->layer_count);
        set(p, "vista_layers", layers);
    }
}

static void set_textures(paint *p, const look *l, const vista_node *node, bool is_draped,
                         bool is_new)
{
    bool has_changed = is_new;
    for (int i = 0; i < MAP_COUNT; i++) {
        const rid texture = l->maps[i] ? ((const upload *)l->maps[i]->user)->texture : 0;
        if (texture == p->textures[i])
            continue;
        set(p, map_names[i], texture ? gd_rid(texture) : gd_null);
        p->textures[i] = texture;
        has_changed = true;
    }
    if (!has_changed)
        return;
    const vista_node *weights = l->maps[MAP_WEIGHTS];
    set(p, "map_rows", map_rows(l, is_draped));
    set(p, "has_color_map", gd_bool(p->textures[VISTA_MAP_BASE_COLOR]));
    if (l->palette)
        set(p, "vista_weights_spacing",
            gd_float(weights ? ldexp(l->palette->bucket_size, node->tile.level) /
                                   (weights->texture->width - 1)
                             : 0));
}

static variant shader_of(materials *m, uint32_t number)
{
    if (!gd_is_true(m->shaders[number]))
        gd_keep(&m->shaders[number], make_shader(number));
    return gd_ask(m->shaders[number], "get_rid");
}

/* Returns the game's material of that name, or else a new one of ours. */
static variant renew(materials *m, paint *p, const look *l, const vista_node *node)
{
    const variant override = gd_get(m->overrides, gd_string(l->material->name));
    *p = (paint){m->version, l->shader, .weight = 1,
                 .is_overridden = gd_is_class(override, "Material")};
    if (p->is_overridden)
        return gd_ask(override, "get_rid");
    p->material = gd_to_rid(gd_ask(gd.rendering, "material_create"));
    rendering("material_set_shader", gd_rid(p->material), shader_of(m, l->shader));
    set_values(m->scene, p, l, node);
    return gd_rid(p->material);
}

/* `tile` is NULL for a model. Its materials go on its mesh, and those of a tile on its instance. */
static void paint_parts(materials *m, const vista_node *node, const vista_tile_draw *tile,
                        rid target, paint *paints)
{
    const upload *u = node->user;
    for (uint32_t i = 0; i < u->part_count; i++) {
        if (u->surfaces[i] < 0)
            continue;
        paint *p = &paints[i];
        const vista_part *part = &node->mesh->parts[i];
        const vista_material *material = material_of(m->scene, part);
        const bool is_draped = part_is_draped(m->scene, part);
        const look l =
            is_draped ? draped_look(m->scene, tile, material) : own_look(m->scene, material);
        const bool is_new = p->version != m->version || p->shader != l.shader;
        if (is_new) {
            rid old = p->material;
            rendering(tile ? "instance_set_surface_override_material" : "mesh_surface_set_material",
                      gd_rid(target), gd_int(u->surfaces[i]), renew(m, p, &l, node));
            upload_free(&old);
        }
        if (p->is_overridden)
            continue;
        set_textures(p, &l, node, is_draped, is_new);
        if (tile && tile->weight != p->weight)
            set(p, "tile_weight", gd_float(p->weight = tile->weight));
    }
}

void materials_paint_model(materials *m, const vista_node *node)
{
    upload *u = node->user;
    if (!u->paints)
        u->paints = gd_allocate(u->part_count, sizeof *u->paints);
    paint_parts(m, node, NULL, u->mesh, u->paints);
}

void materials_paint_tile(materials *m, const vista_tile_draw *tile, rid instance, paint *paints)
{
    paint_parts(m, tile->node, tile, instance, paints);
}

void paints_free(paint *paints, uint32_t count)
{
    for (uint32_t i = 0; paints && i < count; i++)
        upload_free(&paints[i].material);
    gd_free(paints);
}

/* Making a shader takes too long for a frame, so all that the world needs are made now. */
void materials_take_world(materials *m)
{
    const vista_world *world = vista_scene_world(m->scene);
    m->version++;
    if (world->terrain_triangles)
        shader_of(m, CLAMPED);
    for (uint32_t i = 0; i < world->material_count; i++)
        shader_of(m, world->materials[i]->shading == VISTA_SHADING_GROUND
                         ? VISTA_SHADING_GROUND | CLAMPED
                         : own_look(m->scene, world->materials[i]).shader);
}

void materials_open(materials *m, const vista_scene *scene)
{
    *m = (materials){scene};
    materials_take_world(m);
}

void materials_close(materials *m)
{
    for (int i = 0; i < SHADER_COUNT; i++)
        gd_keep(&m->shaders[i], gd_null);
    gd_keep(&m->overrides, gd_null);
}
