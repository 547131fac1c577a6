/* A stored blob: its directory and codecs, and then every parser. The input is what the zstd frame
 * holds, since a fuzzer would never get a checksum right. */
#include <zstd.h>

#include "store/archive/archive.h"
#include "store/platform/buffer.h"
#include "store/world/unpack.h"
#include "tests/bake/fixture.h"
#include "tests/fuzz/samples.h"

enum { MOST_DECODED_BYTES = 4 << 20, SEEDS_OF_A_KIND = 4 };

static vista_bytes frame_of(vista_bytes payload)
{
    static ZSTD_CCtx *zstd;
    static vista_buffer frame;
    zstd = zstd ? zstd : ZSTD_createCCtx();
    require(zstd && VISTA_RESERVE(NULL, frame, ZSTD_compressBound(payload.size)));
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_compressionLevel, -100);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_checksumFlag, 1);
    return (vista_bytes){
        frame.items, ZSTD_compress2(zstd, frame.items, frame.capacity, payload.data, payload.size)};
}

static bool parses(vista_bytes blob)
{
    vista_manifest manifest;
    vista_page page;
    vista_mesh_blob mesh;
    vista_texture texture;
    vista_instance_blob instances;
    vista_bytes data;
    return !vista_parse_manifest(blob, &manifest, NULL) + !vista_parse_page(blob, &page, NULL) +
           !vista_parse_mesh(blob, &mesh, NULL) + !vista_parse_texture(blob, &texture, NULL) +
           !vista_parse_instances(blob, &instances, NULL) + !vista_parse_data(blob, &data, NULL);
}

static bool run_blob(vista_bytes payload)
{
    const vista_bytes frame = frame_of(payload);
    vista_unpacker unpacker = {0};
    vista_blob_ref ref;
    uint8_t *blob = NULL;
    if (!vista_unpack_describe(&unpacker, frame, &ref, NULL) && ref.size <= MOST_DECODED_BYTES)
        blob = malloc(ref.size);
    const bool accepted = blob &&
                          !vista_unpack(&unpacker, frame, ref.hash, blob, ref.size, &test_error) &&
                          parses((vista_bytes){blob, ref.size});
    free(blob);
    vista_unpacker_free(&unpacker);
    return accepted;
}

/* `seen` has a bit for each kind of recipe so far, by its first tag and how many tables it has. */
static bool is_new_recipe(const sample_blob *blob, uint64_t *seen)
{
    vista_blob_header header;
    vista_table_entry first;
    memcpy(&header, blob->payload.data, sizeof header);
    if (!header.expanded_size)
        return false;
    memcpy(&first, blob->payload.data + sizeof header, sizeof first);
    const uint64_t before = *seen;
    *seen |= UINT64_C(1) << vista_hash_mix(first.tag, header.table_count) % 64;
    return *seen != before;
}

static void prepare(seed_list *seeds)
{
    for (unsigned which = 0; which < SAMPLE_COUNT; which++) {
        int counts[VISTA_BLOB_MANIFEST + 1] = {0};
        uint64_t recipes = 0;
        VISTA_EACH (const sample_blob, blob, sample_world(which)->blobs)
            if (counts[blob->kind]++ < SEEDS_OF_A_KIND || is_new_recipe(blob, &recipes))
                add_seed(seeds, blob->payload.data, blob->payload.size);
    }
}

/* One tile each: a full grid, and a sweep. */
static void prepare_ground(seed_list *seeds)
{
    write_raster((raster){
        "slope.tif", 24, 20, hills, .crs = "EPSG:32632", {500000, 30, 2, 5200000, 2, -30}});
    for (int max_error = 1; max_error <= 5; max_error += 4) {
        assert_ok(try_bake(
            text_of("{'terrain': {'source': 'slope.tif', 'maxError': %d}, 'origin': [8.99, 46.96]}",
                    max_error),
            "ground.vista", 1));
        sample ground = {scratch_path("ground.vista")};
        read_sample_blobs(&ground);
        VISTA_EACH (const sample_blob, blob, ground.blobs) {
            if (blob->kind == VISTA_BLOB_MESH)
                add_seed(seeds, blob->payload.data, blob->payload.size);
            free((void *)blob->payload.data);
            vista_bytes_free(&(vista_bytes){blob->decoded.data, blob->decoded.size});
        }
        VISTA_FREE_ARRAY(NULL, ground.blobs);
    }
}

const fuzz_target ground_target = {"ground", prepare_ground, run_blob, .rounds = 6000};
const fuzz_target blob_target = {"blob", prepare, run_blob, .rounds = 3000};
