// Minifies a generated script: `minify.mjs FROM TO`. Those that people wrote stay readable.

import { readFileSync, writeFileSync } from "node:fs";
import { minifySync } from "vite";

const [from, to] = process.argv.slice(2);
const { code, errors } = minifySync(from, readFileSync(from, "utf8"), { module: true });
if (errors.length > 0) throw new Error(`${from}: ${errors[0].message}`);
writeFileSync(to, code);
