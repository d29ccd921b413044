// Runs calls off the page's thread. The first message is the compiled module.

import { type Engine, GridPuzzleError, load } from "gridpuzzle";

export type Answer = { reply: unknown } | { message: string; outcome: string };

let engine: Promise<Engine> | undefined;

async function answer(started: Promise<Engine>, request: object): Promise<Answer> {
  try {
    return { reply: (await started).call(request) };
  } catch (error) {
    if (error instanceof GridPuzzleError) return { message: error.message, outcome: error.outcome };
    return { message: `The engine could not start: ${String(error)}`, outcome: "error" };
  }
}

onmessage = async ({ data }: MessageEvent<object>): Promise<void> => {
  if (engine) postMessage(await answer(engine, data));
  else engine = load(data as WebAssembly.Module);
};
