// Checking a player's work, and hints by degrees.

import { signal } from "@preact/signals";
import type { Checked } from "gridpuzzle";
import type { Lookup } from "../board/geometry";
import { ask } from "../engine/pool";
import type { Hinted } from "../engine/types";
import { type Shown, about } from "../state/session";
import { Task } from "../state/tasks";
import type { Progress } from "../state/work";
import { eliminatedBy, entriesOf, finished } from "./progress";
import { positionBefore } from "./Steps";

export interface Advice {
  lines: string[];
  /** The cells or unknowns to frame. */
  names: string[];
  isFault: boolean;
  /** With a hint: 1 says where to look, 2 the technique and 3 the step. */
  degree: number;
  hint?: Hinted;
}

const MOST_LINES = 5;

function said(lines: string[], names: string[] = [], isFault = false): Advice {
  const more = lines.length > MOST_LINES ? [`And ${lines.length - MOST_LINES} more.`] : [];
  return { lines: [...lines.slice(0, MOST_LINES), ...more], names, isFault, degree: 0 };
}

function byDegree(hint: Hinted, degree: number): Advice {
  const steps = hint.steps.filter((step) => step.technique !== "fog");
  const [first] = steps;
  const techniques = [...new Set(steps.map((step) => step.technique.replaceAll("-", " ")))];
  const names = first?.cells.length ? first.cells : (first?.placements.map(({ cell }) => cell) ?? []);
  const where = `Look at the framed part: ${names.slice(0, 9).join(", ")}${names.length > 9 ? " and more" : ""}.`;
  return {
    lines: degree > 1 ? [where, `Use: ${techniques.join(", then ")}.`] : [where],
    names,
    isFault: false,
    degree,
    hint,
  };
}

export class Helper {
  readonly task = new Task();
  readonly advice = signal<Advice | null>(null);

  clear(): void {
    this.task.cancel();
    this.advice.value = null;
  }

  check(shown: Shown, lookup: Lookup): Promise<void> {
    return this.task.run("Checking", async (signal) => {
      const progress = shown.work.play.now;
      const whole = await ask<Checked>("check", { ...about(shown), entries: finished(lookup, progress) }, signal);
      if (whole.verdict === "correct") {
        this.advice.value = said(["Solved. Every rule holds."]);
        return;
      }
      const { violations } = await ask<Checked>(
        "check",
        { ...about(shown), entries: entriesOf(lookup, progress) },
        signal,
      );
      const lines = violations.map(({ message }) => message);
      const broken = lines.length
        ? said(
            lines,
            violations.flatMap(({ cells }) => cells),
            true,
          )
        : undefined;
      this.advice.value = broken ?? mistakesIn(await askHint(shown, lookup, signal)) ?? said(["No mistakes so far."]);
    });
  }

  /** Each call says a little more. */
  async hint(shown: Shown, lookup: Lookup): Promise<void> {
    const known = this.advice.value;
    if (known?.hint) {
      this.advice.value = byDegree(known.hint, known.degree + 1);
      return;
    }
    await this.task.run("Looking for a step", async (signal) => {
      const hint = await askHint(shown, lookup, signal, true);
      const next = hint.steps.length ? byDegree(hint, 1) : said(["There is no step left."]);
      this.advice.value = mistakesIn(hint) ?? next;
    });
  }
}

function askHint(shown: Shown, lookup: Lookup, signal: AbortSignal, wantsSteps = false): Promise<Hinted> {
  const progress = shown.work.play.now;
  const position = { entries: entriesOf(lookup, progress), eliminated: eliminatedBy(lookup, progress) };
  // An elimination alone is no help to a player who keeps no centre marks.
  const extent = wantsSteps ? { toPlacement: !Object.keys(position.eliminated).length } : { profile: "rules-only" };
  return ask<Hinted>("hint", { ...about(shown), ...position, ...extent }, signal);
}

function mistakesIn({ mistakes }: Hinted): Advice | undefined {
  const names = mistakes.flatMap(({ cell }) => cell ?? []);
  return mistakes.length
    ? said(
        mistakes.map(({ message }) => message),
        names,
        true,
      )
    : undefined;
}

/** Makes a hint's placements, and brings any centre marks up to date. */
export function applied(lookup: Lookup, progress: Progress, hint: Hinted): Progress {
  const { candidates } = positionBefore(lookup, hint, hint.steps.length);
  const placements = hint.steps.flatMap((step) => step.placements).map(({ cell, value }) => [cell, value] as const);
  const narrowed = placements.length ? [] : hint.steps.flatMap((step) => step.eliminations.map(({ cell }) => cell));
  const centre = [...Object.keys(progress.centre), ...narrowed].map(
    (name) => [name, candidates[lookup.index(name)] ?? []] as const,
  );
  return {
    ...progress,
    values: { ...progress.values, ...Object.fromEntries(placements) },
    centre: Object.fromEntries(centre),
  };
}
