// The box that shows a page's snippet.

import { add, find } from "./panel";

const TOKENS =
  /(?<comment>\/\/.*)|(?<string>"[^"]*")|(?<keyword>\b(?:import|from(?= ")|await|const|let|for|of|if|new|throw)\b)|(?<number>\b\d[\d.]*)|\w+|[^]/g;

export function showCode(snippet: string): void {
  const code = find(".code code");
  for (const line of snippet.trimEnd().split("\n")) {
    // Each line is a block, so that on a narrow screen it wraps under its own indent.
    const row = add(code, "span", { className: "line" });
    row.style.setProperty("--indent", `${line.search(/\S|$/) + 4}ch`);
    for (const { 0: token, groups = {} } of `${line}\n`.matchAll(TOKENS)) {
      const className = Object.keys(groups).find((kind) => groups[kind]);
      if (className) add(row, "span", { className, textContent: token });
      else row.append(token);
    }
  }
  code.normalize();

  const button = find(".code button");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(snippet);
      button.textContent = "Copied";
    } catch {
      // A page that is served over plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(code);
      button.textContent = "Selected";
    }
  });
}
