using System;
using System.Collections.Generic;
using Vistalod.Layouts;

namespace Vistalod
{
    /// <summary>A scene's routes. Disposing of it cancels them, and frees the grid and the blocks.
    /// docs/navigation.md shows it in use.</summary>
    public sealed unsafe class Navigation : IDisposable
    {
        static readonly IntPtr deliver = Callbacks.PointerTo<Adapters.Item>(Deliver);

        readonly Dictionary<Route, RouteCallback> waiting = new Dictionary<Route, RouteCallback>(64);
        readonly void* user;
        readonly Scene scene;
        bool isStopped;

        /// <summary>Without <paramref name="threads"/> each update makes one tile itself; 0 is one for each spare
        /// core.</summary>
        public Navigation(Scene scene, NavOptions options = default, int? threads = null)
        {
            vista_nav_options given = options.ToNative();
            vista_error error;
            Native.Check(threads.HasValue
                ? Native.vista_nav_start_threaded(scene.Handle, &given, checked((uint)threads.Value), &error)
                : Native.vista_nav_start(scene.Handle, &given, &error), &error);
            this.scene = scene;
            user = scene.callbacks.Add(this);
            scene.parts.Add(this);
        }

        IntPtr Handle => isStopped ? throw new ObjectDisposedException(nameof(Navigation)) : scene.Handle;

        public void Dispose()
        {
            if (isStopped) return;
            scene.RefuseInCallback();
            isStopped = true;
            scene.parts.Remove(this);
            Native.vista_nav_stop(scene.Handle);
        }

        /// <summary><paramref name="done"/> is called once, during a later update, unless the route is
        /// cancelled.</summary>
        public Route Request(RouteDefinition definition, RouteCallback done)
        {
            using Scratch scratch = Scratch.Begin();
            if (done == null) throw new ArgumentNullException(nameof(done));
            vista_route_def given = definition.ToNative();
            given.done = deliver;
            given.user = user;
            Route route;
            vista_error error;
            Native.Check(Native.vista_route_request(Handle, &given, &route, &error), &error);
            waiting.Add(route, done);
            return route;
        }

        [MonoPInvokeCallback(typeof(Adapters.Item))]
        static void Deliver(void* user, void* given)
        {
            var result = new RouteResult { p = (vista_route_result*)given };
            try
            {
                if (Callbacks.Target<Navigation>(user).waiting.Remove(result.Route, out RouteCallback done)) done(result);
            }
            catch (Exception thrown) { Callbacks.Keep(user, thrown); }
        }

        public void Cancel(Route route)
        {
            vista_error error;
            Native.Check(Native.vista_route_cancel(Handle, route, &error), &error);
            waiting.Remove(route);
        }

        /// <summary>No route that is delivered from now on leads through the box.</summary>
        public NavBlock Block(Box box)
        {
            NavBlock block;
            vista_error error;
            Native.Check(Native.vista_nav_block_box(Handle, &box, &block, &error), &error);
            return block;
        }

        public void Unblock(NavBlock block)
        {
            vista_error error;
            Native.Check(Native.vista_nav_unblock(Handle, block, &error), &error);
        }

        /// <summary>Tiles are made by a worker of yours, which is then the scene's to dispose of; or with null by the
        /// updates.</summary>
        public void SetWorker(INavWorker worker, int maxJobs = 0)
        {
            using Scratch scratch = Scratch.Begin();
            vista_error error;
            Native.Check(Native.vista_nav_set_worker(Handle, Adapters.Of(worker, maxJobs, scene.callbacks), &error), &error);
        }

        /// <summary>As <see cref="Scene.Wait"/>, and for the tiles that are being made too.</summary>
        public void Wait()
        {
            IntPtr handle = Handle;
            scene.Enter();
            Native.vista_nav_wait(handle);
            scene.Leave();
        }

        public NavStats Stats
        {
            get
            {
                var stats = new vista_nav_stats { size = (uint)sizeof(vista_nav_stats) };
                Native.vista_nav_read_stats(Handle, &stats);
                return new NavStats { value = stats };
            }
        }
    }
}
