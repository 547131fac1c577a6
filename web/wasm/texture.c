/* The worker's conversion of textures. The core leaves out ETC2, DDS and KTX2, which most pages
 * never need. This is built again with them, into a module that is fetched on first use. */
#include "src/texture/convert.h"
#include "web/wasm/binding.h"

bool vista_web_convert_texture(vista_texture *texture, uint32_t recipe, size_t room)
{
    vista_conversion conversion = {.room = room};
    memcpy(&conversion.recipe, &recipe, sizeof recipe);
#ifdef VISTA_WEB_ALL_TEXTURES
    const bool had_memory = vista_convert_texture(&conversion, texture);
#else
    const bool had_memory = vista_convert_image(&conversion, texture);
#endif
    *texture = conversion.made;
    return had_memory;
}
