/* What a renderer uploads: meshes, textures and the materials that join them.
 * The scene owns all of it; scene.h says how long each pointer stays valid. */
#ifndef VISTALOD_CONTENT_H
#define VISTALOD_CONTENT_H

#include "base.h"

enum { VISTA_IMPOSTOR = VISTA_MAX_LEVELS }; /* in place of a level: the model's impostor */

/* Triangles of one material. This layout is part of the file format and never changes. */
typedef struct vista_part {
    uint32_t first_index, index_count;
    uint32_t material;  /* VISTA_NONE on terrain */
    float texture_span; /* metres that one repeat of the material's textures covers */
} vista_part;

/* Indexed triangles, counter-clockwise from the front. An attribute that the mesh lacks is NULL. */
typedef struct vista_mesh {
    uint32_t vertex_count;
    const uint16_t *positions; /* x, y, z, unused. In metres: offset + scale * value */
    float offset[3], scale[3];
    /* x, y, z, depth; 127 is 1. `scale` does not apply to them. On ground, the depth rises from 0
     * on the edge of a part that has a material to 1 inside it. */
    const int8_t *normals;
    const int8_t *tangents; /* x, y, z, handedness */
    const float *uvs[2];    /* u, v */
    const uint8_t *colors;  /* sRGB red, green, blue; linear alpha */
    /* Where a tile's draped images lie: u = drape[0] + drape[1] * x and v = drape[2] + drape[3] *
     * z, with x and z as they stand in `positions`. */
    float drape[4];

    uint32_t index_count;
    uint32_t index_size; /* 2 or 4 bytes */
    const void *indices;
    /* Indices past this count are skirts: walls that hang from a tile's border to close the gap to
     * a neighbour of another level. Draw them; leave them out of collision. */
    uint32_t surface_index_count;

    uint32_t part_count;
    const vista_part *parts; /* in order, covering all the indices */
} vista_mesh;

typedef enum vista_texture_format {
    VISTA_TEXTURE_RGBA8, /* rows from the top, alpha not premultiplied */
    VISTA_TEXTURE_KTX2,  /* a whole file, with the source's mips from this size down */
    VISTA_TEXTURE_DDS,
    /* Blocks of 4 x 4 texels, in rows from the top. These come with textures.compression "bc". */
    VISTA_TEXTURE_BC1,
    VISTA_TEXTURE_BC2,
    VISTA_TEXTURE_BC3,
    VISTA_TEXTURE_BC4,
    VISTA_TEXTURE_BC5, /* x and y of a normal; z = sqrt(1 - x * x - y * y) */
    VISTA_TEXTURE_BC7,
    /* These come with "etc2". */
    VISTA_TEXTURE_ETC2_RGB,
    VISTA_TEXTURE_ETC2_RGBA,
    VISTA_TEXTURE_EAC_RG /* x and y of a normal */
} vista_texture_format;

typedef struct vista_texture {
    uint32_t width, height;
    vista_texture_format format;
    bool srgb;
    const uint8_t *data;
    size_t data_size;
} vista_texture;

/* `data` holds this many images end to end. Each has half the sides of the one before, rounded down
 * and at least 1. It is 1 for a file, and unless textures.mips or textures.compression is set. */
VISTA_API uint32_t vista_texture_mip_count(const vista_texture *texture);
/* The bytes of one of those images, counted from 0. It is 0 past the last. */
VISTA_API size_t vista_texture_mip_size(const vista_texture *texture, uint32_t mip);

typedef enum vista_alpha_mode {
    VISTA_ALPHA_OPAQUE,
    VISTA_ALPHA_MASK,
    VISTA_ALPHA_BLEND
} vista_alpha_mode;

typedef enum vista_map_kind {
    VISTA_MAP_BASE_COLOR,
    VISTA_MAP_METALLIC_ROUGHNESS,
    VISTA_MAP_NORMAL,
    VISTA_MAP_OCCLUSION,
    VISTA_MAP_EMISSIVE,
    VISTA_MAP_COUNT
} vista_map_kind;

/* One texture slot of a material. This layout is part of the file format and never changes. */
typedef struct vista_map {
    uint32_t texture; /* index among the world's textures, or VISTA_NONE */
    uint32_t uv_set;
    uint16_t wrap_u, wrap_v, min_filter, mag_filter; /* OpenGL's numbers, as in glTF; 0: any */
    float strength;                                  /* of a normal or occlusion map */
    float transform[6]; /* u' = t[0] u + t[1] v + t[2], v' = t[3] u + t[4] v + t[5] */
} vista_map;

/* Shader code that does a material more justice: see docs/ground.md. Only an octahedral impostor
 * needs its own, and those are listed only if impostors.octahedral is set. */
typedef enum vista_shading {
    VISTA_SHADING_PLAIN,
    VISTA_SHADING_GROUND,
    VISTA_SHADING_WATER,
    VISTA_SHADING_OCTAHEDRAL
} vista_shading;

/* A glTF metallic-roughness material. Colours are linear. */
typedef struct vista_material {
    const char *name;
    const char *extras; /* JSON, or "" */
    float base_color[4], emissive[3];
    float metallic, roughness;
    vista_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool double_sided, unlit;
    const vista_map *maps; /* indexed by vista_map_kind */
    vista_shading shading;
    uint32_t shading_value; /* of ground, its layer; of an impostor, the views along its side */
} vista_material;

#endif
