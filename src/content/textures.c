#include "src/content/textures.h"

#include "src/base/error.h"

/* Of an image's blob: its header, two entries of the directory and its record, each aligned. */
enum { IMAGE_OVERHEAD = 64 };
enum { NODE_OVERHEAD = sizeof(vista_asset) + sizeof(vista_texture) };

/* A reference gives an image's width, and its size tells the height. False if no height fits. */
static bool shape_of_image(const vista_blob_ref *ref, vista_texture_shape *shape)
{
    const uint32_t pixels = (ref->size - IMAGE_OVERHEAD) / 4;
    *shape = (vista_texture_shape){ref->count, ref->count ? pixels / ref->count : 0, 1};
    return ref->size > IMAGE_OVERHEAD && pixels - shape->width * shape->height < 4;
}

static size_t data_bytes(const vista_entry *entry, vista_texture_recipe recipe)
{
    const vista_blob_ref *ref = &entry->ref;
    const bool is_file = !entry->is_tile && ref->extra;
    vista_texture_shape stored = vista_shape_from_extra(ref->count, ref->extra), planned;
    if (!(is_file ? vista_shape_is_sound(&stored) : shape_of_image(ref, &stored)))
        return ref->size;
    /* Unless there is a plan, this is what the host will upload of what is stored. */
    const bool has_plan = vista_texture_plan(&stored, recipe, &planned);
    const size_t bytes = vista_chain_bytes(&planned);
    return has_plan && (is_file || !recipe.may_be_file) ? bytes : VISTA_MAX(bytes, ref->size);
}

size_t vista_texture_room(const vista_entry *entry)
{
    return (size_t)entry->node.bytes - NODE_OVERHEAD;
}

static vista_status keep(vista_job *job, const vista_texture *texture, vista_error *error)
{
    job->texture = job->content = vista_allocate(job->allocator, sizeof *texture);
    if (!job->content)
        return VISTA_FAIL_MEMORY(error);
    *(vista_texture *)job->content = *texture;
    return VISTA_OK;
}

vista_status vista_job_take_texture(vista_job *job, const vista_texture *made, vista_error *error)
{
    vista_release(job->allocator, job->blob);
    job->blob = (void *)made->data;
    return keep(job, made, error);
}

static vista_status prepare(vista_job *job, vista_error *error)
{
    const vista_entry *entry = job->entry;
    vista_conversion conversion = {job->allocator, vista_asset_of(entry)->recipe,
                                   vista_texture_room(entry)};
    vista_texture stored;
    VISTA_TRY(vista_parse_texture(vista_job_bytes(job), &stored, error));
    if (!VISTA_CONVERTS_TEXTURES)
        return keep(job, &stored, error);
    VISTA_TRY(vista_simd_choose(VISTA_SIMD_BEST, &conversion.simd, error));
    if (!vista_convert_texture(&conversion, &stored))
        return VISTA_FAIL_MEMORY(error);
    if (conversion.made.data)
        return vista_job_take_texture(job, &conversion.made, error);
    if (entry->ref.size > conversion.room)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "the texture is not what its reference says");
    return keep(job, &stored, error);
}

static vista_status prepare_weights(vista_job *job, vista_error *error)
{
    vista_weights_blob parsed, *kept;
    VISTA_TRY(vista_parse_weights(vista_job_bytes(job), &parsed, error));
    if (!(job->content = kept = vista_allocate(job->allocator, sizeof *kept)))
        return VISTA_FAIL_MEMORY(error);
    *kept = parsed;
    job->texture = &kept->texture;
    return VISTA_OK;
}

void vista_texture_describe(const vista_cache *cache, vista_entry *entry)
{
    vista_texture_recipe *recipe = &vista_asset_of(entry)->recipe;
    recipe->target = cache->texture_target;
    entry->is_node = true;
    entry->prepare = prepare;
    entry->node.kind = VISTA_NODE_TEXTURE;
    entry->node.bytes = NODE_OVERHEAD + (uint64_t)data_bytes(entry, *recipe);
    if (!vista_is_weights(entry))
        return;
    recipe->target = VISTA_TARGET_STORED;
    entry->prepare = prepare_weights;
    entry->node.bytes = sizeof(vista_asset) + sizeof(vista_weights_blob) + entry->ref.size;
}

void vista_textures_retarget(vista_cache *cache, vista_texture_target target)
{
    if (cache->texture_target == target)
        return;
    cache->texture_target = (uint8_t)target;
    VISTA_EACH (vista_entry *, entry, cache->entries)
        if ((*entry)->state == VISTA_ENTRY_MISSING && vista_entry_is(*entry, VISTA_NODE_TEXTURE))
            vista_texture_describe(cache, *entry);
}
