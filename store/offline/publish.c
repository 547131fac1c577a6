/* Packs are cut within what one page names, never across pages, so an edit moves nothing
 * elsewhere: it changes its own pack and the small ones that hold the pages above it. */
#include "store/offline/publish.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

#include "src/base/index.h"
#include "src/base/vector.h"
#include "store/bundle/bundle_head.h"
#include "store/output/output.h"
#include "store/platform/buffer.h"
#include "store/platform/platform.h"
#include "store/write/pack.h"

enum { MAX_PATH = 4096 };

typedef VISTA_ARRAY(vista_blob_ref) ref_list;

typedef struct publisher {
    vista_archive *world;
    const char *folder;
    vista_publication *result;
    vista_error *error;
    VISTA_ARRAY(vista_location) placed;
    vista_index by_hash, packs;
    vista_buffer pack;    /* the one being filled */
    size_t first_in_pack; /* among `placed` */
} publisher;

static bool file_holds(const char *path, const vista_buffer *pack)
{
    uint8_t *data;
    size_t size;
    if (vista_file_read(path, pack->count, &data, &size, NULL) != VISTA_OK)
        return false;
    const bool same = size == pack->count && !memcmp(data, pack->items, size);
    free(data);
    return same;
}

static vista_status close_pack(publisher *p)
{
    char path[MAX_PATH];
    const size_t size = p->pack.count;
    if (!size)
        return VISTA_OK;
    const uint64_t name = XXH64(p->pack.items, size, 0);
    snprintf(path, sizeof path, "%s/" VISTA_PACK_NAME, p->folder, name);
    if (!file_holds(path, &p->pack)) {
        VISTA_TRY(vista_file_write(path, p->pack.items, size, p->error));
        p->result->new_packs++;
        p->result->new_bytes += size;
    }
    for (; p->first_in_pack < p->placed.count; p->first_in_pack++)
        p->placed.items[p->first_in_pack].pack = name;
    p->pack.count = 0;
    p->result->packs++;
    p->result->bytes += size;
    p->result->largest_pack = VISTA_MAX(p->result->largest_pack, size);
    if (p->result->progress)
        p->result->progress(fmin((double)p->result->bytes / (double)p->world->stored_bytes, 1));
    return vista_index_put(NULL, &p->packs, name, 0) ? VISTA_OK : VISTA_FAIL_MEMORY(p->error);
}

static bool is_placed(const publisher *p, const vista_blob_ref *ref)
{
    return !ref->size || vista_index_find(&p->by_hash, ref->hash) != VISTA_NONE;
}

static vista_location location_of(const publisher *p, const vista_blob_ref *ref)
{
    const uint32_t index = vista_index_find(&p->by_hash, ref->hash);
    return index < p->placed.count ? p->placed.items[index] : (vista_location){0};
}

/* A damaged world must not be published. */
static vista_status read_checked(publisher *p, uint64_t hash, vista_bytes *frame)
{
    vista_blob_ref found;
    VISTA_TRY(vista_archive_frame(p->world, hash, frame, p->error));
    if (vista_unpack_describe(&p->world->unpacker, *frame, &found, NULL) || found.hash != hash)
        return VISTA_FAIL(p->error, VISTA_ERROR_FORMAT, "%s: blob %016" PRIx64 " is damaged",
                          p->world->name, hash);
    return VISTA_OK;
}

/* `directory` may be a zeroed one. */
static vista_status place(publisher *p, const vista_blob_ref *ref, const vista_packed *directory)
{
    vista_bytes frame;
    if (is_placed(p, ref))
        return VISTA_OK;
    VISTA_TRY(read_checked(p, ref->hash, &frame));
    /* The manifest's directory says that the roots are in its own pack. */
    if (ref->kind != VISTA_BLOB_MANIFEST &&
        p->pack.count + frame.size + directory->frame_size > VISTA_PACK_BYTES)
        VISTA_TRY(close_pack(p));
    const vista_location at = {ref->hash, .directory = directory->ref.hash,
                               .offset = (uint32_t)p->pack.count, .size = (uint32_t)frame.size,
                               .directory_size = (uint32_t)directory->frame_size};
    return vista_buffer_append(&p->pack, frame.data, frame.size) &&
                   vista_buffer_append(&p->pack, directory->frame, directory->frame_size) &&
                   VISTA_PUSH(NULL, p->placed, at) &&
                   vista_index_put(NULL, &p->by_hash, ref->hash, (uint32_t)p->placed.count - 1)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(p->error);
}

static vista_status pack_directory(publisher *p, const vista_blob_ref *refs, size_t count,
                                   vista_packed *directory)
{
    vista_location *listed = calloc(count + 1, sizeof *listed);
    size_t length = 0;
    if (!listed)
        return VISTA_FAIL_MEMORY(p->error);
    for (size_t i = 0; i < count; i++)
        if (refs[i].size)
            listed[length++] = location_of(p, &refs[i]);
    const vista_table_draft table = {VISTA_TAG_LOCATIONS, VISTA_CODEC_RAW, listed, length,
                                     sizeof *listed};
    vista_status status = vista_pack(VISTA_BLOB_DATA, &table, 1, directory, p->error);
    free(listed);
    return status;
}

static vista_status place_below(publisher *p, const vista_blob_ref *ref, int depth,
                                vista_packed *directory);

static bool is_new_page(const publisher *p, const vista_blob_ref *refs, size_t index)
{
    if (refs[index].kind != VISTA_BLOB_PAGE || is_placed(p, &refs[index]))
        return false;
    for (size_t i = 0; i < index; i++)
        if (refs[i].hash == refs[index].hash)
            return false;
    return true;
}

/* Places the content, then all below each page, then the pages in a pack that it leaves open. */
static vista_status place_all(publisher *p, const vista_blob_ref *refs, size_t count, int depth)
{
    for (size_t i = 0; i < count; i++)
        if (refs[i].kind != VISTA_BLOB_PAGE)
            VISTA_TRY(place(p, &refs[i], &(vista_packed){0}));
    VISTA_TRY(close_pack(p));
    vista_packed *directories = calloc(count + 1, sizeof *directories);
    if (!directories)
        return VISTA_FAIL_MEMORY(p->error);
    vista_status status = VISTA_OK;
    for (size_t i = 0; status == VISTA_OK && i < count; i++)
        if (is_new_page(p, refs, i))
            status = place_below(p, &refs[i], depth + 1, &directories[i]);
    for (size_t i = 0; i < count; i++) {
        if (status == VISTA_OK && directories[i].frame)
            status = place(p, &refs[i], &directories[i]);
        free(directories[i].frame);
    }
    free(directories);
    return status;
}

/* A page's references are in breadth-first order: coarse before fine, and siblings side by side. */
static vista_status place_below(publisher *p, const vista_blob_ref *ref, int depth,
                                vista_packed *directory)
{
    vista_bytes blob;
    vista_page page;
    if (depth > VISTA_MAX_TREE_DEPTH)
        return VISTA_FAIL(p->error, VISTA_ERROR_LIMIT, "%s: a tile tree is deeper than %d",
                          p->world->name, VISTA_MAX_TREE_DEPTH);
    VISTA_TRY(vista_archive_read(p->world, ref, &blob, p->error));
    vista_status status = vista_parse_page(blob, &page, p->error);
    if (status != VISTA_OK)
        vista_error_prefix(p->error, "%s", p->world->name);
    if (status == VISTA_OK)
        status = place_all(p, page.refs, page.ref_count, depth);
    if (status == VISTA_OK)
        status = close_pack(p);
    if (status == VISTA_OK)
        status = pack_directory(p, page.refs, page.ref_count, directory);
    vista_bytes_free(&blob);
    return status;
}

/* What is seen from afar comes first: impostors, coarse levels and small textures. */
static bool list_named(const vista_manifest *m, ref_list *refs)
{
    bool room = true;
    for (int level = VISTA_IMPOSTOR; level >= 0; level--)
        for (uint32_t i = 0; i < m->model_count; i++)
            if (level == VISTA_IMPOSTOR || level < (int)m->models[i].level_count)
                room = room && VISTA_PUSH(NULL, *refs, m->models[i].meshes[level]);
    for (uint32_t i = 0; m->colliders && i < m->model_count; i++)
        room = room && VISTA_PUSH(NULL, *refs, m->colliders[i].mesh);
    for (uint32_t i = 0; m->octahedral && i < m->model_count; i++)
        room = room && VISTA_PUSH(NULL, *refs, m->octahedral[i]);
    for (int size = VISTA_MAX_TEXTURE_SIZES - 1; size >= 0; size--)
        for (uint32_t i = 0; i < m->texture_count; i++)
            room = room && VISTA_PUSH(NULL, *refs, m->textures[i].sizes[size]);
    for (uint32_t i = 0; i < m->layer_count; i++)
        room = room && VISTA_PUSH(NULL, *refs, m->layers[i].roots);
    return room;
}

static vista_status place_world(publisher *p, const vista_manifest *manifest)
{
    ref_list refs = {0};
    vista_packed directory = {0};
    vista_status status = list_named(manifest, &refs) ? place_all(p, refs.items, refs.count, 0)
                                                      : VISTA_FAIL_MEMORY(p->error);
    if (status == VISTA_OK)
        status = pack_directory(p, refs.items, refs.count, &directory);
    if (status == VISTA_OK)
        status = place(p, &p->world->manifest, &directory);
    free(directory.frame);
    VISTA_FREE_ARRAY(NULL, refs);
    return status == VISTA_OK ? close_pack(p) : status;
}

static vista_status write_head(const publisher *p, const vista_manifest *manifest, const char *path)
{
    const vista_blob_ref *root = &p->world->manifest;
    const vista_bundle_head head = {location_of(p, root), root->size, p->result->bytes};
    char *text = vista_bundle_head_print(&head, manifest);
    vista_status status =
        text ? vista_file_write(path, text, strlen(text), p->error) : VISTA_FAIL_MEMORY(p->error);
    cJSON_free(text);
    return status;
}

/* A partial file that a killed run left behind. */
static void discard_draft_of(const char *path)
{
    vista_draft *draft;
    if (vista_draft_begin(path, &draft, NULL) == VISTA_OK)
        vista_draft_discard(draft);
}

/* A pack's name is the hash of its bytes, which tells it from a user's file with a similar name. */
static bool is_pack(const char *path, uint64_t name)
{
    uint8_t *data;
    size_t size;
    if (vista_is_link(path) ||
        vista_file_read(path, VISTA_MAX_PACK_BYTES, &data, &size, NULL) != VISTA_OK)
        return false;
    const bool matches = XXH64(data, size, 0) == name;
    free(data);
    return matches;
}

static void note_file(void *user, const char *name)
{
    const publisher *p = user;
    char path[MAX_PATH];
    const uint64_t pack = strtoull(name, NULL, 16);
    if (strspn(name, "0123456789abcdef") != 16)
        return;
    snprintf(path, sizeof path, "%s/" VISTA_PACK_NAME, p->folder, pack);
    if (!strcmp(name + 16, ".pack" VISTA_DRAFT_ENDING))
        discard_draft_of(path);
    if (strcmp(name + 16, ".pack") != 0 || vista_index_find(&p->packs, pack) != VISTA_NONE)
        return;
    if (p->result->prune && !is_pack(path, pack))
        return;
    p->result->unused_packs++;
    if (p->result->prune)
        vista_file_remove(path);
}

static vista_status write_files(publisher *p, const vista_manifest *manifest, const char *head,
                                const char *packs)
{
    VISTA_TRY(vista_folder_make(packs, p->error));
    VISTA_TRY(place_world(p, manifest));
    VISTA_TRY(write_head(p, manifest, head));
    if (p->result->add_files)
        VISTA_TRY(p->result->add_files(p->folder, p->error));
    return vista_folder_list(packs, note_file, p, p->error);
}

static vista_status check_folder(const publisher *p, const char *head, const char *packs)
{
    if (!vista_is_folder(p->folder))
        return vista_output_check_name(p->folder, VISTA_FILE_BUNDLE, p->error);
    if (vista_is_link(packs)) /* readers refuse it, and the packs there may be another bundle's */
        return VISTA_FAIL(p->error, VISTA_ERROR_ARGUMENT,
                          "%s: a symbolic link, so it was left alone", packs);
    return vista_output_check(head, VISTA_FILE_MANIFEST, p->error);
}

/* The lock is a draft that is never committed, so the system lets go of it if the run is killed. */
static vista_status publish(publisher *p, const vista_manifest *manifest)
{
    char head[MAX_PATH], packs[MAX_PATH], lock_name[MAX_PATH];
    vista_draft *lock;
    if (!*p->folder || strlen(p->folder) > MAX_PATH - 64)
        return VISTA_FAIL(p->error, VISTA_ERROR_ARGUMENT, "the folder's name is empty or too long");
    snprintf(head, sizeof head, "%s/" VISTA_BUNDLE_MANIFEST, p->folder);
    snprintf(packs, sizeof packs, "%s/" VISTA_PACKS_FOLDER, p->folder);
    snprintf(lock_name, sizeof lock_name, "%s/.vistalod-bundle", p->folder);
    VISTA_TRY(check_folder(p, head, packs));
    VISTA_TRY(vista_folder_make(p->folder, p->error));
    VISTA_TRY(vista_draft_begin(lock_name, &lock, p->error));
    const vista_status status = write_files(p, manifest, head, packs);
    vista_draft_discard(lock);
    return status;
}

vista_status vista_publish(vista_archive *world, const char *folder, vista_publication *publication,
                           vista_error *error)
{
    publisher p = {world, folder, publication, error};
    vista_bytes blob;
    vista_manifest manifest;
    vista_status status = vista_archive_manifest(world, &blob, &manifest, error);
    if (status == VISTA_OK)
        status = publish(&p, &manifest);
    vista_bytes_free(&blob);
    VISTA_FREE_ARRAY(NULL, p.placed);
    VISTA_FREE_ARRAY(NULL, p.pack);
    vista_index_free(NULL, &p.by_hash);
    vista_index_free(NULL, &p.packs);
    return status;
}
