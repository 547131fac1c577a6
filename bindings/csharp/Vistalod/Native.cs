// The C functions. Every argument is blittable, so a call neither copies nor allocates.
using System;
using System.Runtime.InteropServices;
using Vistalod.Layouts;

namespace Vistalod
{
    internal static unsafe class Native
    {
        const string Library = "vistalod";

        public static VistaException Failure(vista_error* error) =>
            new VistaException(error->status, Texts.Read(error->message));

        public static void Check(Status status, vista_error* error)
        {
            if (status != Status.Ok) throw Failure(error);
        }

        public static byte Flag(bool value) => value ? (byte)1 : (byte)0;

        /// <summary>Empty where the library gives NULL.</summary>
        public static ReadOnlySpan<T> Span<T>(void* items, ulong count) =>
            new ReadOnlySpan<T>(items, items == null ? 0 : checked((int)count));

        [DllImport(Library)]
        public static extern byte* vista_version();
        [DllImport(Library)]
        public static extern IntPtr vista_config_create(IntPtr allocator);
        [DllImport(Library)]
        public static extern void vista_config_destroy(IntPtr config);
        [DllImport(Library)]
        public static extern Status vista_config_read_json(IntPtr config, byte* text, UIntPtr size,
            byte* name, vista_error* error);
        [DllImport(Library)]
        public static extern Status vista_config_add_mod(IntPtr config, IntPtr mod,
            vista_error* error);
        [DllImport(Library)]
        public static extern byte* vista_config_warning(IntPtr config, uint index);

        [DllImport(Library)]
        public static extern IntPtr vista_scene_create(vista_scene_options* options,
            vista_error* error);
        [DllImport(Library)]
        public static extern IntPtr vista_scene_open(byte* path, vista_scene_options* options,
            vista_error* error);
        [DllImport(Library)]
        public static extern Status vista_scene_reload(IntPtr scene, byte* path,
            vista_scene_options* options, vista_error* error);
        [DllImport(Library)]
        public static extern void vista_scene_destroy(IntPtr scene);
        [DllImport(Library)]
        public static extern Status vista_scene_configure(IntPtr scene, IntPtr config,
            vista_error* error);
        [DllImport(Library)]
        public static extern Status vista_scene_set(IntPtr scene, byte* key, vista_value* value,
            vista_error* error);
        [DllImport(Library)]
        public static extern IntPtr vista_scene_lod(IntPtr scene);
        [DllImport(Library)]
        public static extern vista_world* vista_scene_world(IntPtr scene);
        [DllImport(Library)]
        public static extern Status vista_view_set(IntPtr scene, uint index, vista_view* view,
            vista_error* error);
        [DllImport(Library)]
        public static extern float vista_view_progress(IntPtr scene, uint index);
        [DllImport(Library)]
        public static extern vista_frame* vista_scene_update(IntPtr scene, double time);
        [DllImport(Library)]
        public static extern void vista_scene_wait(IntPtr scene);
        [DllImport(Library)]
        public static extern vista_draw_list* vista_scene_draws(IntPtr scene, uint index);
        [DllImport(Library)]
        public static extern void vista_batch_matrices(IntPtr scene, vista_draw_list* list,
            vista_batch* batch, float* matrices);
        [DllImport(Library)]
        public static extern uint vista_group_draw_slot(IntPtr scene, Group group);
        [DllImport(Library)]
        public static extern vista_node* vista_scene_texture(IntPtr scene, uint texture);
        [DllImport(Library)]
        public static extern void vista_node_confirm(IntPtr scene, vista_node* node);
        [DllImport(Library)]
        public static extern byte vista_node_release_data(IntPtr scene, vista_node* node);
        [DllImport(Library)]
        public static extern void vista_paging_read_stats(IntPtr scene, vista_paging_stats* stats);
        [DllImport(Library)]
        public static extern byte vista_ground_under(IntPtr scene, Double3* position,
            vista_hit* hit);
        [DllImport(Library)]
        public static extern byte vista_ray_cast(IntPtr scene, vista_ray* ray, vista_hit* hit);
        [DllImport(Library)]
        public static extern Status vista_scene_hide_ids(IntPtr scene, ulong* ids, UIntPtr count,
            byte hidden, vista_error* error);
        [DllImport(Library)]
        public static extern Status vista_lease_take(IntPtr scene, vista_lease_def* def,
            Lease* lease, vista_error* error);
        [DllImport(Library)]
        public static extern Status vista_lease_move(IntPtr scene, Lease lease, Double3* center,
            vista_error* error);
        [DllImport(Library)]
        public static extern Status vista_lease_release(IntPtr scene, Lease lease,
            vista_error* error);
        [DllImport(Library)]
        public static extern vista_lease_state* vista_lease_read(IntPtr scene, Lease lease);

        [DllImport(Library)]
        public static extern Status vista_lod_add_model(IntPtr lod, vista_passport* passport,
            vista_error* error);
        [DllImport(Library)]
        public static extern Status vista_group_add(IntPtr lod, vista_group_def* def, Group* group,
            vista_error* error);
        [DllImport(Library)]
        public static extern Status vista_group_move(IntPtr lod, Group group, Double3* position,
            vista_error* error);
        [DllImport(Library)]
        public static extern Status vista_groups_move(IntPtr lod, Group* groups,
            Double3* positions, UIntPtr count, vista_error* error);
        [DllImport(Library)]
        public static extern Status vista_group_pose(IntPtr lod, Group group, Float4* rotation,
            Float3* scale, vista_error* error);
        [DllImport(Library)]
        public static extern Status vista_group_remove(IntPtr lod, Group group, vista_error* error);
        [DllImport(Library)]
        public static extern Status vista_group_force(IntPtr lod, Group group, int level,
            vista_error* error);
        [DllImport(Library)]
        public static extern Status vista_group_state(IntPtr lod, Group group, vista_state* state,
            vista_error* error);
        [DllImport(Library)]
        public static extern int vista_group_level(IntPtr lod, Group group);
        [DllImport(Library)]
        public static extern byte vista_group_should_update(IntPtr lod, Group group);
        [DllImport(Library)]
        public static extern vista_explanation* vista_group_explain(IntPtr lod, Group group,
            vista_error* error);
        [DllImport(Library)]
        public static extern vista_events* vista_lod_events(IntPtr lod);
        [DllImport(Library)]
        public static extern byte* vista_lod_profile(IntPtr lod);
        [DllImport(Library)]
        public static extern Status vista_lod_set_profile(IntPtr lod, byte* profile,
            vista_error* error);
        [DllImport(Library)]
        public static extern Status vista_lod_set_viewer(IntPtr lod, Double3* position,
            vista_error* error);
        [DllImport(Library)]
        public static extern Status vista_lod_set_fov(IntPtr lod, double fov, vista_error* error);
        [DllImport(Library)]
        public static extern Status vista_lod_set_view_distance(IntPtr lod, double factor,
            vista_error* error);
        [DllImport(Library)]
        public static extern Status vista_lod_report_frame(IntPtr lod, double milliseconds,
            vista_error* error);
        [DllImport(Library)]
        public static extern void vista_lod_refresh(IntPtr lod);
        [DllImport(Library)]
        public static extern vista_budget* vista_lod_budget(IntPtr lod);
    }
}
