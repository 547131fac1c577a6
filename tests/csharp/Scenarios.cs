// Runs scenarios (docs/lod.md) through the binding, against their expected answers.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json.Nodes;
using Vistalod;
using static Program;

sealed class Scenarios
{
    readonly Dictionary<string, Group> groups = new Dictionary<string, Group>();
    Scene scene;
    Queue<string> expected;
    string name;

    public static void RunAll(string folder)
    {
        string[] paths = Directory.GetFiles(folder, "*.json");
        Check(paths.Length > 0);
        foreach (string path in paths) new Scenarios().Run(path);
    }

    static double? Number(JsonNode json, string key) => (double?)json?[key];
    static string Text(JsonNode json, string key) => (string)json[key];
    static bool Flag(JsonNode json, string key, bool otherwise) => (bool?)json[key] ?? otherwise;
    static T[] List<T>(JsonNode json, string key, Func<JsonNode, T> read) => json?[key]?.AsArray().Select(read).ToArray();
    static Double3 Position(JsonNode json) => new Double3((double)json[0], (double)json[1], (double)json[2]);
    static string Id(JsonNode json) => json.ToString();

    static Rule RuleOf(JsonNode json) => new Rule
    {
        Scale = Number(json, "scale"),
        PixelError = Number(json, "pixelError"),
        DrawDistance = Number(json, "drawDistance"),
        MinScreenSize = Number(json, "minScreenSize"),
        ImpostorDistance = Number(json, "impostorDistance"),
        ShadowDistance = Number(json, "shadowDistance"),
        MaxLevel = Number(json, "maxLevel"),
        ScreenSizes = List(json, "screenSizes", each => (double)each),
        Distances = List(json, "distances", each => (double)each),
        UpdateDistances = List(json, "updateDistances", each => (double)each),
        UpdateIntervals = List(json, "updateIntervals", each => (double)each),
    };

    static Passport PassportOf(string name, JsonNode json) => new Passport
    {
        Name = name,
        Ratios = List(json, "levels", level => (float)(Number(level, "ratio") ?? 1)),
        Errors = List(json, "levels", level => (float)(Number(level, "error") ?? 0)),
        Impostor = Flag(json, "impostor", false),
        CastsShadows = Flag(json, "castShadows", true),
        Rule = RuleOf(json["rule"]),
    };

    static GroupDefinition DefinitionOf(JsonNode json) => new GroupDefinition
    {
        Name = Id(json["id"]),
        Position = Position(json["position"]),
        Radius = (float)json["radius"],
        Category = Text(json, "category"),
        Kind = Text(json, "kind"),
        Tags = List(json, "tags", tag => (string)tag),
        Count = (int)(Number(json, "count") ?? 0),
        Model = Text(json, "model"),
        LevelCount = (int)(Number(json, "levels") ?? 0),
        Impostor = Flag(json, "impostor", false),
    };

    void Run(string path)
    {
        JsonNode json = JsonNode.Parse(File.ReadAllText(path));
        name = path;
        expected = new Queue<string>(File.ReadLines(Path.ChangeExtension(path, "expected.jsonl")));
        var options = new SceneOptions
        {
            Config = json["config"]?.ToJsonString(),
            Mods = List(json, "mods", mod => mod.ToJsonString()),
        };
        using (scene = new Scene(options))
        {
            foreach (var model in (JsonObject)json["models"] ?? new JsonObject())
                scene.Lod.AddModel(PassportOf(model.Key, model.Value));
            foreach (JsonObject step in (JsonArray)json["steps"])
                Take(step.Single().Key, step.Single().Value);
        }
        Check(expected.Count == 0, name);
    }

    void Take(string step, JsonNode value)
    {
        Lod lod = scene.Lod;
        switch (step)
        {
            case "addGroup": groups.Add(Id(value["id"]), lod.AddGroup(DefinitionOf(value))); break;
            case "moveGroup": lod.MoveGroup(groups[Id(value["id"])], Position(value["position"])); break;
            case "removeGroup": lod.RemoveGroup(groups[Id(value)]); groups.Remove(Id(value)); break;
            case "force": Force(groups[Id(value["id"])], value["level"]); break;
            case "setViewer": lod.SetViewer(Position(value)); break;
            case "setFov": lod.SetFov((double)value); break;
            case "setProfile": lod.SetProfile((string)value); break;
            case "setViewDistance": lod.SetViewDistance((double)value); break;
            case "reportFrame": lod.ReportFrame((double)value); break;
            case "refresh": lod.Refresh(); break;
            case "update": scene.Update(0); Compare(JsonNode.Parse(expected.Dequeue())); break;
            default: throw new ArgumentException(step);
        }
    }

    void Force(Group group, JsonNode level)
    {
        if (level?.ToString() == "off") scene.Lod.SwitchOff(group);
        else scene.Lod.ForceLevel(group, (int?)level);
    }

    void Compare(JsonNode line)
    {
        var states = (JsonObject)line["states"];
        Check(Math.Abs(scene.Lod.BudgetScale - (double)line["scale"]) < 1e-9, name);
        Check(groups.Values.Count(group => scene.Lod.State(group).Reason != Reason.Undecided) == states.Count, name);
        foreach (var entry in states)
        {
            GroupState got = scene.Lod.State(groups[entry.Key]);
            JsonNode want = entry.Value;
            bool same = Math.Abs(got.Distance - (double)want["distance"]) <= (double)want["distance"] / 1000
                && got.Category == Text(want, "category")
                && got.Level == (int)want["level"]
                && got.Visible == (bool)want["visible"]
                && got.Shadows == (bool)want["shadows"]
                && got.Impostor == (bool)want["impostor"]
                && got.UpdateEvery == (int)want["updateEvery"]
                && Lod.NameOf(got.Reason) == (string)want["reason"];
            if (!same)
                throw new Exception($"{name}: {entry.Key} should be {want}: {scene.Lod.Explain(groups[entry.Key])}");
        }
    }
}
