#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Bolas
{
    /// <summary>The C library, and the checks that C#'s own types need on their way to it.</summary>
    internal static partial class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS) && !UNITY_EDITOR
        // There the static library is linked into the game.
        const string Name = "__Internal";
#else
        const string Name = "bolas";
#endif

        public static void Check(Status status)
        {
            if (status == Status.Ok) return;
            throw new BolasException(status, Read(bolas_error_field()), Read(bolas_error_message()));
        }

        public static string Read(IntPtr text) => Marshal.PtrToStringUTF8(text) ?? "";

        /// <summary>The library's counts have no sign, so it would take a negative one as a huge one.</summary>
        public static int Count(int value, string field) => value >= 0 || value == Library.DefaultCount
            ? value
            : throw BolasException.About(field, $"must be at least 0, not {value}");

        /// <summary>The length of a list, which must be that of any other that shares its count.</summary>
        public static int SameLength(int? others, int length, string field) => others == null || others == length
            ? length
            : throw BolasException.About(field, $"must have {others} items like the other lists, not {length}");

        /// <summary>Debian's Mono cannot index or pin a read-only span in code that Roslyn compiled.</summary>
        public static Span<T> Items<T>(ReadOnlySpan<T> items) =>
            MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(items), items.Length);

        /// <summary>Whether a buffer was too short for a list, and so has been replaced.</summary>
        public static bool Grew<T>(ref T[] buffer, int length)
        {
            if (length <= (buffer?.Length ?? 0)) return false;
            buffer = new T[length];
            return true;
        }
    }
}
