import { readFile } from "node:fs/promises";
import { wasmUrl } from "./browser.js";
import { type Engine, type Source, start } from "./engine.js";

export * from "./browser.js";

/** As in a browser, but Node cannot fetch a file. */
export async function load(source?: Source): Promise<Engine> {
  return start(source ?? (await readFile(wasmUrl)));
}
