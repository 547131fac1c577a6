using System;
using System.Runtime.CompilerServices;

static class Program
{
    public static void Check(bool holds, string what = "", [CallerFilePath] string file = "",
        [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new Exception($"{file}:{line}: not true {what}");
    }

    public static T Throws<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T thrown) { return thrown; }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    static void Main(string[] arguments)
    {
        string path = arguments[1];
        switch (arguments[0])
        {
            case "layouts": Layouts.MatchTheAbi(path); break;
            case "hamlet": Streaming.TestHamlet(path); break;
            case "frames": Streaming.FramesAllocateNothing(path); break;
            case "scenarios": Scenarios.RunAll(path); break;
            default: throw new ArgumentException(arguments[0]);
        }
    }
}
