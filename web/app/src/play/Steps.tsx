// Steps on the board and in words, for a hint or a whole solve.

import type { Candidate, Link } from "gridpuzzle";
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { Candidates, Cross, Frames, type Spot, Values, areLegible, spotsOf } from "../board/drawing";
import { type Lookup, middle } from "../board/geometry";
import type { Replay, Unknown } from "../engine/types";
import { Stage } from "../screens/parts";

type Step = Replay["steps"][number];

interface Position {
  candidates: number[][];
  placed: (number | null)[];
}

export function positionBefore(lookup: Lookup, replay: Replay, count: number): Position {
  const [candidates, placed] = [[...replay.candidates], [...replay.placed]];
  for (const step of replay.steps.slice(0, count)) {
    for (const { cell, value } of [...step.eliminations, ...step.cleared]) {
      candidates[lookup.index(cell)] = candidates[lookup.index(cell)]?.filter((other) => other !== value) ?? [];
    }
    for (const { cell, value } of step.placements) placed[lookup.index(cell)] = value;
  }
  return { candidates, placed };
}

/** Bowed, so that it does not run along a row of candidates. */
function Arrow({ from, to, makesTrue }: { from: Spot; to: Spot; makesTrue: boolean }): JSX.Element {
  const bow = Math.min(0.12 + 14 / Math.hypot(to.x - from.x, to.y - from.y), 1.2);
  const [x, y] = [(from.x + to.x) / 2 + (to.y - from.y) * bow, (from.y + to.y) / 2 - (to.x - from.x) * bow];
  return <path class={makesTrue ? "link" : "link weak"} d={`M${from.x} ${from.y}Q${x} ${y} ${to.x} ${to.y}`} />;
}

interface OverlayProps {
  lookup: Lookup;
  position: Position;
  step: Step | undefined;
  /** The line of the working that is shown alone. */
  line: number | null;
}

function Overlay({ lookup, position, step, line }: OverlayProps): JSX.Element {
  const links = (step?.links ?? []).filter((link) => line === null || link.line === line);
  const { premises = [], placements = [], eliminations = [] } = step && line === null ? step : {};
  const spoken = [...premises, ...placements, ...eliminations, ...links.flatMap((link) => [...link.from, ...link.to])];
  const shownOf = (unknown: Unknown): number[] => {
    const index = lookup.index(unknown.name);
    const left = position.placed[index] === null && unknown.given === null ? (position.candidates[index] ?? []) : [];
    const isSpoken = (number: number): boolean =>
      spoken.some(({ cell, value }) => cell === unknown.name && value === number);
    return areLegible(lookup, unknown, left) ? left : left.filter(isSpoken);
  };
  const spotOf = ({ cell, value }: Candidate): Spot[] => {
    const unknown = lookup.unknown(cell);
    const spot = unknown && spotsOf(lookup, unknown, shownOf(unknown)).get(value);
    return spot ? [spot] : [];
  };
  const endOf = (group: Candidate[]): Spot | undefined => {
    const unknown = lookup.unknown(group[0]?.cell ?? "");
    return group.flatMap(spotOf)[0] ?? (unknown && { x: middle(unknown)[0], y: middle(unknown)[1], size: 16 });
  };
  const rings = (marks: Candidate[], kind: string): JSX.Element[] =>
    marks
      .flatMap(spotOf)
      .map(({ x, y, size }) => <circle key={`${x} ${y}`} class={kind} cx={x} cy={y} r={0.58 * size} />);
  const arrow = (link: Link, index: number): JSX.Element | undefined => {
    const [from, to] = [endOf(link.from), endOf(link.to)];
    return from && to && <Arrow key={index} from={from} to={to} makesTrue={link.strong} />;
  };
  const box = ({ x, y, size }: Spot): JSX.Element => (
    <rect
      key={`${x} ${y}`}
      class="placed"
      x={x - 0.6 * size}
      y={y - 0.6 * size}
      width={1.2 * size}
      height={1.2 * size}
    />
  );
  return (
    <g>
      {links.map(arrow)}
      <g>{rings(premises, "used")}</g>
      {links.map((link, index) => (
        <g key={index}>
          <g>{rings(link.from, link.from_holds ? "true" : "false")}</g>
          <g>{rings(link.to, link.strong ? "true" : "false")}</g>
        </g>
      ))}
      <g>{placements.flatMap(spotOf).map(box)}</g>
      {lookup.scene.unknowns.map((unknown) => (
        <Candidates key={unknown.name} lookup={lookup} unknown={unknown} numbers={shownOf(unknown)} />
      ))}
      {eliminations.flatMap(spotOf).map(({ x, y, size }) => (
        <Cross key={`${x} ${y}`} at={[x, y]} reach={0.42 * size} kind="removed" />
      ))}
    </g>
  );
}

interface Props {
  lookup: Lookup;
  replay: Replay;
  title: string;
  /** What to say after the last step. */
  ending: string;
  /** Drawn over the puzzle's clues. */
  cover?: ComponentChildren;
  children: ComponentChildren;
}

export function Steps({ lookup, replay, title, ending, cover, children }: Props): JSX.Element {
  const [[at, line], setPlace] = useState<[number, number | null]>([0, null]);
  const position = useMemo(() => positionBefore(lookup, replay, at), [lookup, replay, at]);
  const [step, last] = [replay.steps[at], replay.steps.length];
  const go = (next: number): void => setPlace([Math.min(Math.max(next, 0), last), null]);
  const key = ({ key }: KeyboardEvent): boolean => {
    const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[key];
    if (next !== undefined) go(next);
    return next !== undefined;
  };
  const placed = (_: Unknown, index: number): number | null | undefined => position.placed[index];
  const under = (
    <>
      <Values lookup={lookup} valueOf={placed} isOver={false} />
      <Frames lookup={lookup} names={step?.cells ?? []} kind="pattern" />
    </>
  );
  const board = (
    <Board scene={lookup.scene} label="The step on the board. The arrow keys go back and on." under={under} onKey={key}>
      {cover}
      <Values lookup={lookup} valueOf={placed} isOver />
      <Overlay lookup={lookup} position={position} step={step} line={line} />
    </Board>
  );
  return (
    <Stage board={board}>
      <h1>{title}</h1>
      <div class="row">
        <button disabled={at === 0} onClick={() => go(at - 1)}>
          Back
        </button>
        <button disabled={at === last} onClick={() => go(at + 1)}>
          Next
        </button>
        {children}
      </div>
      <input
        type="range"
        aria-label="Step"
        min={0}
        max={last}
        value={at}
        onInput={(it) => go(it.currentTarget.valueAsNumber)}
      />
      <div class="account" aria-live="polite">
        <h2>{step ? `Step ${at + 1} of ${last}: ${step.technique.replaceAll("-", " ")}` : "End"}</h2>
        <p>{step?.reason ?? ending}</p>
      </div>
      <ol class="working">
        {step?.proof.map((text, own) => (
          <li key={own}>
            <button aria-pressed={line === own} onClick={() => setPlace([at, line === own ? null : own])}>
              {text}
            </button>
          </li>
        ))}
      </ol>
      <p class="quiet">
        A boxed candidate is placed and a crossed one removed. In a working, a filled ring is true and a dotted one
        false; pick a line to see it alone. r2c3&lt;&gt;5 means that row 2, column 3 is not 5.
      </p>
    </Stage>
  );
}
