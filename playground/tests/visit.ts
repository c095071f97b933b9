// A page of the built playground, worked with a real mouse or a real finger.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "playwright-core";
import { watch } from "./support.js";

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
};

export type Device = keyof typeof DEVICES;

/** Software rendering on a busy machine is slow. */
const PATIENCE = 60_000;
const METRES: Record<string, number> = { mm: 0.001, cm: 0.01 };

export class Visit {
  private constructor(
    readonly page: Page,
    readonly device: Device,
    readonly problems: string[],
  ) {}

  static async open(browser: Browser, device: Device, url: string): Promise<Visit> {
    const page = await browser.newPage(DEVICES[device]);
    page.setDefaultTimeout(PATIENCE);
    const problems = await watch(page, url);
    await page.goto(url);
    await page.locator("output").first().waitFor({ state: "attached" });
    return new Visit(page, device, problems);
  }

  text(label: string): Promise<string> {
    return this.page.locator(label ? `output[name="${label}"]` : "output").innerText();
  }

  /** A readout's first number, with lengths in metres. A dash is NaN. */
  async figure(label: string): Promise<number> {
    const [, number, unit = ""] = /([\d.]+) ?(\w*)/.exec(await this.text(label)) ?? [];
    return Number(number) * (METRES[unit] ?? 1);
  }

  /** Waits for a readout to pass a test, or to have a text. */
  async expect(label: string, wanted: string | ((figure: number) => boolean)): Promise<void> {
    const holds = async () =>
      typeof wanted === "string"
        ? (await this.text(label)) === wanted
        : wanted(await this.figure(label));
    const start = Date.now();
    while (!(await holds())) {
      assert.deepEqual(this.problems, []);
      assert.ok(
        Date.now() - start < PATIENCE,
        `"${label}" reads ${await this.text(label)}, not ${wanted}`,
      );
      await sleep(50);
    }
  }

  async press(role: "button" | "radio", name: string): Promise<void> {
    const control = this.page.getByRole(role, { name, exact: true });
    await (this.device === "phone" ? control.tap() : control.click());
  }

  /** Takes a slider to one of its ends. */
  slide(name: string, key: "Home" | "End"): Promise<void> {
    return this.page.getByRole("slider", { name }).press(key);
  }

  /** Touches a point, and moves to another if there is one. `whileHeld` runs before letting go. */
  async drag(from: Point, to?: Point, whileHeld?: () => Promise<void>): Promise<void> {
    const canvas = this.page.locator("canvas");
    await canvas.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const box = await canvas.boundingBox();
    assert.ok(box);
    const [endX, endY] = to ?? from;
    const along = (share: number) => ({
      x: box.x + ((from[0] + (endX - from[0]) * share) / 12) * box.width,
      y: box.y + (1 - (from[1] + (endY - from[1]) * share) / 10) * box.height,
    });
    const pointer = await this.#pointer();
    await pointer.down(along(0));
    if (to) for (const share of [0.25, 0.5, 0.75, 1]) await pointer.move(along(share));
    await whileHeld?.();
    // A finger that lifts while it moves is a fling, and Chromium ignores the tap after one.
    await sleep(150);
    await pointer.move(along(1));
    await pointer.up();
  }

  async #pointer() {
    type At = { x: number; y: number };
    const { mouse } = this.page;
    if (this.device === "desktop") {
      const move = ({ x, y }: At) => mouse.move(x, y);
      return { move, down: (at: At) => move(at).then(() => mouse.down()), up: () => mouse.up() };
    }
    // Playwright can tap, but only the browser's own protocol can drag a finger.
    const session = await this.page.context().newCDPSession(this.page);
    const touch = (type: "touchStart" | "touchMove" | "touchEnd") => (at?: At) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: at ? [at] : [] });
    return { down: touch("touchStart"), move: touch("touchMove"), up: touch("touchEnd") };
  }
}
