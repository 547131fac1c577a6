// One server for all: HTTP/2, with gzip where it helps, behind a line of 50 ms and 20 Mbit/s.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import * as http2 from "node:http2";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { ROOT, SCRATCH } from "../../test/support/worlds.js";

const LATENCY_MS = 50;
const BYTES_PER_MS = 20e6 / 8 / 1000;

const PEERS = "/bench/tiles/node_modules";
const IMPORTS = {
  three: "/web/node_modules/three/build/three.module.js",
  "three/addons/": "/web/node_modules/three/examples/jsm/",
  "three/": "/web/node_modules/three/",
  "vistalod/three": "/web/dist/three.js",
  "3d-tiles-renderer": `${PEERS}/3d-tiles-renderer/build/index.three.js`,
  cesium: `${PEERS}/cesium/Build/Cesium/index.js`,
};
const PAGE = `<!doctype html><link rel="icon" href="data:,"><body>
<script>CESIUM_BASE_URL = "${PEERS}/cesium/Build/Cesium/"</script>
<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;
const TYPES: Partial<Record<string, string>> = {
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};

function certificate() {
  const [key, cert] = [join(SCRATCH, "key.pem"), join(SCRATCH, "cert.pem")];
  const words = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost".split(" ");
  execFileSync("openssl", [...words, "-keyout", key, "-out", cert], { stdio: "pipe" });
  return { key: fs.readFileSync(key), cert: fs.readFileSync(cert) };
}

/** Serves the repository, which costs nothing, and `folder` at /data/. */
export class Host {
  bytes = 0;
  requests = 0;
  /** When the line has sent all that it was given. */
  #freeAt = 0;
  readonly #zipped = new Map<string, Buffer>();
  readonly #server = http2.createSecureServer(
    certificate(),
    (request, reply) => void this.#answer(request, reply),
  );

  private constructor(private readonly folder: string) {
    this.#zipFolder(join(folder, "tileset"));
  }

  static async start(folder: string): Promise<Host> {
    const host = new Host(folder);
    await once(host.#server.unref().listen(0, "127.0.0.1"), "listening");
    return host;
  }

  get site(): string {
    return `https://127.0.0.1:${String((this.#server.address() as AddressInfo).port)}/`;
  }

  #zipFolder(folder: string): void {
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) this.#zipFolder(path);
      else this.#zipped.set(path, gzipSync(fs.readFileSync(path), { level: 9 }));
    }
  }

  async #answer(request: http2.Http2ServerRequest, reply: http2.Http2ServerResponse) {
    const { pathname } = new URL(request.url, this.site);
    const isData = pathname.startsWith("/data/");
    const file = isData ? join(this.folder, pathname.slice(6)) : join(ROOT, pathname);
    reply.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    reply.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    reply.setHeader("Content-Type", pathname === "/" ? "text/html" : (TYPES[extname(file)] ?? ""));
    if (pathname === "/") return void reply.end(PAGE);
    if (!fs.existsSync(file)) return void reply.writeHead(404).end();
    if (!isData) return void reply.end(fs.readFileSync(file));
    reply.setHeader("Cache-Control", "max-age=3600");
    const body = this.#shape(file, request.headers.range, reply);
    this.bytes += body.length;
    this.requests++;
    const now = performance.now();
    this.#freeAt = Math.max(this.#freeAt, now + LATENCY_MS) + body.length / BYTES_PER_MS;
    await sleep(this.#freeAt - now);
    reply.end(body);
  }

  #shape(file: string, range: string | undefined, reply: http2.Http2ServerResponse): Buffer {
    const zipped = this.#zipped.get(file);
    if (zipped) reply.setHeader("Content-Encoding", "gzip");
    const whole = zipped ?? fs.readFileSync(file);
    const [first, last] = range?.match(/\d+/g)?.map(Number) ?? [];
    if (first === undefined || last === undefined) return whole;
    reply.statusCode = 206;
    reply.setHeader("Content-Range", `bytes ${[first, last].join("-")}/${String(whole.length)}`);
    return whole.subarray(first, last + 1);
  }
}
