// A page of the built playground, worked with a real mouse or a real finger. Its time passes
// only when the test says so.

import assert from "node:assert/strict";
import type { Browser, Locator, Page } from "playwright-core";
import { FRAMES_PER_SECOND, openPaused, runFrames } from "./clock.js";
import { deliver, finger, mouse } from "./pointer.js";
import { newPage, watch } from "./support.js";

/** In the stage's metres: 12 across and 10 up. */
type Point = [x: number, y: number];

export const DEVICES = {
  desktop: { viewport: { width: 1280, height: 800 }, deviceScaleFactor: 1, hasTouch: false },
  phone: {
    viewport: { width: 375, height: 740 },
    deviceScaleFactor: 2,
    hasTouch: true,
    isMobile: true,
  },
  sideways: {
    viewport: { width: 780, height: 360 },
    deviceScaleFactor: 2,
    hasTouch: true,
    isMobile: true,
  },
};

export type Device = keyof typeof DEVICES;

/** Seconds of the page's time between two looks at a readout. */
const BEAT = 0.1;
/** A hand moves a little in each frame. This is 6 m/s, or a stage in two seconds. */
const METRES_A_MOVE = 0.1;
/** How many beats a readout has to reach what is expected of it. */
const MOST_BEATS = 200;
const METRES: Record<string, number> = { mm: 0.001, cm: 0.01 };

export class Visit {
  /** The frame and every readout, each time that the page has run. */
  readonly transcript: string[] = [];
  #frame = 0;

  private constructor(
    readonly page: Page,
    readonly device: Device,
    readonly problems: string[],
  ) {}

  /** `slowdown` makes the browser run the page that many times slower. */
  static async open(browser: Browser, device: Device, url: string, slowdown = 1): Promise<Visit> {
    const page = await newPage(browser, DEVICES[device]);
    const session = await page.context().newCDPSession(page);
    await session.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
    const visit = new Visit(page, device, await watch(page, url));
    await openPaused(page, url);
    assert.deepEqual(visit.problems, []);
    await visit.run(BEAT);
    return visit;
  }

  /** Lets some seconds of the page's time pass. */
  async run(seconds: number): Promise<void> {
    const frames = Math.round(seconds * FRAMES_PER_SECOND);
    await runFrames(this.page, frames);
    this.#frame += frames;
    const readouts = await this.page.locator("output").allInnerTexts();
    this.transcript.push([this.#frame, ...readouts].join(" | "));
    assert.deepEqual(this.problems, []);
  }

  async text(label: string): Promise<string> {
    const output = await only(this.page.locator(label ? `output[name="${label}"]` : "output"));
    return output.innerText();
  }

  /** A readout's first number, with lengths in metres. A dash is NaN. */
  async figure(label: string): Promise<number> {
    const [, number, unit = ""] = /([\d.]+) ?(\w*)/.exec(await this.text(label)) ?? [];
    return Number(number) * (METRES[unit] ?? 1);
  }

  /** Runs the page until a readout passes a test, or has a text. */
  async expect(label: string, wanted: string | ((figure: number) => boolean)): Promise<void> {
    const holds = async () =>
      typeof wanted === "string"
        ? (await this.text(label)) === wanted
        : wanted(await this.figure(label));
    for (let beat = 0; beat < MOST_BEATS; beat++) {
      await this.run(BEAT);
      if (await holds()) return;
    }
    assert.fail(`"${label}" reads ${await this.text(label)}, not ${wanted}`);
  }

  async press(role: "button" | "radio", name: string): Promise<void> {
    const control = await only(this.page.getByRole(role, { name, exact: true }));
    const press = () => (DEVICES[this.device].hasTouch ? control.tap() : control.click());
    await deliver(this.page, "click", press);
    await this.run(BEAT);
  }

  /** Takes a slider up by some of its steps. */
  async nudge(name: string, steps: number): Promise<void> {
    for (let step = 0; step < steps; step++) await this.slide(name, "ArrowRight");
  }

  /** Takes a slider to one of its ends, or up a step. */
  async slide(name: string, key: "Home" | "End" | "ArrowRight"): Promise<void> {
    const slider = await only(this.page.getByRole("slider", { name }));
    await deliver(this.page, "keyup", () => slider.press(key));
    await this.run(BEAT);
  }

  /** Touches a point, and moves to another if there is one. `whileHeld` runs before letting go. */
  async drag(from: Point, to?: Point, whileHeld?: () => Promise<void>): Promise<void> {
    const canvas = await only(this.page.locator("canvas"));
    await canvas.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const box = await canvas.boundingBox();
    assert.ok(box);
    const [endX, endY] = to ?? from;
    const along = (share: number) => ({
      x: box.x + ((from[0] + (endX - from[0]) * share) / 12) * box.width,
      y: box.y + (1 - (from[1] + (endY - from[1]) * share) / 10) * box.height,
    });
    const pointer = DEVICES[this.device].hasTouch ? await finger(this.page) : mouse(this.page);
    await pointer.down(along(0));
    const moves = Math.ceil(Math.hypot(endX - from[0], endY - from[1]) / METRES_A_MOVE);
    for (let move = 1; move <= moves; move++) {
      await runFrames(this.page, 1);
      await pointer.move(along(move / moves));
    }
    this.#frame += moves;
    await this.run(BEAT);
    await whileHeld?.();
    await pointer.up();
  }
}

/** Fails at once if an element is missing, where Playwright would wait for it. */
async function only(locator: Locator): Promise<Locator> {
  assert.equal(await locator.count(), 1, `the page should have one ${locator}`);
  return locator;
}
