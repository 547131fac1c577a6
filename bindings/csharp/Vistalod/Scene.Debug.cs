// The log, lines, zones and traces. docs/debugging.md shows them in use.
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;
using Vistalod.Layouts;

namespace Vistalod
{
    public sealed unsafe partial class Scene
    {
        delegate void Logger(void* user, byte* subsystem, LogLevel level, byte* text);

        static readonly IntPtr passOnLog = Callbacks.PointerTo<Logger>(PassOnLog);
        static readonly Texts.Printer printOverlay = Native.vista_overlay_text;

        // A loader thread may still be in a sink that has been replaced.
        readonly List<IntPtr> zoneSinks = new List<IntPtr>();
        readonly List<Profiler> profilers = new List<Profiler>();

        /// <summary>It receives each line, the scene's own and yours. Null removes it.</summary>
        public void SetLogCallback(LogCallback callback) =>
            Native.vista_log_set_callback(Handle, callback == null ? IntPtr.Zero : passOnLog, callbacks.Add(callback));

        [MonoPInvokeCallback(typeof(Logger))]
        static void PassOnLog(void* user, byte* subsystem, LogLevel level, byte* text)
        {
            try { Callbacks.Target<LogCallback>(user)(Texts.Read(subsystem), level, Texts.Read(text)); }
            catch (Exception thrown) { Callbacks.Keep(user, thrown); }
        }

        public void Log(string subsystem, LogLevel level, string text)
        {
            using Scratch scratch = Scratch.Begin();
            byte* from = Scratch.Text(subsystem), line = Scratch.Text(text);
            bool isNested = isInCall; // a callback may log too
            Native.vista_log(isNested ? Handle : Enter(), from, level, line);
            if (!isNested) Leave();
        }

        /// <summary>Stats and the log's latest lines. It is empty while debug is off.</summary>
        public string OverlayText(string language = "en")
        {
            using Scratch scratch = Scratch.Begin();
            return Encoding.UTF8.GetString(Texts.Print(printOverlay, Handle, language));
        }

        /// <summary>The same without allocating. It returns the length, and writes the text if it fits.</summary>
        public int OverlayText(Span<char> text, string language = "en")
        {
            using Scratch scratch = Scratch.Begin();
            return Texts.Decode(Texts.Print(printOverlay, Handle, language), text);
        }

        // Lines. Colours are 0xRRGGBBAA, in sRGB.

        public Lines CreateLines(Space space = Space.World)
        {
            Lines lines;
            vista_error error;
            Native.Check(Native.vista_lines_create(Handle, space, &lines, &error), &error);
            return lines;
        }

        public void ClearLines(Lines lines)
        {
            vista_error error;
            Native.Check(Native.vista_lines_clear(Handle, lines, &error), &error);
        }

        public void DestroyLines(Lines lines)
        {
            vista_error error;
            Native.Check(Native.vista_lines_destroy(Handle, lines, &error), &error);
        }

        public void AddLine(Lines lines, Double3 start, Double3 end, uint color, uint? endColor = null)
        {
            vista_error error;
            Native.Check(Native.vista_lines_add(Handle, lines, &start, &end, color, endColor ?? color, &error), &error);
        }

        /// <summary>The box of each tile that the view draws, coloured by level.</summary>
        public void AddTileLines(Lines lines, int view = 0)
        {
            vista_error error;
            Native.Check(Native.vista_lines_add_tiles(Handle, lines, (uint)view, &error), &error);
        }

        public void AddFrustumLines(Lines lines, int view, double length, uint color)
        {
            vista_error error;
            Native.Check(Native.vista_lines_add_frustum(Handle, lines, (uint)view, length, color, &error), &error);
        }

        public void AddRouteLines(Lines lines, ReadOnlySpan<Double3> points, uint color)
        {
            vista_error error;
            fixed (Double3* first = points)
                Native.Check(Native.vista_lines_add_route(Handle, lines, (double*)first, (uint)points.Length, color, &error), &error);
        }

        /// <summary>The edges of what can be walked, in the tiles that are in memory.</summary>
        public void AddNavigationLines(Lines lines, Double3 center, double radius, uint color)
        {
            vista_error error;
            Native.Check(Native.vista_lines_add_nav(Handle, lines, &center, radius, color, &error), &error);
        }

        /// <summary>Returns how many vertices all buffers have, two to a line, and writes them if they all fit. There
        /// are none while debug is off.</summary>
        public int ReadLines(View camera, Double3 origin, Span<LineVertex> vertices)
        {
            using Scratch scratch = Scratch.Begin();
            vista_view given = camera.ToNative();
            fixed (LineVertex* first = vertices)
                return (int)Native.vista_lines_read(Handle, &given, &origin, (vista_line_vertex*)first, (UIntPtr)vertices.Length);
        }

        public static uint LevelColor(int level) => Native.vista_level_color(level);

        // Zones

        /// <summary>It gets the scene's zones, and keeps its memory until the scene is disposed of.</summary>
        public void SetProfiler(Profiler profiler)
        {
            Native.vista_scene_set_zone_sink(Handle, profiler == null ? null : Native.vista_profiler_sink(profiler.Handle));
            if (profiler != null) profilers.Add(profiler.Retain());
        }

        /// <summary>Or they go to a profiler of yours.</summary>
        public void SetZoneSink(IZoneSink sink)
        {
            IntPtr scene = Handle;
            vista_zone_sink* given = null;
            if (sink != null)
            {
                given = (vista_zone_sink*)Marshal.AllocHGlobal(sizeof(vista_zone_sink));
                zoneSinks.Add((IntPtr)given);
                *given = Adapters.Of(sink, callbacks);
            }
            Native.vista_scene_set_zone_sink(scene, given);
        }

        void ReleaseZoneSinks()
        {
            foreach (IntPtr sink in zoneSinks) Marshal.FreeHGlobal(sink);
            foreach (Profiler profiler in profilers) profiler.Release();
        }

        // Traces

        /// <summary>Records into a file, up to <paramref name="maxBytes"/> or 1 GiB.</summary>
        public void BeginTrace(string path, ulong maxBytes = 0)
        {
            using Scratch scratch = Scratch.Begin();
            vista_error error;
            Native.Check(Native.vista_trace_begin(Handle, Scratch.Required(path, nameof(path)), maxBytes, &error), &error);
        }

        /// <summary>Or into a stream, which stays yours to close.</summary>
        public void BeginTrace(Stream stream)
        {
            vista_trace_sink sink = Adapters.Of(stream ?? throw new ArgumentNullException(nameof(stream)), callbacks);
            vista_error error;
            Native.Check(Native.vista_trace_begin_with(Handle, &sink, &error), &error);
        }

        public bool IsTracing => Native.vista_trace_is_recording(Handle) != 0;

        /// <summary>It throws if the recording had stopped early.</summary>
        public void EndTrace()
        {
            vista_error error;
            Native.Check(Native.vista_trace_end(Handle, &error), &error);
        }
    }
}
