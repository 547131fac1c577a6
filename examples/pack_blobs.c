/* pack_blobs WORLD PACK: writes a world's blobs, decoded, for own_source.c. Each comes after its
 * hash and its size, and the manifest is first. Your own archive would compress them. */
#include <stdio.h>
#include <vistalod/store.h>

static vista_status write_blobs(vista_reader *world, FILE *pack, vista_error *error)
{
    const uint64_t *hashes;
    size_t count = 0;
    vista_status status = vista_reader_hashes(world, &hashes, &count, error);
    for (size_t i = 0; i < count && status == VISTA_OK; i++) {
        const void *blob;
        size_t size;
        status = vista_reader_decode(world, hashes[i], &blob, &size, error);
        if (status == VISTA_OK) {
            const uint64_t head[2] = {hashes[i], size};
            fwrite(head, sizeof head, 1, pack);
            fwrite(blob, 1, size, pack);
        }
    }
    return status;
}

int main(int argc, char **argv)
{
    vista_error error = {.message = "Usage: pack_blobs WORLD PACK"};
    vista_reader *world = argc == 3 ? vista_reader_open(argv[1], &error) : NULL;
    if (!world) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    FILE *pack = fopen(argv[2], "wb");
    if (pack && write_blobs(world, pack, &error) != VISTA_OK)
        fprintf(stderr, "%s\n", error.message);
    vista_reader_close(world);
    if (!pack || ferror(pack) | fclose(pack)) {
        perror(argv[2]);
        return 1;
    }
    return error.status != VISTA_OK;
}
