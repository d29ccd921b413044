// A player's moves, each from one progress to the next.

import type { Lookup } from "../board/geometry";
import type { Unknown } from "../engine/types";
import type { Progress } from "../state/work";

export type MarkKind = "corner" | "centre" | "colours";

function without<Item>(items: Record<string, Item>, names: string[]): Record<string, Item> {
  const gone = new Set(names);
  return Object.fromEntries(Object.entries(items).filter(([name]) => !gone.has(name)));
}

/** `null` rubs them out. */
export function withValue(progress: Progress, names: string[], number: number | null): Progress {
  const values = without(progress.values, names);
  if (number !== null) names.forEach((name) => (values[name] = number));
  return { ...progress, values };
}

/** Adds a mark to some cells, or takes it from them if they all have it. */
export function withMark(progress: Progress, kind: MarkKind, names: string[], number: number): Progress {
  const marks = { ...progress[kind] };
  const removes = names.every((name) => marks[name]?.includes(number));
  for (const name of names) {
    const others = (marks[name] ?? []).filter((other) => other !== number);
    marks[name] = removes ? others : [...others, number].sort((a, b) => a - b);
  }
  const emptied = names.filter((name) => !marks[name]?.length);
  return { ...progress, [kind]: without(marks, emptied) };
}

/** Rubs out the first kind of thing that some cells have, looking first at that of the tool in hand. */
export function erased(progress: Progress, names: string[], first: MarkKind | "values"): Progress {
  const kinds = [first, "values", "centre", "corner", "colours"] as const;
  const kind = kinds.find((it) => names.some((name) => name in progress[it]));
  return kind ? { ...progress, [kind]: without<unknown>(progress[kind], names) } : progress;
}

/** The entries, less any that an edit of the puzzle has left with no place. */
export function entriesOf(lookup: Lookup, progress: Progress): Record<string, number> {
  const fits = ([name, number]: [string, number]): boolean => {
    const unknown = lookup.unknown(name);
    return unknown?.given === null && lookup.layer(unknown).values.some((value) => value.number === number);
  };
  return Object.fromEntries(Object.entries(progress.values).filter(fits));
}

/** Players leave out the lines that are not drawn and the cells that are not shaded. */
export function finished(lookup: Lookup, progress: Progress): Record<string, number> {
  const mayBeLeftOut = (unknown: Unknown): boolean => {
    const { kind, values } = lookup.layer(unknown);
    const isBlankAValue = kind === "line" || (kind === "state" && !values[0]?.icon) || values[0]?.label === "-";
    return unknown.given === null && isBlankAValue;
  };
  const blanks = lookup.scene.unknowns.filter(mayBeLeftOut).map(({ name }): [string, number] => [name, 0]);
  return { ...Object.fromEntries(blanks), ...entriesOf(lookup, progress) };
}

/** Centre marks are all the candidates that a player still allows. */
export function eliminatedBy(lookup: Lookup, progress: Progress): Record<string, number[]> {
  const eliminated: Record<string, number[]> = {};
  for (const [name, kept] of Object.entries(progress.centre)) {
    const unknown = lookup.unknown(name);
    if (unknown?.given !== null || name in progress.values) continue;
    eliminated[name] = lookup.layer(unknown).values.flatMap(({ number }) => (kept.includes(number) ? [] : number));
  }
  return eliminated;
}
