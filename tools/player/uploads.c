#include "tools/player/uploads.h"

#include <stdlib.h>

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
    upload_attribute(u, AT_NORMAL, mesh->normals, 4, 3, GL_BYTE, mesh->vertex_count);
    upload_attribute(u, AT_UV, mesh->uvs[0], 8, 2, GL_FLOAT, mesh->vertex_count);
    upload_attribute(u, AT_COLOR, mesh->colors, 4, 4, GL_UNSIGNED_BYTE, mesh->vertex_count);
    glVertexAttribDivisor(AT_SLOT, 1);
    glVertexAttribDivisor(AT_WEIGHT, 1);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, u->buffers[4]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)mesh->index_count * mesh->index_size,
                 mesh->indices, GL_STATIC_DRAW);
}

static void upload_texture(upload *u, const vista_texture *texture)
{
    glGenTextures(1, &u->texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_COLOR);
    glBindTexture(GL_TEXTURE_2D, u->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, texture->srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8,
                 (GLsizei)texture->width, (GLsizei)texture->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 texture->data);
    glGenerateMipmap(GL_TEXTURE_2D);
}

bool upload_node(vista_node *node)
{
    upload *u = node->user = calloc(1, sizeof *u);
    if (u && node->mesh)
        upload_mesh(u, node->mesh);
    if (u && node->texture && node->texture->format == VISTA_TEXTURE_RGBA8)
        upload_texture(u, node->texture);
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
