// Hands configuration to the core key by key. The core checks it.
import * as abi from "./abi.js";
import type { Core } from "./core.js";
import { VistaError } from "./error.js";
import type { Fields, Heap } from "./heap.js";

export interface Level {
  ratio?: number;
  error?: number;
}

export type ConfigValue =
  null | boolean | number | string | readonly (number | string | Level)[] | Config;

/** The keys of docs/configuration.md, nested as in JSON. */
export interface Config {
  readonly [key: string]: ConfigValue | undefined;
}

const VALUE = {
  null: 0,
  bool: 1,
  number: 2,
  string: 3,
  numbers: 4,
  strings: 5,
  levels: 6,
  object: 7,
};

const isList = (value: unknown): value is readonly unknown[] => Array.isArray(value);
const isObject = (value: unknown): value is Config =>
  typeof value === "object" && value !== null && !isList(value);
const isLevel = (value: unknown): value is Level =>
  isObject(value) &&
  Object.entries(value).every(([key, n]) => /^(ratio|error)$/.test(key) && typeof n === "number");

function describeList(heap: Heap, list: readonly unknown[], key: string): Fields<abi.vista_value> {
  const count = list.length;
  if (list.every((entry) => typeof entry === "number"))
    return { kind: VALUE.numbers, count, numbers: heap.putBytes(Float64Array.from(list)) };
  if (list.every((entry) => typeof entry === "string"))
    return { kind: VALUE.strings, count, strings: heap.putTexts(list) };
  if (!list.every(isLevel))
    throw new VistaError("argument", `${key}: a list holds only numbers, strings or levels`);
  const pairs = list.flatMap((level) => [level.ratio ?? 1, level.error ?? 0]);
  return { kind: VALUE.levels, count, numbers: heap.putBytes(Float64Array.from(pairs)) };
}

function describe(heap: Heap, value: ConfigValue, key: string): Fields<abi.vista_value> {
  if (typeof value === "boolean") return { kind: VALUE.bool, number: Number(value) };
  if (typeof value === "number") return { kind: VALUE.number, number: value };
  if (typeof value === "string") return { kind: VALUE.string, string: value };
  if (isList(value)) return describeList(heap, value, key);
  return { kind: isObject(value) ? VALUE.object : VALUE.null };
}

export const putValue = (heap: Heap, value: ConfigValue, key: string): number =>
  heap.put(abi.vista_value, describe(heap, value, key));

/** What a key or a variable holds, if that is a flag, a number or a string. */
export function scalarOf({ kind, number, string }: abi.vista_value) {
  if (kind === VALUE.string) return string;
  return kind === VALUE.bool ? !!number : kind === VALUE.number ? number : undefined;
}

function setTree(core: Core, config: number, tree: Config, above: string[]): void {
  for (const [name, value] of Object.entries(tree)) {
    if (value === undefined || (name === "$schema" && !above.length)) continue;
    const path = [...above, name];
    core.call((c, heap, error) => {
      const given = putValue(heap, value, path.join("."));
      c.vista_config_set_path(config, heap.putTexts(path), path.length, given, error);
    });
    if (isObject(value)) setTree(core, config, value, path);
  }
}

/** Lends `use` a vista_config of the trees, each laid over those before it. */
export function withConfig<T>(core: Core, trees: readonly Config[], use: (config: number) => T): T {
  const config = core.c.vista_config_create(0);
  if (!config) throw new VistaError("memory", "out of memory");
  try {
    for (const tree of trees) {
      if (!isObject(tree)) throw new VistaError("argument", "a configuration is an object of keys");
      setTree(core, config, tree, []);
    }
    return use(config);
  } finally {
    core.c.vista_config_destroy(config);
  }
}

export function addMod(core: Core, config: number, mod: Config): void {
  withConfig(core, [mod], (made) =>
    core.call((c, _, e) => c.vista_config_add_mod(config, made, e)),
  );
}

export function warningsOf(core: Core, config: number): string[] {
  const warnings: string[] = [];
  for (let text; (text = core.c.vista_config_warning(config, warnings.length));)
    warnings.push(core.heap.text(text));
  return warnings;
}
