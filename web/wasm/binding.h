/* All that TypeScript can reach. bindings/api reads this header: it describes each struct, and
 * exports each vista_ function that web/src names. Only what needs C is written here. */
#ifndef VISTA_WEB_BINDING_H
#define VISTA_WEB_BINDING_H

#include <vistalod/vistalod.h>

#include "src/bundle/head.h"
#include "src/bundle/locations.h"
#include "src/bundle/ranges.h"
#include "src/lod/config.h"

#define VISTA_IMPORT(name) __attribute__((import_module("host"), import_name(#name)))

vista_scene *vista_web_create_scene(bool confirm_uploads, vista_error *error);

/* `id` is for vista_web_source. */
vista_status vista_web_set_world(vista_scene *scene, vista_bytes manifest, uint64_t content_hash,
                                 const vista_config *config, uint32_t id, vista_error *error);
size_t vista_web_instances_within(const vista_scene *scene, const double center[3], double radius);

/* The JSON that a world was baked with; NULL on failure. */
const char *vista_web_world_config(vista_bytes manifest, vista_error *error);

/* The load that brought a node. */
const vista_node *vista_web_node_of(vista_load *load);

/* What the worker is to make of a load's texture, or 0; and the bytes that were counted for it. */
uint32_t vista_web_recipe_of(vista_load *load);
size_t vista_web_room_of(vista_load *load);
/* Finishes a load with what the worker made. The data is from malloc, and is taken over. */
void vista_web_finish_texture(vista_load *load, const vista_texture *texture);

/* The node that leases list in its place while some of it is hidden, or NULL. */
const vista_node *vista_web_solid_of(const vista_node *node);

/* The mesh with its features. */
const vista_mesh_blob *vista_web_mesh_blob(const vista_mesh *mesh);

/* The x of the tile of level -bits that holds an id's properties. */
int32_t vista_web_property_tile(uint64_t id, int bits);

/* In the worker. */
typedef struct vista_web_reader {
    vista_locations *locations;
    vista_ranges *ranges;
} vista_web_reader;

vista_status vista_web_open_reader(vista_web_reader *reader, const vista_head_values *values,
                                   vista_error *error);
bool vista_web_next_unread(vista_locations *locations, vista_location *at);
void vista_web_distrust(vista_ranges *ranges, uint64_t pack, double now, const char *why);
/* Learns the blob's directory, and decodes the blob unless `size` is 0. */
void vista_web_read(vista_web_reader *reader, const vista_range *range, const vista_location *at,
                    void *out, size_t size, vista_error *error);

/* Puts what it makes in place of `texture`: its data is from malloc, or NULL if it makes nothing.
 * False if memory runs out. */
bool vista_web_convert_texture(vista_texture *texture, uint32_t recipe, size_t room);

/* A source that calls the imports of the same names, which get `id` first. */
vista_source vista_web_source(uint32_t id);

/* In the full core alone. */
vista_status vista_web_mount(vista_scene *scene, vista_bytes manifest, uint64_t content_hash,
                             const vista_config *config, uint32_t id, const vista_mount_def *def,
                             vista_mount *mount, vista_error *error);
/* Its visitor is the import `visit`. */
vista_status vista_web_review_edits(vista_scene *scene, const vista_box *within,
                                    vista_error *error);
vista_status vista_web_begin_trace(vista_scene *scene, vista_error *error);
void vista_web_name_world(vista_scene *scene, const char *url);
void vista_web_forward_log(vista_scene *scene);
/* By its number, or if that is negative by its name. */
vista_status vista_web_find_group(const vista_lod *lod, const char *name, int64_t number,
                                  vista_group *group, vista_error *error);

/* Its callback is the import `route`. */
vista_status vista_web_request_route(vista_scene *scene, vista_route_def *def, vista_route *route,
                                     vista_error *error);
/* It calls the imports of a source, with `id` first. */
vista_status vista_web_set_nav_worker(vista_scene *scene, uint32_t id, vista_error *error);
/* A job's order is copied to a worker, which fulfils it and frees the result once that is copied
 * into the room that the last gives. */
void vista_web_nav_order(const vista_nav_job *job, vista_bytes *order);
void vista_web_nav_fulfil(void *order, vista_bytes *result);
void *vista_web_nav_result(vista_nav_job *job, size_t size);

#endif
