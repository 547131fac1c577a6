#include "bake/model/source/mip_files.h"

#include <stdlib.h>
#include <zstd.h>

#include "src/base/vector.h"

enum { SCHEME_NONE, SCHEME_BASIS, SCHEME_ZSTD };
/* Where a KTX2 header says that its descriptor, its keys and values, and its codebooks lie. */
enum { KTX2_DESCRIPTOR = 48, KTX2_KEYS = 56, KTX2_GLOBALS = 64, KTX2_GLOBALS_LENGTH = 72 };
enum { BASIS_RECORD = 20 };   /* the head of the codebooks, and what follows it for each mip */
enum { PLANE_BYTES_AT = 20 }; /* in the descriptor: the size of a block */

typedef struct draft {
    uint8_t *bytes;
    size_t size;
} draft;

static void set_word(const draft *d, size_t at, size_t value)
{
    memcpy(d->bytes + at, &(uint32_t){(uint32_t)value}, 4);
}

static size_t append(draft *d, const void *data, size_t size, size_t alignment)
{
    const size_t at = (d->size + alignment - 1) / alignment * alignment;
    memcpy(d->bytes + at, data, size);
    d->size = at + size;
    return at;
}

static void cut_dds(vista_bytes file, const vista_container *c, uint32_t first, draft *d)
{
    const uint32_t width = vista_mip_side(c->shape.width, first);
    append(d, file.data, (size_t)(c->mips[0].data - file.data), 1);
    set_word(d, VISTA_DDS_WIDTH, width);
    set_word(d, VISTA_DDS_HEIGHT, vista_mip_side(c->shape.height, first));
    set_word(d, VISTA_DDS_PITCH,
             c->pixel_bytes ? (size_t)width * c->pixel_bytes : c->mips[first].size);
    set_word(d, VISTA_DDS_MIPS, c->shape.mip_count - first);
    for (uint32_t mip = first; mip < c->shape.mip_count; mip++)
        append(d, c->mips[mip].data, c->mips[mip].size, 1);
}

/* False if the section lies outside the file. */
static bool find_section(vista_bytes file, size_t offset_at, size_t length_at, vista_bytes *section)
{
    const size_t offset = vista_word_at(file.data + offset_at),
                 length = vista_word_at(file.data + length_at);
    if (offset > file.size || length > file.size - offset)
        return false;
    *section = (vista_bytes){file.data + offset, length};
    return true;
}

/* All but the mips, of which the index is left to fill in. */
static bool begin_ktx2(vista_bytes file, const vista_container *c, uint32_t first, draft *d)
{
    const size_t count = c->shape.mip_count - first, dropped = (size_t)first * BASIS_RECORD;
    vista_bytes descriptor, keys, globals;
    if (!find_section(file, KTX2_DESCRIPTOR, KTX2_DESCRIPTOR + 4, &descriptor) ||
        !find_section(file, KTX2_KEYS, KTX2_KEYS + 4, &keys) ||
        !find_section(file, KTX2_GLOBALS, KTX2_GLOBALS_LENGTH, &globals) ||
        descriptor.size <= PLANE_BYTES_AT || descriptor.size + keys.size + globals.size > file.size)
        return false;
    append(d, file.data, VISTA_KTX2_INDEX, 1);
    append(d, file.data + VISTA_KTX2_INDEX + (size_t)first * VISTA_KTX2_INDEX_STRIDE,
           count * VISTA_KTX2_INDEX_STRIDE, 1);
    set_word(d, VISTA_KTX2_WIDTH, vista_mip_side(c->shape.width, first));
    set_word(d, VISTA_KTX2_HEIGHT, vista_mip_side(c->shape.height, first));
    set_word(d, VISTA_KTX2_MIPS, count);
    set_word(d, KTX2_DESCRIPTOR, append(d, descriptor.data, descriptor.size, 4));
    set_word(d, KTX2_KEYS, keys.size ? append(d, keys.data, keys.size, 4) : 0);
    if (vista_word_at(file.data + VISTA_KTX2_SCHEME) != SCHEME_BASIS)
        return globals.size == 0;
    if (globals.size < BASIS_RECORD + dropped)
        return false;
    set_word(d, KTX2_GLOBALS, append(d, globals.data, BASIS_RECORD, 8));
    append(d, globals.data + BASIS_RECORD + dropped, globals.size - BASIS_RECORD - dropped, 1);
    set_word(d, KTX2_GLOBALS_LENGTH, globals.size - dropped);
    return true;
}

static uint8_t *plane_bytes_of(const draft *d)
{
    return d->bytes + vista_word_at(d->bytes + KTX2_DESCRIPTOR) + PLANE_BYTES_AT;
}

/* Mips go from the smallest. Unless they are compressed again, each starts on a block and a word.
 */
static void add_ktx2_mip(draft *d, size_t index, const void *data, size_t size)
{
    const size_t block = VISTA_MAX(*plane_bytes_of(d), 1);
    const size_t whole = block * (block % 4 == 0 ? 1 : block % 2 == 0 ? 2 : 4);
    const size_t at =
        append(d, data, size, vista_word_at(d->bytes + VISTA_KTX2_SCHEME) ? 1 : whole);
    set_word(d, VISTA_KTX2_INDEX + index * VISTA_KTX2_INDEX_STRIDE, at);
    set_word(d, VISTA_KTX2_INDEX + index * VISTA_KTX2_INDEX_STRIDE + 8, size);
}

/* Room for a file's head, so many bytes of mips, and the padding before each. */
static draft draft_for(vista_bytes file, size_t mip_bytes)
{
    return (draft){calloc(file.size + mip_bytes + (size_t)2048 * VISTA_MAX_MIPS, 1)};
}

static vista_status finish(draft *d, bool is_whole, vista_bytes *made, vista_error *error)
{
    *made = (vista_bytes){is_whole ? d->bytes : NULL, is_whole ? d->size : 0};
    if (is_whole)
        return VISTA_OK;
    free(d->bytes);
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "damaged or cut short");
}

vista_status vista_mip_file_cut(vista_bytes file, const vista_container *container, uint32_t first,
                                vista_bytes *cut, vista_error *error)
{
    size_t mip_bytes = 0;
    for (uint32_t mip = first; mip < container->shape.mip_count; mip++)
        mip_bytes += container->mips[mip].size;
    draft d = draft_for(file, mip_bytes);
    if (!d.bytes)
        return VISTA_FAIL_MEMORY(error);
    if (container->kind == VISTA_TEXTURE_DDS) {
        cut_dds(file, container, first, &d);
        return finish(&d, true, cut, error);
    }
    const bool is_whole = begin_ktx2(file, container, first, &d);
    for (uint32_t mip = container->shape.mip_count; is_whole && mip-- > first;)
        add_ktx2_mip(&d, mip - first, container->mips[mip].data, container->mips[mip].size);
    return finish(&d, is_whole, cut, error);
}

vista_status vista_mip_file_inflate(vista_bytes file, const vista_container *container,
                                    vista_bytes *inflated, vista_error *error)
{
    vista_container plain = *container;
    *inflated = (vista_bytes){0};
    if (container->kind != VISTA_TEXTURE_KTX2 || container->mips[0].data == file.data ||
        vista_word_at(file.data + VISTA_KTX2_SCHEME) != SCHEME_ZSTD ||
        !vista_container_read_ktx2_format(file.data, &plain))
        return VISTA_OK;
    const size_t room = vista_mip_bytes(&plain.shape, 0);
    draft d = draft_for(file, vista_chain_bytes(&plain.shape));
    uint8_t *scratch = d.bytes ? malloc(room) : NULL;
    if (!scratch) {
        free(d.bytes);
        return VISTA_FAIL_MEMORY(error);
    }
    bool is_whole = begin_ktx2(file, container, 0, &d);
    if (is_whole) {
        set_word(&d, VISTA_KTX2_SCHEME, SCHEME_NONE);
        *plane_bytes_of(&d) = (uint8_t)(plain.pixel_bytes ? plain.pixel_bytes
                                                          : vista_block_bytes(plain.shape.format));
    }
    for (uint32_t mip = plain.shape.mip_count; is_whole && mip--;) {
        const size_t size = ZSTD_decompress(scratch, vista_mip_bytes(&plain.shape, mip),
                                            plain.mips[mip].data, plain.mips[mip].size);
        if ((is_whole = !ZSTD_isError(size)))
            add_ktx2_mip(&d, mip, scratch, size);
    }
    free(scratch);
    return finish(&d, is_whole, inflated, error);
}
