/* Programs and matrices. */
#include "slots_glsl.h"
#include "tools/player/renderer.h"

static const double RADIANS = 3.14159265358979323846 / 180;

static bool attach(GLuint program, GLenum kind, const char *before, const char *source,
                   vista_error *error)
{
    const GLuint shader = glCreateShader(kind);
    GLint compiled;
    char log[800];
    const char *version = kind == GL_COMPUTE_SHADER ? "#version 430\n" : "#version 330\n";
    glShaderSource(shader, 4, (const char *[]){version, slots_glsl, before, source}, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (!compiled)
        player_fail(error, VISTA_ERROR_IO, "OpenGL refused a shader: %s", log);
    return compiled;
}

/* Returns the program, or deletes it and returns 0. */
static GLuint link_program(GLuint program, bool is_compiled, vista_error *error)
{
    GLint linked = 0;
    if (is_compiled) {
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (!linked)
            player_fail(error, VISTA_ERROR_IO, "OpenGL could not link a program");
    }
    if (!linked)
        glDeleteProgram(program);
    return linked ? program : 0;
}

GLuint renderer_program(const char *shared, const char *vertex, const char *fragment,
                        vista_error *error)
{
    const GLuint program = glCreateProgram();
    return link_program(program,
                        attach(program, GL_VERTEX_SHADER, shared, vertex, error) &&
                            attach(program, GL_FRAGMENT_SHADER, shared, fragment, error),
                        error);
}

GLuint renderer_compute_program(const char *source, vista_error *error)
{
    const GLuint program = glCreateProgram();
    return link_program(program, attach(program, GL_COMPUTE_SHADER, "", source, error), error);
}

/* A perspective view has no far plane. */
void renderer_matrix(const vista_view *view, const double origin[3], float matrix[16])
{
    const vec3 forward = vec3_normalize(vec3_of(view->forward));
    const vec3 right = vec3_normalize(vec3_cross(forward, vec3_of(view->up)));
    const vec3 eye = vec3_between(origin, view->position);
    const bool flat = view->ortho_height > 0;
    const double zoom = flat ? 2 / view->ortho_height : 1 / tan(view->fov / 2.0 * RADIANS);
    const double depth = flat ? 2.0 / (view->far_distance - view->near_distance) : 1;
    const vec3 rows[4] = {vec3_times(right, zoom / view->aspect),
                          vec3_times(vec3_cross(right, forward), zoom), vec3_times(forward, depth),
                          vec3_times(forward, !flat)};
    const double shifts[4] = {
        0, 0, flat ? -view->near_distance * depth - 1 : -2.0 * view->near_distance, flat};
    for (int row = 0; row < 4; row++) {
        matrix[row] = (float)rows[row].x;
        matrix[4 + row] = (float)rows[row].y;
        matrix[8 + row] = (float)rows[row].z;
        matrix[12 + row] = (float)(shifts[row] - vec3_dot(rows[row], eye));
    }
}
