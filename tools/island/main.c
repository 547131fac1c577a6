#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "store/platform/platform.h"
#include "tools/command/command.h"
#include "tools/island/island.h"

enum { MAX_VIEW_BYTES = 4096 };

vista_error island_error;
static int seed = 1;

void check(vista_status status)
{
    if (status != VISTA_OK)
        exit(command_fail("%s", island_error.message));
}

void *need(void *memory)
{
    if (!memory)
        exit(command_fail("out of memory"));
    return memory;
}

const char *island_path(const island *land, const char *name)
{
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", land->folder, name);
    return path;
}

void island_write(const island *land, const char *name, const void *bytes, size_t size)
{
    check(vista_file_write(island_path(land, name), bytes, size, &island_error));
}

double random_share(uint64_t *state)
{
    return (double)(vista_hash_mix(0, ++*state * 0x632be59bd9b4e019u) >> 11) / (double)(1ull << 53);
}

/* Its view.txt marks a folder as an island's. It is empty until the island is complete. */
static bool has_island(const island *land)
{
    uint8_t *text = NULL;
    size_t size;
    vista_file_read(island_path(land, "view.txt"), MAX_VIEW_BYTES, &text, &size, NULL);
    const bool is_ours = text && (!size || !strncmp((char *)text, "--eye=", strlen("--eye=")));
    free(text);
    return is_ours;
}

static void claim_file(const island *land, const char *stem, const char *ending)
{
    char name[64];
    snprintf(name, sizeof name, "%s%s", stem, ending);
    if (access(island_path(land, name), F_OK) == 0)
        exit(command_fail("%s: it is not an island's, so it was left alone",
                          island_path(land, name)));
}

static void claim_folder(const island *land)
{
    static const char *const names[] = {
        "view.txt",      "heights.pgm",  "conifers.pgm", "broadleaves.pgm", "rocks.pgm",
        "hay.pgm",       "wheat.pgm",    "heath.pgm",    "rock.pgm",        "woodland.pgm",
        "snow.pgm",      "streets.csv",  "lanes.csv",    "lakes.csv",       "grass.glb",
        "hay.glb",       "wheat.glb",    "daisies.glb",  "poppies.glb",     "fern.glb",
        "puff.png",      "villages.csv", "chimneys.csv", "boats.csv",       "bonfires.csv",
        "fountains.csv", "spruce.glb",   "larch.glb",    "oak.glb",         "birch.glb",
        "maple.glb",     "rock.glb",     "cottage.glb",  "farmhouse.glb",   "townhouse.glb",
        "barn.glb",      "church.glb",   "boat.glb"};
    if (has_island(land))
        return;
    for (size_t i = 0; i < VISTA_COUNT_OF(names); i++)
        claim_file(land, names[i], "");
    for (size_t i = 0; material_name(i); i++) {
        claim_file(land, material_name(i), "-albedo.png");
        claim_file(land, material_name(i), "-normal.png");
    }
    island_write(land, "view.txt", "", 0);
}

static int run(const char *const *operands)
{
    island land = {.seed = (uint32_t)seed * 1000, .folder = operands[0]};
    claim_folder(&land);
    write_models(&land);
    write_puff(&land);
    write_textures(&land);
    command_progress("mountains", 0);
    raise_land(&land);
    command_progress("forests and villages", 0.5);
    found_villages(&land);
    dig_lakes(&land);
    write_lanes(&land);
    paint_land(&land);
    write_view(&land);
    command_progress(NULL, 1);
    free(land.heights.values);
    free(land.relief.values);
    return EXIT_SUCCESS;
}

int main(int argc, const char **argv)
{
    struct poptOption options[] = {{"seed", 0, POPT_ARG_INT, &seed, 0, "which island (1)", "N"},
                                   POPT_TABLEEND};
    command self = {.name = "island",
                    .operands = "FOLDER",
                    .summary =
                        "Write the height map, masks, textures, models and lists of an island.",
                    .example = "vistalod-island build/demo --seed 7",
                    .min_operands = 1,
                    .max_operands = 1,
                    .options = options,
                    .run = run};
    return command_main(&self, argc, argv);
}
