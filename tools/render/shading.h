/* What the shared shader code does for this renderer. Points and normals are on the stage. */
#ifndef VISTA_TOOLS_RENDER_SHADING_H
#define VISTA_TOOLS_RENDER_SHADING_H

#include "pixels/color.h"
#include "tools/render/canvas.h"

/* For a sample of RENDER_PAINTED_GROUND that is `grain` metres wide. `color` comes as the far
 * colour. */
void render_shade_ground(const render_canvas *canvas, const render_surface *surface,
                         vista_vec3 point, double grain, vista_color *color, vista_vec3 *normal);

vista_vec3 render_water_normal(vista_vec3 point, double grain);
vista_color render_blend_water(vista_color bed, vista_color lit, float opacity,
                               vista_color mirrored, vista_vec3 normal, vista_vec3 to_eye);

/* These are in the model's space. The second shades the impostor that this thread faced last. */
void render_face_impostor(const vista_mesh *mesh, vista_vec3 toward, uint32_t side, bool is_caster,
                          render_impostor *impostor);
void render_shade_impostor(const render_impostor *impostor, const float spoke[3], float grain,
                           float color[4], vista_vec3 *normal);

#endif
