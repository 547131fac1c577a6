using System;
using Vistalod;
using static Program;

/// <summary>A game's frame, with all that one may do in it.</summary>
sealed class Frames
{
    static readonly string[] Skipped = { "grass" };
    static readonly Double3 Down = new Double3(0, -1, 0);

    readonly Scene scene;
    readonly Navigation navigation;
    readonly Particles particles;
    readonly Profiler profiler = new Profiler();
    readonly RouteCallback routed;
    readonly Lease lease;
    readonly Lines lines;
    readonly Emitter emitter;
    readonly Group[] groups = new Group[100];
    readonly Double3[] positions = new Double3[100];
    readonly float[] matrices = new float[1 << 22];
    readonly LineVertex[] vertices = new LineVertex[1 << 16];
    double time;
    long seen, routes;

    Frames(Scene scene)
    {
        this.scene = scene;
        navigation = new Navigation(scene);
        particles = new Particles(scene);
        emitter = particles.Add(new EmitterDefinition { Tags = new[] { "lod.off" } });
        lease = scene.TakeLease(default, 50);
        lines = scene.CreateLines();
        routed = result => routes += 1 + result.Points.Length;
        scene.Lod.AddGroups(new GroupDefinition { Category = "props", Radius = 1, LevelCount = 3 }, positions, groups);
        scene.Lod.SetDebug(true);
        scene.SetProfiler(profiler);
        profiler.Switch("game", true);
    }

    public static void AllocateNothing(string path)
    {
        using Scene scene = Scene.Open(path, new SceneOptions { Settings = new[] { "paging.idleSeconds=1" } });
        var game = new Frames(scene);
        // The runtime allocates when it first compiles a call, and so does a name that is new.
        game.Fly();
        (ulong loads, long routes) = (scene.Stats.Loads, game.routes);
        long before = GC.GetAllocatedBytesForCurrentThread();
        game.Fly();
        long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
        Check(allocated == 0, $"{allocated} bytes");
        Check(game.seen > 1000 && game.routes > routes, "the frames did their work");
        Check(scene.Stats.Loads > loads && scene.Stats.FailedLoads == 0, "they streamed");

        GC.KeepAlive(scene.OverlayText());
        Check(GC.GetAllocatedBytesForCurrentThread() > before, "the counter counts");
    }

    void Fly()
    {
        for (int tick = 0; tick < 200; tick++)
        {
            using Zone zone = profiler.Zone("frame");
            var eye = new Double3(0, 300, 1500 - 10 * tick);
            Act(tick, eye);
            Upload(scene.Update(time += 0.1));
            Ask(eye);
            Draw(eye);
            navigation.Wait();
        }
    }

    void Act(int tick, Double3 eye)
    {
        for (int i = 0; i < groups.Length; i++) positions[i] = new Double3(i, 300, tick);
        scene.Lod.MoveGroups(groups, positions);
        scene.Lod.RemoveGroup(scene.Lod.AddGroup(new GroupDefinition { Name = "bullet", Radius = 1, Tags = Skipped }));
        scene.SetView(0, new View { Position = eye, WithoutTags = Skipped });
        scene.MoveLease(lease, eye);
        particles.SetSpeed(emitter, tick);
        if (tick % 50 == 49) scene.Hide(7, tick < 100);
        scene.Set("fov", 60.0 + tick % 2);
        var route = new RouteDefinition { From = new Double3(0, double.NaN, 0), To = new Double3(9, double.NaN, 9) };
        if (tick % 50 == 0) navigation.Request(route, routed);
    }

    void Upload(Frame frame)
    {
        seen += frame.Unloaded.Length + frame.Failures.Length + scene.Stats.Nodes + scene.World.Models.Length;
        foreach (Node node in frame.Loaded)
            seen += node.Layer.Length + (node.HasMesh ? node.Mesh.Positions.Length : 0);
        foreach (SlotRange range in frame.SlotRanges) seen += range.Slots.Length;
        foreach (Group group in scene.Lod.Events.LevelChanged) seen += scene.Lod.State(group).Category.Length;
        foreach (Instance instance in scene.ReadLease(lease).Entered) seen += instance.Model;
        foreach (Node node in scene.Nodes) seen += node.Index;
    }

    void Ask(Double3 eye)
    {
        Span<double> heights = stackalloc double[100];
        Span<sbyte> levels = stackalloc sbyte[100];
        Span<Hit> hits = stackalloc Hit[4];
        Span<InstanceData> near = stackalloc InstanceData[4];
        var filter = new Filter { WithoutTags = Skipped };
        seen += (int)scene.GroundUnder(eye).Kind + (int)scene.RayCast(new Ray { Origin = eye, Direction = Down, Filter = filter }).Kind;
        seen += scene.Overlap(new Sweep { Origin = eye, Radius = 300 }, hits) + scene.InstancesWithin(eye, 400, near);
        scene.RayCast(new Ray { Direction = Down }, positions, default, new HitSpans { Heights = heights });
        scene.Lod.ReadGroups(groups, new StateSpans { Levels = levels });
    }

    void Draw(Double3 eye)
    {
        DrawList list = scene.Draws();
        foreach (TileDraw tile in list.Tiles) seen += tile.Parts.Length;
        foreach (Batch batch in list.Batches) scene.Matrices(list, batch, matrices);
        foreach (ParticleDraw draw in particles.Update().Draws) seen += draw.Floats.Length;
        scene.ClearLines(lines);
        scene.AddTileLines(lines);
        seen += scene.ReadLines(default, eye, vertices) + scene.OverlayText(stackalloc char[2000]);
    }
}
