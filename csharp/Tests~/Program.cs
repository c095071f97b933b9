using System;
using Bolas;

static class Program
{
    static void Main(string[] arguments)
    {
        switch (arguments[0])
        {
            case "hashes":
                Golden.Print(int.Parse(arguments[1]));
                break;
            case "layouts":
                Layouts.Compare(arguments[1]);
                break;
            default:
                Calls.Test();
                Safety.Test();
                Garbage.Test();
                Console.WriteLine($"the C# tests pass on bolas {Library.Version}, and a warm frame allocates nothing");
                break;
        }
    }
}
