/* The world is bundled into a folder of its own, and that folder is all that is served. */
#include <civetweb.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <vistalod/edit.h>

#include "src/base/error.h"
#include "src/base/vector.h"
#include "tools/cli/commands.h"
#include "tools/cli/process.h"
#include "tools/cli/session.h"
#include "tools/cli/site.h"
#include "tools/command/stamp.h"
#include "tools/command/summary.h"
#include "tools/command/system.h"

#define ADD_ON_FOLDER "add-on-%d"
#define EDITS_FILE "edits.bin" /* as web/viewer/add-ons.ts has it */

static int port, in_degrees;
static char *eye_text, *look_text;
static char query[VISTA_MAX_MOUNTS * 360], pose[128]; /* the end of the address */

static struct poptOption options[] = {
    {"port", 0, POPT_ARG_INT, &port, 0, "listen on this port (default: any that is free)", "N"},
    {"eye", 0, POPT_ARG_STRING, &eye_text, 0, "where the camera starts", "X,Y,Z"},
    {"look", 0, POPT_ARG_STRING, &look_text, 0, "and what it looks at", "X,Y,Z"},
    {"lonlat", 0, POPT_ARG_NONE, &in_degrees, 0, "--eye and --look are LON,LAT,HEIGHT", NULL},
    MOUNT_OPTIONS,
    EDITS_OPTIONS,
    POPT_TABLEEND};

static bool names_host(const char *header, const char *host)
{
    return strcspn(header, ":") == strlen(host) && !strncmp(header, host, strlen(host));
}

/* Another site could point a name of its own at this address, and so read the world. */
static int refuse_strangers(struct mg_connection *connection)
{
    const char *host = mg_get_header(connection, "Host");
    const char *method = mg_get_request_info(connection)->request_method;
    int refusal = 0;
    if (!host || !(names_host(host, "127.0.0.1") || names_host(host, "localhost")))
        refusal = 403;
    else if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0)
        refusal = 405;
    if (refusal)
        mg_send_http_error(connection, refusal, "%s", "Refused");
    return refusal;
}

/* As the viewer reads it: on a globe, in degrees. */
static bool write_pose(const vista_world *world, double eye[3], double look[3])
{
    double frame[4];
    if (in_degrees &&
        !(vista_world_from_lonlat(world, eye, eye) && vista_world_from_lonlat(world, look, look)))
        return false;
    vista_world_frame(world, eye, frame);
    const vista_vec3 way =
        vista_unrotate(frame, vista_sub(vista_vec3_load(look), vista_vec3_load(eye)));
    if (world->geodetic)
        vista_world_to_lonlat(world, eye, eye);
    snprintf(pose, sizeof pose, "#%.10g,%.10g,%.10g,%.2f,%.2f", eye[0], eye[1], eye[2],
             atan2(way.x, -way.z) / VISTA_RADIANS,
             atan2(way.y, hypot(way.x, way.z)) / VISTA_RADIANS);
    return true;
}

static int read_pose(const char *path)
{
    double eye[3], look[3];
    vista_error error;
    if (!eye_text && !look_text)
        return EXIT_SUCCESS;
    if (!eye_text || !look_text || !command_parse_numbers(eye_text, eye, 3) ||
        !command_parse_numbers(look_text, look, 3))
        return command_misuse("--eye and --look go together, and each is X,Y,Z");
    vista_scene *scene = summary_open(path, &error);
    if (!scene)
        return command_fail("%s", error.message);
    const bool is_placed = write_pose(vista_scene_world(scene), eye, look);
    vista_scene_destroy(scene);
    return is_placed ? EXIT_SUCCESS : command_fail("--lonlat: %s has no such place", path);
}

static void write_query(void)
{
    const session_mount *mounts = session_mounts();
    snprintf(query, sizeof query, "%s", session_edits_file() ? "&edits" : "");
    for (int i = 0; mounts[i].path; i++) {
        const vista_mount_def *def = &mounts[i].def;
        const size_t used = strlen(query);
        snprintf(query + used, sizeof query - used,
                 def->has_offset ? "&mount=" ADD_ON_FOLDER "@%.4f,%.4f,%.4f"
                                 : "&mount=" ADD_ON_FOLDER,
                 i, def->offset[0], def->offset[1], def->offset[2]);
        char name[256];
        if (def->name && mg_url_encode(def->name, name, sizeof name) >= 0)
            snprintf(query + strlen(query), sizeof query - strlen(query), ",name=%s", name);
    }
}

static void announce(const struct mg_context *server)
{
    struct mg_server_port bound = {0};
    mg_get_server_ports(server, 1, &bound);
    printf(command_wants_json()
               ? "{\"url\":\"http://127.0.0.1:%d/?follow%s%s\"}\n"
               : "Open http://127.0.0.1:%d/?follow%s%s in a browser. Ctrl+C ends.\n",
           bound.port, query, pose);
    fflush(stdout);
}

static int write_site(const char *world, const char *folder, bool with_viewer)
{
    vista_error error;
    return site_write(world, folder, with_viewer, &(vista_publication){0}, &error) == VISTA_OK
               ? EXIT_SUCCESS
               : command_fail("%s", error.message);
}

/* A browser has no SQLite, so it gets the save as changes. */
static vista_status write_edits(vista_scene *scene, const char *folder, vista_error *error)
{
    char path[MAX_PATH_BYTES + 32];
    const void *bytes;
    size_t size;
    VISTA_TRY(vista_edits_take(scene, 0, &bytes, &size, error));
    snprintf(path, sizeof path, "%s/" EDITS_FILE, folder);
    FILE *file = fopen(path, "wb");
    const bool is_written = file && fwrite(bytes, 1, size, file) == size;
    return file && fclose(file) == 0 && is_written
               ? VISTA_OK
               : VISTA_FAIL(error, VISTA_ERROR_IO, "%s: %s", path, strerror(errno));
}

/* It lays them over the world once here, so that what the viewer would refuse is refused now. */
static int try_layers(const char *world, const char *folder)
{
    vista_error error;
    if (!session_mounts()->path && !session_edits_file())
        return EXIT_SUCCESS;
    vista_scene *scene = session_open(world, (vista_scene_options){.synchronous = true}, &error);
    const bool are_sound =
        scene && (!session_edits_file() || write_edits(scene, folder, &error) == VISTA_OK);
    vista_scene_destroy(scene);
    return are_sound ? EXIT_SUCCESS : command_fail("%s", error.message);
}

static int write_all(const char *world, const char *folder)
{
    const session_mount *mounts = session_mounts();
    int status = write_site(world, folder, true);
    status = status == EXIT_SUCCESS ? try_layers(world, folder) : status;
    for (int i = 0; status == EXIT_SUCCESS && mounts[i].path; i++) {
        char inner[MAX_PATH_BYTES + 32];
        snprintf(inner, sizeof inner, "%s/" ADD_ON_FOLDER, folder, i);
        status = write_site(mounts[i].path, inner, false);
    }
    return status;
}

/* A world that is baked again is bundled again, and the viewer notices the new manifest. */
static int serve(const char *world, uint64_t stamp, const char *folder)
{
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", port);
    /* clang-format off */
    const char *settings[] = {"document_root", folder,
                              "listening_ports", address,
                              "enable_directory_listing", "no",
                              "enable_keep_alive", "yes",
                              "tcp_nodelay", "1",
                              "num_threads", "16",
                              "static_file_max_age", "0",
                              "access_control_allow_origin", "",
                              "extra_mime_types", ".wasm=application/wasm,.pack=application/octet-stream",
                              NULL};
    /* clang-format on */
    mg_init_library(0);
    struct mg_context *server =
        mg_start(&(struct mg_callbacks){.begin_request = refuse_strangers}, NULL, settings);
    const bool started = server != NULL;
    if (started) {
        announce(server);
        while (!process_is_interrupted_within(STAMP_INTERVAL))
            if (stamp_has_changed(world, &stamp))
                write_site(world, folder, false);
        mg_stop(server);
    }
    mg_exit_library();
    return started ? EXIT_SUCCESS : command_fail("cannot listen on %s; is it in use?", address);
}

static int bundle_and_serve(const char *world, const char *folder)
{
    const uint64_t stamp = stamp_file(world);
    const int status = process_run_job(write_all, world, folder);
    if (status == PROCESS_INTERRUPTED)
        return EXIT_SUCCESS;
    return status == EXIT_SUCCESS ? serve(world, stamp, folder) : EXIT_FAILURE;
}

static int run(const char *const *operands)
{
    if (port < 0 || port > UINT16_MAX)
        return command_misuse("--port must be from 0 to %d", UINT16_MAX);
    const int refusal = read_pose(operands[0]);
    if (refusal)
        return refusal;
    write_query();
    process_catch_interruptions(); /* so that the folder is removed */
    char folder[MAX_PATH_BYTES];
    if (!system_make_temporary_folder("vistalod-view", folder))
        return command_fail("%s: %s", folder, strerror(errno));
    const int status = bundle_and_serve(operands[0], folder);
    system_remove_folder(folder);
    return status;
}

const command view_command = {.name = "view",
                              .operands = "WORLD",
                              .summary = "Serve a world and the web viewer to this computer.",
                              .example = "vistalod view alps.vista --port 8080",
                              .min_operands = 1,
                              .max_operands = 1,
                              .options = options,
                              .run = run};
