// Writing values, and building elements. Every text goes in as text, never as markup.

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function byId<Type extends HTMLElement>(id: string, type: new () => Type): Type {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

export function table(rows: string[][], heads: string[] = []): HTMLTableElement {
  const made = element("table", element("tr", ...heads.map((head) => element("th", head))));
  for (const row of rows) made.append(element("tr", ...row.map((cell) => element("td", cell))));
  return made;
}

export function sayBytes(bytes: number): string {
  const unit = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), 3);
  const amount = bytes / 1024 ** unit;
  return `${amount.toFixed(unit > 0 && amount < 10 ? 1 : 0)} ${["B", "KiB", "MiB", "GiB"][unit] ?? ""}`;
}

export function sayTime(seconds: number, decimals = 2): string {
  const rounded = Number(seconds.toFixed(decimals));
  return `${String(Math.floor(rounded / 60))}:${(rounded % 60).toFixed(decimals).padStart(decimals ? 3 + decimals : 2, "0")}`;
}

/** "storedBytes" becomes "stored bytes". */
export function sayKey(key: string): string {
  return key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

export function sayValue(key: string, value: unknown): string {
  if (typeof value === "number")
    return /bytes$|^stored$/i.test(key) ? sayBytes(value) : value.toLocaleString("en");
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return value.map((each) => sayValue(key, each)).join(" to ");
  return Object.entries(value)
    .map(([part, each]) => `${sayKey(part)} ${sayValue(part, each)}`)
    .join(", ");
}
