using System;
using Vistalod;

static class Hello
{
    static void Main(string[] arguments)
    {
        using (Scene scene = Scene.Open(arguments.Length > 0 ? arguments[0] : "world.vista"))
        {
            Double3 min = scene.World.Bounds.Min, max = scene.World.Bounds.Max;
            var view = new View();
            view.Position = new Double3((min.X + max.X) / 2, (min.Y + max.Y) / 2, (min.Z + max.Z) / 2);
            for (int tick = 0; tick < 300; tick++)
            {
                view.Position.Z -= 2;
                scene.SetView(0, view);
                Frame frame = scene.Update(tick / 60.0);
                foreach (Node node in frame.Loaded)
                    Console.WriteLine($"upload {node.Layer} node {node.Index}");
                foreach (Node node in frame.Unloaded)
                    Console.WriteLine($"free node {node.Index}");
                scene.Wait(); // a game would draw here, while the loader threads work
            }
            DrawList list = scene.Draws();
            Console.WriteLine($"draw {list.Tiles.Length} tiles and {list.Batches.Length} batches");
        }
    }
}
