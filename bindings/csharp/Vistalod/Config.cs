using System;
using System.Collections.Generic;
using System.Text;
using Vistalod.Layouts;

namespace Vistalod
{
    /// <summary>Keys and values, checked as they are set. docs/configuration.md lists them. Each call lays
    /// keys over those that it has.</summary>
    public sealed unsafe class Config : IDisposable
    {
        IntPtr handle = Native.Made(Native.vista_config_create(null));

        internal IntPtr Handle => Native.Open(handle, nameof(Config));

        internal static Config Of(SceneOptions options)
        {
            var config = new Config();
            try
            {
                if (options.ConfigFile != null) config.ReadFile(options.ConfigFile);
                if (options.Config != null) config.ReadJson(options.Config);
                foreach (string setting in options.Settings ?? Array.Empty<string>()) config.ReadSetting(setting);
                foreach (string json in options.Mods ?? Array.Empty<string>())
                    using (Config mod = Of(new SceneOptions { Config = json }))
                        config.AddMod(mod);
                return config;
            }
            catch
            {
                config.Dispose();
                throw;
            }
        }

        public void Dispose()
        {
            if (handle != IntPtr.Zero) Native.vista_config_destroy(handle);
            handle = IntPtr.Zero;
        }

        /// <summary>One key by its dotted path, such as "ranges.detailed".</summary>
        public void Set(string key, Value value)
        {
            using Scratch scratch = Scratch.Begin();
            vista_error error;
            Native.Check(Native.vista_config_set(Handle, Scratch.Required(key, nameof(key)), value.ToNative(), &error), &error);
        }

        public void ReadJson(string json)
        {
            using Scratch scratch = Scratch.Begin();
            byte* text = Scratch.Required(json, nameof(json));
            vista_error error;
            Native.Check(Native.vista_config_read_json(Handle, text, (UIntPtr)Encoding.UTF8.GetByteCount(json), null, &error), &error);
        }

        public void ReadFile(string path)
        {
            using Scratch scratch = Scratch.Begin();
            vista_error error;
            Native.Check(Native.vista_config_read_file(Handle, Scratch.Required(path, nameof(path)), &error), &error);
        }

        /// <summary>"KEY=VALUE".</summary>
        public void ReadSetting(string setting)
        {
            using Scratch scratch = Scratch.Begin();
            vista_error error;
            Native.Check(Native.vista_config_read_setting(Handle, Scratch.Required(setting, nameof(setting)), &error), &error);
        }

        /// <summary>Keys that a mod may not set are left out, each with a warning.</summary>
        public void AddMod(Config mod)
        {
            vista_error error;
            Native.Check(Native.vista_config_add_mod(Handle, mod.Handle, &error), &error);
        }

        public string[] Warnings
        {
            get
            {
                var warnings = new List<string>();
                for (byte* next; (next = Native.vista_config_warning(Handle, (uint)warnings.Count)) != null;)
                    warnings.Add(Texts.Read(next));
                return warnings.ToArray();
            }
        }
    }

    /// <summary>The value of a key. A bool, a number, a string or an array converts to it.</summary>
    public unsafe struct Value
    {
        public ValueKind Kind;
        /// <summary>A bool is 0 or 1.</summary>
        public double Number;
        public string String;
        /// <summary>For a passport's levels, pairs of a ratio and an error.</summary>
        public double[] Numbers;
        public string[] Strings;

        public static implicit operator Value(bool flag) => new Value { Kind = ValueKind.Bool, Number = flag ? 1 : 0 };
        public static implicit operator Value(double number) => new Value { Kind = ValueKind.Number, Number = number };
        public static implicit operator Value(string text) =>
            new Value { Kind = text == null ? ValueKind.Null : ValueKind.String, String = text };
        public static implicit operator Value(double[] numbers) => new Value { Kind = ValueKind.Numbers, Numbers = numbers };
        public static implicit operator Value(string[] texts) => new Value { Kind = ValueKind.Strings, Strings = texts };

        static uint WidthOf(ValueKind kind) => kind == ValueKind.Levels ? 2u : 1u;

        internal static Value Of(vista_value* value) => new Value
        {
            Kind = value->kind,
            Number = value->number,
            String = Texts.Read(value->@string),
            Numbers = value->numbers == null ? null : Native.Span<double>(value->numbers, WidthOf(value->kind) * value->count).ToArray(),
            Strings = value->strings == null ? null : Texts.Read(value->strings, value->count),
        };

        internal vista_value* ToNative() => Scratch.Copy(new vista_value
        {
            size = (uint)sizeof(vista_value),
            kind = Kind,
            number = Number,
            @string = Scratch.Text(String),
            count = (uint)((Kind == ValueKind.Strings ? Strings?.Length : Numbers?.Length) ?? 0) / WidthOf(Kind),
            numbers = Scratch.CopyAll<double>(Numbers),
            strings = Scratch.Texts(Strings),
        });
    }
}
