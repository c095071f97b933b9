import { init } from "bolas";
import { find, showCode, type Page } from "./panel";

const PAGES = new Map<string, () => Promise<{ default: Page }>>([
  ["slingshot", () => import("./pages/slingshot")],
  ["planets", () => import("./pages/planets")],
  ["pegs", () => import("./pages/pegs")],
  ["ropes", () => import("./pages/ropes")],
  ["cloth", () => import("./pages/cloth")],
]);

async function open(name: string): Promise<void> {
  const load = PAGES.get(name);
  if (!load) return open("slingshot");
  const link = find(`nav a[href="?page=${name}"]`);
  link.ariaCurrent = "page";
  document.title = `${link.textContent} · bolas playground`;

  const [{ default: page }] = await Promise.all([load(), init()]);
  find("h1").textContent = page.title;
  find("#lead").textContent = page.lead;
  find("#hint").textContent = page.hint;
  showCode(page.source);
  page.start(find<HTMLCanvasElement>("canvas"));
}

open(new URLSearchParams(location.search).get("page") ?? "").catch((error: unknown) => {
  find("h1").textContent = "This page could not start";
  find("#lead").textContent = String(error);
  throw error;
});
