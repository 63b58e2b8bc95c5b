// Compiles a program for a Pybricks hub into a file beside it: node static/hub/build.js FILE [--check]

import { compile } from "@pybricks/mpy-cross-v6";
import { readFileSync, writeFileSync } from "node:fs";

const [source, option] = process.argv.slice(2);
const target = source.replace(/py$/, "mpy");
// With no fetch, the compiler reads its WebAssembly as a file.
Reflect.deleteProperty(globalThis, "fetch");
const { mpy, err } = await compile("botyard.py", readFileSync(source, "utf8"));
if (!mpy) throw new Error(err.join("\n"));
if (option !== "--check") writeFileSync(target, mpy);
else if (!readFileSync(target).equals(mpy)) {
  throw new Error(`${target} is out of date; run scripts/compile-hub-program`);
}
