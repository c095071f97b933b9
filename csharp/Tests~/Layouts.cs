using System;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using Bolas;

/// <summary>Compares every struct with the sizes and offsets that a C compiler gives, in the format of abi.txt.</summary>
static class Layouts
{
    const BindingFlags Any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.IgnoreCase;

    public static void Compare(string abi)
    {
        int compared = 0;
        foreach (string line in File.ReadAllLines(abi))
        {
            string[] words = line.Split(' ');
            if (words[0] != "struct") continue;
            string name = words[1].Substring("Bolas".Length);
            Assembly package = typeof(World).Assembly;
            Type type = package.GetType($"Bolas.Native+Raw{name}") ?? package.GetType($"Bolas.{name}");
            long measured = words[2] == "at" ? OffsetOf(type, words[words.Length - 1]) : Marshal.SizeOf(type);
            Check.That(measured == int.Parse(words[3].TrimEnd(':')), $"{measured} agrees with `{line}`");
            compared++;
        }
        Check.That(compared > 0, "the list has structs");
        Console.WriteLine($"C# has all {compared} of C's sizes and offsets");
    }

    static long OffsetOf(Type type, string member)
    {
        string name = member.Replace("_", "");
        FieldInfo field = type.GetField(name, Any) ?? type.GetField(name + "0", Any) ?? type.GetField(name + "Value", Any);
        return (long)Marshal.OffsetOf(type, field.Name);
    }
}
