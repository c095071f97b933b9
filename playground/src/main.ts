import { init } from "bolas";
import { showCode } from "./code";
import { find, type Page } from "./panel";

const PAGES = new Map<string, () => Promise<{ default: Page }>>([
  ["slingshot", () => import("./pages/slingshot")],
  ["planets", () => import("./pages/planets")],
  ["pegs", () => import("./pages/pegs")],
  ["ropes", () => import("./pages/ropes")],
  ["compare", () => import("./pages/compare")],
  ["hook", () => import("./pages/hook")],
  ["cloth", () => import("./pages/cloth")],
  ["character", () => import("./pages/character")],
]);

async function open(name: string): Promise<void> {
  const load = PAGES.get(name);
  if (!load) {
    find("#welcome").hidden = false;
    return open("slingshot");
  }
  const link = find(`nav a[href="?page=${name}"]`);
  link.ariaCurrent = "page";
  document.title = `${link.textContent} · bolas playground`;

  const [{ default: page }] = await Promise.all([load(), init()]);
  find("h1").textContent = page.title;
  find("#lead").textContent = page.lead;
  find("#hint").textContent = page.hint;
  showCode(page.snippet);
  page.start(find<HTMLCanvasElement>("canvas"));
}

open(new URLSearchParams(location.search).get("page") ?? "").catch((error: unknown) => {
  find("h1").textContent = "This page could not start";
  find("#lead").textContent = String(error);
  throw error;
});
