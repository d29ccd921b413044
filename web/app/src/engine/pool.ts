// A search can be stopped only by ending its worker, so each call has one to itself, and a spare stands ready.

import { GridPuzzleError, wasmUrl } from "gridpuzzle";
import type { Answer } from "./worker";

const MOST_IDLE = 2;
const idle: Worker[] = [];
let compiled: Promise<WebAssembly.Module> | undefined;

function compile(): Promise<WebAssembly.Module> {
  compiled ??= WebAssembly.compileStreaming(fetch(wasmUrl)).catch((error: unknown) => {
    compiled = undefined;
    throw new Error(`The engine could not be loaded: ${String(error)}`);
  });
  return compiled;
}

function hire(module: WebAssembly.Module): Worker {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.onerror = () => dismiss(worker);
  worker.postMessage(module);
  return worker;
}

function dismiss(worker: Worker): void {
  worker.terminate();
  if (idle.includes(worker)) idle.splice(idle.indexOf(worker), 1);
}

/** The reply to a command. It rejects with the library's message, or with the signal's reason once that is aborted. */
export async function ask<Reply>(command: string, options: object = {}, signal?: AbortSignal): Promise<Reply> {
  const module = await compile();
  signal?.throwIfAborted();
  const worker = idle.pop() ?? hire(module);
  if (!idle.length) idle.push(hire(module));
  return new Promise((resolve, reject) => {
    const stop = (): void => {
      dismiss(worker);
      reject(signal?.reason);
    };
    signal?.addEventListener("abort", stop);
    worker.onerror = () => {
      dismiss(worker);
      reject(new Error("The engine crashed, and has been restarted. Try again."));
    };
    worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      signal?.removeEventListener("abort", stop);
      idle.push(worker);
      idle.slice(0, -MOST_IDLE).forEach(dismiss);
      if ("reply" in data) resolve(data.reply as Reply);
      else reject(new GridPuzzleError(data.message, data.outcome === "unsupported" ? "unsupported" : "error"));
    };
    worker.postMessage({ ...options, command });
  });
}
