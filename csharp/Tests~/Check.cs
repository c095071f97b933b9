using System;
using Bolas;

/// <summary>Checks that stop the program at the first failure.</summary>
static class Check
{
    public static void That(bool condition, string claim)
    {
        if (!condition) throw new Exception($"not so: {claim}");
    }

    public static void Near(double value, double expected, double tolerance) =>
        That(Math.Abs(value - expected) <= tolerance, $"{value} is within {tolerance} of {expected}");

    public static T Throws<T>(Action call) where T : Exception
    {
        try
        {
            call();
        }
        catch (T error)
        {
            return error;
        }
        throw new Exception($"it threw no {typeof(T).Name}");
    }

    /// <summary>The call fails in this way, and both the field and the message name the culprit.</summary>
    public static void Refused(Status status, string field, Action call)
    {
        BolasException error = Throws<BolasException>(call);
        That(error.Status == status && error.Field == field && error.Message.Contains($"`{field}`"),
            $"{error.Status} about {error.Field} ({error.Message}) is {status} about {field}");
    }

    /// <summary>Once a frame has run for a while, running it allocates nothing that must be collected.</summary>
    public static void MakesNoGarbage(string name, Action frame)
    {
        for (int i = 0; i < 100; i++) frame();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 300; i++) frame();
        long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
        That(bytes == 0, $"300 frames of {name} allocate nothing, but they took {bytes} bytes");
    }
}
