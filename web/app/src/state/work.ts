// A puzzle with all that has been done to it, as the browser keeps it. Each has a key of its own, so tabs do not clash.

import type { History } from "./history";

const VERSION = 1;
const PREFIX = "gridpuzzle:work:";

/** A player's entries and marks, by the names of the unknowns. */
export interface Progress {
  values: Record<string, number>;
  corner: Record<string, number[]>;
  centre: Record<string, number[]>;
  colours: Record<string, number[]>;
}

export interface Reading {
  family?: string;
  index: number;
  readAs: string[];
  ignore: string[];
  asRead: boolean;
}

export interface Work {
  version: typeof VERSION;
  id: string;
  title: string;
  updated: number;
  /** What was pasted, until the puzzle is edited. It is read again when the reading is corrected. */
  source: string | null;
  reading: Reading;
  /** The native JSON. */
  puzzle: History<string>;
  play: History<Progress>;
}

export const PLAIN_READING: Reading = { index: 0, readAs: [], ignore: [], asRead: false };
export const NO_PROGRESS: Progress = { values: {}, corner: {}, centre: {}, colours: {} };

export function newWork(parts: Omit<Work, "version" | "id" | "updated">): Work {
  const id = Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join("");
  return { version: VERSION, id, updated: Date.now(), ...parts };
}

export function keyOf(id: string): string {
  return PREFIX + id;
}

/** Work of a later version is left as it is, for the app that wrote it. */
export function stored(id: string): Work | null {
  try {
    const work = JSON.parse(localStorage.getItem(keyOf(id)) ?? "null") as Work | null;
    return work?.version === VERSION && work.puzzle.now && work.play.now.values ? work : null;
  } catch {
    return null;
  }
}

/** The latest first. */
export function allStored(): Work[] {
  try {
    const ids = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return ids.flatMap((key) => stored(key.slice(PREFIX.length)) ?? []).sort((a, b) => b.updated - a.updated);
  } catch {
    return [];
  }
}

/** Whether it was kept. If room is short, it is kept without its undo. */
export function store(work: Work): boolean {
  const forgetful = { past: [], future: [] };
  const lean = { ...work, puzzle: { ...work.puzzle, ...forgetful }, play: { ...work.play, ...forgetful } };
  return [work, lean].some((form) => {
    try {
      localStorage.setItem(keyOf(work.id), JSON.stringify(form));
      return true;
    } catch {
      return false;
    }
  });
}

export function forget(id: string): void {
  localStorage.removeItem(keyOf(id));
}
