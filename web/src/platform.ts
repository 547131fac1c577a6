// What differs between browsers and Node.js.
import { messageOf, VistaError } from "./error.js";

export const inNode = typeof process === "object" && typeof self === "undefined";

/** The name is no literal, so that bundlers leave the import alone. */
export function nodeModule<T>(name: string): Promise<T> {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ `node:${name}`) as Promise<T>;
}

export async function readLocalFile(url: string): Promise<Uint8Array<ArrayBuffer>> {
  const fs = await nodeModule<typeof import("node:fs/promises")>("fs/promises");
  return new Uint8Array(await fs.readFile(new URL(url)));
}

/** In Node.js, what is not a URL is a path. */
export async function resolvePlace(place: string | URL): Promise<URL> {
  if (inNode && !/^\w\w+:\//.test(String(place)))
    return (await nodeModule<typeof import("node:url")>("url")).pathToFileURL(String(place));
  try {
    return new URL(place, inNode ? undefined : location.href);
  } catch {
    throw new VistaError("argument", "the bundle's URL is malformed"); // and may hold a password
  }
}

/** It asks for no MIME type, which many hosts get wrong. */
export async function compile(url: string): Promise<WebAssembly.Module> {
  try {
    if (url.startsWith("file:")) return await WebAssembly.compile(await readLocalFile(url));
    const reply = await fetch(url);
    if (!reply.ok) throw new Error(`the server answered ${String(reply.status)}`);
    return await WebAssembly.compile(await reply.arrayBuffer());
  } catch (error) {
    throw new VistaError("io", `${url}: this file of Vistalod did not load: ${messageOf(error)}`);
  }
}
