// Reading and writing C's structs, by the layouts in abi.ts.
import { VistaError } from "./error.js";

type Integer = "Uint8" | "Int16" | "Uint16" | "Int32" | "Uint32";
type Scalar = Integer | "Float32" | "Float64" | "BigInt64" | "BigUint64";
type Kind = Scalar | "bool" | "text" | Layout<object>;

export type Layout<T> = readonly [
  size: number,
  fields: { readonly [K in keyof T]: Field },
  type?: T,
];

type Input<T> = T extends readonly (infer E)[]
  ? ArrayLike<E>
  : T extends object
    ? Fields<T>
    : T | null;
export type Fields<T> = { [K in keyof T]?: Input<T[K]> };

export interface Allocator {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(address: number): void;
}

/** The count is 0 unless it is an array. */
type Field = readonly [offset: number, kind: Kind, count: number];
type ArrayType<A> = new (buffer: ArrayBuffer, offset: number, length: number) => A;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

interface Access {
  size: number;
  /** Of an integer of 32 bits or fewer. */
  least: number | undefined;
  get: (this: DataView, at: number, isLittleEndian: boolean) => unknown;
  set: (this: DataView, at: number, value: unknown, isLittleEndian: boolean) => void;
}

/** Worked out once for each kind, since every update reads and writes structs. */
const accesses: Partial<Record<Scalar, Access>> = {};

const accessTo = (kind: Scalar): Access =>
  (accesses[kind] ??= {
    size: Number(/\d+/.exec(kind)) / 8,
    least: kind.startsWith("U") ? 0 : kind.startsWith("I") ? -(2 ** 31) : undefined,
    get: Reflect.get(DataView.prototype, `get${kind}`),
    set: Reflect.get(DataView.prototype, `set${kind}`) as Access["set"],
  });

function sizeOf(kind: Kind): number {
  if (typeof kind !== "string") return kind[0];
  return kind === "bool" ? 1 : kind === "text" ? 4 : accessTo(kind).size;
}

/** Each word is a field: "name,kind,count,offset". To keep the download small, a kind is by default
 * "Uint32", a struct is its index in `inner`, and an offset is the next multiple of the kind's size. */
export function layout<T>(size: number, words: string, ...inner: Layout<object>[]): Layout<T> {
  const fields: Record<string, Field> = {};
  let end = 0;
  for (const word of words.split(" ")) {
    const [name = "", given, count = 0, offset] = word.split(",");
    const kind = given ? (inner[+given] ?? (given as Kind)) : "Uint32";
    const step = sizeOf(kind);
    const at = +(offset ?? Math.ceil(end / step) * step);
    fields[name] = [at, kind, +count];
    end = at + step * (+count || 1);
  }
  return [size, fields] as unknown as Layout<T>;
}

/** C would take NaN for 0, and wrap what does not fit. */
function checkInteger(least: number, value: unknown, name: string): void {
  const number = value as number;
  if (!Number.isInteger(number) || number < least || number >= least + 2 ** 32)
    throw new VistaError("argument", `${name}: ${String(value)} is not a whole number in range`);
}

/** A vector that is left out would be zero. This one is refused. */
export const required = <T>(vector: T | undefined): T | never[] => vector ?? [];

/** The same for a number, which the core then refuses as not finite. */
export const given = (value: number | null | undefined): number => value ?? NaN;

export class Heap {
  #bytes = new Uint8Array();
  #view = new DataView(this.#bytes.buffer);
  readonly #temporary: number[] = [];

  constructor(private readonly allocator: Allocator) {}

  /** Asking the memory for its buffer is slow, and the old one empties when it grows. */
  get view(): DataView<ArrayBuffer> {
    if (!this.#bytes.length) {
      this.#bytes = new Uint8Array(this.allocator.memory.buffer);
      this.#view = new DataView(this.#bytes.buffer);
    }
    return this.#view;
  }

  /** A window on the memory, which empties if the memory grows. */
  array<A>(type: ArrayType<A>, address: number, length: number): A {
    return new type(this.view.buffer, address, length);
  }

  /** A pointer or a count. */
  word(address: number): number {
    return this.view.getUint32(address, true);
  }

  /** Runs `work`, then frees all that it allocated. */
  scope<T>(work: () => T): T {
    const mark = this.#temporary.length;
    try {
      return work();
    } finally {
      for (const address of this.#temporary.splice(mark)) this.allocator.free(address);
    }
  }

  allocate(size: number): number {
    const address = size < 2 ** 31 ? this.allocator.malloc(size + 1) : 0;
    if (!address) throw new VistaError("memory", "out of memory");
    this.#temporary.push(address);
    this.array(Uint8Array, address, size + 1).fill(0);
    return address;
  }

  putBytes(data: ArrayBufferView): number {
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    const address = this.allocate(bytes.length);
    this.array(Uint8Array, address, bytes.length).set(bytes);
    return address;
  }

  putText(text: string | null | undefined): number {
    return text == null ? 0 : this.putBytes(encoder.encode(text));
  }

  putTexts(texts: readonly string[]): number {
    return this.putBytes(Uint32Array.from(texts, (text) => this.putText(text)));
  }

  /** A missing coordinate becomes NaN, which the core refuses. */
  putVector(vector: ArrayLike<number>): number {
    return this.putBytes(Float64Array.from({ length: 3 }, (_, i) => vector[i] ?? NaN));
  }

  /** What is left out is zero. A `size` that comes first is always the struct's own. */
  put<T>(layout: Layout<T>, fields: Fields<NoInfer<T>> = {}): number {
    const address = this.allocate(layout[0]);
    this.#write(layout as Kind, address, fields, "");
    return address;
  }

  #write(kind: Kind, at: number, value: unknown, name: string): void {
    if (typeof kind !== "string") {
      const fields = kind[1] as Record<string, Field>;
      for (const key in fields) {
        const { 0: offset, 1: inner, 2: count } = fields[key] as Field;
        const given = key === "size" && !offset ? kind[0] : (value as Record<string, unknown>)[key];
        if (given == null) continue;
        if (!count) this.#write(inner, at + offset, given, key);
        else this.#writeList(inner, at + offset, given as unknown[], count, key);
      }
    } else if (kind === "text") {
      const address = this.putText(value as string);
      this.view.setUint32(at, address, true);
    } else if (kind === "bool") {
      this.view.setUint8(at, value ? 1 : 0);
    } else {
      const { least, set } = accessTo(kind);
      if (least !== undefined) checkInteger(least, value, name);
      set.call(this.view, at, value, true);
    }
  }

  #writeList(kind: Kind, at: number, values: unknown[], count: number, name: string): void {
    const isVector = count <= 4;
    if (!(values.length <= count) || (isVector && values.length < count))
      throw new VistaError(
        "argument",
        `${name}: expected a list of ${isVector ? "" : "at most "}${String(count)} numbers`,
      );
    for (let i = 0; i < values.length; i++)
      this.#write(kind, at + i * sizeOf(kind), values[i], name);
  }

  text(address: number): string {
    if (!address) return "";
    const bytes = new Uint8Array(this.view.buffer, address);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  get<T>(layout: Layout<T>, address: number): T {
    return this.#read(layout as Kind, address) as T;
  }

  /** One field, where the whole struct would cost too much. */
  field<T, K extends keyof T>(layout: Layout<T>, address: number, key: K): T[K] {
    const { 0: offset, 1: kind, 2: count } = layout[1][key];
    const at = address + offset;
    return (count ? this.#readList(kind, at, count) : this.#read(kind, at)) as T[K];
  }

  /** Structs that lie side by side. */
  getAll<T>(layout: Layout<T>, address: number, count: number): T[] {
    return this.#readList(layout as Kind, address, count) as T[];
  }

  /** Follows each of a list of pointers. */
  each<T>(address: number, count: number, read: (pointer: number) => T): T[] {
    const list = [];
    for (let i = 0; i < count; i++) list.push(read(this.word(address + 4 * i)));
    return list;
  }

  #read(kind: Kind, at: number): unknown {
    if (kind === "text") return this.text(this.word(at));
    if (kind === "bool") return this.view.getUint8(at) !== 0;
    if (typeof kind === "string") return accessTo(kind).get.call(this.view, at, true);
    const fields = kind[1] as Record<string, Field>;
    const struct: Record<string, unknown> = {};
    for (const key in fields) {
      if (key !== "size" || fields[key]?.[0])
        struct[key] = this.field(kind as Layout<typeof struct>, at, key);
    }
    return struct;
  }

  #readList(kind: Kind, at: number, count: number): unknown[] {
    const list = [];
    for (const size = sizeOf(kind); list.length < count; at += size)
      list.push(this.#read(kind, at));
    return list;
  }
}
