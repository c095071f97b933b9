import { BolasError } from "./error.js";
import instantiate from "./glue.js";

/** The address of `bolas.wasm`, a response that brings it, its bytes, or the compiled module. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

interface NodeProcess {
  getBuiltinModule(name: "node:fs/promises"): { readFile(url: URL): Promise<BufferSource> };
}

let loading: Promise<void> | undefined;
let loaded = false;

/**
 * Loads the WebAssembly. Await it once before any other call; calling it again does no harm.
 *
 * It finds `bolas.wasm` by itself in Node, in a plain `<script type="module">`, and under
 * bundlers that follow `new URL(…, import.meta.url)`, such as Vite. Elsewhere, give the `source`.
 */
export function init(source?: WasmSource): Promise<void> {
  loading ??= load(source).catch((cause: unknown) => {
    loading = undefined;
    const message = `bolas.wasm did not load (it needs WebAssembly with SIMD): ${String(cause)}`;
    throw new BolasError("not-loaded", "source", message, { cause });
  });
  return loading;
}

async function load(given?: WasmSource): Promise<void> {
  let source = given ?? new URL("bolas.wasm", import.meta.url);
  // Node cannot fetch a file. Asking for its module in this way keeps it out of bundlers' sight.
  const { process } = globalThis as { process?: NodeProcess };
  if (source instanceof URL && source.protocol === "file:" && process?.getBuiltinModule) {
    source = await process.getBuiltinModule("node:fs/promises").readFile(source);
  }
  await instantiate({ module_or_path: source });
  loaded = true;
}

/** @internal */
export function requireLoaded(): void {
  if (!loaded) throw new BolasError("not-loaded", "init", "call `await init()` before using bolas");
}
