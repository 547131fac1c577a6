// The add-ons and edits that the address names, as in ?mount=isle@2000,0,0&edits.
import type { FullCore, Mount } from "vistalod/full";

/** Only folders beside the page, so that a link cannot have it show another site's content. */
const ADD_ON = /^([\w-]+)(?:@([^,]+),([^,]+),([^,]+))?$/;

export async function mountAddOns(core: FullCore, query: URLSearchParams): Promise<Mount[]> {
  const mounts = [];
  for (const text of query.getAll("mount")) {
    const [place = "", name] = text.split(",name=");
    const [, folder, x, y, z] = ADD_ON.exec(place) ?? [];
    if (!folder) throw new Error(`mount=${text}: expected FOLDER or FOLDER@X,Y,Z`);
    const named = name ? { name } : {};
    mounts.push(
      await core.mount(folder, x ? { ...named, offset: [+x, Number(y), Number(z)] } : named),
    );
  }
  return mounts;
}

export async function loadEdits(core: FullCore, query: URLSearchParams): Promise<void> {
  if (!query.has("edits")) return;
  const response = await fetch("edits.bin");
  if (!response.ok) throw new Error(`edits.bin: HTTP ${String(response.status)}`);
  core.edits.replace(new Uint8Array(await response.arrayBuffer()));
}
