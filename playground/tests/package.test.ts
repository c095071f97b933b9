// The tarball, as a stranger gets it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { launchChromium, newPage, ROOT, watch } from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "bolas-"));
after(() => rmSync(folder, { recursive: true }));

const run = (program: string, ...words: string[]) =>
  execFileSync(program, words, { cwd: folder, encoding: "utf8" });
const tsc = (...words: string[]) => run(`${ROOT}playground/node_modules/.bin/tsc`, ...words);

cpSync(`${ROOT}playground/tests/consumer`, folder, { recursive: true });
const tarball = run("npm", "pack", "--silent", `${ROOT}crates/bolas-wasm`).trim();
run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
symlinkSync(
  `${ROOT}playground/node_modules/planck`,
  join(folder, "node_modules/planck"),
  "junction",
);
const EXPECTED = "2 arcs; 2.000 m of rope";

test("a strict TypeScript program compiles against the tarball and runs in Node", () => {
  tsc();
  assert.equal(run("node", "program.js").trim(), EXPECTED);
});

test("it loads from a plain module script and through a bundler", async (context) => {
  tsc();
  await build({ root: folder, base: "./", configFile: false, logLevel: "error" });
  const types: Record<string, string> = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".wasm": "application/wasm",
  };
  const server = createServer((request, response) => {
    const path = join(folder, new URL(request.url ?? "", "http://localhost").pathname);
    readFile(path).then(
      (bytes) => response.writeHead(200, { "content-type": types[extname(path)] }).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  context.after(() => server.close());
  const browser = await launchChromium();
  context.after(() => browser.close());

  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  for (const path of ["plain.html", "dist/index.html"]) {
    const page = await newPage(browser);
    const problems = await watch(page, site);
    const logged = new Promise((say) => {
      page.once("console", (message) => say(message.text()));
      page.once("pageerror", say);
    });
    await page.goto(`${site}/${path}`);
    assert.equal(await logged, EXPECTED);
    assert.deepEqual(problems, []);
  }
});

test("the examples in the documentation compile and run", () => {
  const pages = ["docs/web.md", "docs/web-engines.md", "crates/bolas-wasm/README.md"];
  for (const [index, page] of pages.entries()) {
    const blocks = [...readFileSync(ROOT + page, "utf8").matchAll(/^```ts\r?\n([^]*?)^```/gm)];
    assert.ok(blocks.length > 0);
    writeFileSync(join(folder, `page${index}.ts`), blocks.map(([, code]) => code).join("\n"));
  }
  tsc();
  for (const index of pages.keys()) run("node", `page${index}.js`);
});

test("each of the playground's snippets runs as it is shown", () => {
  const snippets = `${ROOT}playground/src/snippets`;
  for (const name of readdirSync(snippets)) {
    cpSync(join(snippets, name), join(folder, "snippet.mjs"));
    const printed = run("node", "snippet.mjs");
    assert.ok(/\d/.test(printed) && !/NaN|undefined/.test(printed), `${name} prints ${printed}`);
  }
});

// The limits guard against growth. They leave a little room above the sizes in `docs/web.md`.
for (const [entry, path, limit] of [
  ["bolas/flight", "dist/flight", 235_000],
  ["bolas", "dist", 720_000],
] as const) {
  test(`a browser downloads at most ${limit / 1000} KB for ${entry}`, (context) => {
    const dist = join(folder, "node_modules/bolas", path);
    const loaded = readdirSync(dist).filter((name) => /\.(js|wasm)$/.test(name));
    const whole = Buffer.concat(loaded.map((name) => readFileSync(join(dist, name))));
    const bytes = gzipSync(whole, { level: 9 }).length;
    context.diagnostic(`${(bytes / 1000).toFixed(0)} KB gzipped`);
    assert.ok(bytes <= limit, `${bytes} bytes gzipped`);
  });
}
