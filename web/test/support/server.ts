// Hosts on loopback: one of our own that misbehaves to order, and nginx.
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import * as http from "node:http";
import { type AddressInfo, connect } from "node:net";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { ROOT, SCRATCH } from "./worlds.js";

export interface Served {
  path: string;
  range: string | undefined;
  bytes: number;
  /** One more than that of the latest reply that had ended when it was asked for. */
  roundTrip: number;
  query: string;
  authorization: string | undefined;
  /** As Date.now gives it. */
  sentAt: number;
}

/** Returns whether it has dealt with the reply. `body` is what a good host would send. */
export type Fault = (reply: http.ServerResponse, body: Buffer, path: string) => boolean;

const TYPES: Partial<Record<string, string>> = {
  ".js": "text/javascript",
  ".html": "text/html",
  ".css": "text/css",
};

const IMPORTS = {
  three: "/node_modules/three/build/three.module.js",
  "three/addons/": "/node_modules/three/examples/jsm/",
  vistalod: "/dist/index.js",
  "vistalod/full": "/dist/full/index.js",
  "vistalod/full/three": "/dist/full/three.js",
  "vistalod/three": "/dist/three.js",
  "@three.ez/instanced-mesh": "/node_modules/@three.ez/instanced-mesh/build/index.js",
  "bvh.js": "/node_modules/bvh.js/build/index.js",
};
const PAGE = `<!doctype html><link rel="icon" href="data:,">
<script type="importmap">${JSON.stringify({ imports: IMPORTS }).replaceAll('"/', '"/site/web/')}</script>`;

/** Serves a page at /site/, the package's folder at /site/web/, and `folder` at /site/world/. */
export class Host {
  /** Of the world's files. */
  log: Served[] = [];
  ranges: "honoured" | "ignored" = "honoured";
  compresses = false;
  cors = false;
  /** An isolated page has a finer clock. */
  isolates = false;
  latencyMs = 0;
  fault: Fault | undefined;
  #roundTrips = 0;
  readonly #server = http.createServer((request, reply) => void this.#answer(request, reply));

  private constructor(private readonly folder: string) {}

  static async start(folder: string): Promise<Host> {
    const host = new Host(folder);
    await once(host.#server.listen(0, "127.0.0.1"), "listening");
    return host;
  }

  get port(): number {
    return (this.#server.address() as AddressInfo).port;
  }

  get site(): string {
    return `http://127.0.0.1:${String(this.port)}/site/`;
  }

  get world(): string {
    return `${this.site}world/`;
  }

  get bytes(): number {
    return this.log.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  #shape(file: Buffer, range: string | undefined, reply: http.ServerResponse): Buffer {
    const [first, last] = range?.match(/\d+/g)?.map(Number) ?? [];
    if (this.cors) reply.setHeader("Access-Control-Allow-Origin", "*");
    if (this.compresses) reply.setHeader("Content-Encoding", "gzip");
    const body = this.compresses ? gzipSync(file) : file;
    if (first === undefined || last === undefined || this.ranges === "ignored") return body;
    reply.statusCode = 206;
    reply.setHeader(
      "Content-Range",
      `bytes ${String(first)}-${String(last)}/${String(body.length)}`,
    );
    return body.subarray(first, last + 1);
  }

  async #answer(request: http.IncomingMessage, reply: http.ServerResponse): Promise<void> {
    const { pathname, search: query } = new URL(request.url ?? "", this.site);
    const [, area, path = ""] = /^\/site\/(web|world)\/(.+)/.exec(pathname) ?? [];
    const file = join(area === "web" ? join(ROOT, "web") : this.folder, path);
    reply.setHeader("Content-Type", TYPES[area ? extname(path) : ".html"] ?? "text/plain");
    reply.setHeader("Cache-Control", "no-store");
    if (this.isolates) {
      reply.setHeader("Cross-Origin-Opener-Policy", "same-origin");
      reply.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    }
    if (pathname === "/site/") return void reply.end(PAGE);
    if (!area || !fs.existsSync(file)) return void reply.writeHead(404).end();
    if (area === "web") return void reply.end(fs.readFileSync(file));
    const { range, authorization } = request.headers;
    const body = this.#shape(fs.readFileSync(file), range, reply);
    const roundTrip = this.#roundTrips + 1;
    await sleep(this.latencyMs);
    this.#roundTrips = Math.max(this.#roundTrips, roundTrip);
    const bytes = body.length;
    this.log.push({ path, range, query, authorization, bytes, roundTrip, sentAt: Date.now() });
    if (!this.fault?.(reply, body, path)) reply.end(body);
  }
}

async function isListening(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect").then(
    () => !!socket.destroy(),
    () => false,
  );
}

/** Serves `folder` at /deep/below/, compressing all that it can. */
export async function startNginx(folder: string) {
  const spare = await Host.start(folder);
  const { port } = spare;
  spare.close();
  const prefix = fs.mkdtempSync(join(SCRATCH, "nginx-"));
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path tmp;`,
  );
  fs.writeFileSync(
    join(prefix, "nginx.conf"),
    `daemon off; master_process off; pid pid; events {}
     http { ${temporary.join(" ")} include /etc/nginx/mime.types;
       log_format short '$status $uri'; access_log log short; log_not_found off; gzip on; gzip_types *;
       server { listen 127.0.0.1:${String(port)}; location /deep/below/ { alias ${folder}/; } } }`,
  );
  const env = { PATH: `${process.env.PATH ?? ""}:/usr/sbin` };
  const child = spawn("nginx", ["-p", prefix, "-c", "nginx.conf", "-e", "stderr"], {
    env,
    stdio: "inherit",
  });
  while (child.exitCode === null && !(await isListening(port))) await sleep(20);
  return {
    url: `http://127.0.0.1:${String(port)}/deep/below/`,
    log: () => fs.readFileSync(join(prefix, "log"), "utf8").trim().split("\n"),
    close: () => void child.kill(),
  };
}
