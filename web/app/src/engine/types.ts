// The replies that only the app asks for. Lists of numbers are in the order of the scene's unknowns.

import type { Candidate, Explanation, Hint, Outcome, Step } from "gridpuzzle";

export type Point = [x: number, y: number];

export interface Place {
  name: string;
  x: number;
  y: number;
}

/** A piece of a line runs between two points. Anything else stands at one. */
export interface Unknown {
  name: string;
  layer: number;
  from: Point;
  to: Point;
  given: number | null;
  isTagged: boolean;
}

export interface LayerValue {
  number: number;
  label: string;
  tint: string | null;
  icon: { path: string; fill: string; stroke: string; width: number } | null;
}

export interface Layer {
  kind: "number" | "colour" | "state" | "line";
  title: string;
  values: LayerValue[];
}

export interface Scene {
  title: string;
  rows: number;
  columns: number;
  rules: string[];
  box: [x: number, y: number, width: number, height: number];
  /** SVG in which the engine has escaped the puzzle's own text. */
  below: string;
  above: string;
  cells: Place[];
  unknowns: Unknown[];
  layers: Layer[];
  room: { top: number; height: number; width: number };
  numberSize: number;
  hasFog: boolean;
}

export interface Opened {
  count: number;
  puzzle: string;
  scene: Scene;
  warnings: string[];
  entries: Record<string, number>;
}

export interface Verdict {
  outcome: Outcome;
  answers: number[][];
  seconds: number;
  warnings: string[];
}

/** Steps, with what it takes to replay them. */
export interface Replay {
  candidates: number[][];
  placed: (number | null)[];
  steps: (Step & { cleared: Candidate[] })[];
}

export type Walked = Omit<Explanation, "steps"> & Replay;
export type Hinted = Omit<Hint, "steps"> & Replay;

export interface Rule {
  type: string;
  cells?: string[];
  groups?: string[][];
  [key: string]: unknown;
}

/** The native JSON. */
export interface PuzzleData {
  family: string;
  name?: string;
  author?: string;
  rules?: Rule[];
  rules_text?: string;
  regions?: string[][];
  inferred?: string[];
  unread?: string[];
  [key: string]: unknown;
}

export interface Genre {
  name: string;
  title: string;
  example: string;
  size: [rows: number, columns: number];
  isSquare: boolean;
  generates: { usual: number; least: number; most: number } | null;
  givens: { key: string; advice: string; symbols: string[] } | null;
  marks: "none" | "lists" | "sides" | "points" | "dots";
  sides: string[];
  hasRooms: boolean;
  takesRegions: boolean;
  takesBlocks: boolean;
  hasRuns: boolean;
  takesRules: boolean;
  usualRule: string | null;
  parameter: string | null;
}

export interface RuleKind {
  name: string;
  meaning: string;
  cells: "none" | "cells" | "groups" | "from-outside";
  template: Rule;
}

export interface Catalogue {
  genres: Genre[];
  rules: RuleKind[];
}
