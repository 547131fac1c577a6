// One GET, with every way in which it can fail put into words.
import { messageOf, VistaError } from "../error.js";
import { inNode, readLocalFile } from "../platform.js";
import type { NetworkOptions } from "./protocol.js";

export interface Download {
  /** The first byte, and the one after the last. */
  range?: readonly [number, number];
  /** On the reply, which may be the whole file anyway. */
  limit: number;
  cache?: RequestCache;
  signal?: AbortSignal;
}

const STALL_SECONDS = 10;
const MAX_RETRY_AFTER_SECONDS = 30;

/** When the server last said that it may be asked again. */
let quietUntil = 0;

const sleep = (seconds: number) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

export async function patiently<T>(attempt: () => Promise<T>): Promise<T> {
  for (const pause of [0.25, 1]) {
    try {
      return await attempt();
    } catch {
      await sleep(pause);
    }
  }
  return attempt();
}

async function readBody(reply: Response, limit: number, heard: () => void): Promise<Uint8Array> {
  const reader = reply.body?.getReader();
  const chunks = [];
  let length = 0;
  for (let chunk; (chunk = (await reader?.read())?.value);) {
    heard();
    chunks.push(chunk);
    length += chunk.length;
    if (length > limit) throw new VistaError("limit", "the reply is too long");
  }
  const body = new Uint8Array(length);
  for (const chunk of chunks.reverse()) body.set(chunk, (length -= chunk.length));
  return body;
}

function checkStatus(reply: Response): void {
  if (reply.status === 200 || reply.status === 206) return;
  const seconds = Number(reply.headers.get("Retry-After")) || 0;
  quietUntil = Date.now() + Math.min(seconds, MAX_RETRY_AFTER_SECONDS) * 1000;
  throw new VistaError("io", `the server answered ${String(reply.status)}`);
}

/** A browser does not say whether the network failed or CORS forbade the reply. */
function explain(url: string, error: unknown): string {
  if (inNode) return messageOf((error as Error).cause ?? error);
  return new URL(url).origin === self.origin
    ? "the connection failed"
    : `the connection failed, or the host sends no Access-Control-Allow-Origin header (CORS) for ${self.origin}`;
}

export async function download(
  url: string,
  request: Download,
  options: NetworkOptions,
): Promise<Uint8Array> {
  if (quietUntil > Date.now()) await sleep((quietUntil - Date.now()) / 1000);
  const { range, cache, signal } = request;
  const stall = options.stallSeconds ?? STALL_SECONDS;
  const controller = new AbortController();
  const abort = controller.abort.bind(controller);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const heard = () => {
    clearTimeout(timer);
    timer = setTimeout(
      abort,
      stall * 1000,
      new VistaError("io", `the server sent nothing for ${String(stall)} s`),
    );
  };
  signal?.addEventListener("abort", abort);
  try {
    signal?.throwIfAborted();
    if (inNode && url.startsWith("file:")) return await readLocalFile(url);
    const headers = { ...options.headers };
    if (range) headers.Range = `bytes=${String(range[0])}-${String(range[1] - 1)}`;
    heard();
    const { credentials } = options;
    const reply = await fetch(url, { headers, cache, credentials, signal: controller.signal });
    checkStatus(reply);
    return await readBody(reply, request.limit, heard);
  } catch (thrown) {
    const error: unknown = controller.signal.reason ?? thrown;
    abort();
    const known = error instanceof VistaError;
    throw new VistaError(
      known ? error.code : "io",
      `${url}: ${known ? error.message : explain(url, error)}`,
    );
  } finally {
    clearTimeout(timer);
  }
}
