import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { Frames, Square, Values } from "../board/drawing";
import { Lookup, distanceFrom } from "../board/geometry";
import { ask } from "../engine/pool";
import type { Place, Unknown, Walked } from "../engine/types";
import { Export } from "../screens/Export";
import { Heading, Message, Stage } from "../screens/parts";
import { Reading, Rules } from "../screens/Reading";
import { VerdictLine, differences } from "../screens/Verdict";
import { done } from "../state/history";
import { type Shown, about, changePlay, verdict } from "../state/session";
import { NO_PROGRESS, type Progress } from "../state/work";
import { useFog } from "./fog";
import { Helper, applied } from "./help";
import { Highlights, PencilMarks } from "./Marks";
import { Pad } from "./Pad";
import { finished } from "./progress";
import { Steps } from "./Steps";
import { Hand } from "./tools";

function isSolved(lookup: Lookup, progress: Progress): boolean {
  const entries = finished(lookup, progress);
  const isEntered = (answer: number[]): boolean =>
    lookup.scene.unknowns.every(({ name, given }, index) => (given ?? entries[name]) === answer[index]);
  return verdict.value?.answers.some(isEntered) ?? false;
}

/** What is in a cell and round it, for a screen reader. */
function describe(lookup: Lookup, progress: Progress, cell: Place | null): string {
  if (!cell) return "";
  const about = (unknown: Unknown): string[] => {
    const isInside = lookup.layer(unknown).kind !== "line";
    if (distanceFrom(unknown, [cell.x, cell.y]) > (isInside ? 0 : 30)) return [];
    const number = unknown.given ?? progress.values[unknown.name];
    const marks = [...(progress.centre[unknown.name] ?? []), ...(progress.corner[unknown.name] ?? [])];
    if (number === undefined) return marks.length ? [`marks ${marks.join(" ")}`] : [];
    return [
      `${isInside ? "" : `${unknown.name} `}${unknown.given === null ? "" : "given "}${lookup.label(unknown, number)}`,
    ];
  };
  return `${cell.name}: ${lookup.scene.unknowns.flatMap(about).join(", ") || "empty"}`;
}

function endingOf({ outcome, rating, guesses }: Walked): string {
  if (outcome === "unsatisfiable") return "There is no solution.";
  if (rating === null) return "This is one of the solutions.";
  return guesses ? `That took ${guesses} guesses.` : `It needs no guess, and rates ${rating.toFixed(1)}.`;
}

export function Play({ shown }: { shown: Shown }): JSX.Element {
  const { scene, work } = shown;
  const progress = work.play.now;
  const lookup = useMemo(() => new Lookup(scene), [scene]);
  const hand = useMemo(() => new Hand(lookup), [lookup]);
  const helper = useMemo(() => new Helper(), []);
  const [walked, setWalked] = useState<Walked | null>(null);
  const [answer, setAnswer] = useState<number | null>(null);
  const fog = useFog(shown, lookup).map((place) => <Square key={place.name} at={place} kind="fog" />);
  useEffect(() => () => helper.clear(), [helper, progress, scene]);
  const advice = helper.advice.value;

  if (walked) {
    return (
      <Steps lookup={lookup} replay={walked} title="The whole solve" ending={endingOf(walked)}>
        <button onClick={() => setWalked(null)}>Close</button>
      </Steps>
    );
  }
  if (advice?.hint && advice.degree > 2) {
    const { hint } = advice;
    return (
      <Steps lookup={lookup} replay={hint} title="Hint" ending="That is the hint." cover={fog}>
        <button class="primary" onClick={() => changePlay((play) => done(play, applied(lookup, play.now, hint)))}>
          Apply
        </button>
        <button onClick={() => helper.clear()}>Close</button>
      </Steps>
    );
  }

  const walk = (): Promise<void> =>
    helper.task.run("Explaining", async (signal) => setWalked(await ask<Walked>("walk", about(shown), signal)));
  const solution = answer === null ? undefined : verdict.value?.answers[answer];
  const valueOf = ({ name }: Unknown, index: number): number | undefined =>
    solution ? solution[index] : progress.values[name];
  const { cursor } = hand.selection;
  const highlights = <Highlights lookup={lookup} progress={progress} />;
  const under = (
    <>
      {!fog.length && highlights}
      <Values lookup={lookup} valueOf={valueOf} isOver={false} />
    </>
  );
  const board = (
    <Board
      scene={scene}
      label={`${work.title}. The arrow keys move.`}
      under={under}
      spoken={describe(lookup, progress, cursor.value)}
      onPress={solution ? undefined : (point, event) => hand.press(point, event)}
      onKey={(event) => !solution && hand.key(event)}
    >
      {!solution && fog}
      {fog.length > 0 && highlights}
      <Frames
        lookup={lookup}
        names={solution ? differences(scene) : (advice?.names ?? [])}
        kind={advice?.isFault ? "fault" : "pattern"}
      />
      {hand.selection.among(scene.cells).map((place) => (
        <Square key={place.name} at={place} kind="selected" inset={3} />
      ))}
      {cursor.value && <Square at={cursor.value} kind="cursor" inset={7} />}
      <Values lookup={lookup} valueOf={valueOf} isOver />
      {!solution && <PencilMarks lookup={lookup} progress={progress} />}
    </Board>
  );
  return (
    <Stage board={board}>
      {!solution && <Pad shown={shown} hand={hand} />}
      <div class="row">
        <button onClick={() => void helper.check(shown, lookup)}>Check</button>
        <button onClick={() => void helper.hint(shown, lookup)}>
          {["Hint", "Which technique?", "Show the step"][advice?.degree ?? 0]}
        </button>
        <button onClick={() => void walk()}>Walk through</button>
      </div>
      <div class="advice" role="status">
        {!advice && isSolved(lookup, progress) && <p>Solved. Every rule holds.</p>}
        {advice?.lines.map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
      <Message text={helper.task.problem.value} />
      <Heading shown={shown} />
      <VerdictLine shown={shown}>
        {verdict.value?.answers.map((_, index, all) => (
          <button
            key={index}
            aria-pressed={answer === index}
            onClick={() => setAnswer(answer === index ? null : index)}
          >
            {all.length > 1 ? `Solution ${index + 1}` : "Show the solution"}
          </button>
        ))}
      </VerdictLine>
      <Rules shown={shown} />
      <Reading shown={shown} />
      <Export shown={shown} />
      <div class="row">
        <button onClick={() => changePlay((play) => done(play, NO_PROGRESS))}>Start again</button>
      </div>
    </Stage>
  );
}
