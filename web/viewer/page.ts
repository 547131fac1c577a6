// The page's elements. Whatever comes from a world is set as text, never as markup.
export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page lacks #${id}`);
  return found;
}

/** Hides the element when there is no text. */
export function showText(id: string, text: string): void {
  const shown = element(id, HTMLElement);
  if (shown.textContent !== text) shown.textContent = text;
  shown.hidden = !text;
}

export function showProperties(rows: [string, unknown][]): void {
  const cell = (tag: string, value: unknown) =>
    Object.assign(document.createElement(tag), {
      textContent: typeof value === "string" ? value : JSON.stringify(value),
    });
  const list = element("properties", HTMLElement);
  list.replaceChildren(...rows.flatMap(([key, value]) => [cell("dt", key), cell("dd", value)]));
  element("selection", HTMLElement).hidden = !rows.length;
}

/** It also shows over the view, until the controls are first used. */
export function showHelp(text: string): void {
  showText("help", text);
  showText("hint", text);
  const dismiss = () => {
    showText("hint", "");
  };
  for (const type of ["pointerdown", "wheel", "keydown"])
    addEventListener(type, dismiss, { once: true });
}

/** Each colour is 0xRRGGBBAA. With none it is hidden. */
export function showLegend(levels: [level: number, color: number][]): void {
  const swatches = levels.map(([level, color]) => {
    const swatch = Object.assign(document.createElement("span"), { textContent: String(level) });
    swatch.style.background = `#${color.toString(16).padStart(8, "0")}`;
    return swatch;
  });
  const legend = element("legend", HTMLElement);
  legend.replaceChildren("Finer", ...swatches, "coarser");
  legend.hidden = !levels.length;
}

/** These call `apply` now and on each change. */
export function bindSwitch(id: string, on: boolean, apply: (on: boolean) => void): void {
  const input = element(id, HTMLInputElement);
  input.checked = on;
  input.addEventListener("input", () => {
    apply(input.checked);
  });
  apply(on);
}

export function bindChoice(id: string, value: string, apply: (value: string) => void): void {
  const select = element(id, HTMLSelectElement);
  if (![...select.options].some((option) => option.value === value)) select.add(new Option(value));
  select.value = value;
  select.addEventListener("input", () => {
    apply(select.value);
    select.blur();
  });
  apply(value);
}

/** This calls `apply` on each change. */
export function bindDistance(id: string, metres: number, apply: (metres: number) => void): void {
  const slider = element(id, HTMLInputElement);
  const label = () =>
    slider.nextElementSibling?.replaceChildren(`${(slider.valueAsNumber / 1000).toFixed(1)} km`);
  slider.max = String(Math.max(Number(slider.max), metres));
  slider.valueAsNumber = metres;
  slider.addEventListener("input", () => {
    apply(slider.valueAsNumber);
    label();
  });
  label();
}
