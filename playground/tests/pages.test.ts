// Every page of the playground, on a desktop and on a phone. Screenshots, and transcripts of the
// readouts, go to `playground/build`.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { preview } from "vite";
import { launchChromium, ROOT } from "./support.js";
import { type Device, DEVICES, Visit } from "./visit.js";

const server = await preview({
  root: `${ROOT}playground`,
  preview: { host: "127.0.0.1", port: 0 },
});
const site = server.resolvedUrls?.local[0];
const browser = await launchChromium();
after(() => Promise.all([browser.close(), server.close()]));

const PLAYS = {
  async slingshot(visit) {
    for (const engine of ["Matter.js", "Planck"]) {
      await visit.press("radio", engine);
      await visit.drag([2.2, 2.7], [1.3, 1.4], () => visit.expect("Ball to dots", "–"));
      await visit.expect("Ball to textbook", (gap) => gap > 0.5);
      assert.ok((await visit.figure("Ball to dots")) < 0.008);
    }
    await visit.drag([11.5, 9.8]);
    await visit.expect("Arcs to target", "0");
    await visit.drag([7.6, 4.5]);
    await visit.expect("Arcs to target", "2");
    await visit.expect("Ball to textbook", (gap) => gap > 0.1);
  },

  async planets(visit) {
    await visit.drag([2, 2], [3.2, 2]);
    await visit.drag([9.2, 2.2], [2.6, 1.9]);
    await visit.expect("Path ends", "on green");
    await visit.drag([2.6, 1.9], [10.5, 1]);
    await visit.expect("Flight time", (seconds) => seconds > 1);
    await visit.press("button", "Launch in Planck");
    await visit.expect("Steps flown", (steps) => steps > 60);
    await visit.expect("Probe to dots", "< 0.001 mm");
  },

  async pegs(visit) {
    await visit.expect("Trusted steps", (steps) => steps > 0);
    const before = await visit.figure("Trusted steps");
    await visit.drag([6, 8], [7.9, 8.1]);
    await visit.expect("Trusted steps", (steps) => steps !== before && steps < 420);
    await visit.expect("Trusted bounces", (bounces) => bounces >= 2);
    await visit.expect("Steps flown", (steps) => steps > 150);
    assert.ok((await visit.figure("Ball to trusted dots")) < 0.008);
    await visit.press("radio", "Rapier");
    await visit.press("button", "Drop a ball");
    await visit.expect("Ball to trusted dots", (gap) => gap > 0.05);
    await visit.press("radio", "Planck");
  },

  async ropes(visit) {
    await visit.drag([1, 4], [1.5, 6]);
    await visit.press("radio", "Pin");
    await visit.drag([8, 4]);
    await visit.expect("Pins and weights", "3 and 3");
    await visit.press("button", "Reset");
    await visit.press("radio", "Weight");
    await visit.drag([7.2, 3.6]);
    await visit.expect("Pins and weights", "4 and 4");
    await visit.press("radio", "Reel");
    const length = await visit.figure("Length");
    await visit.drag([4.5, 9.3], [4.5, 8.3]);
    await visit.expect("Length", (metres) => metres > length + 0.85);
    await visit.expect("Worst stretch", (percent) => percent < 0.1);
    await visit.press("radio", "Cut");
    // A rope that still bounces can pass the finger between two of its moves.
    await visit.run(3);
    await visit.expect("Ropes", "3");
    await visit.drag([7.6, 4.6], [7.6, 2]);
    await visit.expect("Ropes", (count) => count >= 4);
  },

  async cloth(visit) {
    await visit.slide("Wind", "End");
    await visit.expect("Hem blown by", (metres) => metres > 1.5);
    await visit.slide("Wind", "Home");
    await visit.press("button", "Mend");
    await visit.expect("Hem blown by", (metres) => metres < 0.01);
    await visit.drag([6, 3], [9, 4], () => visit.expect("Hem blown by", (metres) => metres > 0.3));
    await visit.press("button", "Mend");
    await visit.expect("Torn points", "0");
    await visit.press("radio", "Tear");
    await visit.drag([2, 4.5], [6, 6]);
    await visit.expect("Torn points", (count) => count > 5);
  },
} satisfies Record<string, (visit: Visit) => Promise<void>>;

async function finish(visit: Visit, name: string): Promise<void> {
  const stem = `${ROOT}playground/build/${name}-${visit.device}`;
  await visit.page.screenshot({ path: `${stem}.png`, fullPage: true });
  writeFileSync(`${stem}.txt`, `${visit.transcript.join("\n")}\n`);
  assert.deepEqual(visit.problems, []);
}

for (const device of Object.keys(DEVICES) as Device[]) {
  for (const [name, play] of Object.entries(PLAYS)) {
    test(`${name} responds to the pointer on a ${device}`, async (context) => {
      const visit = await Visit.open(browser, device, `${site}?page=${name}`);
      context.after(() => visit.page.close());
      await play(visit);
      await visit.expect("Time per step", (time) => time > 0);
      assert.match(await visit.page.locator("code").innerText(), /predict\(|World\(/);

      const { viewport, deviceScaleFactor } = DEVICES[device];
      const { overflow, density } = await visit.page
        .locator("canvas")
        .evaluate((canvas: HTMLCanvasElement) => ({
          overflow: document.documentElement.scrollWidth,
          density: canvas.width / canvas.clientWidth,
        }));
      assert.ok(overflow <= viewport.width, "the page scrolls sideways");
      assert.equal(density, deviceScaleFactor);
      await finish(visit, name);
    });
  }
}

test("a page shows the same readouts in a browser that is four times slower", async (context) => {
  const transcripts = [];
  for (const slowdown of [1, 4]) {
    const visit = await Visit.open(browser, "phone", `${site}?page=ropes`, slowdown);
    context.after(() => visit.page.close());
    await PLAYS.ropes(visit);
    transcripts.push(visit.transcript);
  }
  assert.deepEqual(transcripts[1], transcripts[0]);
});

test("a throw in the Matter.js example knocks crates over", async (context) => {
  const visit = await Visit.open(browser, "desktop", `${site}examples/matter-aim.html`);
  context.after(() => visit.page.close());
  await visit.expect("", (crates) => crates === 0);
  for (const height of [3, 3.5, 4]) await visit.drag([8, 5], [10, height]);
  await visit.expect("", (crates) => crates > 0);
  await finish(visit, "matter-aim");
});

for (const example of ["three-flag", "three-runner"]) {
  test(`the ${example} example moves`, async (context) => {
    const visit = await Visit.open(browser, "desktop", `${site}examples/${example}.html`);
    context.after(() => visit.page.close());
    await visit.expect("", (seconds) => seconds > 0);
    const canvas = visit.page.locator("canvas");
    const [first, then] = [await canvas.screenshot(), await visit.figure("")];
    await visit.expect("", (seconds) => seconds > then + 1);
    assert.ok(!first.equals(await canvas.screenshot()), "the picture has not changed");
    await finish(visit, example);
  });
}
