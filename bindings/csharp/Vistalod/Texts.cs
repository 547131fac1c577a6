using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Vistalod
{
    /// <summary>Strings as UTF-8 in native memory, for the length of one call.</summary>
    internal sealed unsafe class Texts : IDisposable
    {
        readonly List<IntPtr> blocks = new List<IntPtr>();

        public static string Read(byte* text)
        {
            if (text == null) return null;
            int length = 0;
            while (text[length] != 0) length++;
            return Encoding.UTF8.GetString(text, length);
        }

        public static string[] Read(byte** texts, uint count)
        {
            var read = new string[count];
            for (int i = 0; i < count; i++) read[i] = Read(texts[i]);
            return read;
        }

        public byte* Add(string text)
        {
            if (text == null) return null;
            byte[] bytes = Encoding.UTF8.GetBytes(text + "\0");
            IntPtr block = Allocate(bytes.Length);
            Marshal.Copy(bytes, 0, block, bytes.Length);
            return (byte*)block;
        }

        public byte** Add(string[] texts)
        {
            if (texts == null) return null;
            var list = (byte**)Allocate(IntPtr.Size * texts.Length);
            for (int i = 0; i < texts.Length; i++) list[i] = Add(texts[i] ?? "");
            return list;
        }

        public void Dispose()
        {
            foreach (IntPtr block in blocks) Marshal.FreeHGlobal(block);
        }

        IntPtr Allocate(int bytes)
        {
            blocks.Add(Marshal.AllocHGlobal(bytes));
            return blocks[blocks.Count - 1];
        }
    }
}
