// The host of a bundle: its address, which may hold secrets, and when it may be asked.
import { messageOf, VistaError, within } from "../error.js";
import { type Download, download } from "./download.js";
import type { NetworkOptions } from "./protocol.js";

const STALL_SECONDS = 10;
const LONGEST_RETRY_AFTER = 864e5;

const now = () => performance.now();

export class Host {
  /** With its last slash, and no password or query. */
  readonly folder: string;
  readonly #query: string;
  readonly #options: NetworkOptions & { stallSeconds: number };
  #lastFailure: unknown;
  /** What its Retry-After header asked for. */
  #quietUntil = 0;

  constructor(place: string, { stallSeconds = STALL_SECONDS, ...options }: NetworkOptions) {
    const { protocol, host, pathname, search, username, password } = new URL(place);
    this.folder = `${protocol}//${host}${pathname.replace(/\/manifest\.json$|\/?$/, "/")}`;
    this.#query = search;
    // fetch refuses a URL that has a user.
    const user = `${username}:${password}`.replace(/%(..)/g, (_, code: string) =>
      String.fromCharCode(parseInt(code, 16)),
    );
    const basic = user !== ":" && { Authorization: `Basic ${btoa(user)}` };
    this.#options = { ...options, stallSeconds, headers: { ...basic, ...options.headers } };
  }

  /** For messages. Of a local bundle it has the last folder alone. */
  nameOf(file: string): string {
    return this.folder.replace(/^file:.*\/(?=.)/, "") + file;
  }

  async download(file: string, request: Download): Promise<Uint8Array> {
    let asked = 0;
    const pause = (header: string) => {
      const said = /^\d+$/.test(header) ? +header * 1000 : Date.parse(header) - Date.now();
      asked = Math.min(said || 0, LONGEST_RETRY_AFTER);
      this.#quietUntil = Math.max(this.#quietUntil, now() + asked);
    };
    try {
      return await download(this.folder + file + this.#query, request, this.#options, pause);
    } catch (error) {
      const named = (this.#lastFailure = within(this.nameOf(file), error));
      if (asked > 0) named.retryAfter = asked / 1000;
      throw named;
    }
  }

  /** Tries three times. A pause that the host asks for is waited out if it is no longer than a stall. */
  async patiently<T>(attempt: () => Promise<T>): Promise<T> {
    for (const pause of [250, 1000]) {
      try {
        return await attempt();
      } catch (error) {
        const asked = this.#quietUntil - now();
        if (asked > this.#options.stallSeconds * 1000) throw error;
        await new Promise((resolve) => setTimeout(resolve, pause + Math.max(asked, 0)));
      }
    }
    return attempt();
  }

  /** Throws the last failure while the host's pause lasts. */
  checkPause(): void {
    if (now() < this.#quietUntil) throw new VistaError("io", messageOf(this.#lastFailure));
  }
}
