#nullable enable
using System;
using System.Collections.Generic;

namespace Bolas
{
    /// <summary>
    /// Copies of the strings in the library's records. A record holds a copy's number in place of the
    /// pointer, so it may outlive its handle, and reading the same text again makes no garbage.
    /// </summary>
    internal static unsafe class Texts
    {
        static readonly List<(byte[] Bytes, string Text)> kept = new List<(byte[], string)> { (new byte[0], "") };

        public static IntPtr Keep(IntPtr text)
        {
            int length = 0;
            while (text != IntPtr.Zero && ((byte*)text)[length] != 0) length++;
            var bytes = new ReadOnlySpan<byte>((void*)text, length);
            lock (kept)
            {
                int number = 0;
                while (number < kept.Count && !bytes.SequenceEqual(kept[number].Bytes)) number++;
                if (number == kept.Count) kept.Add((bytes.ToArray(), Native.Read(text)));
                return (IntPtr)number;
            }
        }

        public static string At(IntPtr number)
        {
            lock (kept) return kept[(int)number].Text;
        }
    }
}
