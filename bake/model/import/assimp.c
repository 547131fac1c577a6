/* FBX, COLLADA and STL. */
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <cpl_string.h>
#include <pthread.h>

#include "bake/geo/dataset.h"
#include "bake/model/import/assimp_material.h"
#include "bake/model/import/polygons.h"
#include "bake/model/import/shift.h"
#include "pixels/image.h"

enum {
    STEPS = aiProcess_Triangulate | aiProcess_ValidateDataStructure | aiProcess_FlipUVs |
            aiProcess_GenSmoothNormals
};
enum { FAR = 1 << 16 }; /* beyond this a float's steps are over 1/128 of a unit */

/* assimp's C interface keeps its last error in a global. */
static pthread_mutex_t assimp_lock = PTHREAD_MUTEX_INITIALIZER;

/* Reads `memory` as a file that ends in `name`, or if that is empty the file `name`. */
static vista_status import(const char *name, vista_bytes memory, const struct aiScene **scene,
                           vista_error *error)
{
    pthread_mutex_lock(&assimp_lock);
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyFloat(settings, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, VISTA_USUAL_CREASE);
    /* Without this, assimp makes up a mesh for a file of only cameras and bones. */
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    *scene = memory.size ? aiImportFileFromMemoryWithProperties((const char *)memory.data,
                                                                (unsigned)memory.size, STEPS, name,
                                                                settings)
                         : aiImportFileExWithProperties(name, STEPS, NULL, settings);
    const char *cause = aiGetErrorString();
    vista_status status = *scene ? VISTA_OK
                                 : VISTA_FAIL(error, VISTA_ERROR_FORMAT, "assimp: %.*s",
                                              (int)strcspn(cause, "\r\n"), cause);
    aiReleasePropertyStore(settings);
    pthread_mutex_unlock(&assimp_lock);
    return status;
}

/* `fine` is `rough`, or what assimp read of the copy that shift.h describes. */
typedef struct reading {
    vista_source_model *source;
    const struct aiScene *rough, *fine;
} reading;

static void copy_vector(float *out, const struct aiVector3D *list, unsigned at, int count)
{
    for (int k = 0; list && k < count; k++) {
        float value = k == 0 ? list[at].x : k == 1 ? list[at].y : list[at].z;
        out[k] = isfinite(value) ? value : 0;
    }
}

static vista_vertex convert_vertex(const struct aiMesh *mesh, unsigned at)
{
    vista_vertex v = VISTA_PLAIN_VERTEX;
    v.material = mesh->mMaterialIndex;
    memcpy(v.position, &mesh->mVertices[at], sizeof v.position);
    copy_vector(v.normal, mesh->mNormals, at, 3);
    copy_vector(v.uvs[0], mesh->mTextureCoords[0], at, 2);
    copy_vector(v.uvs[1], mesh->mTextureCoords[1], at, 2);
    if (mesh->mColors[0])
        memcpy(v.color, &mesh->mColors[0][at], sizeof v.color);
    for (int k = 0; k < 3; k++) /* unlike glTF's, these formats' vertex colours are sRGB */
        v.color[k] = vista_srgb_decode(vista_unit_byte(v.color[k]));
    if (mesh->mTangents && mesh->mBitangents) {
        float bitangent[3] = {0};
        copy_vector(v.tangent, mesh->mTangents, at, 3);
        copy_vector(bitangent, mesh->mBitangents, at, 3);
        vista_vec3 right_handed =
            vista_cross(vista_vec3_widen(v.normal), vista_vec3_widen(v.tangent));
        v.tangent[3] = vista_dot(right_handed, vista_vec3_widen(bitangent)) < 0 ? -1 : 1;
    }
    return v;
}

static vista_status convert_mesh(const struct aiMesh *mesh, vista_geometry *out, vista_error *error)
{
    VISTA_TRY(vista_geometry_grow(out, mesh->mNumVertices, (size_t)mesh->mNumFaces * 3, error));
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        out->vertices.items[out->vertices.count++] = convert_vertex(mesh, i);
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        for (unsigned k = 0; mesh->mFaces[i].mNumIndices == 3 && k < 3; k++)
            out->indices.items[out->indices.count++] = mesh->mFaces[i].mIndices[k];
    out->attributes =
        (mesh->mTangents ? VISTA_HAS_TANGENTS : 0) | (mesh->mTextureCoords[0] ? VISTA_HAS_UV0 : 0) |
        (mesh->mTextureCoords[1] ? VISTA_HAS_UV1 : 0) | (mesh->mColors[0] ? VISTA_HAS_COLORS : 0);
    return VISTA_OK;
}

static vista_affine transform_of(const struct aiNode *node)
{
    const struct aiMatrix4x4 *m = &node->mTransformation;
    return (vista_affine){
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

/* The decimal that a float was made of, such as 0.0254. */
static double seven_digits(double value)
{
    char text[32];
    CPLsnprintf(text, sizeof text, "%.7g", value);
    return CPLAtof(text);
}

static vista_vec3 first_point(const struct aiMesh *mesh)
{
    const struct aiVector3D *p = mesh->mVertices;
    return mesh->mNumVertices ? (vista_vec3){p->x, p->y, p->z} : (vista_vec3){0, 0, 0};
}

static vista_vec3 steps_between(vista_vec3 fine, vista_vec3 rough)
{
    vista_vec3 way = vista_sub(rough, fine);
    return (vista_vec3){vista_whole_steps(way.x), vista_whole_steps(way.y),
                        vista_whole_steps(way.z)};
}

/* In floats a quarter turn is a little off, which would move what is far by many centimetres. */
static vista_vec3 straighten(vista_vec3 axis)
{
    double parts[3] = {axis.x, axis.y, axis.z}, slack = vista_length(axis) * 3e-7;
    for (int k = 0; k < 3; k++)
        parts[k] =
            fabs(parts[k] - round(parts[k])) < slack ? round(parts[k]) : seven_digits(parts[k]);
    return vista_vec3_load(parts);
}

static vista_status place_node(const reading *r, const struct aiNode *node,
                               const struct aiNode *rough, vista_branch branch, vista_error *error)
{
    if (branch.depth > VISTA_MAX_NODE_DEPTH)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "more than %d nodes deep",
                          VISTA_MAX_NODE_DEPTH);
    if (!vista_branch_enter(r->source, &branch, node->mName.data))
        return VISTA_OK;
    vista_affine own = transform_of(node);
    if (node != rough)
        own = (vista_affine){
            straighten(own.x), straighten(own.y), straighten(own.z),
            vista_add(own.origin, steps_between(own.origin, transform_of(rough).origin))};
    branch.placement.transform = vista_affine_join(&branch.placement.transform, &own);
    for (const unsigned *mesh = node->mMeshes; mesh && mesh < node->mMeshes + node->mNumMeshes;
         mesh++) {
        vista_vec3 origin = steps_between(first_point(r->fine->mMeshes[*mesh]),
                                          first_point(r->rough->mMeshes[*mesh]));
        VISTA_TRY(vista_branch_place(r->source, &branch, *mesh, origin, error));
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        VISTA_TRY(place_node(r, node->mChildren[i], rough->mChildren[i], branch, error));
    return VISTA_OK;
}

/* FBX gives its unit in centimetres. */
static void read_fbx_conventions(vista_source_model *source, const struct aiMetadata *data)
{
    for (unsigned i = 0; data && i < data->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &data->mValues[i];
        double value = entry->mType == AI_INT32    ? *(const int32_t *)entry->mData
                       : entry->mType == AI_FLOAT  ? *(const float *)entry->mData
                       : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                                   : 0;
        if (!strcmp(data->mKeys[i].data, "UnitScaleFactor"))
            source->unit = seven_digits(value) / 100;
        if (!strcmp(data->mKeys[i].data, "UpAxis"))
            source->z_up = value == 2;
    }
}

/* The root node of an FBX or COLLADA file is assimp's own, and may hold the file's axes and unit.
 * Those are applied later, where the options can overrule them. */
static void take_conventions(vista_source_model *source, const struct aiScene *scene)
{
    struct aiMatrix4x4 *root = &scene->mRootNode->mTransformation;
    vista_affine own = transform_of(scene->mRootNode);
    if (vista_extension_in(source->options->source, "fbx")) {
        read_fbx_conventions(source, scene->mMetaData);
        aiIdentityMatrix4(root);
    } else if (vista_extension_in(source->options->source, "dae") && vista_length(own.x) > 0) {
        source->unit = seven_digits(vista_length(own.x));
        source->z_up = own.z.y > 0;
        bool x_up = own.x.y > 0 && source->options->up == VISTA_UP_DEFAULT;
        *root = x_up ? (struct aiMatrix4x4){.a2 = -1, .b1 = 1, .c3 = 1, .d4 = 1}
                     : (struct aiMatrix4x4){.a1 = 1, .b2 = 1, .c3 = 1, .d4 = 1};
    }
}

static vista_status convert_scene(const reading *r, vista_error *error)
{
    vista_source_model *source = r->source;
    const struct aiScene *scene = r->fine;
    take_conventions(source, scene);
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        VISTA_TRY(vista_assimp_add_material(source, scene, scene->mMaterials[i], error));
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        vista_source_mesh made = {.name = vista_import_name(source, mesh->mName.data)};
        if (!made.name || !VISTA_PUSH(NULL, source->meshes, made))
            return VISTA_FAIL_MEMORY(error);
        VISTA_TRY(convert_mesh(mesh, &source->meshes.items[i].geometry, error));
        /* assimp may guess a map's set from a name such as "CHANNEL1". */
        for (int kind = 0; !mesh->mTextureCoords[1] && kind < VISTA_MAP_COUNT; kind++)
            source->materials.items[mesh->mMaterialIndex].record.maps[kind].uv_set = 0;
    }
    return place_node(r, scene->mRootNode, r->rough->mRootNode, vista_branch_root(), error);
}

static bool has_far_node(const struct aiNode *node, int depth)
{
    bool far = vista_length(transform_of(node).origin) > FAR;
    for (unsigned i = 0; !far && depth <= VISTA_MAX_NODE_DEPTH && i < node->mNumChildren; i++)
        far = has_far_node(node->mChildren[i], depth + 1);
    return far;
}

static bool is_far(const struct aiScene *scene)
{
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (vista_length(first_point(scene->mMeshes[i])) > FAR)
            return true;
    return has_far_node(scene->mRootNode, 0);
}

static bool are_alike(const struct aiNode *a, const struct aiNode *b, int depth)
{
    bool alike = a->mNumChildren == b->mNumChildren && a->mNumMeshes == b->mNumMeshes;
    for (unsigned i = 0; alike && depth <= VISTA_MAX_NODE_DEPTH && i < a->mNumChildren; i++)
        alike = are_alike(a->mChildren[i], b->mChildren[i], depth + 1);
    return alike;
}

static vista_status read_shifted(reading *r, vista_error *error)
{
    const char *path = r->source->options->source;
    vista_shifted copy = {0};
    vista_status status = vista_shift_file(path, &copy, error);
    if (status == VISTA_OK)
        status =
            import(strrchr(path, '.') + 1,
                   (vista_bytes){(uint8_t *)copy.bytes.items, copy.bytes.count}, &r->fine, error);
    VISTA_FREE_ARRAY(NULL, copy.bytes);
    VISTA_TRY(status);
    const struct aiScene *fine = r->fine;
    if (fine->mNumMeshes != r->rough->mNumMeshes ||
        !are_alike(fine->mRootNode, r->rough->mRootNode, 0)) {
        vista_source_warn(r->source,
                          "its coordinates are far from the origin, and keep only seven digits");
        r->fine = r->rough;
    }
    status = convert_scene(r, error);
    aiReleaseImport(fine);
    return status;
}

vista_status vista_assimp_read(vista_source_model *source, vista_error *error)
{
    reading r = {.source = source};
    VISTA_TRY(import(source->options->source, (vista_bytes){0}, &r.rough, error));
    r.fine = r.rough;
    vista_status status = !r.rough->mRootNode ? VISTA_OK
                          : is_far(r.rough)   ? read_shifted(&r, error)
                                              : convert_scene(&r, error);
    aiReleaseImport(r.rough);
    return status;
}
