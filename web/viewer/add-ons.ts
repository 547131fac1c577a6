// The add-ons that the address names, as in ?mount=isle@2000,0,0.
import type { FullCore, Mount } from "vistalod/full";

/** Only folders beside the page, so that a link cannot have it show another site's content. */
const ADD_ON = /^([\w-]+)(?:@([^,]+),([^,]+),([^,]+))?$/;

export async function mountAddOns(core: FullCore, query: URLSearchParams): Promise<Mount[]> {
  const mounts = [];
  for (const text of query.getAll("mount")) {
    const [, folder, x, y, z] = ADD_ON.exec(text) ?? [];
    if (!folder) throw new Error(`mount=${text}: expected FOLDER or FOLDER@X,Y,Z`);
    mounts.push(await core.mount(folder, x ? { offset: [+x, Number(y), Number(z)] } : {}));
  }
  return mounts;
}
