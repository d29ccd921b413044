import init, { __wbg_reset_state as reset, call } from "../wasm/gridpuzzle.js";
import type * as T from "./types.js";

/** Bad input, or a puzzle that gridpuzzle cannot take. */
export class GridPuzzleError extends Error {
  override name = "GridPuzzleError";

  constructor(
    message: string,
    readonly outcome: "error" | "unsupported",
  ) {
    super(message);
  }
}

function textOf(puzzle: T.Puzzle): string {
  return typeof puzzle === "string" ? puzzle : JSON.stringify(puzzle);
}

/** The commands. Each runs on the calling thread until it is done, so a page should use them in a worker. */
export class Engine {
  /** Finds up to `maxSolutions` solutions; 2 unless it is given, which is enough for a verdict. */
  solve(puzzle: T.Puzzle, options: T.SearchOptions = {}): T.Solved {
    return this.ask("solve", puzzle, options);
  }

  count(puzzle: T.Puzzle, options: T.SearchOptions = {}): T.Counted {
    return this.ask("count", puzzle, options);
  }

  /** For each unknown, the values that it has in some solution. */
  candidates(puzzle: T.Puzzle, options: T.Options = {}): T.Candidates {
    return this.ask("candidates", puzzle, options);
  }

  check(puzzle: T.Puzzle, answer: string | object, options: T.Options = {}): T.Checked {
    return this.ask("check", puzzle, { ...options, answer: textOf(answer) });
  }

  /** Finds the answer in a language model's reply, and checks it. */
  grade(puzzle: T.Puzzle, reply: string, options: T.Options = {}): T.Graded {
    return this.ask("grade", puzzle, { ...options, answer: reply });
  }

  /** Says why a puzzle does not have just one solution. */
  diagnose(puzzle: T.Puzzle, options: T.Options = {}): T.Diagnosis {
    return this.ask("diagnose", puzzle, options);
  }

  minimise(puzzle: T.Puzzle, options: T.Options = {}): T.Minimised {
    return this.ask("minimise", puzzle, options);
  }

  explain(puzzle: T.Puzzle, options: T.LogicOptions = {}): T.Explanation {
    return this.ask("explain", puzzle, options);
  }

  hint(puzzle: T.Puzzle, options: T.HintOptions = {}): T.Hint {
    return this.ask("hint", puzzle, options);
  }

  rate(puzzle: T.Puzzle, options: T.LogicOptions = {}): T.Rating {
    return this.ask("rate", puzzle, options);
  }

  canonical(puzzle: T.Puzzle, options: T.Options = {}): T.Canonical {
    return this.ask("canonical", puzzle, options);
  }

  convert(puzzle: T.Puzzle, format: T.Format, options: T.Options = {}): string {
    return this.ask<{ text: string }>("convert", puzzle, { ...options, format }).text;
  }

  generate(options: T.GenerateOptions = {}): T.Generated {
    return this.call({ ...options, command: "generate" }) as T.Generated;
  }

  /** Any command, the app's own included. Those are not a stable interface. */
  call(request: object): unknown {
    const text = JSON.stringify(request);
    let reply: { outcome?: string; message?: string };
    try {
      reply = JSON.parse(call(text)) as typeof reply;
    } catch (cause) {
      // A trap, such as running out of memory, leaves the instance in no state to go on.
      reset();
      throw new GridPuzzleError(`the engine stopped: ${String(cause)}`, "error");
    }
    if (reply.outcome === "error" || reply.outcome === "unsupported") {
      throw new GridPuzzleError(reply.message ?? "", reply.outcome);
    }
    return reply;
  }

  private ask<Reply>(command: string, puzzle: T.Puzzle, options: object): Reply {
    return this.call({ ...options, command, puzzle: textOf(puzzle) }) as Reply;
  }
}

export type Source = URL | Response | BufferSource | WebAssembly.Module;

export async function start(source: Source): Promise<Engine> {
  await init({ module_or_path: source });
  return new Engine();
}
