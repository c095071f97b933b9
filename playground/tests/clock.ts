// A clock that only the test moves, so that a page does the same on a slow machine as on a fast one.

import type { Page } from "playwright-core";

export const FRAMES_PER_SECOND = 60;

interface Controls {
  /** Settles when the page first asks for a frame, or fails before it does. */
  started: Promise<unknown>;
  run(frames: number): void;
}

declare const frameClock: Controls;

/** Runs in the page, before any script of its own. */
function replaceClocks(framesPerSecond: number): void {
  const requests = new Map<number, FrameRequestCallback>();
  let [frame, reads, lastId] = [0, 0, 0];
  const frameTime = () => (frame * 1000) / framesPerSecond;

  // Each read takes 10 µs, because a page shows no timing for work that took no time.
  performance.now = () => frameTime() + 0.01 * reads++;
  Date.now = () => Math.floor(performance.now());
  window.cancelAnimationFrame = (id) => void requests.delete(id);

  const controls: Controls = {
    started: new Promise((start) => {
      addEventListener("error", start);
      addEventListener("unhandledrejection", start);
      window.requestAnimationFrame = (callback) => {
        start(undefined);
        requests.set(++lastId, callback);
        return lastId;
      };
    }),
    run(frames) {
      for (let count = 0; count < frames; count++) {
        if (requests.size === 0) throw new Error("the page has stopped asking for frames");
        [frame, reads] = [frame + 1, 0];
        // What a callback requests belongs to the next frame.
        const lastDue = lastId;
        for (const [id, callback] of requests) {
          if (id > lastDue) break;
          requests.delete(id);
          callback(frameTime());
        }
      }
    },
  };
  Object.assign(window, { frameClock: controls });
}

/** Loads a page, and returns when it waits for its first frame. */
export async function openPaused(page: Page, url: string): Promise<void> {
  await page.addInitScript(replaceClocks, FRAMES_PER_SECOND);
  await page.goto(url);
  await page.evaluate(async () => void (await frameClock.started));
}

/** Runs a frame, and returns the share of the canvas that is drawn on. */
export function coverage(page: Page): Promise<number> {
  return page.evaluate(() => {
    // A WebGL canvas can be read only in the task that drew it.
    frameClock.run(1);
    const copy = new OffscreenCanvas(120, 100).getContext("2d")!;
    copy.drawImage(document.querySelector("canvas")!, 0, 0, 120, 100);
    const { data } = copy.getImageData(0, 0, 120, 100);
    return data.filter((value, index) => index % 4 === 3 && value > 200).length / (120 * 100);
  });
}

export function runFrames(page: Page, frames: number): Promise<void> {
  return page.evaluate((count) => frameClock.run(count), frames);
}
