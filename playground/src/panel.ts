// What stands beside the canvas: readouts and controls.

export interface Page {
  title: string;
  lead: string;
  hint: string;
  /** A whole program that does what the page shows. */
  snippet: string;
  start(canvas: HTMLCanvasElement): void;
}

export function find<E extends HTMLElement>(selector: string): E {
  const element = document.querySelector<E>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

export function add<K extends keyof HTMLElementTagNameMap>(
  parent: HTMLElement,
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
): HTMLElementTagNameMap[K] {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/** Adds a labelled figure, and returns what sets it. */
export function readout(label: string, colour = ""): (text: string | number) => void {
  const card = add(find("#readouts"), "label", { textContent: label });
  // Figures change every frame, which is too often to read aloud.
  const output = add(card, "output", { textContent: "–", ariaLive: "off", name: label });
  output.style.color = colour;
  return (text) => {
    if (output.value !== String(text)) output.value = String(text);
  };
}

/** A readout of time. Browsers blur their clocks, so it is the mean over half a second. */
export function stopwatch(label: string) {
  const show = readout(label);
  let [spent, steps, shown] = [0, 0, 0];
  return <T>(work: () => T, stepsIn: (result: T) => number): T => {
    const start = performance.now();
    const result = work();
    spent += performance.now() - start;
    steps += stepsIn(result);
    if (start - shown > 500 && steps > 0 && spent > 0) {
      const micros = (spent / steps) * 1000;
      show(
        micros < 995 ? `${Number(micros.toPrecision(2))} µs` : `${(micros / 1000).toFixed(1)} ms`,
      );
      [spent, steps, shown] = [0, 0, start];
    }
    return result;
  };
}

export function distanceText(metres: number): string {
  if (metres < 1e-6) return "< 0.001 mm";
  const [value, unit] = metres < 0.01 ? [1000, "mm"] : metres < 1 ? [100, "cm"] : [1, "m"];
  return `${Number((metres * value).toPrecision(2))} ${unit}`;
}

export const percentText = (share: number) =>
  `${Math.max(0, share * 100).toFixed(share < 0.01 ? 3 : 1)}%`;

/** One of a few. The first is chosen to begin with. */
export function choice<T extends string>(
  label: string,
  names: readonly [T, ...T[]],
  changed?: () => void,
): { value: T } {
  const state = { value: names[0] };
  const group = add(find("#controls"), "fieldset");
  add(group, "legend", { textContent: label });
  for (const name of names) {
    const option = add(group, "label", { textContent: name });
    const input = add(option, "input", { type: "radio", name: label, checked: name === names[0] });
    input.addEventListener("change", () => {
      state.value = name;
      changed?.();
    });
  }
  return state;
}

export function slider(
  label: string,
  range: { min: number; max: number; step: number; value: number; unit?: string },
  changed?: () => void,
): { value: number } {
  const state = { value: range.value };
  const row = add(find("#controls"), "label", { textContent: label, className: "slider" });
  const figure = add(row, "span", { ariaHidden: "true" });
  const input = add(row, "input", { type: "range" });
  for (const key of ["min", "max", "step", "value"] as const) input[key] = String(range[key]);
  const read = () => {
    state.value = input.valueAsNumber;
    figure.textContent = `${input.value} ${range.unit ?? ""}`;
  };
  input.addEventListener("input", () => {
    read();
    changed?.();
  });
  read();
  return state;
}

export function button(label: string, pressed: () => void): void {
  add(find("#controls"), "button", { textContent: label }).addEventListener("click", pressed);
}
