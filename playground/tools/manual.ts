// Puts the README and the manual in the built site, as pages under `manual/`.

import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import type { Plugin } from "vite";

const ROOT = new URL("../../", import.meta.url);

/** Where a file of the repository is in the site, if it is there. */
function placeOf(path: string): string | undefined {
  if (path === "README.md") return "index.html";
  if (path === "CHANGELOG.md") return "changelog.html";
  return path.startsWith("docs/")
    ? path.slice("docs/".length).replace(/\.md$/, ".html")
    : undefined;
}

function render(path: string): string {
  const target = (href: string) => {
    if (/^(#|https?:)/.test(href)) return href;
    const [file = "", fragment] = href.split("#");
    const place = placeOf(posix.join(posix.dirname(path), file));
    return place && (fragment ? `${place}#${fragment}` : place);
  };
  const markdown = new Marked(gfmHeadingId(), {
    walkTokens(token) {
      if (token.type === "link" || token.type === "image") token.href = target(token.href) ?? "";
      // Lines that start with "# " are compiled with a Rust example, but are not part of it.
      if (token.type === "code" && token.lang?.startsWith("rust"))
        token.text = token.text.replace(/^# .*\n?/gm, "");
    },
    renderer: {
      // The site holds no source files, so a link to one becomes its text.
      link({ href, tokens }) {
        return href ? false : this.parser.parseInline(tokens);
      },
    },
  });
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>bolas manual</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="manual.css">
<nav><a href="../index.html">Playground</a> · <a href="index.html#manual">Contents</a></nav>
${markdown.parse(readFileSync(new URL(path, ROOT), "utf8"), { async: false })}`;
}

export const manual = (): Plugin => ({
  name: "manual",
  generateBundle() {
    const emit = (name: string | undefined, source: string | Uint8Array) =>
      this.emitFile({ type: "asset", fileName: `manual/${name}`, source });
    const listed = (folder: string) =>
      readdirSync(new URL(folder, ROOT)).map((name) => `${folder}/${name}`);
    for (const path of [
      "README.md",
      "CHANGELOG.md",
      ...listed("docs").filter((name) => name.endsWith(".md")),
    ]) {
      emit(placeOf(path), render(path));
    }
    for (const path of listed("docs/images"))
      emit(placeOf(path), readFileSync(new URL(path, ROOT)));
    for (const name of ["icon.svg", "manual.css"])
      emit(name, readFileSync(new URL(`playground/src/${name}`, ROOT)));
  },
});
