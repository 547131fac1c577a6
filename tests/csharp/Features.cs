// The parts of the API beyond streaming, on the world of tests/support/hamlet.sh.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using Vistalod;
using static Program;
using static Streaming;

static class Features
{
    static readonly Double3 Eye = new Double3(0, 103, 0), North = new Double3(0, 0, -1);

    public static Scene Hold(Scene scene)
    {
        scene.SetView(0, new View { Position = Eye });
        scene.TakeLease(default, 2000);
        for (int i = 0; i < 9; i++) Settle(scene);
        return scene;
    }

    public static void TestHamlet(string path)
    {
        Action<Scene>[] tests = { Groups, Configuration, Casts, Routes, Emitters, Debugging, Planning, scene => Editing(scene, path), scene => Mounting(scene, path) };
        foreach (Action<Scene> test in tests)
            using (Scene scene = Hold(Scene.Open(path)))
                test(scene);
        Files(path);
        Baking(path);
    }

    static void Groups(Scene scene)
    {
        Lod lod = scene.Lod;
        Double3[] positions = Enumerable.Range(1, 30).Select(i => new Double3(i * i, 103, 0)).ToArray();
        var groups = new Group[30];
        var states = new StateSpans { Levels = new sbyte[30], Shadows = new bool[30], UpdateEvery = new int[30] };
        ulong[] numbers = Enumerable.Range(0, 30).Select(i => (ulong)i).ToArray();
        lod.AddGroups(new GroupDefinition { Category = "props", Radius = 1, LevelCount = 3 }, positions, groups, numbers: numbers);
        lod.PoseGroup(groups[0], null, new Float3(2, 2, 2));
        lod.SetPointsOfInterest(positions.AsSpan(0, 1));
        Settle(scene);
        lod.ReadGroups(groups, states);
        for (int i = 0; i < 30; i++)
            Check(states.Levels[i] == lod.LevelOf(groups[i]) && states.Levels[i] >= 0 == lod.IsVisible(groups[i])
                && states.Shadows[i] == lod.CastsShadow(groups[i]) && states.UpdateEvery[i] == lod.UpdateEvery(groups[i]));
        Check(states.Levels[0] == 0 && states.Levels[29] == -1 && lod.Find(7) == groups[7] && lod.Find("nobody").IsNone);
        Check(lod.Examine(groups[0]).Radius == 2 && lod.Examine(groups[0]).Thresholds[0].Name == "level 1");
        Check(!lod.Evaluate("props", 1e6, 1).Visible && lod.Stats.Levels(0) > 0 && lod.StatsText().Length > 0);
        Check(lod.TryGetVariable("lod.profile", out Value profile) && profile.String == "medium");
        lod.SetTier(Tier.Reserve);
        Settle(scene);
        Check(lod.LevelOf(groups[0]) == Lod.TierLevel(Tier.Reserve, 3));
        Check(Lod.PlanView(new ViewRequest { Attested = true }, out _) == ViewPlan.Refused);
        Throws<ArgumentException>(() => lod.ReadGroups(groups, new StateSpans { Distances = new float[29] }));
        lod.RemoveGroups(groups);
        Throws<VistaException>(() => lod.MoveGroups(groups, positions));
    }

    static void Configuration(Scene scene)
    {
        using var config = new Config();
        File.WriteAllText("low.json", "{\"profile\": \"low\"}");
        config.ReadFile("low.json");
        config.Set("categories.props.distances", new[] { 5.0, 9 });
        scene.ConfigureWith(config);
        scene.Set("match.props", new[] { "crate" });
        Check(scene.Lod.Profile == "low" && scene.Lod.RuleOf("props").Distances.SequenceEqual(new[] { 5.0, 9 }));
        Check(scene.TryGet("match.props", out Value kinds) && kinds.Strings.Single() == "crate" && !scene.TryGet("fvo", out _));
        Check(scene.ReadConfig()["categories.props.distances"].Numbers[1] == 9);
    }

    static void Casts(Scene scene)
    {
        var ray = new Ray { Origin = Eye, Direction = North, MaxDistance = 50 };
        var sweep = new Sweep { Origin = Eye, Direction = North, Radius = 1 };
        var hits = new Hit[2];
        Check(scene.RayCast(new[] { ray, ray with { Filter = new Filter { SkipId = 7 } } }, hits) == 1 && hits[0].Id == 7);
        Check(Near(scene.SweepCast(sweep).Distance, 35) && scene.SweepCast(new[] { sweep }, hits) == 1);
        Check(scene.Overlap(sweep with { Origin = new Double3(0, 103, -35.5) }, hits) == 1 && hits[0].Id == 7);
        Check(scene.TryGetCollider(hits[0].Model, out Collider hut) && Near(hut.Vertices.ToArray().Max(each => each.Y), 6));

        var found = new HitSpans { Ids = new ulong[2], Heights = new double[2] };
        scene.RayCast(ray, default, default, found, new[] { 10.0, 50 });
        Check(found.Ids[0] == 0 && found.Ids[1] == 7);
        scene.SweepCast(sweep, new[] { Eye }, default, found);
        Check(found.Ids[0] == 7);
        scene.GroundAt(new[] { new Double2(300, 200), new Double2(9000, 0) }, found);
        Check(found.Heights[0] == scene.GroundAt(300, 200).Position.Y && double.IsNaN(found.Heights[1]));
        Check(scene.WaterAt(0, 0).Depth == 0 && scene.WaterAt(0, 0).Exact && !scene.TryGetPalette(scene.Draws().Tiles[0].Node, out _));
        Check(scene.WaterUnder(default).Depth == 0 && scene.GroundFrameOf(scene.Draws().Tiles[0].Node).Place(0) == 1);
        scene.GroundUnder(new[] { Eye }, found);
        Check(Near(found.Heights[0], 100));
        Throws<ArgumentException>(() => scene.GroundUnder(new Double3[3], new HitSpans { Exact = new bool[2] }));

        var near = new InstanceData[1];
        Check(scene.InstancesWithin(new Double3(0, 100, -40), 1, near) == 1 && near[0].Id == 7 && scene.InstancesWithin(Eye, 999, near) > 3);
        Check(scene.TryFindInstance(8, out InstanceData other) && Near(other.Position.X, 60));
        Check(scene.ExamineInstance(7).Text.Contains("structures") && !scene.TryFromLonLat(default, out _) && scene.Upright(Eye).W == 1);
        Check(scene.Heights == Heights.Unknown && !scene.TryConvertHeight(default, Heights.Sea, Heights.Ellipsoid, out _));
        scene.Hide(new ulong[] { 9, 8 });
        scene.HideSet("fir");
        var hidden = new ulong[2];
        Check(scene.HiddenIds(hidden) == 2 && hidden[0] == 8 && scene.HidesSet("fir"));
        Check(Buckets.TryGetArea(Buckets.IndexOf(7.1, 46.06), out Double4 area) && area.X == 7);
    }

    static void Editing(Scene scene, string path)
    {
        ulong hut = scene.Edits.Add(new InstanceDefinition { Model = "hut", Position = new Double3(40, 100, 40) });
        scene.Edits.Move(hut, new Double3(50, 100, 50));
        scene.Edits.Remove(7);
        scene.Edits.RaiseGround(new Double3(-90, 0, 0), 50, 20);
        scene.Edits.CutHole(new Double3(90, 0, 0), 40);
        scene.Edits.FillHole(new Double3(110, 0, 0), 10);
        scene.Edits.RaiseGround(new Double3(9000, 0, 0), 5, 1);
        scene.Edits.Save("game.edits");
        using Scene sent = Scene.Open(path), saved = Scene.Open(path);
        sent.Edits.Apply(scene.Edits.Take());
        saved.Edits.Load("game.edits");
        foreach (Scene each in new[] { scene, sent, saved })
        {
            Check(Hold(each).GroundAt(-90, 0).Position.Y > 118 && each.GroundAt(80, 0).Kind == HitKind.Nothing && each.Edits.AreShown);
            Check(each.TryFindInstance(hut, out InstanceData moved) && Near(moved.Position.X, 50));
            Check(each.Edits.Review().Single().Kind == EditKind.Raise && each.Edits.Stats.Strokes == 4 && each.Edits.Moment != 0);
        }
        saved.Edits.Replace(default);
        Check(saved.Edits.Stats.Strokes == 0);
    }

    static void Mounting(Scene scene, string path)
    {
        int models = scene.World.Models.Length;
        Mount twin = scene.Mount(path, new MountDefinition { Name = "twin", Offset = new Double3(1300, 50, 0) });
        Check(Near(Hold(scene).GroundAt(1300, 0).Position.Y, 150) && scene.World.Models.Length == 2 * models);
        var mounts = new Mount[Constants.MaxMounts];
        Check(scene.ListMounts(mounts) == 2 && mounts[1] == twin && scene.MountOf(scene.Draws().Batches[0].Node) == mounts[0]);
        Check(scene.TryReadMount(twin, out MountState state) && state.Name == "twin" && state.Models.First == models);
        scene.Unmount(twin);
        Check(!Hold(scene).TryReadMount(twin, out _));
    }

    public static double LengthOfARoute(Scene scene, Navigation navigation)
    {
        double length = -1;
        var route = new RouteDefinition { From = new Double3(0, 100, -20), To = new Double3(0, 100, -60) };
        route.Costs = new[] { new RouteCost { Material = "terrain", Cost = 2 } };
        navigation.Request(route, result => length = result.Points.Length > 2 ? result.Length : 0);
        for (; length < 0; navigation.Wait()) scene.Update(time++);
        return length;
    }

    static void Routes(Scene scene)
    {
        var navigation = new Navigation(scene, threads: 2);
        double length = LengthOfARoute(scene, navigation);
        NavBlock block = navigation.Block(new Box { Min = new Double3(-9, 90, -45), Max = new Double3(9, 110, -35) });
        Check(length > 40 && length < 46 && LengthOfARoute(scene, navigation) > length + 1 && navigation.Stats.TilesMade > 0);
        navigation.Unblock(block);
        navigation.Cancel(navigation.Request(default, _ => Check(false)));

        foreach (Action forbidden in new Action[] { scene.Dispose, navigation.Dispose, () => scene.Update(0) })
        {
            navigation.Request(default, _ => forbidden());
            Throws<InvalidOperationException>(() => LengthOfARoute(scene, navigation));
        }
        scene.Dispose();
        Throws<ObjectDisposedException>(navigation.Wait);
    }

    static void Emitters(Scene scene)
    {
        var particles = new Particles(scene);
        var key = new ParticleKey { Scale = new Float2(1, 1), Color = new Float4(1, 0, 0, 1) };
        Emitter emitter = particles.Add(new EmitterDefinition { Count = 50, Burst = true, Lifetime = 9, Keys = new[] { key } }, new byte[32], 4, 2);
        particles.SetMatrix(emitter, new double[] { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1 });
        particles.Follow(emitter, scene.Lod.AddGroup(new GroupDefinition { Position = new Double3(0, 103, -30), Radius = 1 }));
        particles.SetGravity(emitter, new Float3(0, -2, 0));
        particles.SetTimeScale(emitter, 1);
        ParticleFrame frame = default;
        for (int tick = 0; tick <= 10; tick++, frame = particles.Update()) scene.Update(time += 0.1);
        ParticleDraw draw = frame.Draws[0];
        Check(draw.Count == 50 && draw.Emitter == emitter && draw.Texture.Width == 4 && draw.Texture.MipSize(0) == 32);
        Check(Near(draw.Origin.X + draw.Floats[0], 5) && Near(draw.Origin.Y + draw.Floats[draw.FieldStep], 102));
        particles.Enable(emitter, false);
        Check(!particles.State(emitter).Finished && Particles.Glsl.Contains("vista_corner"));
        particles.Remove(emitter);
        scene.Dispose();
        Throws<ObjectDisposedException>(() => particles.Update());
        particles.Dispose();
    }

    static void Debugging(Scene scene)
    {
        var heard = new List<string>();
        scene.SetLogCallback((subsystem, level, text) => heard.Add($"{subsystem} {level} {text}"));
        scene.Log("quests", LogLevel.Warning, "le pont s'est écroulé");
        scene.Lod.SetDebug(true);
        Check(heard.Single() == "quests Warning le pont s'est écroulé" && scene.OverlayText().Contains("écroulé"));

        Lines lines = scene.CreateLines();
        var vertices = new LineVertex[2];
        scene.AddLine(lines, Eye, new Double3(3, 103, 0), 0xff000080);
        Check(scene.ReadLines(default, Eye, vertices) == 2 && vertices[1].Position.X == 3 && vertices[1].Color(3) == 128);
        scene.AddFrustumLines(lines, 0, 10, Scene.LevelColor(1));
        scene.AddRouteLines(lines, new[] { Eye, North }, 0);
        Check(scene.ReadLines(default, Eye, vertices) > 24);
        scene.DestroyLines(lines);

        using (var profiler = new Profiler())
        {
            profiler.Switch("update", true);
            profiler.Switch("game", true);
            scene.SetProfiler(profiler);
            using (profiler.Zone("frame")) scene.Update(time++);
            profiler.Add("gpu", 0, profiler.Now);
            Check(profiler.Zones().Take(3).Select(zone => zone.Name).SequenceEqual(new[] { "gpu", "frame", "update" }));
            profiler.Save("profile.json");
        }
        scene.BeginTrace("run.trace");
        scene.Update(time++);
        Check(scene.IsTracing);
        scene.EndTrace();
    }

    static void Planning(Scene scene)
    {
        using var planner = new Planner();
        Setting shadows = planner.Add(new[] { 1f, 4 }, new[] { 1f, 9 }), water = planner.Add(new[] { 1f, 4 }, new[] { 1f, 2 });
        Check(planner.Solve(5) && planner.ChoiceOf(shadows) == 1 && planner.ChoiceOf(water) == 0);
        planner.Change(water, new[] { 1f, 4 }, new[] { 1f, 20 });
        planner.Remove(shadows);
        Check(planner.Solve(5) && planner.ChoiceOf(water) == 1 && !planner.Solve(0.5));

        scene.SetView(0, new View { Position = Eye, Clusters = true });
        scene.Update(time++);
        Check(scene.ClusterFrame.Changes.Length > 0 && scene.TryGetClusters(0, out ClusterList list) && list.Ranges.Length > 0);
        scene.Configure("{\"budget\": {\"enabled\": true, \"mode\": \"predictive\"}, \"visibility\": {\"occlusion\": true}}");
        scene.SetCostModel(new CostModel { Base = 1 });
        scene.SetOccluders(new[] { new Double3(-90, 50, -9), new Double3(90, 50, -9), new Double3(90, 190, -9), new Double3(-90, 190, -9) });
        Setting costly = scene.Planner.Add(new[] { 0f, 1000 }, new[] { 0f, 1 });
        Check(Hold(scene).TryGetPlan(out Plan plan) && plan.Model.Base == 1 && scene.Planner.ChoiceOf(costly) == 0);
        Check(Near(scene.Depth(0, out int width, out int height)[height / 2 * width + width / 2], 9));
    }

    static void Files(string path)
    {
        File.Copy(path, "wörld.vista");
        WorldFile.PutLayer("wörld.vista", "spawns", new Dictionary<TileKey, byte[]> { [default] = new byte[] { 4, 2 } }, 100);
        using Scene scene = Scene.Open("wörld.vista");
        Lease lease = scene.TakeLease(new LeaseDefinition { Center = new Double3(5, 0, 5), Radius = 1, Layers = new[] { "spawns" } });
        Check(Hold(scene).ReadLease(lease).Nodes[0].Data.SequenceEqual(new byte[] { 4, 2 }) && scene.LayerBytes("spawns") > 0);
        Check(WorldFile.ReadProperties(path, 7).Contains("Ada") && WorldFile.IdInSet("huts", "7") != WorldFile.IdInSet("huts", "8"));
    }

    static void Baking(string path)
    {
        var stop = new CancellationTokenSource();
        BakeOptions Options(string output) => new BakeOptions { Inputs = new[] { "hamlet/world.json" }, Output = output };
        BakeOptions first = Options("1.shard"), second = Options("2.shard"), merge = Options("again.vista"), stopped = Options("no.vista");
        (first.Shard, first.ShardCount, second.Shard, second.ShardCount) = (1, 2, 2, 2);
        Baker.Bake(first);
        Baker.Bake(second);
        merge.Inputs = new[] { "1.shard", "2.shard" };
        Baker.Merge(merge);
        Check(File.ReadAllBytes("again.vista").SequenceEqual(File.ReadAllBytes(path)));
        stopped.Progress = (_, _) => stop.Cancel();
        Throws<OperationCanceledException>(() => Baker.Bake(stopped, stop.Token));
        stopped.Progress = (_, _) => throw new TimeoutException();
        Throws<TimeoutException>(() => Baker.Bake(stopped));
        Check(!File.Exists("no.vista"));

        Float3[] positions = Enumerable.Range(0, 400).Select(i => new Float3(i % 20, MathF.Sin(i % 20 / 3f) * MathF.Cos(i / 20 / 3f), i / 20)).ToArray();
        uint[] indices = Enumerable.Range(0, 380).Where(i => i % 20 < 19)
            .SelectMany(i => new[] { i, i + 20, i + 1, i + 1, i + 20, i + 21 }).Select(i => (uint)i).ToArray();
        byte[] chain = Chain.Build(new ChainInput { Positions = positions, Indices = indices });
        Check(Chain.LevelCount(chain) == 3 && Chain.Level(chain, 2).Indices.Length < indices.Length / 3 && Chain.Hash(chain) != 0);
    }
}
