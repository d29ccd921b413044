// The puzzle that is open, and its verdict. Nothing replaces the puzzle until the engine has read the new one.

import { batch, signal } from "@preact/signals";
import { ask } from "../engine/pool";
import type { Catalogue, Opened, PuzzleData, Scene, Verdict } from "../engine/types";
import { type History, begun } from "./history";
import { Task } from "./tasks";
import { NO_PROGRESS, PLAIN_READING, type Progress, type Reading, type Work } from "./work";
import { keyOf, newWork, store, stored } from "./work";

/** A larger file would hold up the page, and could not be kept. */
const MOST_BYTES = 2_000_000;

export type Screen = "open" | "play" | "set" | "generate";

export interface Shown {
  work: Work;
  data: PuzzleData;
  scene: Scene;
  /** How many puzzles the source holds. */
  count: number;
  warnings: string[];
}

export const screen = signal<Screen>("open");
export const current = signal<Shown | null>(null);
export const verdict = signal<Verdict | null>(null);
export const catalogue = signal<Catalogue | null>(null);
export const storageProblem = signal("");
export const opening = new Task();
export const judging = new Task();
export const starting = new Task();

export function loadCatalogue(): Promise<void> {
  return starting.run("Starting", async (signal) => {
    catalogue.value = await ask<Catalogue>("catalogue", {}, signal);
  });
}

/** The options of a call about the open puzzle. */
export function about({ work }: Shown): { puzzle: string; asRead: boolean } {
  return { puzzle: work.puzzle.now, asRead: work.reading.asRead };
}

export function judge(shown: Shown): void {
  verdict.value = null;
  void judging.run("Solving", async (signal) => {
    verdict.value = await ask<Verdict>("verdict", about(shown), signal);
  });
}

function keep(work: Work): Work {
  const updated = { ...work, updated: Date.now() };
  const advice = "This browser has no room to keep your work. Delete some puzzles under Open, or export this one.";
  storageProblem.value = store(updated) ? "" : advice;
  return updated;
}

function show(work: Work, { puzzle, scene, count, warnings }: Opened, isChanged = true): void {
  const data = JSON.parse(puzzle) as PuzzleData;
  const title = data.name ?? `${scene.title} ${scene.rows}×${scene.columns}`;
  const shown = { work: isChanged ? keep({ ...work, title }) : work, data, scene, count, warnings };
  batch(() => {
    current.value = shown;
    judge(shown);
  });
  document.title = `${title} · gridpuzzle`;
}

async function openNew(source: string, next: Screen, reading: Reading, signal: AbortSignal): Promise<void> {
  if (source.length > MOST_BYTES) throw new Error(`The app opens texts of up to ${MOST_BYTES} characters.`);
  const opened = await ask<Opened>("open", { ...reading, puzzle: source }, signal);
  const play = begun({ ...NO_PROGRESS, values: opened.entries });
  show(newWork({ title: "", source, reading, puzzle: begun(opened.puzzle), play }), opened);
  screen.value = next;
}

export function openText(source: string, next: Screen = "play", reading: Partial<Reading> = {}): Promise<void> {
  return opening.run("Reading", (signal) => openNew(source, next, { ...PLAIN_READING, ...reading }, signal));
}

export function openFile(file: File): Promise<void> {
  screen.value = "open";
  return opening.run("Reading", async (signal) => {
    if (file.size > MOST_BYTES) throw new Error(`${file.name} is larger than the app's limit of ${MOST_BYTES} bytes.`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0] ?? 0] ?? "utf-8";
    await openNew(new TextDecoder(encoding).decode(bytes), "play", PLAIN_READING, signal);
  });
}

export function openWork(work: Work, next: Screen): Promise<void> {
  return opening.run("Reading", async (signal) => {
    const options = work.source === null ? { puzzle: work.puzzle.now } : { ...work.reading, puzzle: work.source };
    show(work, await ask<Opened>("open", options, signal), false);
    screen.value = next;
  });
}

/** Reads the source again, and keeps the player's progress. */
export async function reread({ work }: Shown, change: Partial<Reading>, signal: AbortSignal): Promise<void> {
  const reading = { ...work.reading, ...change };
  const opened = await ask<Opened>("open", { ...reading, puzzle: work.source ?? work.puzzle.now }, signal);
  show({ ...work, reading, puzzle: begun(opened.puzzle) }, opened);
}

/** Edits wait their turn, so that each starts from the one before however fast they come. */
let lastEdit: Promise<unknown> = Promise.resolve();

export function editPuzzle(change: (shown: Shown) => History<string>): Promise<void> {
  const edit = async (): Promise<void> => {
    const shown = current.peek();
    if (!shown) return;
    const puzzle = change(shown);
    if (puzzle.now === shown.work.puzzle.now) return;
    const opened = await ask<Opened>("open", { puzzle: puzzle.now });
    const latest = current.peek()?.work;
    if (latest?.id !== shown.work.id) return;
    const reading = { ...PLAIN_READING, asRead: latest.reading.asRead };
    show({ ...latest, source: null, reading, puzzle: { ...puzzle, now: opened.puzzle } }, opened);
  };
  const edited = lastEdit.then(edit);
  lastEdit = edited.catch(() => null);
  return edited;
}

export function changePlay(change: (play: History<Progress>) => History<Progress>): void {
  const shown = current.peek();
  if (shown) current.value = { ...shown, work: keep({ ...shown.work, play: change(shown.work.play) }) };
}

// Another tab has changed the same work.
addEventListener("storage", ({ key }) => {
  const shown = current.peek();
  const work = shown && key === keyOf(shown.work.id) ? stored(shown.work.id) : null;
  if (!shown || !work) return;
  if (work.puzzle.now === shown.work.puzzle.now) current.value = { ...shown, work };
  else void openWork(work, screen.peek());
});
