// Helpers for calling the C functions, which Declarations.cs lists.
using System;
using Vistalod.Layouts;

namespace Vistalod
{
    internal static unsafe partial class Native
    {
        public static VistaException Failure(vista_error* error) =>
            new VistaException(error->status, Texts.Read(error->message));

        public static void Check(Status status, vista_error* error)
        {
            if (status != Status.Ok) throw Failure(error);
        }

        /// <summary>Fills in an error for the library. The message is short, and ASCII.</summary>
        public static Status Refuse(vista_error* error, string message)
        {
            if (error == null) return Status.Io;
            *error = new vista_error { status = Status.Io };
            for (int i = 0; i < message.Length; i++) error->message[i] = (byte)message[i];
            return Status.Io;
        }

        public static IntPtr Made(IntPtr handle, vista_error* error) =>
            handle != IntPtr.Zero ? handle : throw Failure(error);

        public static IntPtr Made(IntPtr handle) =>
            handle != IntPtr.Zero ? handle : throw new OutOfMemoryException();

        public static IntPtr Open(IntPtr handle, string type) =>
            handle != IntPtr.Zero ? handle : throw new ObjectDisposedException(type);

        public static T* Need<T>(T* pointer, string name) where T : unmanaged =>
            pointer != null ? pointer : throw new InvalidOperationException($"there is no {name}");

        public static byte Flag(bool value) => value ? (byte)1 : (byte)0;

        public static int Index(int index, int length) =>
            (uint)index < length ? index : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>Refuses a span that lacks an element for each, unless it is optional and empty.</summary>
        public static void CheckLength(int length, int count, string name, bool isOptional = false)
        {
            if (length < count && !(isOptional && length == 0))
                throw new ArgumentException($"it has {length} elements, and needs {count}", name);
        }

        /// <summary>Empty where the library gives NULL.</summary>
        public static ReadOnlySpan<T> Span<T>(void* items, ulong count) =>
            new ReadOnlySpan<T>(items, items == null ? 0 : checked((int)count));

        public static T[] Copy<T>(void* pointers, ulong count, Converter<IntPtr, T> copy) =>
            Array.ConvertAll(Span<IntPtr>(pointers, count).ToArray(), copy);
    }
}
