/* Buffers that grow, and keep what they hold. */
#include "tools/player/renderer.h"

bool gpu_buffer_reserve(gpu_buffer *buffer, size_t bytes)
{
    if (buffer->name && bytes <= buffer->bytes)
        return false;
    gpu_buffer larger = {.bytes = bytes ? 2 * bytes : 256}; /* an empty one cannot be bound */
    glGenBuffers(1, &larger.name);
    glBindBuffer(GL_COPY_WRITE_BUFFER, larger.name);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)larger.bytes, NULL, GL_DYNAMIC_DRAW);
    glBindBuffer(GL_COPY_READ_BUFFER, buffer->name);
    if (buffer->name)
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0,
                            (GLsizeiptr)buffer->bytes);
    gpu_buffer_free(buffer);
    *buffer = larger;
    return true;
}

void gpu_buffer_write(const gpu_buffer *buffer, size_t offset, const void *data, size_t bytes)
{
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes, data);
}

void gpu_buffer_free(gpu_buffer *buffer)
{
    glDeleteBuffers(1, &buffer->name);
    *buffer = (gpu_buffer){0};
}
