/* own_source PACK: streams what pack_blobs.c wrote, and links vistalod::core alone. */
#include <stdio.h>
#include <stdlib.h>
#include <vistalod/draw.h>
#include <vistalod/source.h>
#include <vistalod/world.h>

typedef struct blob_head {
    uint64_t hash, size;
} blob_head;

typedef struct archive {
    FILE *file;
    vista_load *done; /* a list, linked through `user` */
} archive;

/* Leaves the file at the blob's first byte. A real archive has an index. */
static bool seek_blob(FILE *file, const vista_load *load)
{
    blob_head head;
    rewind(file);
    while (fread(&head, sizeof head, 1, file) == 1) {
        if (head.hash == load->hash)
            return head.size == load->size;
        fseek(file, (long)head.size, SEEK_CUR);
    }
    return false;
}

/* A game would queue the load here, and do this on a thread of its job system. */
static void start(void *user, vista_load *load)
{
    archive *pack = user;
    void *buffer = vista_load_buffer(load);
    if (buffer && seek_blob(pack->file, load) && fread(buffer, load->size, 1, pack->file) == 1)
        vista_load_finish(load);
    else
        vista_load_fail(load, "it could not be read from the pack");
    load->user = pack->done;
    pack->done = load;
}

static vista_load *poll(void *user)
{
    archive *pack = user;
    vista_load *load = pack->done;
    if (load)
        pack->done = load->user;
    return load;
}

static bool set_world(vista_scene *scene, archive *pack, vista_error *error)
{
    vista_source source = VISTA_SOURCE_INIT;
    source.user = pack;
    source.start = start;
    source.poll = poll;
    blob_head head = {0, 0};
    void *manifest = fread(&head, sizeof head, 1, pack->file) == 1 ? malloc(head.size) : NULL;
    vista_world_def world = VISTA_WORLD_DEF_INIT;
    world.manifest = manifest;
    world.manifest_size = head.size;
    world.content_hash = head.hash;
    world.source = &source;
    const bool is_set = manifest && fread(manifest, head.size, 1, pack->file) == 1 &&
                        vista_scene_set_world(scene, &world, error) == VISTA_OK;
    free(manifest);
    return is_set;
}

static void look_around(vista_scene *scene)
{
    const vista_box *bounds = &vista_scene_world(scene)->bounds;
    vista_view view = VISTA_VIEW_INIT;
    for (int axis = 0; axis < 3; axis++)
        view.position[axis] = (bounds->min[axis] + bounds->max[axis]) / 2;
    vista_view_set(scene, 0, &view, NULL);
    for (int tick = 0; tick < 300; tick++)
        vista_scene_update(scene, tick / 60.0);
    const vista_draw_list *list = vista_scene_draws(scene, 0);
    printf("draw %u tiles and %u batches, %.0f%% loaded\n", list->tile_count, list->batch_count,
           100 * vista_view_progress(scene, 0));
}

int main(int argc, char **argv)
{
    vista_error error = {.message = "the pack could not be read"};
    archive pack = {fopen(argc > 1 ? argv[1] : "world.blobs", "rb"), NULL};
    vista_scene *scene = pack.file ? vista_scene_create(NULL, &error) : NULL;
    const bool has_world = scene && set_world(scene, &pack, &error);
    if (has_world)
        look_around(scene);
    else
        fprintf(stderr, "%s\n", error.message);
    vista_scene_destroy(scene);
    if (pack.file)
        fclose(pack.file);
    return !has_world;
}
