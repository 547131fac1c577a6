/* The emitters' textures, each kept once. */
#include "src/particles/system.h"

enum { MAX_SIDE = 4096 };

static vista_status check_texture(const vista_texture *t, vista_error *error)
{
    if (t->format != VISTA_TEXTURE_RGBA8 || !t->width || !t->height || t->width > MAX_SIDE ||
        t->height > MAX_SIDE)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "texture: must be RGBA8, and 1 to %d pixels on a side", MAX_SIDE);
    if (!t->data || t->data_size != (size_t)4 * t->width * t->height)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "texture: %u by %u pixels need %u bytes",
                          (unsigned)t->width, (unsigned)t->height,
                          (unsigned)(4 * t->width * t->height));
    return VISTA_OK;
}

vista_status vista_sprite_acquire(vista_particles *p, const vista_texture *texture,
                                  vista_sprite **sprite, vista_error *error)
{
    VISTA_TRY(check_texture(texture, error));
    const uint64_t hash =
        vista_hash_bytes(vista_hash_mix(texture->width, 0), texture->data, texture->data_size);
    VISTA_EACH (vista_sprite *, each, p->sprites) {
        if ((*each)->hash == hash) {
            (*sprite = *each)->users++;
            return VISTA_OK;
        }
    }
    vista_sprite *made = vista_allocate(p->allocator, sizeof *made + texture->data_size);
    if (!made || !VISTA_PUSH(p->allocator, p->sprites, made)) {
        vista_release(p->allocator, made);
        return VISTA_FAIL_MEMORY(error);
    }
    *made = (vista_sprite){*texture, hash, 1};
    made->texture.srgb = true;
    made->texture.data = memcpy(made + 1, texture->data, texture->data_size);
    *sprite = made;
    return VISTA_OK;
}

void vista_sprite_release(vista_particles *p, vista_sprite *sprite)
{
    if (!sprite || --sprite->users)
        return;
    VISTA_EACH (vista_sprite *, each, p->sprites)
        if (*each == sprite)
            *each = p->sprites.items[--p->sprites.count];
    vista_release(p->allocator, sprite);
}
