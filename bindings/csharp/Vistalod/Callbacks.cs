using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Vistalod
{
    /// <summary>Ahead-of-time compilers know a method that C calls by an attribute of this name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }

    /// <summary>The objects that the library may call for one scene or one bake. No exception may pass
    /// through C, so the first is kept until <see cref="Rethrow"/>.</summary>
    internal sealed unsafe class Callbacks : IDisposable
    {
        sealed class Entry
        {
            public Callbacks Owner;
            public object Target;
        }

        static readonly List<Delegate> alive = new List<Delegate>();

        readonly List<GCHandle> handles = new List<GCHandle>();
        Exception fault;

        public static IntPtr PointerTo<T>(T method) where T : Delegate
        {
            lock (alive) alive.Add(method);
            return Marshal.GetFunctionPointerForDelegate(method);
        }

        static Entry EntryOf(void* user) => (Entry)GCHandle.FromIntPtr((IntPtr)user).Target;

        public static T Target<T>(void* user) => (T)EntryOf(user).Target;

        public static void Keep(void* user, Exception thrown) =>
            Interlocked.CompareExchange(ref EntryOf(user).Owner.fault, thrown, null);

        /// <summary>Returns the <c>user</c> that stands for it, until this is disposed of.</summary>
        public void* Add(object target)
        {
            handles.Add(GCHandle.Alloc(new Entry { Owner = this, Target = target }));
            return (void*)GCHandle.ToIntPtr(handles[handles.Count - 1]);
        }

        public void Rethrow()
        {
            if (fault != null) ExceptionDispatchInfo.Capture(Interlocked.Exchange(ref fault, null)).Throw();
        }

        public void Dispose()
        {
            foreach (GCHandle handle in handles) handle.Free();
            handles.Clear();
        }
    }
}
