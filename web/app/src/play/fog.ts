import { useEffect, useState } from "preact/hooks";
import type { Lookup } from "../board/geometry";
import { ask } from "../engine/pool";
import type { Place } from "../engine/types";
import { type Shown, verdict } from "../state/session";

/** The cells that fog covers. Only a digit of the puzzle's one solution clears any. */
export function useFog({ work, scene }: Shown, lookup: Lookup): Place[] {
  const [covered, setCovered] = useState(scene.cells);
  const solution = verdict.value?.outcome === "unique" ? verdict.value.answers[0] : undefined;
  const isRight = ([name, number]: [string, number]): boolean => solution?.[lookup.index(name)] === number;
  const entries = Object.fromEntries(Object.entries(work.play.now.values).filter(isRight));
  useEffect(() => {
    if (!scene.hasFog) return undefined;
    let isLatest = true;
    ask<{ covered: string[] }>("fog", { puzzle: work.puzzle.now, entries }).then(
      ({ covered }) => isLatest && setCovered(scene.cells.filter(({ name }) => covered.includes(name))),
      // The fog stays as it was until the next move.
      () => undefined,
    );
    return () => void (isLatest = false);
  }, [scene, Object.keys(entries).join()]);
  return scene.hasFog ? covered : [];
}
