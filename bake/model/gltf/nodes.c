/* Walking a glTF scene's nodes into placements, with their instances and artists' levels. */
#include <stdlib.h>

#include "bake/model/gltf/gltf.h"

enum { MAX_DEPTH = 256, MAX_VISITS = 1 << 22 };

typedef struct walk {
    vista_gltf *g;
    uint32_t (*levels)[VISTA_MAX_LEVELS]; /* by mesh: its meshes named gf_lod.<mesh>.<k> */
    bool *is_level;                       /* by mesh */
    size_t visits;
} walk;

/* What a node inherits. */
typedef struct context {
    vista_affine transform;
    uint64_t path;
    const char *properties;
    uint32_t thing, level, depth, node, instance;
    bool in_level; /* below a node that is one level of a thing: `path` stays that thing's */
} context;

static vista_affine compose(const double position[3], double rotation[4], const double scale[3])
{
    double length = sqrt(rotation[0] * rotation[0] + rotation[1] * rotation[1] +
                         rotation[2] * rotation[2] + rotation[3] * rotation[3]);
    for (int k = 0; length > 0 && k < 4; k++)
        rotation[k] /= length;
    return vista_affine_compose(vista_vec3_load(position), rotation, vista_vec3_load(scale));
}

vista_affine vista_gltf_node_transform(vista_gltf *g, const cJSON *node)
{
    double matrix[16], position[3] = {0}, rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    if (vista_gltf_numbers(g, node, "matrix", matrix, 16))
        return vista_affine_from_columns(matrix);
    vista_gltf_numbers(g, node, "translation", position, 3);
    vista_gltf_numbers(g, node, "rotation", rotation, 4);
    vista_gltf_numbers(g, node, "scale", scale, 3);
    return compose(position, rotation, scale);
}

static bool count_visit(walk *w)
{
    if (++w->visits > MAX_VISITS)
        vista_gltf_fail(w->g, NULL, "more than %d nodes and instances", MAX_VISITS);
    return vista_gltf_ok(w->g);
}

/* `node` is NULL for one of many instances, which have neither a skin nor weights of their own. */
static void place(walk *w, uint32_t mesh, const cJSON *node, context at)
{
    vista_gltf *g = w->g;
    const cJSON *skin = vista_gltf_follow(g, node, "skin", GLTF_SKINS);
    const cJSON *weights = g->unposed ? NULL : vista_gltf_array(g, node, "weights");
    for (uint32_t k = 0; k < (at.in_level ? 1 : VISTA_MAX_LEVELS); k++) {
        vista_mesh_place placement = {k ? w->levels[mesh][k] : mesh,
                                      at.level + k,
                                      0,
                                      at.transform,
                                      at.path,
                                      at.properties,
                                      at.thing,
                                      at.node,
                                      at.instance};
        if (placement.mesh == VISTA_NONE || !count_visit(w))
            continue;
        if (weights) /* they take the place of the mesh's */
            placement.mesh = vista_gltf_morph(g, placement.mesh, weights);
        else
            vista_gltf_read_mesh(g, placement.mesh);
        if (skin) /* its own node's transform does not count */
            placement.transform = vista_affine_scaling(1);
        if (skin && !g->unposed)
            vista_gltf_pose(g, &placement, skin);
        vista_gltf_need(g, VISTA_PUSH(NULL, g->source->placements, placement));
    }
}

static void place_instances(walk *w, uint32_t mesh, const cJSON *named, context at)
{
    static const char *const keys[] = {"TRANSLATION", "ROTATION", "SCALE"};
    vista_gltf_values in[3];
    uint32_t count = VISTA_NONE;
    for (int i = 0; i < 3; i++) {
        in[i] = vista_gltf_accessor(w->g, named, keys[i], 3 + (i == 1), 3 + (i == 1), count);
        count = in[i].values ? in[i].count : count;
    }
    for (size_t n = 0; count != VISTA_NONE && n < count && vista_gltf_ok(w->g); n++) {
        double parts[3][4] = {{0}, {0, 0, 0, 1}, {1, 1, 1}};
        for (int i = 0; i < 3; i++)
            if (in[i].values)
                memcpy(parts[i], in[i].values + n * in[i].width, in[i].width * sizeof(double));
        vista_affine own = compose(parts[0], parts[1], parts[2]);
        context instance = at;
        instance.transform = vista_affine_join(&at.transform, &own);
        instance.path = vista_hash_bytes(at.path, parts[0], 3 * sizeof(double));
        instance.thing = ++w->g->source->thing_count;
        instance.instance = (uint32_t)n + 1;
        place(w, mesh, NULL, instance);
    }
    for (int i = 0; i < 3; i++)
        free(in[i].values);
}

static void visit(walk *w, uint32_t index, context at);

static void visit_list(walk *w, const cJSON *list, context at, bool as_levels)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, list) {
        at.level += as_levels;
        visit(w, vista_gltf_index(w->g, item, GLTF_NODES), at);
    }
}

/* Extends the path by the node's name, less any level in it. */
static void enter(const walk *w, uint32_t index, const char *name, context *at)
{
    const cJSON *node = w->g->lists[GLTF_NODES].items[index];
    size_t stem = strlen(name);
    if (at->in_level)
        return;
    at->thing = ++w->g->source->thing_count;
    at->in_level =
        vista_gltf_extension(node, "MSFT_lod") || vista_name_has_level(name, &at->level, &stem);
    const char *copy_number = strchr(name + stem, '.');
    at->path = *name ? vista_hash_bytes(vista_hash_mix(at->path, 0), name, stem)
                     : vista_hash_mix(at->path, index + 1);
    if (copy_number)
        at->path = vista_hash_bytes(at->path, copy_number, strlen(copy_number));
}

/* Lays what is to be kept of the node over what it inherits. */
static const char *keep_properties(vista_gltf *g, const cJSON *node, const char *inherited)
{
    const vista_model_options *options = g->source->options;
    cJSON *kept = NULL;
    for (size_t i = 0; i < options->keep_count && vista_gltf_ok(g); i++) {
        const char *key = options->keep[i];
        const cJSON *value = vista_gltf_member(vista_gltf_member(node, "extras"), key);
        value = value || strcmp(key, "name") != 0 ? value : vista_gltf_member(node, key);
        if (!value)
            continue;
        kept = kept ? kept : cJSON_Parse(inherited ? inherited : "{}");
        cJSON_DeleteItemFromObjectCaseSensitive(kept, key);
        vista_gltf_need(g, kept && cJSON_AddItemToObject(kept, key, cJSON_Duplicate(value, true)));
    }
    if (!kept)
        return inherited;
    const char *text = vista_arena_keep(&g->source->arena, cJSON_PrintUnformatted(kept));
    cJSON_Delete(kept);
    vista_gltf_need(g, text);
    return text;
}

static void visit(walk *w, uint32_t index, context at)
{
    vista_gltf *g = w->g;
    if (!count_visit(w))
        return;
    const cJSON *node = g->lists[GLTF_NODES].items[index];
    uint32_t mesh = vista_gltf_index(g, vista_gltf_member(node, "mesh"), GLTF_MESHES);
    const char *name = vista_gltf_text(g, node, "name");
    if (!*name && mesh != VISTA_NONE &&
        vista_name_has_level(g->source->meshes.items[mesh].name, &(uint32_t){0}, &(size_t){0}))
        name = g->source->meshes.items[mesh].name;
    if (++at.depth > MAX_DEPTH)
        vista_gltf_fail(g, node, "it is its own ancestor, or more than %d nodes deep", MAX_DEPTH);
    if (g->source->passport.impostor == VISTA_YES && !strcmp(name, "Impostor"))
        return;
    if (cJSON_IsFalse(
            vista_gltf_member(vista_gltf_extension(node, "KHR_node_visibility"), "visible")))
        return;
    at.node = index;
    at.properties = keep_properties(g, node, at.properties);
    enter(w, index, name, &at);
    visit_list(w, vista_gltf_array(g, vista_gltf_extension(node, "MSFT_lod"), "ids"), at, true);
    vista_affine own = vista_gltf_node_transform(g, node);
    at.transform = vista_affine_join(&at.transform, &own);
    const cJSON *instancing = vista_gltf_extension(node, "EXT_mesh_gpu_instancing");
    if (mesh != VISTA_NONE && (at.in_level || !w->is_level[mesh])) {
        if (instancing)
            place_instances(w, mesh, vista_gltf_member(instancing, "attributes"), at);
        else
            place(w, mesh, node, at);
    }
    visit_list(w, vista_gltf_array(g, node, "children"), at, false);
}

/* The mesh of which "gf_lod.<mesh>.<k>" is a level. <mesh> is its name, or else its index. */
static uint32_t owner_of_level(const vista_source_model *source, const char *name, uint32_t *level)
{
    const char *stem = name + strlen("gf_lod."), *dot = strrchr(name, '.');
    if (strncmp(name, "gf_lod.", strlen("gf_lod.")) != 0 || dot < stem || dot[1] < '1' ||
        dot[1] >= '0' + VISTA_MAX_LEVELS || dot[2])
        return VISTA_NONE;
    *level = (uint32_t)(dot[1] - '0');
    size_t length = (size_t)(dot - stem);
    for (uint32_t i = 0; i < source->meshes.count; i++)
        if (!strncmp(source->meshes.items[i].name, stem, length) &&
            !source->meshes.items[i].name[length])
            return i;
    char *end;
    unsigned long index = strtoul(stem, &end, 10);
    return end == dot && length && index < source->meshes.count ? (uint32_t)index : VISTA_NONE;
}

static void list_meshes(walk *w)
{
    vista_gltf *g = w->g;
    uint32_t count = g->lists[GLTF_MESHES].count, level = 0;
    for (uint32_t i = 0; i < count; i++) {
        vista_source_mesh mesh = {.name = vista_gltf_name(g, g->lists[GLTF_MESHES].items[i])};
        vista_gltf_need(g, VISTA_PUSH(NULL, g->source->meshes, mesh));
    }
    memset(w->levels, 0xff, count * sizeof *w->levels);
    for (uint32_t i = 0; vista_gltf_ok(g) && i < count; i++) {
        uint32_t owner = owner_of_level(g->source, g->source->meshes.items[i].name, &level);
        w->is_level[i] = owner != VISTA_NONE;
        if (w->is_level[i])
            w->levels[owner][level] = i;
    }
}

static void find_parents(vista_gltf *g)
{
    memset(g->parents, 0xff, g->lists[GLTF_NODES].count * sizeof *g->parents);
    for (uint32_t i = 0; i < g->lists[GLTF_NODES].count; i++) {
        const cJSON *children = vista_gltf_array(g, g->lists[GLTF_NODES].items[i], "children"),
                    *item;
        cJSON_ArrayForEach (item, children) {
            uint32_t child = vista_gltf_index(g, item, GLTF_NODES);
            if (child != VISTA_NONE)
                g->parents[child] = i;
        }
    }
}

static vista_choice choice_of(const cJSON *value)
{
    return cJSON_IsTrue(value) ? VISTA_YES : cJSON_IsFalse(value) ? VISTA_NO : VISTA_AUTOMATIC;
}

static void read_passport(vista_gltf *g)
{
    const cJSON *passport = vista_gltf_member(vista_gltf_member(g->json, "extras"), "passport");
    const char *category = vista_gltf_text(g, passport, "category");
    g->source->passport.impostor = choice_of(vista_gltf_member(passport, "impostor"));
    g->source->passport.casts_shadows = choice_of(vista_gltf_member(passport, "castShadows"));
    if (!*category)
        return;
    g->source->passport.category = vista_arena_text(&g->source->arena, category, strlen(category));
    vista_gltf_need(g, g->source->passport.category);
}

void vista_gltf_read_scene(vista_gltf *g)
{
    walk w = {.g = g};
    if (!VISTA_TAKE(&g->arena, w.levels, g->lists[GLTF_MESHES].count) ||
        !VISTA_TAKE(&g->arena, w.is_level, g->lists[GLTF_MESHES].count) || !vista_gltf_ok(g)) {
        vista_gltf_need(g, false);
        return;
    }
    read_passport(g);
    vista_gltf_read_materials(g);
    list_meshes(&w);
    find_parents(g);
    const cJSON *scene = vista_gltf_follow(g, g->json, "scene", GLTF_SCENES);
    if (!scene && g->lists[GLTF_SCENES].count)
        scene = g->lists[GLTF_SCENES].items[0];
    context top = {.transform = vista_affine_scaling(1), .path = VISTA_FNV_START};
    visit_list(&w, vista_gltf_array(g, scene, "nodes"), top, false);
    for (uint32_t i = 0; !scene && i < g->lists[GLTF_NODES].count; i++)
        if (g->parents[i] == VISTA_NONE)
            visit(&w, i, top);
}
