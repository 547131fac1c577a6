using System;
using System.Reflection;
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

    /// <summary>The first argument names a test, or the class of another program.</summary>
    static void Main(string[] arguments)
    {
        string path = arguments[1];
        switch (arguments[0])
        {
            case "layouts": Layouts.MatchTheAbi(path); break;
            case "hamlet": Streaming.TestHamlet(path); Features.TestHamlet(path); Hosting.TestHamlet(path); break;
            case "frames": Frames.AllocateNothing(path); break;
            case "scenarios": Scenarios.RunAll(path); break;
            default:
                MethodInfo main = Type.GetType(arguments[0], true).GetMethod("Main", BindingFlags.Static | BindingFlags.NonPublic);
                main.Invoke(null, new object[] { arguments[1..] });
                break;
        }
    }
}
