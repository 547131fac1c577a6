using System;
using System.Linq;
using Vistalod;
using static Program;

static class Streaming
{
    public static double time;

    /// <summary>On the world of tests/support/hamlet.sh.</summary>
    public static void TestHamlet(string path)
    {
        FailuresAreExceptions(path);
        using (Scene scene = Scene.Open(path, new SceneOptions { ConfirmUploads = true }))
        {
            World world = scene.World;
            Check(world.Models.Any(model => model.Name == "hut" && model.Bounds.Max.Y == 6));
            Check(world.Credits.Trim() == "Generated" && scene.Lod.Profile == "medium");
            Check(world.Materials[0].BaseColorMap.Texture == -1 && world.Materials[0].BaseColor.W == 1);
            scene.SetView(0, new View { Position = new Double3(0, 103, 0), Fov = 20 });
            Settle(scene);
            GroundIsDrawnWithItsImage(scene.Draws());
            TheHutIsDrawnHitAndHidden(scene);
            ALeaseListsTheHut(scene);
            AGroupIsDrawnAndAnnounced(scene);
            ulong loads = scene.Stats.Loads;
            scene.Reload(path);
            Settle(scene);
            Check(loads > 0 && scene.Stats.Loads == loads && scene.World.ContentHash == world.ContentHash);
        }
    }

    public static void Settle(Scene scene)
    {
        for (int quiet = 0; quiet < 3; quiet = scene.Progress() < 1 ? 0 : quiet + 1)
        {
            foreach (Node node in scene.Update(time++).Loaded) scene.Confirm(node);
            scene.Wait();
        }
    }

    public static bool Near(double value, double expected) => Math.Abs(value - expected) < 1;

    static void FailuresAreExceptions(string path)
    {
        Check(Throws<VistaException>(() => Scene.Open("été.vista")).Message.Contains("été.vista"));
        Scene scene = Scene.Open(path);
        Check(Throws<VistaException>(() => scene.Set("fvo", 1)).Message.Contains("did you mean \"fov\""));
        Check(Throws<VistaException>(() => scene.Lod.State(new Group())).Status == Status.NotFound);
        Throws<VistaException>(() => scene.Configure("{"));
        scene.Configure("{}", "{\"paging\": {\"maxBytes\": 64000000}}");
        Check(scene.Warnings.Single().Contains("paging"));
        scene.Set("profile", "low");
        Check(scene.Lod.Profile == "low");
        scene.Dispose();
        scene.Dispose();
        Throws<ObjectDisposedException>(() => scene.Lod.Refresh());
        Throws<ObjectDisposedException>(() => _ = scene.LastFrame);
        using var fresh = new Scene();
        Throws<InvalidOperationException>(() => _ = fresh.LastFrame);
    }

    static void GroundIsDrawnWithItsImage(DrawList list)
    {
        TileDraw tile = list.Tiles.ToArray().First(each => each.Ground);
        MeshData mesh = tile.Node.Mesh;
        Check(tile.Node.Layer == "terrain" && tile.Weight == 1 && tile.Parts.ToArray()[0].Material == -1);
        Check(mesh.Indices16.ToArray().Max() == mesh.VertexCount - 1 && mesh.Indices32.IsEmpty);
        Check(Math.Abs(list.Origin.Y + tile.Position.Y + mesh.Position(mesh.Indices16[0]).Y - 100) < 14);
        Node image = tile.Rasters[0];
        Check(image.Texture.Width > 0 && image.Texture.Data.Length == 4 * image.Texture.Width * image.Texture.Height);
        Throws<InvalidOperationException>(() => Console.Write(image.Mesh.VertexCount));
    }

    static bool DrawsAt(Scene scene, double x, double z)
    {
        DrawList list = scene.Draws();
        foreach (Batch batch in list.Batches)
        {
            var matrices = new float[16 * batch.Slots.Length];
            scene.Matrices(list, batch, matrices);
            for (int i = 0; i < matrices.Length; i += 16)
                if (Near(list.Origin.X + matrices[i + 12], x) && Near(list.Origin.Z + matrices[i + 14], z))
                    return true;
        }
        return false;
    }

    static void TheHutIsDrawnHitAndHidden(Scene scene)
    {
        Check(DrawsAt(scene, 0, -40));
        Throws<ArgumentException>(() => scene.Matrices(scene.Draws(), scene.Draws().Batches[0], new float[15]));
        Hit hit = scene.RayCast(new Double3(0, 103, 0), new Double3(0, 0, -1));
        Check(hit.Kind == HitKind.Instance && hit.Id == 7 && Near(hit.Distance, 36) && hit.Normal.Z == 1);
        Throws<VistaException>(() => scene.RayCast(new Double3(0, double.NaN, 0), new Double3(0, 0, -1)));
        scene.Hide(7);
        Settle(scene);
        Check(!DrawsAt(scene, 0, -40));
        scene.Hide(7, false);
    }

    static void ALeaseListsTheHut(Scene scene)
    {
        Lease lease = scene.TakeLease(new Double3(0, 0, -40), 20);
        Check(Near(scene.GroundUnder(new Double3(0, 0, -40)).Position.Y, 100));
        while (scene.ReadLease(lease).Phase == LeasePhase.Loading)
        {
            foreach (Node node in scene.Update(time++).Loaded) scene.Confirm(node);
            scene.Wait();
        }
        Instance hut = scene.ReadLease(lease).Entered.ToArray().Single(each => each.Id == 7);
        Check(Near(hut.Position.Z, -40) && scene.World.Models[hut.Model].Name == "hut");
        scene.MoveLease(lease, new Double3(0, 0, 40));
        scene.ReleaseLease(lease);
        Throws<VistaException>(() => scene.ReadLease(lease));
    }

    static void AGroupIsDrawnAndAnnounced(Scene scene)
    {
        Group fir = scene.Lod.AddGroup(
            new GroupDefinition { Model = "fir", Category = "vegetation", Position = new Double3(1, 100, -25) });
        scene.Lod.Refresh();
        Slot slot = scene.Update(time++).SlotRanges.ToArray()
            .Where(range => range.First <= scene.DrawSlot(fir) && scene.DrawSlot(fir) < range.First + range.Slots.Length)
            .Select(range => range.Slots.ToArray()[scene.DrawSlot(fir) - range.First]).Last();
        Check(Near(slot.Cell.Z * Cell.Metres + slot.Offset.Z, -25) && slot.RotationW == 32767);
        Check(scene.Lod.Events.Shown.ToArray().Single().Equals(fir));
        Settle(scene);
        Check(DrawsAt(scene, 1, -25) && scene.Lod.Explain(fir).Contains("vegetation"));
    }
}
