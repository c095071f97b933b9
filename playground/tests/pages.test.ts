// Every page of the playground, on a desktop and on a phone. Screenshots, and transcripts of the
// readouts, go to `playground/build`.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { preview } from "vite";
import { coverage } from "./clock.js";
import { launchChromium, ROOT } from "./support.js";
import { type Device, DEVICES, Visit } from "./visit.js";

const server = await preview({
  root: `${ROOT}playground`,
  preview: { host: "127.0.0.1", port: 0 },
});
const site = server.resolvedUrls?.local[0];
const browser = await launchChromium();
after(() => Promise.all([browser.close(), server.close()]));

/** The tolerance of a guide for the playground's balls, which is 4% of their radius. */
const TOLERANCE = 0.008;

const PLAYS = {
  async slingshot(visit) {
    for (const engine of ["Matter.js", "Planck"]) {
      await visit.press("radio", engine);
      await visit.drag([2.2, 2.7], [1.3, 1.4], () => visit.expect("Ball to bright dots", "–"));
      await visit.run(2.5);
      assert.ok((await visit.figure("Ball to bright dots")) < TOLERANCE);
      // With the same drag, only the step sets them apart: about g t dt / 2, or 15 cm.
      await visit.expect("Ball to textbook", (gap) => gap > 0.05 && gap < 0.5);
    }
    // A ball that was pulled as far as it goes can be picked up there again.
    await visit.drag([2.2, 2.7], [0.4, 0.9]);
    await visit.nudge("Air damping", 1);
    await visit.drag([0.78, 1.28], [1.2, 1.5], () => visit.expect("Arcs to target", "–"));

    await visit.drag([11.5, 9.8]);
    await visit.expect("Arcs to target", "0");
    await visit.drag([7.6, 4.5]);
    await visit.expect("Arcs to target", "2");
    await visit.slide("Air damping", "Home");
    await visit.press("button", "Launch");
    await visit.expect("Ball to target", (miss) => miss < TOLERANCE);
  },

  async planets(visit) {
    await visit.drag([2, 2], [3.2, 2]);
    await visit.drag([9.2, 2.2], [2.6, 1.9]);
    await visit.expect("Path ends", "on green");
    await visit.drag([2.6, 1.9], [10.5, 1]);
    await visit.press("button", "Launch in Planck");
    await visit.expect("Steps flown", (steps) => steps > 60);
    await visit.expect("Probe to dots", "< 0.001 mm");
    await visit.drag([10.8, 8.4], [7, 7.6]);
    await visit.press("button", "Find the shot");
    await visit.expect("Probe to target", (miss) => miss < TOLERANCE);
  },

  async pegs(visit) {
    await visit.expect("Trusted steps", (steps) => steps > 0);
    const before = await visit.figure("Trusted steps");
    await visit.drag([6, 8], [7.9, 8.1]);
    await visit.expect("Trusted steps", (steps) => steps !== before && steps < 420);
    await visit.press("radio", "Another engine's");
    await visit.expect("Ball to bright dots", (gap) => gap > 0.05);
    await visit.press("radio", "Its own rule");
    for (const engine of ["Matter.js", "Planck", "Rapier"]) {
      await visit.press("radio", engine);
      await visit.expect("Trusted bounces", (bounces) => bounces > 0);
      await visit.run((await visit.figure("Trusted steps")) / 60);
      assert.ok((await visit.figure("Ball to bright dots")) < TOLERANCE, engine);
    }
  },

  async ropes(visit) {
    // The pin that holds 100 kg follows the hand.
    await visit.drag([4.5, 9.3], [5.5, 8.9], () =>
      visit.expect("Hand to rope", (gap) => gap < 0.1),
    );
    await visit.press("button", "Reset");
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
    // The bridge cannot be wound shorter than its span, so the winch stalls and holds.
    await visit.drag([8, 4], [8, 6]);
    await visit.run(3);
    assert.ok((await visit.figure("Worst stretch")) < 0.1);
    // With 41 kg on it, a span of 7 m pulls this hard only if it sags by less than 7 mm.
    assert.ok((await visit.figure("Highest tension")) < 250 * 41 * 9.81);
    const wound = await visit.text("Length");
    await visit.run(1);
    assert.equal(await visit.text("Length"), wound);
    await visit.press("radio", "Cut");
    await visit.expect("Ropes", "3");
    await visit.drag([7.6, 4.6], [7.6, 2]);
    await visit.expect("Ropes", (count) => count >= 4);
  },

  async compare(visit) {
    await visit.slide("Load on a rope of 1 kg", "End");
    await visit.drag([2, 5], [3, 6]);
    await visit.run(2);
    assert.ok((await visit.figure("bolas, worst stretch")) < 0.5);
    for (const rival of ["Verlet", "Planck"]) {
      assert.ok((await visit.figure(`${rival}, worst stretch`)) > 5);
    }
    await visit.slide("Load on a rope of 1 kg", "Home");
    await visit.nudge("Load on a rope of 1 kg", 9);
    await visit.run(1);
  },

  async hook(visit) {
    await visit.drag([4.4, 9], undefined, async () => {
      await visit.expect("Height", (metres) => metres > 7);
      assert.ok((await visit.figure("Stretch")) < 0.5);
    });
    await visit.expect("Stretch", "–");
    await visit.expect("Height", (metres) => metres < 4);
    await visit.press("button", "Start again");
    await visit.drag([5, 9], undefined, () => visit.expect("Rings", (count) => count > 0));
  },

  async cloth(visit) {
    await visit.slide("Wind", "Home");
    await visit.press("button", "Mend");
    const calm = await coverage(visit.page);
    await visit.drag([6, 3], [8, 4], () => visit.expect("Hem blown by", (metres) => metres > 0.2));
    await visit.press("button", "Mend");
    await visit.expect("Torn points", "0");
    // One stroke right across drops the lower part on the floor.
    await visit.press("radio", "Tear");
    await visit.drag([1.5, 5.2], [11, 5.5]);
    await visit.run(1.5);
    assert.ok((await coverage(visit.page)) < 0.75 * calm);
    await visit.press("button", "Mend");
    await visit.slide("Wind", "End");
    await visit.run(2);
    assert.ok((await coverage(visit.page)) > 0.5 * calm, "a gale turns the banner edge-on");
    await visit.expect("Torn points", "0");
  },

  async character(visit) {
    const bones = await visit.figure("Swinging bones on each side");
    await visit.drag([4, 5], [6, 5]);
    await visit.run(1);
    assert.ok((await visit.figure("bolas, deepest in the body")) < 0.03);
    await visit.nudge("Crowd on each side", 2);
    await visit.expect("Swinging bones on each side", (count) => count === 3 * bones);
    await visit.slide("Crowd on each side", "Home");
    await visit.run(0.5);
  },
} satisfies Record<string, (visit: Visit) => Promise<void>>;

async function finish(visit: Visit, name: string): Promise<void> {
  const stem = `${ROOT}playground/build/${name}-${visit.device}`;
  await visit.page.screenshot({ path: `${stem}.png`, fullPage: true });
  writeFileSync(`${stem}.txt`, `${visit.transcript.join("\n")}\n`);
  assert.deepEqual(visit.problems, []);
}

async function checkLayout(visit: Visit): Promise<void> {
  const { viewport, deviceScaleFactor } = DEVICES[visit.device];
  const found = await visit.page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
    const code = document.querySelector("pre")!;
    return {
      width: document.documentElement.scrollWidth,
      hiddenCode: code.scrollWidth - code.clientWidth,
      stage: { width: canvas.clientWidth, height: canvas.clientHeight },
      density: canvas.width / canvas.clientWidth,
    };
  });
  assert.ok(found.width <= viewport.width, "the page scrolls sideways");
  assert.equal(found.hiddenCode, 0, "the code is cut off");
  // A finger on the stage does not scroll the page, so the stage must never fill the screen.
  assert.ok(found.stage.height < viewport.height - 40);
  assert.ok(found.stage.width * found.stage.height < 0.6 * viewport.width * viewport.height);
  assert.equal(found.density, deviceScaleFactor);
}

for (const [name, play] of Object.entries(PLAYS)) {
  for (const device of ["desktop", "phone"] satisfies Device[]) {
    test(`${name} responds to the pointer on a ${device}`, async (context) => {
      const visit = await Visit.open(browser, device, `${site}?page=${name}`);
      context.after(() => visit.page.close());
      await play(visit);
      const times = await visit.page.locator('output[name*="ime per"]').allInnerTexts();
      assert.ok(times.length > 0 && times.every((time) => parseFloat(time) > 0));
      await checkLayout(visit);
      await finish(visit, name);
    });
  }

  test(`${name} fits a phone on its side, and copies its snippet`, async (context) => {
    const visit = await Visit.open(browser, "sideways", `${site}?page=${name}`);
    context.after(() => visit.page.close());
    await checkLayout(visit);
    await visit.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await visit.press("button", "Copy");
    await visit.page.getByRole("button", { name: "Copied" }).waitFor();
    const snippet = readFileSync(`${ROOT}playground/src/snippets/${name}.ts`, "utf8");
    assert.equal(await visit.page.evaluate(() => navigator.clipboard.readText()), snippet);
    assert.equal(await visit.page.locator("pre").textContent(), snippet);
    await finish(visit, name);
  });
}

for (const device of ["desktop", "phone"] satisfies Device[]) {
  test(`the first screen on a ${device} says what bolas is, and leads to the manual`, async (context) => {
    const visit = await Visit.open(browser, device, `${site}`);
    context.after(() => visit.page.close());
    const welcome = visit.page.locator("#welcome");
    const box = await welcome.boundingBox();
    assert.ok(box && box.y + box.height < DEVICES[device].viewport.height);
    await finish(visit, "welcome");
    await welcome.getByRole("link").first().click();
    assert.equal(await visit.page.locator("#in-your-game").innerText(), "In your game");
    await finish(visit, "manual");
  });
}

test("every link in the site's manual leads somewhere", () => {
  const folder = `${ROOT}playground/dist/manual/`;
  for (const page of readdirSync(folder).filter((name) => name.endsWith(".html"))) {
    const links = readFileSync(folder + page, "utf8").matchAll(
      / (?:href|src)="(?!http)([^"#]*)#?([^"]*)"/g,
    );
    for (const [link, file, fragment = ""] of links) {
      const target = folder + (file || page);
      assert.ok(existsSync(target), `${page} has${link}`);
      const hasHeading = readFileSync(target, "utf8").includes(`id="${decodeURI(fragment)}"`);
      assert.ok(!fragment || hasHeading, `${page} has${link}`);
    }
  }
});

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
