import type * as abi from "./abi.js";
import { VistaError } from "./error.js";
import type { Fields } from "./heap.js";

const NUMBERS = [
  "scale",
  "pixelError",
  "drawDistance",
  "minScreenSize",
  "impostorDistance",
  "shadowDistance",
  "maxInstances",
  "maxLevel",
] as const;
const LISTS = ["screenSizes", "distances", "updateDistances", "updateIntervals"] as const;
const INHERIT = -1;

/** The rule keys of docs/configuration.md. */
export type Rule = Record<(typeof NUMBERS)[number], number> &
  Record<(typeof LISTS)[number], number[]>;

export function ruleFields(rule: Partial<Rule>): Fields<abi.vista_rule> {
  const fields: Fields<abi.vista_rule> = {};
  for (const key of NUMBERS) fields[key] = rule[key] ?? INHERIT;
  for (const key of LISTS) fields[key] = { count: rule[key]?.length, values: rule[key] };
  const unknown = Object.keys(rule).find((key) => !(key in fields));
  if (unknown) throw new VistaError("not-found", `rule.${unknown}: unknown key`);
  return fields;
}

export function ruleFrom(struct: abi.vista_rule): Rule {
  const lists = LISTS.map((key) => [key, struct[key].values.slice(0, struct[key].count)]);
  return { ...struct, ...Object.fromEntries(lists) } as Rule;
}
