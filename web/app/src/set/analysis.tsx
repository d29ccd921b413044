// What follows the verdict after each edit: true candidates, a clash, redundant clues and the rating.

import type { Diagnosis, Explanation, Minimised, Part, Rating } from "gridpuzzle";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask } from "../engine/pool";
import { type Shown, about, verdict } from "../state/session";
import { useTask } from "../state/tasks";

export interface Analysis {
  /** For each unknown, the numbers that it has in some solution. */
  possible?: number[][];
  clash?: Part[];
  redundant?: Part[];
  rating?: Rating;
  fog?: Explanation["fog"];
}

export function useAnalysis(shown: Shown): [Analysis, problem: string] {
  const task = useTask();
  const found = verdict.value;
  const [[of, analysis], setAnalysis] = useState<[typeof found, Analysis]>([null, {}]);
  useEffect(() => {
    if (!found) return task.cancel();
    void task.run("Analysing", async (signal, stage) => {
      let known: Analysis = {};
      const add = (more: Analysis): void => setAnalysis([found, (known = { ...known, ...more })]);
      const next = <Reply,>(name: string, command: string): Promise<Reply> => {
        stage(name);
        return ask<Reply>(command, about(shown), signal);
      };
      if (found.outcome === "multiple") {
        add({ possible: (await next<{ values: number[][] }>("Finding the true candidates", "possible")).values });
      } else if (found.outcome === "unsatisfiable") {
        add({ clash: (await next<Diagnosis>("Finding the smallest clash", "diagnose")).clash });
      } else if (found.outcome === "unique") {
        add({ possible: found.answers[0]?.map((number) => [number]) });
        add({ rating: await next<Rating>("Rating", "rate") });
        if (shown.scene.hasFog) add({ fog: (await next<Explanation>("Solving under fog", "explain")).fog });
        add({ redundant: (await next<Minimised>("Finding redundant clues", "minimise")).redundant });
      }
    });
  }, [found]);
  return [of === found ? analysis : {}, task.problem.value];
}

function Parts({ title, parts }: { title: string; parts: Part[] }): JSX.Element {
  return (
    <details open={parts.length < 7}>
      <summary>
        {title} ({parts.length})
      </summary>
      <ul>
        {parts.map(({ text }) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
    </details>
  );
}

export function Findings({ analysis: { clash, redundant, rating, fog } }: { analysis: Analysis }): JSX.Element {
  return (
    <section aria-label="Analysis">
      {clash && <Parts title="These clues clash" parts={clash} />}
      {typeof rating?.rating === "number" && (
        <p>
          Rating {rating.rating.toFixed(1)}, {rating.level}
          {rating.hardest && `; the hardest step is ${rating.hardest.replaceAll("-", " ")}`}.
        </p>
      )}
      {fog && (
        <p>
          {fog.solvable
            ? "It can be solved under its fog."
            : `Under fog it sticks with ${fog.covered.length} cells covered.`}
        </p>
      )}
      {redundant &&
        (redundant.length ? (
          <Parts title="Each of these clues could go" parts={redundant} />
        ) : (
          <p>Every clue is needed.</p>
        ))}
    </section>
  );
}
