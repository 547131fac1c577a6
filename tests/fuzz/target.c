#include "tests/fuzz/target.h"

#include <unistd.h>

#include "store/platform/platform.h"

const fuzz_target *const fuzz_targets[] = {
    &blob_target,    &manifest_target,    &page_target,  &content_target, &bundle_target,
    &config_target,  &description_target, &csv_target,   &gltf_target,    &trace_target,
    &stg_target,     &btg_target,         &model_target, &texture_target, &ground_target,
    &changes_target, &tileset_target,     NULL};

void add_seed(seed_list *seeds, const void *bytes, size_t size)
{
    uint8_t *copy = malloc(size);
    require(copy && VISTA_PUSH(NULL, *seeds, (vista_bytes){copy, size}));
    memcpy(copy, bytes, size);
}

void add_seed_file(seed_list *seeds, const char *path)
{
    uint8_t *bytes;
    size_t size;
    assert_ok(vista_file_read(path, 1 << 20, &bytes, &size, &test_error));
    require(VISTA_PUSH(NULL, *seeds, (vista_bytes){bytes, size}));
}

void add_seed_text(seed_list *seeds, const char *text)
{
    char *copy = (char *)text_of("%s", text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    add_seed(seeds, copy, strlen(copy));
}

const char *save_input(const char **path, const char *name, vista_bytes input)
{
    *path = *path ? *path : scratch_path(name);
    unlink(*path); /* some file systems flush a file that is written over */
    FILE *file = fopen(*path, "wb");
    require(file && fwrite(input.data, 1, input.size, file) == input.size && fclose(file) == 0);
    return *path;
}

void touch(const void *bytes, size_t size)
{
    const volatile uint8_t *range = bytes;
    if (size)
        (void)range[0], (void)range[size - 1];
}
