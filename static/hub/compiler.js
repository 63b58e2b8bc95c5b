// Compiles the user's program for a Pybricks hub, with its makers' own build of mpy-cross.

import { compile } from "@pybricks/mpy-cross-v6";

/** @param {string} source */
export async function compileForHub(source) {
  const address = new URL("mpy-cross.wasm", import.meta.url).href;
  // The compiler would wait for ever for a file that does not come.
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const { mpy, err } = await compile("main.py", source, [], address);
  if (!mpy) throw new Error(err.slice(1).join(" ").trim());
  return mpy;
}
