// Makes a WebAssembly module smaller to download, and strips its names: `shrink.mjs FROM TO`.
//
// Binaryen's own levels of optimisation save nothing once the module is gzipped. These steps do, and
// none of them changes any arithmetic.

import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";
import { renumberLocals } from "./renumber-locals.mjs";
import { similarOrder } from "./similar-order.mjs";
import { bodies, section, SECTION, withNames } from "./wasm-binary.mjs";

/** The functions of Rust's own library that start a panic. None of them returns. */
const PANICS =
  /^<?(core|alloc)\b.*::(panicking::.*|panic_\w+|\w+_fail|(assert|expect|unwrap)_failed|raw_vec::(handle_error|capacity_overflow)|handle_alloc_error)$/;

function read(binary) {
  const module = binaryen.readBinary(binary);
  // What Rust's target enables by default, and SIMD.
  const { Features } = binaryen;
  module.setFeatures(
    Features.BulkMemory |
      Features.BulkMemoryOpt |
      Features.CallIndirectOverlong |
      Features.Multivalue |
      Features.MutableGlobals |
      Features.NontrappingFPToInt |
      Features.ReferenceTypes |
      Features.SignExt |
      Features.SIMD128,
  );
  return module;
}

/**
 * A panic formats a message that WebAssembly cannot print, and then traps. Trapping at once keeps
 * every check, and lets each caller drop the message's arguments.
 */
function trapAtOnce(module) {
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const each = module.getFunctionByIndex(index);
    const name = binaryen.getFunctionInfo(each).name.replace(/::h[0-9a-f]{16}$/, "");
    if (PANICS.test(name)) binaryen.Function.setBody(each, module.unreachable());
  }
}

/**
 * Zeroes the file, line and column of each place that may panic, since nothing reads them now. Rust
 * stores four words: the address and length of a path that ends in ".rs\0", and the two numbers.
 */
function blankPanicLocations(binary) {
  const reader = section(binary, SECTION.data);
  reader.number();
  // The first segment holds the constants. It starts with its mode and `i32.const ADDRESS end`.
  const [mode, opcode, address] = [reader.byte(), reader.byte(), reader.number(), reader.byte()];
  if (mode !== 0 || opcode !== 0x41) throw new Error("the constants have no fixed address");
  const view = reader.sized();
  const data = Buffer.from(view.buffer, view.byteOffset, view.length);
  const dead = [];
  for (let at = -address & 3; at + 16 <= data.length; at += 4) {
    const start = data.readUInt32LE(at) - address;
    const end = start + data.readUInt32LE(at + 4) + 1;
    if (start < 0 || end > data.length || end - start > 1000) continue;
    const path = data.toString("latin1", start, end);
    if (path.endsWith(".rs\0")) dead.push([at, at + 16], [start, end]);
  }
  for (const [start, end] of dead) data.fill(0, start, end);
}

/** Binaryen can order functions only by name, so each is named after its place. */
function reorder(binary, functionCount) {
  const order = similarOrder(bodies(binary));
  const imports = functionCount - order.length;
  const names = Array.from({ length: imports }, (_, index) => `import${index}`);
  order.forEach((index, place) => (names[imports + index] = String(place).padStart(6, "0")));
  const module = read(withNames(binary, names));
  module.runPasses(["reorder-functions-by-name", "strip-debug", "strip-target-features"]);
  return module.emitBinary();
}

const [from, to] = process.argv.slice(2);
const original = readFileSync(from);
blankPanicLocations(original);
const module = read(original);
trapAtOnce(module);
// The lowest kilobyte is the far end of the stack, so an offset below that never wraps an address.
binaryen.setLowMemoryUnused(true);
// Only the functions that are now one instruction are inlined.
binaryen.setOneCallerInlineMaxSize(0);
binaryen.setFlexibleInlineMaxSize(0);
module.runPasses([
  "remove-unused-module-elements",
  "dae",
  "inlining",
  "dce",
  "remove-unused-names",
  "remove-unused-brs",
  "merge-blocks",
  "vacuum",
  "code-folding",
  "optimize-instructions",
  "optimize-added-constants",
  "coalesce-locals",
  "rse",
  "vacuum",
  "reorder-locals",
  "duplicate-function-elimination",
  "strip-debug",
  "strip-target-features",
]);
const shrunk = renumberLocals(reorder(module.emitBinary(), module.getNumFunctions()));
if (!WebAssembly.validate(shrunk)) throw new Error(`${from} is not valid once it has been shrunk`);
writeFileSync(to, shrunk);
