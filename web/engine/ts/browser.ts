import { type Engine, type Source, start } from "./engine.js";

export { type Engine, GridPuzzleError, type Source } from "./engine.js";
export type * from "./types.js";

/** Where the WebAssembly is. */
export const wasmUrl: URL = new URL("../wasm/gridpuzzle_bg.wasm", import.meta.url);

/** Loads the engine. Workers can share one compiled module as their `source`. */
export function load(source: Source = wasmUrl): Promise<Engine> {
  return start(source);
}
