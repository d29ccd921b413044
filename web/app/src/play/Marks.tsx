// A player's pencil marks and highlights.

import type { JSX } from "preact";
import { Label } from "../board/drawing";
import { CELL, type Lookup } from "../board/geometry";
import type { Place, Unknown } from "../engine/types";
import type { Progress } from "../state/work";
import { COLOURS } from "./tools";

/** The places of corner marks, in the order in which they fill. */
const CORNERS = [
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
  [0, 0],
] as const;

export function Highlights({ lookup, progress }: { lookup: Lookup; progress: Progress }): JSX.Element {
  const cell = ({ name, x, y }: Place): JSX.Element[] => {
    const colours = progress.colours[name] ?? [];
    const width = CELL / colours.length;
    return colours.map((colour, place) => {
      const left = x - CELL / 2 + place * width;
      return (
        <g key={`${name} ${colour}`}>
          <rect x={left} y={y - CELL / 2} width={width} height={CELL} fill={COLOURS[colour]} opacity={0.65} />
          <Label at={{ x: left + width - 6, y: y + 23, size: 9 }} kind="mark" text={"abcdefghi".charAt(colour)} />
        </g>
      );
    });
  };
  return <g>{lookup.scene.cells.flatMap(cell)}</g>;
}

export function PencilMarks({ lookup, progress }: { lookup: Lookup; progress: Progress }): JSX.Element {
  const { top, height } = lookup.scene.room;
  const marks = (unknown: Unknown): JSX.Element | null => {
    const {
      name,
      given,
      from: [x, y],
    } = unknown;
    if (given !== null || name in progress.values) return null;
    const labels = (numbers: number[] = []): string[] => numbers.map((number) => lookup.label(unknown, number));
    const [centre, corner] = [labels(progress.centre[name]), labels(progress.corner[name])];
    const text = centre.join(centre.some((label) => label.length > 1) ? " " : "");
    const inCorner = (label: string, place: number): JSX.Element => {
      const [across, down] = CORNERS[place % CORNERS.length] ?? [0, 0];
      const at = { x: x + 19 * across, y: y + top + height / 2 + down * (height / 2 - 7), size: 13 };
      return <Label key={label} at={at} kind="corner" text={label} />;
    };
    if (!text && !corner.length) return null;
    return (
      <g key={name}>
        {text && (
          <Label at={{ x, y: y + top + height / 2, size: Math.min(16, 90 / text.length) }} kind="centre" text={text} />
        )}
        {corner.map(inCorner)}
      </g>
    );
  };
  return <g>{lookup.scene.unknowns.map(marks)}</g>;
}
