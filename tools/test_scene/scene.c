/* The inputs of the test scene. check.c knows where each thing is. */
#include <stdio.h>
#include <stdlib.h>
#include <vistalod/bake.h>

#include "bake/model/gltf/glb.h"
#include "store/platform/platform.h"
#include "tools/test_scene/test_scene.h"

/* A box 6 m wide and high, whose walls are red, blue, magenta and yellow from the south round to
 * the west. */
#define TOWER                                                                                      \
    "mtllib paints.mtl\nv -3 0 3\nv 3 0 3\nv 3 0 -3\nv -3 0 -3\nv -3 6 3\nv 3 6 3\nv 3 6 -3\nv "   \
    "-3 6 -3\n"                                                                                    \
    "usemtl red\nf 1 2 6 5\nusemtl blue\nf 2 3 7 6\nusemtl magenta\nf 3 4 8 7\nusemtl yellow\nf "  \
    "4 1 5 8\nf 5 6 7 8\n"

/* A map's second coordinate runs north, and so is minus z. */
static const char *const files[][2] = {
    {"heights.asc", "ncols 3\nnrows 3\nxllcenter -128\nyllcenter -128\ncellsize 128\n10 10 10\n10 "
                    "10 10\n10 10 10\n"},
    {"paints.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\nnewmtl magenta\nKd 1 0 1\nnewmtl "
                   "yellow\nKd 1 1 0\n"
                   "newmtl stencil\nKd 1 1 1\nmap_Kd stencil.png\nmap_d stencil.png\n"},
    {"tower.obj", TOWER},
    {"stencil.obj", "mtllib paints.mtl\nusemtl stencil\nv -4 0 0\nv 4 0 0\nv 4 6 0\nv -4 6 0\nvt 0 "
                    "0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"},
    {"tuft.obj", "mtllib paints.mtl\nusemtl magenta\nv -.3 0 .3\nv .3 0 .3\nv .3 0 -.3\nv -.3 0 "
                 "-.3\nv 0 .3 0\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n"},
    {"things.csv", "model,x,z,yaw,scale\ntower,-22,-4,45,1\nfar "
                   "tower,22,-4,45,1\nstencil,-10,-4,0,1\ntower,8,-30,180,1.5\n"},
    {"house.csv", "WKT,height,building:colour,roof:colour,roof:shape\n\"POLYGON((-40 28,-26 28,-26 "
                  "38,-40 38,-40 28))\",10,#0000ff,#ff0000,gabled\n"},
    {"stripes.csv", "WKT,\n\"POLYGON((-20 -18,-5 -18,-5 -3,-20 -3,-20 -18))\"\n"},
    {"bed.csv", "WKT,\n\"POLYGON((4 -22,12 -22,12 -15,4 -15,4 -22))\"\n"},
    {"road.csv", "WKT,width\n\"LINESTRING(0 -40,0 100)\",4\n"},
    {"pond.csv", "WKT,\n\"POLYGON((5 -12,22 -12,22 -2,5 -2,5 -12))\"\n"},
    {"scene.json",
     "{\n"
     "  \"terrain\": {\"source\": \"heights.asc\", \"crs\": \"local\", \"materialSpacing\": 1, "
     "\"materials\": [\n"
     "    {\"name\": \"lawn\", \"color\": \"#00a000\"},\n"
     "    {\"name\": \"stripes\", \"albedo\": \"stripes.png\", \"metres\": 8, \"mask\": "
     "\"stripes.csv\"},\n"
     "    {\"name\": \"bed\", \"color\": \"#00a000\", \"mask\": \"bed.csv\"},\n"
     "    {\"name\": \"road\", \"color\": \"#c0c000\"}]},\n"
     "  \"roads\": {\"source\": \"road.csv\"},\n"
     "  \"water\": {\"source\": \"pond.csv\", \"level\": 10, \"color\": \"#0000c0\"},\n"
     "  \"models\": {\"tower\": {\"source\": \"tower.obj\"}, \"stencil\": {\"source\": "
     "\"stencil.obj\"}, \"tuft\": {\"source\": \"tuft.obj\"},\n"
     "             \"far tower\": {\"source\": \"tower.obj\", \"category\": \"vegetation\", "
     "\"collider\": \"none\"}},\n"
     "  \"cover\": {\"model\": \"tuft\", \"material\": \"bed\", \"perSquareMetre\": 3, \"range\": "
     "70},\n"
     "  \"instances\": {\"source\": \"things.csv\"},\n"
     "  \"buildings\": {\"source\": \"house.csv\", \"crs\": \"local\"},\n"
     "  \"scenes\": {\"source\": \"flags.glb\", \"crs\": \"local\"},\n"
     "  \"config\": {\"categories\": {\"vegetation\": {\"impostorDistance\": 1}}}\n"
     "}\n"}};

static const char *path_in(const char *folder, const char *name)
{
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

/* Its west half has one colour, and its east half the other. */
static vista_status write_halves(const char *path, const uint8_t halves[2][4], vista_error *error)
{
    enum { SIDE = 64 };
    uint8_t pixels[SIDE * SIDE][4], *file;
    size_t size;
    for (int i = 0; i < SIDE * SIDE; i++)
        memcpy(pixels[i], halves[i % SIDE >= SIDE / 2], 4);
    if (!vista_image_encode(&(vista_image){SIDE, SIDE, pixels[0]}, 0, &file, &size))
        return VISTA_FAIL_MEMORY(error);
    const vista_status status = vista_file_write(path, file, size, error);
    free(file);
    return status;
}

/* It faces south, and its vertices are red in the west half and blue in the east. */
static vista_status make_flag(vista_geometry *flag, vista_error *error)
{
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    flag->attributes = VISTA_HAS_COLORS;
    for (int triangle = 0; triangle < 4; triangle++) {
        const int east = triangle / 2;
        vista_vertex three[3];
        for (int i = 0; i < 3; i++) {
            const int *c = corners[triangle % 2 * 3 + i];
            three[i] = (vista_vertex){{4 * (float)(c[0] + east - 1), 6 * (float)c[1], 0},
                                      {0, 0, 1},
                                      .color = {(float)!east, 0, (float)east, 1}};
        }
        VISTA_TRY(vista_geometry_add_triangle(flag, three, error));
    }
    return vista_geometry_tidy(flag, error);
}

/* The second is mirrored. */
static vista_status write_flags(const char *path, const vista_geometry *flag, vista_error *error)
{
    vista_source_material material = vista_default_material();
    vista_glb glb;
    material.record.metallic = 0;
    vista_glb_begin(&glb, NULL);
    vista_glb_add_material(&glb, &material);
    const uint32_t mesh = vista_glb_add_mesh(&glb, "flag", flag, 1);
    for (int i = 0; i < 2; i++) {
        cJSON *node;
        vista_glb_add_root(&glb, vista_glb_add_node(&glb, i ? "mirrored" : "flag", mesh, &node));
        vista_glb_move_node(&glb, node, (vista_vec3){i ? 9 : -11, GROUND_Y, i ? -4 : -26});
        vista_glb_set(&glb, node, "scale",
                      cJSON_CreateDoubleArray((double[]){i ? -1 : 1, 1, 1}, 3));
    }
    return vista_glb_save(&glb, path, error);
}

vista_status make_scene(const char *folder, vista_error *error)
{
    VISTA_TRY(vista_folder_make(folder, error));
    for (size_t i = 0; i < VISTA_COUNT_OF(files); i++)
        VISTA_TRY(vista_file_write(path_in(folder, files[i][0]), files[i][1], strlen(files[i][1]),
                                   error));
    VISTA_TRY(write_halves(path_in(folder, "stripes.png"),
                           (const uint8_t[2][4]){{200, 0, 0, 255}, {0, 0, 200, 255}}, error));
    VISTA_TRY(write_halves(path_in(folder, "stencil.png"),
                           (const uint8_t[2][4]){{255, 0, 255, 0}, {255, 0, 255, 255}}, error));
    vista_geometry flag = {0};
    vista_status status = make_flag(&flag, error);
    if (status == VISTA_OK)
        status = write_flags(path_in(folder, "flags.glb"), &flag, error);
    vista_geometry_free(&flag);
    VISTA_TRY(status);
    char description[4096];
    snprintf(description, sizeof description, "%s", path_in(folder, "scene.json"));
    return vista_bake(&(vista_bake_options){sizeof(vista_bake_options),
                                            (const char *[]){description}, 1,
                                            path_in(folder, "scene.vista")},
                      error);
}
