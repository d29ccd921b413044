// What is drawn on the puzzle's own picture: values, candidates and frames.

import type { JSX } from "preact";
import type { Place, Point, Unknown } from "../engine/types";
import { CELL, type Lookup, middle } from "./geometry";

/** A tag, such as that of a clone, fills the foot of its cell from here down. */
const TAG_TOP = 12;
/** With more values than this, candidates have no fixed places. */
const MOST_FIXED = 16;
const MOST_LISTED = 9;
const BRIDGE_GAP = 7;

export interface Spot {
  x: number;
  y: number;
  size: number;
}

export function Label({ at, kind, text }: { at: Spot; kind: string; text: string }): JSX.Element {
  return (
    <text x={at.x} y={at.y + 0.36 * at.size} font-size={at.size} class={kind}>
      {text}
    </text>
  );
}

export function Cross({ at: [x, y], reach, kind }: { at: Point; reach: number; kind: string }): JSX.Element {
  const side = 2 * reach;
  return <path class={kind} d={`M${x - reach} ${y - reach}l${side} ${side}m0 ${-side}l${-side} ${side}`} />;
}

export function Square({ at: { x, y }, kind, inset = 0 }: { at: Place; kind: string; inset?: number }): JSX.Element {
  const side = CELL - 2 * inset;
  return <rect class={kind} x={x - side / 2} y={y - side / 2} width={side} height={side} />;
}

/** Frames round some cells or unknowns. */
export function Frames({ lookup, names, kind }: { lookup: Lookup; names: string[]; kind: string }): JSX.Element {
  const frame = (name: string): JSX.Element | null => {
    const ends = lookup.ends(name);
    if (!ends) return null;
    const [[x, y], [u, v]] = ends;
    const pad = x === u && y === v ? CELL / 2 - 3 : 8;
    return (
      <rect key={name} class={kind} x={x - pad} y={y - pad} width={u - x + 2 * pad} height={v - y + 2 * pad} rx={4} />
    );
  };
  return <g>{[...new Set(names)].map(frame)}</g>;
}

function Line({ unknown, strands }: { unknown: Unknown; strands: number }): JSX.Element {
  const [[x, y], [u, v]] = [unknown.from, unknown.to];
  if (!strands) return <Cross at={middle(unknown)} reach={4} kind="no-line" />;
  const strand = (gap: number): string => (y === v ? `M${x} ${y + gap}H${u}` : `M${x + gap} ${y}V${v}`);
  return <path class="line" d={strands === 1 ? strand(0) : strand(-BRIDGE_GAP) + strand(BRIDGE_GAP)} />;
}

function Value({ lookup, unknown, number }: { lookup: Lookup; unknown: Unknown; number: number }): JSX.Element {
  const layer = lookup.layer(unknown);
  const value = layer.values.find((it) => it.number === number);
  const [x, y] = unknown.from;
  const at = { name: unknown.name, x, y };
  const text = lookup.label(unknown, number);
  switch (layer.kind) {
    case "line":
      return <Line unknown={unknown} strands={number} />;
    case "state":
      if (value?.icon) {
        const { path, fill, stroke, width } = value.icon;
        return <path class="icon" d={`M${x} ${y}${path}`} fill={fill} stroke={stroke} stroke-width={width} />;
      }
      if (number) return <Square at={at} kind="shaded" inset={1} />;
      return (
        <g>
          <Square at={at} kind="unshaded" inset={1} />
          <circle class="dot" cx={x + 20} cy={y + 20} r={3} />
        </g>
      );
    case "colour":
      return (
        <g>
          <rect x={x - 27} y={y + 15} width={54} height={13} fill={value?.tint ?? "none"} />
          <Label at={{ x, y: y + 21, size: 13 }} kind="mark" text={text} />
        </g>
      );
    case "number":
      return (
        <g>
          {value?.tint && <circle cx={x} cy={y} r={17} fill={value.tint} />}
          <Label at={{ x, y, size: lookup.scene.numberSize }} kind="entry" text={text} />
        </g>
      );
  }
}

interface ValuesProps {
  lookup: Lookup;
  valueOf: (unknown: Unknown, index: number) => number | null | undefined;
  /** Numbers go over the clues, and shading and lines under them. */
  isOver: boolean;
}

export function Values({ lookup, valueOf, isOver }: ValuesProps): JSX.Element {
  const value = (unknown: Unknown, index: number): JSX.Element | null => {
    const number = unknown.given === null ? valueOf(unknown, index) : null;
    const isText = ["number", "colour"].includes(lookup.layer(unknown).kind);
    if (number === null || number === undefined || isText !== isOver) return null;
    return <Value key={unknown.name} lookup={lookup} unknown={unknown} number={number} />;
  };
  return <g>{lookup.scene.unknowns.map(value)}</g>;
}

/** Where each of some candidates stands. */
export function spotsOf(lookup: Lookup, unknown: Unknown, numbers: number[]): Map<number, Spot> {
  const { kind, values } = lookup.layer(unknown);
  const [x, y] = middle(unknown);
  if (kind === "line" || kind === "state") {
    const shift = (place: number): number => 24 * place - 12 * (numbers.length - 1);
    const isUpright = unknown.from[1] !== unknown.to[1];
    const spot = (place: number): Spot =>
      isUpright
        ? { x, y: y + shift(place), size: 14 }
        : { x: x + shift(place), y: y + (kind === "state" ? 19 : 0), size: 14 };
    return new Map(numbers.map((number, place) => [number, spot(place)]));
  }
  const slots = values.length <= MOST_FIXED ? values.map(({ number }) => number) : numbers.slice(0, MOST_LISTED);
  const usual = lookup.scene.room;
  const aboveTag = { ...usual, height: TAG_TOP - usual.top };
  const room = kind === "colour" ? { top: 15, height: 13, width: 54 } : unknown.isTagged ? aboveTag : usual;
  const across = kind === "colour" ? slots.length : Math.max(Math.ceil(Math.sqrt(slots.length)), 2);
  const [width, height] = [room.width / across, room.height / Math.ceil(slots.length / across)];
  const longest = Math.max(...slots.map((number) => lookup.label(unknown, number).length));
  const size = Math.min(16, height * 0.95, width / (0.6 * longest + 0.1));
  const spot = (place: number): Spot => ({
    x: x - room.width / 2 + ((place % across) + 0.5) * width,
    y: y + room.top + (Math.floor(place / across) + 0.5) * height,
    size,
  });
  return new Map(slots.flatMap((number, place) => (numbers.includes(number) ? [[number, spot(place)]] : [])));
}

export function Candidates({
  lookup,
  unknown,
  numbers,
}: {
  lookup: Lookup;
  unknown: Unknown;
  numbers: number[];
}): JSX.Element {
  const isState = lookup.layer(unknown).kind === "state";
  const text = (number: number): string => {
    const label = lookup.label(unknown, number);
    return isState && label.length > 1 ? (number ? "■" : "□") : label;
  };
  const spots = [...spotsOf(lookup, unknown, numbers)];
  return (
    <g>
      {spots.map(([number, at]) => (
        <Label key={number} at={at} kind="candidate" text={text(number)} />
      ))}
    </g>
  );
}

/** Whether candidates are worth showing unasked: those of lines and shading say nothing, and a long list does not fit. */
export function areLegible(lookup: Lookup, unknown: Unknown, numbers: number[]): boolean {
  const { kind, values } = lookup.layer(unknown);
  return ["number", "colour"].includes(kind) && (values.length <= MOST_FIXED || numbers.length <= MOST_LISTED);
}
