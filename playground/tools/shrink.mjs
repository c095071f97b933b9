// Makes a WebAssembly module smaller to download, and strips its names: `shrink.mjs FROM TO`.
//
// Binaryen's own levels of optimisation save nothing once the module is gzipped. These steps do, and
// none of them changes any arithmetic.

import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

/** The functions of Rust's own library that start a panic. None of them returns. */
const PANICS =
  /^<?(core|alloc)\b.*::(panicking::.*|\w+_fail|(assert|expect|unwrap)_failed|raw_vec::handle_error)$/;

const [from, to] = process.argv.slice(2);
const module = binaryen.readBinary(readFileSync(from));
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

// A panic formats a message that WebAssembly cannot print, and then traps. Trapping at once keeps
// every check, and lets each caller drop the message's arguments.
for (let index = 0; index < module.getNumFunctions(); index++) {
  const each = module.getFunctionByIndex(index);
  const name = binaryen.getFunctionInfo(each).name.replace(/::h[0-9a-f]{16}$/, "");
  if (PANICS.test(name)) binaryen.Function.setBody(each, module.unreachable());
}
module.runPasses([
  "remove-unused-module-elements",
  "dae",
  "remove-unused-names",
  "remove-unused-brs",
  "merge-blocks",
  "vacuum",
  "code-folding",
  "optimize-instructions",
  "coalesce-locals",
  "reorder-locals",
  "duplicate-function-elimination",
  // Gzip looks back only 32 KB, so it gains when related functions lie together.
  "reorder-functions-by-name",
  "strip-debug",
  "strip-target-features",
]);
writeFileSync(to, module.emitBinary());
