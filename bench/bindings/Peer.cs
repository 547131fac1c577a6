// Peer WORLD INPUTS: the work of main.c, through the NuGet package.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text.Json;
using Vistalod;

static class Peer
{
    const int Queries = 1000000, Groups = 100000, Frames = 40, Rounds = 3, Side = 2048, RayMetres = 100;
    const int ThreadClock = 3;

    [DllImport("libc")] static extern int clock_gettime(int clock, long[] time);

    static double ThreadMs()
    {
        var time = new long[2];
        clock_gettime(ThreadClock, time);
        return time[0] * 1e3 + time[1] / 1e6;
    }

    static double[] LeastMs(Func<double[]> work, int rounds = Rounds, int repeats = 1)
    {
        double least = double.MaxValue;
        double[] answers = null;
        for (int round = 0; round < rounds; round++)
        {
            double start = ThreadMs();
            answers = work();
            least = Math.Min(least, (ThreadMs() - start) / repeats);
        }
        return new[] { least, answers.Where(double.IsFinite).Sum() };
    }

    static T[] Read<T>(Stream file, int count) where T : struct
    {
        var items = new T[count];
        file.ReadExactly(MemoryMarshal.AsBytes(items.AsSpan()));
        return items;
    }

    static void Main(string[] arguments)
    {
        using Stream file = File.OpenRead(arguments[1]);
        Double2[] points = Read<Double2>(file, Queries);
        Double3[] origins = Read<Double3>(file, Queries), directions = Read<Double3>(file, Queries);
        Double3[][] positions = { Read<Double3>(file, Groups), Read<Double3>(file, Groups) };
        using Scene scene = Scene.Open(arguments[0], new SceneOptions { Synchronous = true }), crowd = new Scene();
        Lease lease = scene.TakeLease(new Double3(Side / 2, 0, Side / 2), Side);
        for (int tick = 0; scene.ReadLease(lease).Phase != LeasePhase.Ready; tick++) scene.Update(tick);
        var groups = new Group[Groups];
        crowd.Lod.AddGroups(new GroupDefinition { Radius = 2, Category = "props", LevelCount = 4 }, positions[0], groups);
        var answers = new double[Queries];
        int frame = 0;

        double[] Ground()
        {
            scene.GroundAt(points, new HitSpans { Heights = answers });
            return answers;
        }

        double[] Rays()
        {
            scene.RayCast(new Ray { MaxDistance = RayMetres }, origins, directions, new HitSpans { Distances = answers });
            return answers;
        }

        double[] RunFrames()
        {
            double changes = 0;
            for (int i = 0; i < Frames; i++, frame++)
            {
                crowd.Lod.MoveGroups(groups, positions[frame % 2]);
                crowd.Update(frame / 60.0);
                changes += crowd.Lod.Events.LevelChanged.Length;
            }
            return new[] { changes };
        }

        Console.WriteLine(JsonSerializer.Serialize(new Dictionary<string, double[]>
        {
            ["ground"] = LeastMs(Ground), ["rays"] = LeastMs(Rays), ["frame"] = LeastMs(RunFrames, Rounds * Rounds, Frames),
        }));
    }
}
