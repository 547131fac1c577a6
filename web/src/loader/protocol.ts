// What a scene and its worker say to each other. Hashes are 16 hex digits.
import type { vista_texture } from "../abi.js";
import type { ErrorCode } from "../error.js";

export interface NetworkOptions {
  /** A reply has failed if 4 KiB of it take longer than this. The default is 10. */
  stallSeconds?: number;
  /** Sent with each request for the bundle. */
  headers?: Record<string, string>;
  credentials?: "omit" | "same-origin" | "include";
}

export interface Head {
  /** Of the folder, without its password and query. */
  url: string;
  /** For messages. */
  name: string;
  contentHash: string;
  decodedSize: number;
  layers: { name: string; roots: string; decodedSize: number }[];
}

/** An image stays out of its blob: the browser decodes it, and hands it to the GPU itself. */
export interface Picture {
  /** A PNG or JPEG file. */
  file: Uint8Array<ArrayBuffer>;
  bitmap?: ImageBitmap;
}

export interface Decoded {
  bytes: Uint8Array<ArrayBuffer>;
  picture?: Picture;
  /** If a texture was converted: `bytes` are then its mips, and not its blob. */
  texture?: vista_texture;
}

/** What to make of a texture. */
export interface Conversion {
  recipe: number;
  room: number;
  /** The URL of the module that writes ETC2, and reads DDS and KTX2 files. */
  module: string;
}

export type Order =
  | { open: string; ticket: number; options: NetworkOptions }
  | { load: string; ticket: number; size: number; patient: boolean; conversion?: Conversion }
  | { module: WebAssembly.Module }
  | { cancel: number }
  | { page: string; held: boolean };

export type Answer =
  | { ticket: number; value: Head | Decoded }
  | { ticket: number; code: ErrorCode; message: string; retryAfter?: number };
