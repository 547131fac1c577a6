#include "src/bundle/head.h"

#include "src/base/error.h"

static bool read_hash(const char *text, uint64_t *hash)
{
    if (!text || strspn(text, "0123456789abcdef") != 16 || text[16])
        return false;
    for (*hash = 0; *text; text++)
        *hash = *hash << 4 | (uint64_t)(*text <= '9' ? *text - '0' : *text - 'a' + 10);
    return true;
}

static bool read_size(double number, uint32_t *size)
{
    if (!(number >= 0 && number <= VISTA_MAX_BLOB_BYTES))
        return false;
    *size = (uint32_t)number;
    return true;
}

vista_status vista_bundle_head_read(const vista_head_values *v, vista_bundle_head *head,
                                    vista_error *error)
{
    vista_location *at = &head->root;
    *head = (vista_bundle_head){0};
    if (!v->format || strcmp(v->format, VISTA_BUNDLE_FORMAT) != 0)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "not the manifest of a Vistalod bundle");
    if (v->version > VISTA_FORMAT_VERSION)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "bundle version %g is newer than %d, which this build reads", v->version,
                          VISTA_FORMAT_VERSION);
    if (!(v->version >= 1 && v->stored_bytes >= 0 && v->stored_bytes < 0x1p63) ||
        !read_hash(v->content_hash, &at->hash) || !read_hash(v->pack, &at->pack) ||
        !read_hash(v->directory, &at->directory) || !read_size(v->offset, &at->offset) ||
        !read_size(v->stored_size, &at->size) ||
        !read_size(v->directory_size, &at->directory_size) ||
        !read_size(v->decoded_size, &head->decoded_size) || !head->decoded_size)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "damaged: \"version\", \"contentHash\", \"storedBytes\" or \"root\" is "
                          "missing or malformed");
    head->stored_bytes = (uint64_t)v->stored_bytes;
    return VISTA_OK;
}
