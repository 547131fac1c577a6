#include "tools/player/uploads.h"

#include <stdlib.h>
#include <string.h>

static void upload_attribute(const upload *u, GLuint at, const void *data, size_t bytes_each,
                             GLint size, GLenum type, uint32_t count)
{
    if (!data)
        return;
    glBindBuffer(GL_ARRAY_BUFFER, u->buffers[at]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(bytes_each * count), data, GL_STATIC_DRAW);
    glVertexAttribPointer(at, size, type, at == AT_NORMAL || at == AT_COLOR, (GLsizei)bytes_each,
                          NULL);
    glEnableVertexAttribArray(at);
}

static void upload_mesh(upload *u, const vista_mesh *mesh)
{
    glGenVertexArrays(1, &u->vertex_array);
    glGenBuffers(5, u->buffers);
    glBindVertexArray(u->vertex_array);
    upload_attribute(u, AT_POSITION, mesh->positions, 8, 3, GL_UNSIGNED_SHORT, mesh->vertex_count);
    upload_attribute(u, AT_NORMAL, mesh->normals, 4, 4, GL_BYTE, mesh->vertex_count);
    upload_attribute(u, AT_UV, mesh->uvs[0], 8, 2, GL_FLOAT, mesh->vertex_count);
    upload_attribute(u, AT_COLOR, mesh->colors, 4, 4, GL_UNSIGNED_BYTE, mesh->vertex_count);
    glVertexAttribDivisor(AT_SLOT, 1);
    glVertexAttribDivisor(AT_WEIGHT, 1);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, u->buffers[4]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)mesh->index_count * mesh->index_size,
                 mesh->indices, GL_STATIC_DRAW);
}

enum { SRGB_DXT1 = 0x8c4d, SRGB_DXT3, SRGB_DXT5 }; /* of GL_EXT_texture_sRGB */

/* Linear, and sRGB. 0 for a file. */
static const GLenum gl_formats[][2] = {
    [VISTA_TEXTURE_RGBA8] = {GL_RGBA8, GL_SRGB8_ALPHA8},
    [VISTA_TEXTURE_BC1] = {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, SRGB_DXT1},
    [VISTA_TEXTURE_BC2] = {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, SRGB_DXT3},
    [VISTA_TEXTURE_BC3] = {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, SRGB_DXT5},
    [VISTA_TEXTURE_BC4] = {GL_COMPRESSED_RED_RGTC1, GL_COMPRESSED_RED_RGTC1},
    [VISTA_TEXTURE_BC5] = {GL_COMPRESSED_RG_RGTC2, GL_COMPRESSED_RG_RGTC2},
    [VISTA_TEXTURE_BC7] = {GL_COMPRESSED_RGBA_BPTC_UNORM, GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM},
    [VISTA_TEXTURE_ETC2_RGB] = {GL_COMPRESSED_RGB8_ETC2, GL_COMPRESSED_SRGB8_ETC2},
    [VISTA_TEXTURE_ETC2_RGBA] = {GL_COMPRESSED_RGBA8_ETC2_EAC, GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC},
    [VISTA_TEXTURE_EAC_RG] = {GL_COMPRESSED_RG11_EAC, GL_COMPRESSED_RG11_EAC}};

GLuint upload_texture(const vista_texture *texture)
{
    const GLenum format = gl_formats[texture->format][texture->srgb];
    const uint32_t mip_count = vista_texture_mip_count(texture);
    const uint8_t *data = texture->data;
    GLuint name;
    if (!format)
        return 0;
    glGenTextures(1, &name);
    glActiveTexture(GL_TEXTURE0 + UNIT_COLOR);
    glBindTexture(GL_TEXTURE_2D, name);
    for (uint32_t mip = 0; mip < mip_count; mip++) {
        const GLsizei width = (GLsizei)(texture->width >> mip ? texture->width >> mip : 1);
        const GLsizei height = (GLsizei)(texture->height >> mip ? texture->height >> mip : 1);
        const size_t size = vista_texture_mip_size(texture, mip);
        if (texture->format == VISTA_TEXTURE_RGBA8)
            glTexImage2D(GL_TEXTURE_2D, (GLint)mip, (GLint)format, width, height, 0, GL_RGBA,
                         GL_UNSIGNED_BYTE, data);
        else
            glCompressedTexImage2D(GL_TEXTURE_2D, (GLint)mip, format, width, height, 0,
                                   (GLsizei)size, data);
        data += size;
    }
    if (texture->format == VISTA_TEXTURE_RGBA8 && mip_count == 1)
        glGenerateMipmap(GL_TEXTURE_2D);
    else
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, (GLint)mip_count - 1);
    return name;
}

static bool has_extension(const char *name)
{
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    while (count-- > 0)
        if (!strcmp((const char *)glGetStringi(GL_EXTENSIONS, (GLuint)count), name))
            return true;
    return false;
}

/* A strip of squares. Its mips end where a square is one block. */
static GLuint upload_array(const vista_texture *strip)
{
    const GLenum format = gl_formats[strip->format][strip->srgb];
    const GLsizei layers = (GLsizei)(strip->height / strip->width);
    const bool is_plain = strip->format == VISTA_TEXTURE_RGBA8;
    const uint8_t *data = strip->data;
    GLuint name;
    GLint mip = 0;
    glGenTextures(1, &name);
    glActiveTexture(GL_TEXTURE0 + UNIT_ALBEDOS);
    glBindTexture(GL_TEXTURE_2D_ARRAY, name);
    for (; mip < (GLint)vista_texture_mip_count(strip) && strip->width >> mip >= 4; mip++) {
        const GLsizei side = (GLsizei)(strip->width >> mip),
                      size = (GLsizei)vista_texture_mip_size(strip, (uint32_t)mip);
        if (is_plain)
            glTexImage3D(GL_TEXTURE_2D_ARRAY, mip, (GLint)format, side, side, layers, 0, GL_RGBA,
                         GL_UNSIGNED_BYTE, data);
        else
            glCompressedTexImage3D(GL_TEXTURE_2D_ARRAY, mip, format, side, side, layers, 0, size,
                                   data);
        data += size;
    }
    if (is_plain && vista_texture_mip_count(strip) == 1)
        glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    else
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, mip - 1);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    /* Mesa's software renderer takes minutes over a frame that has this. */
    if (has_extension("GL_EXT_texture_filter_anisotropic") &&
        !strstr((const char *)glGetString(GL_RENDERER), "llvmpipe"))
        glTexParameterf(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_ANISOTROPY, 8);
    return name;
}

static bool is_strip(const vista_scene *scene, const vista_node *node)
{
    const vista_ground_palette *palette = vista_node_palette(scene, node);
    return palette && !strcmp(node->layer, "textures") &&
           (node->source == palette->albedos || node->source == palette->surfaces);
}

const char *upload_compression(void)
{
    if (has_extension("GL_EXT_texture_compression_s3tc") && has_extension("GL_EXT_texture_sRGB") &&
        has_extension("GL_ARB_texture_compression_bptc"))
        return "bc";
    return has_extension("GL_ARB_ES3_compatibility") ? "etc2" : "none";
}

bool upload_node(const vista_scene *scene, vista_node *node)
{
    upload *u = node->user = calloc(1, sizeof *u);
    if (u && node->mesh)
        upload_mesh(u, node->mesh);
    if (u && node->texture)
        u->texture = (is_strip(scene, node) ? upload_array : upload_texture)(node->texture);
    return u != NULL;
}

void upload_free(vista_node *node)
{
    upload *u = node->user;
    if (!u)
        return;
    glDeleteVertexArrays(1, &u->vertex_array);
    glDeleteBuffers(5, u->buffers);
    glDeleteTextures(1, &u->texture);
    free(u);
    node->user = NULL;
}
