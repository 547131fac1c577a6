using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Vistalod
{
    /// <summary>Native memory for a call's arguments, which lasts to the end of a <c>using</c> of
    /// <see cref="Begin"/>. The garbage collector sees none of it.</summary>
    internal readonly unsafe struct Scratch : IDisposable
    {
        const int HeaderBytes = 16; // a link to the block before

        [ThreadStatic] static IntPtr latest;
        readonly IntPtr before;

        Scratch(IntPtr before) { this.before = before; }

        public static Scratch Begin() => new Scratch(latest);

        public void Dispose()
        {
            while (latest != before)
            {
                IntPtr block = latest;
                latest = *(IntPtr*)block;
                Marshal.FreeHGlobal(block);
            }
        }

        /// <summary>Null for none.</summary>
        public static T* Room<T>(int count) where T : unmanaged
        {
            if (count == 0) return null;
            IntPtr block = Marshal.AllocHGlobal(checked(HeaderBytes + count * sizeof(T)));
            *(IntPtr*)block = latest;
            latest = block;
            return (T*)(block + HeaderBytes);
        }

        public static T* Copy<T>(T value) where T : unmanaged
        {
            T* copy = Room<T>(1);
            *copy = value;
            return copy;
        }

        public static T* CopyAll<T>(ReadOnlySpan<T> values) where T : unmanaged
        {
            T* copy = Room<T>(values.Length);
            values.CopyTo(new Span<T>(copy, values.Length));
            return copy;
        }

        /// <summary>As UTF-8; null for null.</summary>
        public static byte* Text(string text)
        {
            if (text == null) return null;
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("a string may not hold a NUL");
            int length = Encoding.UTF8.GetByteCount(text);
            byte* bytes = Room<byte>(length + 1);
            bytes[Encoding.UTF8.GetBytes(text.AsSpan(), new Span<byte>(bytes, length))] = 0;
            return bytes;
        }

        public static byte* Required(string text, string name) => Text(text ?? throw new ArgumentNullException(name));

        public static byte** Texts(string[] texts)
        {
            var list = (byte**)Room<IntPtr>(texts?.Length ?? 0);
            for (int i = 0; i < texts?.Length; i++) list[i] = Text(texts[i] ?? "");
            return list;
        }
    }
}
