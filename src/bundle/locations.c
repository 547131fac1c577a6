#include "src/bundle/locations.h"

#include "src/base/array.h"
#include "src/base/index.h"
#include "src/base/vector.h"
#include "src/tiles/tables.h"

typedef struct known_blob {
    vista_location at;
    uint32_t listings; /* by the directories that are kept */
} known_blob;

/* A page that the pager holds, or whose directory has been read. */
typedef struct page {
    uint64_t hash;
    uint32_t holds, count;
    uint64_t *listed; /* NULL until its directory is read */
} page;

struct vista_locations {
    const vista_allocator *allocator;
    VISTA_ARRAY(known_blob) blobs;
    VISTA_ARRAY(page) pages;
    vista_index blob_index, page_index;
    size_t first_unread; /* with no pager, every directory before it has been read */
    bool has_pager;
    bool lost_track; /* memory ran out as a hold was noted, so nothing more is dropped */
};

vista_locations *vista_locations_create(const vista_allocator *allocator)
{
    vista_locations *l = vista_allocate(allocator, sizeof *l);
    if (l)
        *l = (vista_locations){allocator};
    return l;
}

void vista_locations_destroy(vista_locations *l)
{
    if (!l)
        return;
    VISTA_EACH (page, each, l->pages)
        vista_release(l->allocator, each->listed);
    VISTA_FREE_ARRAY(l->allocator, l->blobs);
    VISTA_FREE_ARRAY(l->allocator, l->pages);
    vista_index_free(l->allocator, &l->blob_index);
    vista_index_free(l->allocator, &l->page_index);
    vista_release(l->allocator, l);
}

static known_blob *find_blob(const vista_locations *l, uint64_t hash)
{
    const uint32_t index = vista_index_find(&l->blob_index, hash);
    return index == VISTA_NONE ? NULL : &l->blobs.items[index];
}

static page *find_page(const vista_locations *l, uint64_t hash)
{
    const uint32_t index = vista_index_find(&l->page_index, hash);
    return index == VISTA_NONE ? NULL : &l->pages.items[index];
}

/* NULL when memory runs out. */
static page *find_or_add_page(vista_locations *l, uint64_t hash)
{
    if (!find_page(l, hash) && VISTA_RESERVE(l->allocator, l->pages, l->pages.count + 1) &&
        vista_index_put(l->allocator, &l->page_index, hash, (uint32_t)l->pages.count))
        l->pages.items[l->pages.count++] = (page){hash};
    return find_page(l, hash);
}

static bool reserve_blobs(vista_locations *l, size_t more)
{
    const size_t count = l->blobs.count + more;
    return VISTA_RESERVE(l->allocator, l->blobs, count) &&
           vista_index_reserve(l->allocator, &l->blob_index, count + 1);
}

/* The caller has reserved the memory. */
static void list_blob(vista_locations *l, vista_location at)
{
    known_blob *known = find_blob(l, at.hash);
    if (known) {
        known->listings++;
        return;
    }
    vista_index_put(l->allocator, &l->blob_index, at.hash, (uint32_t)l->blobs.count);
    l->blobs.items[l->blobs.count++] = (known_blob){at, 1};
}

static void unlist_blob(vista_locations *l, uint64_t hash)
{
    known_blob *known = find_blob(l, hash);
    if (--known->listings)
        return;
    *known = l->blobs.items[--l->blobs.count];
    vista_index_put(l->allocator, &l->blob_index, known->at.hash,
                    (uint32_t)(known - l->blobs.items));
    vista_index_remove(&l->blob_index, hash);
}

static void drop_page(vista_locations *l, page *dropped)
{
    const uint64_t hash = dropped->hash;
    for (uint32_t i = 0; i < dropped->count; i++)
        unlist_blob(l, dropped->listed[i]);
    vista_release(l->allocator, dropped->listed);
    *dropped = l->pages.items[--l->pages.count];
    vista_index_put(l->allocator, &l->page_index, dropped->hash,
                    (uint32_t)(dropped - l->pages.items));
    vista_index_remove(&l->page_index, hash);
}

static vista_status check(const vista_location *at, vista_error *error)
{
    if ((uint64_t)at->offset + at->size + at->directory_size > VISTA_MAX_PACK_BYTES || !at->size)
        return VISTA_DAMAGED(error, "directory: a blob lies outside any pack");
    return VISTA_OK;
}

vista_status vista_locations_add_root(vista_locations *l, vista_location root, vista_error *error)
{
    VISTA_TRY(check(&root, error));
    page *manifest = reserve_blobs(l, 1) ? find_or_add_page(l, root.hash) : NULL;
    if (!manifest)
        return VISTA_FAIL_MEMORY(error);
    manifest->holds = 1;
    list_blob(l, root);
    return VISTA_OK;
}

static bool is_paged(const vista_locations *l)
{
    return l->has_pager && !l->lost_track;
}

static bool add(vista_locations *l, const vista_location *parent, const vista_location *listed,
                uint32_t count)
{
    page *own = is_paged(l) ? find_page(l, parent->hash) : find_or_add_page(l, parent->hash);
    if (!own || own->listed)
        return own || is_paged(l);
    if (!reserve_blobs(l, count) ||
        !(own->listed = vista_allocate(l->allocator, count * sizeof *own->listed)))
        return false;
    for (; own->count < count; own->count++) {
        vista_location at = listed[own->count];
        at.pack = at.pack ? at.pack : parent->pack;
        list_blob(l, at);
        own->listed[own->count] = at.hash;
    }
    return true;
}

vista_status vista_directory_open(const vista_codecs *codecs, vista_unpacker *unpacker,
                                  const vista_location *parent, const uint8_t *piece,
                                  vista_error *error)
{
    const vista_bytes frame = {piece + parent->size, parent->directory_size};
    VISTA_TRY(vista_frame_check_name(frame, parent->directory, error));
    return vista_frame_open(codecs, unpacker, frame, VISTA_MAX_PAYLOAD_BYTES, error);
}

/* A directory's one table is raw, so it is read where it lies. */
typedef struct stored_directory {
    vista_blob_header header;
    vista_table_entry table;
    vista_location listed[];
} stored_directory;

vista_status vista_locations_add(vista_locations *l, const vista_location *parent,
                                 const vista_unpacker *directory, vista_error *error)
{
    const stored_directory *d = (const stored_directory *)directory->payload.items;
    const size_t size = directory->payload.count;
    const uint32_t count = d->header.table_count && size >= sizeof *d ? d->table.count : 0;
    if (count &&
        (d->header.table_count != 1 || d->table.tag != VISTA_TAG_LOCATIONS ||
         d->table.stride != sizeof *d->listed || count > (size - sizeof *d) / sizeof *d->listed))
        return VISTA_DAMAGED(error, "directory: its table has the wrong length");
    for (uint32_t i = 0; i < count; i++)
        VISTA_TRY(check(&d->listed[i], error));
    return add(l, parent, d->listed, count) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

bool vista_locations_find(vista_locations *l, uint64_t hash, vista_location *at)
{
    const known_blob *known = find_blob(l, hash);
    if (known)
        *at = known->at;
    return known != NULL;
}

/* Holds reorder the pages, so this scans them all each time. There are few. */
static const known_blob *held_and_unread(const vista_locations *l)
{
    VISTA_EACH (const page, each, l->pages) {
        const known_blob *known = each->listed ? NULL : find_blob(l, each->hash);
        if (known && known->at.directory_size)
            return known;
    }
    return NULL;
}

static bool is_unread(const vista_locations *l, const known_blob *known)
{
    const page *own = known->at.directory_size ? find_page(l, known->at.hash) : NULL;
    return known->at.directory_size && !(own && own->listed);
}

static const known_blob *next_unread(vista_locations *l, size_t *cursor)
{
    while (l->first_unread < l->blobs.count && !is_unread(l, &l->blobs.items[l->first_unread]))
        l->first_unread++;
    for (*cursor = VISTA_MAX(*cursor, l->first_unread); *cursor < l->blobs.count;)
        if (is_unread(l, &l->blobs.items[(*cursor)++]))
            return &l->blobs.items[*cursor - 1];
    return NULL;
}

bool vista_locations_next_unread(vista_locations *l, size_t *cursor, vista_location *at)
{
    const known_blob *known = is_paged(l) ? held_and_unread(l) : next_unread(l, cursor);
    if (known)
        *at = known->at;
    return known != NULL;
}

void vista_locations_hold(vista_locations *l, uint64_t hash, bool held)
{
    l->has_pager = true;
    page *own = l->lost_track ? NULL : held ? find_or_add_page(l, hash) : find_page(l, hash);
    if (!own)
        l->lost_track = true;
    else if (held)
        own->holds++;
    else if (--own->holds == 0)
        drop_page(l, own);
}
