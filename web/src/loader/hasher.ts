import { hex } from "../hex.js";

/** wasm/hash.c in base 64, which the build fills in. */
declare const HASH_MODULE: string;

const PAGE_BYTES = 65536;

interface Exports {
  memory: WebAssembly.Memory;
  hash: (address: number, size: number) => bigint;
}

/** Gives a function from bytes to their XXH64. */
export async function createHasher(): Promise<(bytes: Uint8Array) => string> {
  const module = Uint8Array.from(atob(HASH_MODULE), (character) => character.charCodeAt(0));
  const { memory, hash } = (await WebAssembly.instantiate(module)).instance
    .exports as unknown as Exports;
  const start = memory.buffer.byteLength;
  return (bytes) => {
    const lacking = start + bytes.length - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES));
    new Uint8Array(memory.buffer, start).set(bytes);
    return hex(BigInt.asUintN(64, hash(start, bytes.length)));
  };
}
