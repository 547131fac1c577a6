using System;
using System.Collections.Generic;
using System.Text;

namespace Vistalod
{
    /// <summary>Reads the library's strings. Short ones are remembered, so that a name which is read in
    /// every frame allocates only once.</summary>
    internal static unsafe class Texts
    {
        const int LongestRemembered = 64, MostRemembered = 4096;

        [ThreadStatic] static Dictionary<int, string> remembered;

        public static string Read(byte* text)
        {
            if (text == null) return null;
            int length = 0, hash = 0;
            for (; text[length] != 0; length++) hash = unchecked((hash ^ text[length]) * 16777619);
            if (length > LongestRemembered) return Encoding.UTF8.GetString(text, length);

            char* chars = stackalloc char[LongestRemembered];
            var read = new ReadOnlySpan<char>(chars, Encoding.UTF8.GetChars(text, length, chars, LongestRemembered));
            remembered ??= new Dictionary<int, string>();
            if (remembered.TryGetValue(hash, out string known) && read.SequenceEqual(known.AsSpan())) return known;
            if (remembered.Count == MostRemembered) remembered.Clear();
            return remembered[hash] = read.ToString();
        }

        public static string[] Read(byte** texts, ulong count)
        {
            string[] read = count == 0 ? Array.Empty<string>() : new string[count];
            for (int i = 0; i < read.Length; i++) read[i] = Read(texts[i]);
            return read;
        }

        /// <summary>Works as snprintf does.</summary>
        public delegate UIntPtr Printer(IntPtr from, byte* language, byte* text, UIntPtr size);

        /// <summary>It lasts as long as the scratch memory.</summary>
        public static ReadOnlySpan<byte> Print(Printer print, IntPtr from, string language)
        {
            byte* name = Scratch.Text(language);
            int length = (int)print(from, name, null, UIntPtr.Zero);
            byte* text = Scratch.Room<byte>(length + 1);
            print(from, name, text, (UIntPtr)(length + 1));
            return new ReadOnlySpan<byte>(text, length);
        }

        /// <summary>Returns the length of the text, and writes it if it fits.</summary>
        public static int Decode(ReadOnlySpan<byte> text, Span<char> to)
        {
            int length = Encoding.UTF8.GetCharCount(text);
            return length > 0 && length <= to.Length ? Encoding.UTF8.GetChars(text, to) : length;
        }
    }
}
