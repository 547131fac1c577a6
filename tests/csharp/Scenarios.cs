// Runs scenarios (docs/lod.md) through the binding, against their expected answers.
using System;
using System.Collections.Generic;
using System.IO;
using System.Json;
using System.Linq;
using System.Text.RegularExpressions;
using Vistalod;
using static Program;
using Group = Vistalod.Group;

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

    static JsonValue At(JsonValue json, string key) => json != null && json.ContainsKey(key) ? json[key] : null;
    static double? Number(JsonValue json, string key) => At(json, key) == null ? (double?)null : (double)json[key];
    static string Text(JsonValue json, string key) => At(json, key) == null ? null : (string)json[key];
    static bool Flag(JsonValue json, string key, bool otherwise) => At(json, key) == null ? otherwise : (bool)json[key];
    static T[] List<T>(JsonValue json, string key, Func<JsonValue, T> read) => ((JsonArray)At(json, key))?.Select(read).ToArray();
    static Double3 Position(JsonValue json) => new Double3(json[0], json[1], json[2]);
    static string Id(JsonValue json) => json.JsonType == JsonType.String ? (string)json : json.ToString();

    // The order of a configuration's keys matters, and System.Json sorts them. So this gives the
    // text of the object, or of each in the list, at a key.
    static string[] ObjectsAt(string text, string key)
    {
        const string Braced = @"\{(?>[^{}]+|(?<open>\{)|(?<-open>\}))*(?(open)(?!))\}";
        Match match = Regex.Match(text, $"\"{key}\":\\s*\\[?(\\s*(?<each>{Braced})\\s*,?)*");
        return match.Groups["each"].Captures.Cast<Capture>().Select(each => each.Value).ToArray();
    }

    static Rule RuleOf(JsonValue json) => new Rule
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

    static Passport PassportOf(string name, JsonValue json) => new Passport
    {
        Name = name,
        Ratios = List(json, "levels", level => (float)(Number(level, "ratio") ?? 1)),
        Errors = List(json, "levels", level => (float)(Number(level, "error") ?? 0)),
        Impostor = Flag(json, "impostor", false),
        CastsShadows = Flag(json, "castShadows", true),
        Rule = RuleOf(At(json, "rule")),
    };

    static GroupDefinition DefinitionOf(JsonValue json) => new GroupDefinition
    {
        Name = Id(json["id"]),
        Position = Position(json["position"]),
        Radius = json["radius"],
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
        string text = File.ReadAllText(path);
        JsonValue json = JsonValue.Parse(text);
        name = path;
        expected = new Queue<string>(File.ReadLines(Path.ChangeExtension(path, "expected.jsonl")));
        var options = new SceneOptions
        {
            Config = ObjectsAt(text, "config").SingleOrDefault(),
            Mods = ObjectsAt(text, "mods"),
        };
        using (scene = new Scene(options))
        {
            foreach (var model in (JsonObject)At(json, "models") ?? new JsonObject())
                scene.Lod.AddModel(PassportOf(model.Key, model.Value));
            foreach (JsonObject step in (JsonArray)json["steps"])
                Take(step.Keys.Single(), step.Values.Single());
        }
        Check(expected.Count == 0, name);
    }

    void Take(string step, JsonValue value)
    {
        Lod lod = scene.Lod;
        switch (step)
        {
            case "addGroup": groups.Add(Id(value["id"]), lod.AddGroup(DefinitionOf(value))); break;
            case "moveGroup": lod.MoveGroup(groups[Id(value["id"])], Position(value["position"])); break;
            case "removeGroup": lod.RemoveGroup(groups[Id(value)]); groups.Remove(Id(value)); break;
            case "force": Force(groups[Id(value["id"])], value["level"]); break;
            case "setViewer": lod.SetViewer(Position(value)); break;
            case "setFov": lod.SetFov(value); break;
            case "setProfile": lod.SetProfile(value == null ? null : (string)value); break;
            case "setViewDistance": lod.SetViewDistance(value); break;
            case "reportFrame": lod.ReportFrame(value); break;
            case "refresh": lod.Refresh(); break;
            case "update": scene.Update(0); Compare(JsonValue.Parse(expected.Dequeue())); break;
            default: throw new ArgumentException(step);
        }
    }

    void Force(Group group, JsonValue level)
    {
        if (level?.JsonType == JsonType.String) scene.Lod.SwitchOff(group);
        else scene.Lod.ForceLevel(group, level == null ? (int?)null : (int)level);
    }

    void Compare(JsonValue line)
    {
        var states = (JsonObject)line["states"];
        Check(Math.Abs(scene.Lod.BudgetScale - (double)line["scale"]) < 1e-9, name);
        Check(groups.Values.Count(group => scene.Lod.State(group).Reason != Reason.Undecided) == states.Count, name);
        foreach (var entry in states)
        {
            GroupState got = scene.Lod.State(groups[entry.Key]);
            JsonValue want = entry.Value;
            bool same = Math.Abs(got.Distance - (double)want["distance"]) <= (double)want["distance"] / 1000
                && got.Category == Text(want, "category")
                && got.Level == (int)want["level"]
                && got.Visible == (bool)want["visible"]
                && got.Shadows == (bool)want["shadows"]
                && got.Impostor == (bool)want["impostor"]
                && got.UpdateEvery == (int)want["updateEvery"]
                && got.Reason.ToString().ToLowerInvariant() == (string)want["reason"];
            if (!same)
                throw new Exception($"{name}: {entry.Key} should be {want}: {scene.Lod.Explain(groups[entry.Key])}");
        }
    }
}
