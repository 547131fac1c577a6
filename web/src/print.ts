// vsnprintf for the core's messages: %s, %c, %d, %u, %x, %f and %g, with widths and precisions.
import type { Heap } from "./heap.js";

const CONVERSION = /%([-0]?)(\d*)(?:\.(\d+|\*))?(ll|[lz]?)(.)/g;

function general(number: number, digits: number): string {
  const [mantissa, power] = number
    .toExponential(digits - 1)
    .split("e")
    .map(Number);
  const rounded = Number(number.toPrecision(digits));
  if (power === undefined || (power >= -4 && power < digits)) return String(rounded);
  return `${String(mantissa)}e${power < 0 ? "-" : "+"}${String(Math.abs(power)).padStart(2, "0")}`;
}

/** `values` is a va_list: the arguments side by side, each aligned to its size. */
function format(heap: Heap, pattern: string, values: number): string {
  const { view } = heap;
  const next = (size: number) => (values = Math.ceil(values / size + 1) * size) - size;
  const convert = (kind: string, wide: boolean, digits?: number): string => {
    if (kind === "%") return kind;
    if (kind === "f" || kind === "g") {
      const number = view.getFloat64(next(8), true);
      return kind === "f" ? number.toFixed(digits ?? 6) : general(number, digits ?? 6);
    }
    const bits = wide ? view.getBigInt64(next(8), true) : BigInt(view.getInt32(next(4), true));
    if (kind === "s") return heap.text(Number(bits)).slice(0, digits);
    if (kind === "c") return String.fromCharCode(Number(bits));
    return (kind === "d" ? bits : BigInt.asUintN(wide ? 64 : 32, bits)).toString(
      kind === "x" ? 16 : 10,
    );
  };
  return pattern.replace(CONVERSION, (_, ...groups: (string | undefined)[]) => {
    const [flag, width, precision, length, kind = ""] = groups;
    const digits = precision === "*" ? view.getInt32(next(4), true) : Number(precision);
    const text = convert(kind, length === "ll", digits >= 0 ? digits : undefined);
    return flag === "-"
      ? text.padEnd(Number(width))
      : text.padStart(Number(width), flag ? "0" : " ");
  });
}

export function print(
  heap: Heap,
  out: number,
  size: number,
  pattern: number,
  values: number,
): number {
  const bytes = new TextEncoder().encode(format(heap, heap.text(pattern), values));
  if (size) heap.array(Uint8Array, out, size).set([...bytes.subarray(0, size - 1), 0]);
  return bytes.length;
}
