// What a scene is given. include/vistalod/scene.h explains each field, and 0 takes its default.
using Vistalod.Layouts;

namespace Vistalod
{
    public sealed class SceneOptions
    {
        /// <summary>JSON, with the keys of docs/configuration.md.</summary>
        public string Config;
        public string[] Mods;
        /// <summary>A node is not drawn until <see cref="Scene.Confirm"/>.</summary>
        public bool ConfirmUploads;
        /// <summary>No threads: each update finishes the loads of the one before.</summary>
        public bool Synchronous;
        /// <summary>If VISTALOD_TRACE names a file, record a trace there.</summary>
        public bool AllowTraceVariable;
        public int LoaderThreads;
        /// <summary>A file that keeps what a URL sends.</summary>
        public string CachePath;
        public ulong CacheBytes;

        internal unsafe vista_scene_options ToNative(Texts texts) => new vista_scene_options
        {
            size = (uint)sizeof(vista_scene_options),
            confirm_uploads = Native.Flag(ConfirmUploads),
            synchronous = Native.Flag(Synchronous),
            allow_trace_variable = Native.Flag(AllowTraceVariable),
            loader_threads = (uint)LoaderThreads,
            cache_path = texts.Add(CachePath),
            cache_bytes = CacheBytes,
        };
    }

    public struct View
    {
        public Double3 Position;
        public Float3 Forward, Up;
        /// <summary>Vertical, in degrees.</summary>
        public float Fov;
        public float Aspect, ViewportHeight, OrthoHeight, NearDistance, FarDistance, MinPixels;
        /// <summary>Views that share a viewer draw the same levels.</summary>
        public int Viewer;
        /// <summary>Lists what casts a shadow, rather than what is visible.</summary>
        public bool Shadow;

        internal unsafe vista_view ToNative() => new vista_view
        {
            size = (uint)sizeof(vista_view),
            viewer = (uint)Viewer,
            position = Position,
            forward = Forward,
            up = Up,
            fov = Fov,
            aspect = Aspect,
            viewport_height = ViewportHeight,
            ortho_height = OrthoHeight,
            near_distance = NearDistance,
            far_distance = FarDistance,
            shadow = Native.Flag(Shadow),
            min_pixels = MinPixels,
        };
    }
}
