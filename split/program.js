// One WebAssembly program of the built site, and what Binaryen does to it.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

const FEATURES = [
  "bulk-memory",
  "multivalue",
  "mutable-globals",
  "nontrapping-float-to-int",
  "reference-types",
  "sign-ext",
  "simd",
].map((feature) => `--enable-${feature}`);

/** How wasm-bindgen's script loads its program. */
const LOADING = "__wbg_load(await module_or_path, imports)";

/** A profile is a hash of the program, and then a number for each function: 0 if it never ran. */
const HASH_BYTES = 8;

export class Program {
  /**
   * @param {string} folder
   * @param {string} stem
   * @param {string} scratch A folder for Binaryen's files.
   */
  constructor(folder, stem, scratch) {
    this.stem = stem;
    this.wasm = `${stem}_bg.wasm`;
    this.script = `${stem}.js`;
    this.whole = path.join(folder, this.wasm);
    this.glue = readFileSync(path.join(folder, this.script), "utf8");
    this.scratch = scratch;
    if (!this.glue.includes(LOADING)) throw new Error(`${this.script} loads in an unknown way`);
  }

  /**
   * Its files, changed to note each function that runs, and to leave the program in `watched`.
   * @returns {[string, string | Buffer][]}
   */
  watched() {
    const output = path.join(this.scratch, "watched");
    this.#binaryen("wasm-split", "--instrument", "-o", output);
    return [
      [this.wasm, readFileSync(output)],
      [this.script, this.glue.replace(LOADING, `(globalThis.watched = ${LOADING})`)],
    ];
  }

  /**
   * The first part keeps what ran in any of the profiles. It names the rest by its content, so that
   * it can never meet that of another build.
   * @param {Buffer[]} profiles
   */
  split(profiles) {
    const [profile, first, rest] = ["profile", "first", "rest"].map((name) =>
      path.join(this.scratch, name),
    );
    writeFileSync(profile, this.#merge(profiles));
    this.#binaryen("wasm-split", "--profile", profile, "-o1", first, "-o2", rest);
    const restBytes = readFileSync(rest);
    const file = `rest-${hash(restBytes)}.wasm`;
    const tables = WebAssembly.Module.imports(new WebAssembly.Module(restBytes)).filter(
      ({ kind }) => kind === "table",
    );
    const note = customSection("rest", JSON.stringify({ file, table: tables[0].name }));
    const loader = readFileSync(path.join(import.meta.dirname, "loader.js"), "utf8");
    return {
      first: Buffer.concat([readFileSync(first), note]),
      rest: { file, bytes: restBytes },
      glue:
        this.glue.replace(LOADING, "loadInParts(__wbg_load, await module_or_path, imports)") +
        loader,
    };
  }

  /** @param {Buffer[]} profiles */
  #merge(profiles) {
    const merged = Buffer.from(profiles[0]);
    const signatures = this.#binaryen("wasm-dis").match(/^ \(func .*/gm) ?? [];
    if (merged.length !== HASH_BYTES + 4 * signatures.length) {
      throw new Error(`the profile does not fit ${this.wasm}`);
    }
    for (const [index, signature] of signatures.entries()) {
      const at = HASH_BYTES + 4 * index;
      // A placeholder is JavaScript, which cannot be passed a vector.
      const isKept = signature.includes("v128") || profiles.some((it) => it.readUInt32LE(at) > 0);
      merged.writeUInt32LE(Number(isKept), at);
    }
    return merged;
  }

  /**
   * @param {string} tool
   * @param {string[]} words
   */
  #binaryen(tool, ...words) {
    return execFileSync(tool, [this.whole, ...FEATURES, ...words], {
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
  }
}

/** @param {Buffer} bytes */
export function hash(bytes) {
  return createHash("sha256").update(bytes).digest("hex").slice(0, 16);
}

/**
 * Each length is written as one byte, so the whole must be under 128.
 * @param {string} name
 * @param {string} text
 */
function customSection(name, text) {
  const body = Buffer.concat([Buffer.of(name.length), Buffer.from(name + text)]);
  return Buffer.concat([Buffer.of(0, body.length), body]);
}
