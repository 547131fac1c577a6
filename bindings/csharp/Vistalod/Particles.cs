using System;
using Vistalod.Layouts;

namespace Vistalod
{
    /// <summary>A scene's emitters, yours and the world's. It ends with the scene at the latest.
    /// docs/particles.md is the manual.</summary>
    public sealed unsafe class Particles : IDisposable
    {
        readonly Scene scene;
        IntPtr handle;

        public Particles(Scene scene, ParticlesOptions options = default)
        {
            vista_particles_options given = options.ToNative();
            vista_error error;
            handle = Native.Made(Native.vista_particles_create(scene.Handle, &given, &error), &error);
            this.scene = scene;
            scene.parts.Add(this);
        }

        IntPtr Handle => Native.Open(handle, nameof(Particles));

        /// <summary>For a vertex shader that draws either kind of particle.</summary>
        public static string Glsl => Texts.Read(Native.vista_particle_glsl());

        public void Dispose()
        {
            if (handle == IntPtr.Zero) return;
            Native.vista_particles_destroy(handle);
            handle = IntPtr.Zero;
            scene.parts.Remove(this);
        }

        /// <summary>Call it after each update of the scene. The frame lasts until the next, or until an emitter is
        /// removed.</summary>
        public ParticleFrame Update() => new ParticleFrame { p = Native.vista_particles_update(Handle) };

        /// <summary>While paused, all particles stand still.</summary>
        public void SetPaused(bool paused) => Native.vista_particles_set_paused(Handle, Native.Flag(paused));

        /// <summary>It starts at the next update. Its texture is RGBA in sRGB, or else a soft disc.</summary>
        public Emitter Add(EmitterDefinition definition, ReadOnlySpan<byte> pixels = default, int width = 0, int height = 0)
        {
            using Scratch scratch = Scratch.Begin();
            vista_emitter_def given = definition.ToNative();
            var texture = new vista_texture
            {
                width = checked((uint)width), height = checked((uint)height), srgb = 1,
                data = Scratch.CopyAll(pixels), data_size = (UIntPtr)pixels.Length,
            };
            given.texture = pixels.IsEmpty ? null : &texture;
            Emitter emitter;
            vista_error error;
            Native.Check(Native.vista_emitter_add(Handle, &given, &emitter, &error), &error);
            return emitter;
        }

        /// <summary>It takes its particles with it.</summary>
        public void Remove(Emitter emitter)
        {
            vista_error error;
            Native.Check(Native.vista_emitter_remove(Handle, emitter, &error), &error);
        }

        /// <summary>Enabling a burst fires it anew.</summary>
        public void Enable(Emitter emitter, bool enabled = true)
        {
            vista_error error;
            Native.Check(Native.vista_emitter_enable(Handle, emitter, Native.Flag(enabled), &error), &error);
        }

        public void SetSpeed(Emitter emitter, float speed)
        {
            vista_error error;
            Native.Check(Native.vista_emitter_set_speed(Handle, emitter, speed, &error), &error);
        }

        public void SetGravity(Emitter emitter, Float3 gravity)
        {
            vista_error error;
            Native.Check(Native.vista_emitter_set_gravity(Handle, emitter, &gravity, &error), &error);
        }

        public void SetTimeScale(Emitter emitter, float scale)
        {
            vista_error error;
            Native.Check(Native.vista_emitter_set_time_scale(Handle, emitter, scale, &error), &error);
        }

        /// <summary>16 numbers by columns: an affine matrix from the emitter's space to the world, or to the group that
        /// it follows.</summary>
        public void SetMatrix(Emitter emitter, ReadOnlySpan<double> matrix)
        {
            Native.CheckLength(matrix.Length, 16, nameof(matrix));
            vista_error error;
            fixed (double* first = matrix)
                Native.Check(Native.vista_emitter_set_matrix(Handle, emitter, first, &error), &error);
        }

        /// <summary>It moves and turns with the group. The default group is none.</summary>
        public void Follow(Emitter emitter, Group group)
        {
            vista_error error;
            Native.Check(Native.vista_emitter_follow(Handle, emitter, group, &error), &error);
        }

        public EmitterState State(Emitter emitter)
        {
            var state = new vista_emitter_state { size = (uint)sizeof(vista_emitter_state) };
            vista_error error;
            Native.Check(Native.vista_emitter_read(Handle, emitter, &state, &error), &error);
            return new EmitterState { value = state };
        }
    }
}
