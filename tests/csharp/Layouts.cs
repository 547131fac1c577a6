using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Vistalod;
using static Program;

static class Layouts
{
    public static void MatchTheAbi(string path)
    {
        Dictionary<string, string[]> abi = File.ReadLines(path).Select(line => line.Split(' '))
            .ToDictionary(words => $"{words[0]} {words[1]}");
        var structs = typeof(Scene).Assembly.GetTypes().Where(type => type.Name.StartsWith("vista_")).ToList();
        Check(structs.Count > 20);
        foreach (System.Type type in structs)
        {
            foreach (FieldInfo field in type.GetFields())
            {
                string name = $"field {type.Name}.{field.Name}";
                if (!abi.ContainsKey(name) && char.IsDigit(name.Last())) continue; // an array's later element
                Check(abi[name][2] == Marshal.OffsetOf(type, field.Name).ToString(), name);
            }
        }

        var wholes = new Dictionary<string, System.Type>
        {
            ["error"] = structs.Single(type => type.Name == "vista_error"),
            ["slot"] = typeof(Slot),
            ["part"] = typeof(Part),
            ["map"] = typeof(Map),
            ["group"] = typeof(Group),
            ["lease"] = typeof(Lease),
            ["tile_key"] = typeof(TileKey),
            ["box"] = typeof(Box),
            ["line_vertex"] = typeof(LineVertex),
            ["cluster_record"] = typeof(ClusterRecord),
        };
        foreach (var whole in wholes)
            Check(abi[$"size vista_{whole.Key}"][2] == Marshal.SizeOf(whole.Value).ToString(), whole.Key);

        foreach (MethodInfo call in typeof(Scene).Assembly.GetType("Vistalod.Native").GetMethods().Where(call => call.Name.StartsWith("vista_")))
        {
            string prototype = string.Join(" ", abi[$"function {call.Name}"]);
            int count = prototype.EndsWith("()") ? 0 : prototype.Split(',').Length;
            Check(call.GetParameters().Length == count, prototype);
        }
    }
}
