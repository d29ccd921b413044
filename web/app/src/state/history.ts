// Undo and redo.

/** Each state is stored, so there is a limit to them. */
const MOST_UNDONE = 100;

export interface History<State> {
  past: State[];
  now: State;
  future: State[];
}

export function begun<State>(now: State): History<State> {
  return { past: [], now, future: [] };
}

export function done<State>({ past, now }: History<State>, next: State): History<State> {
  return { past: [...past, now].slice(-MOST_UNDONE), now: next, future: [] };
}

export function undone<State>(history: History<State>): History<State> {
  const { past, now, future } = history;
  const last = past.at(-1);
  return last === undefined ? history : { past: past.slice(0, -1), now: last, future: [now, ...future] };
}

export function redone<State>(history: History<State>): History<State> {
  const [next, ...future] = history.future;
  return next === undefined ? history : { past: [...history.past, history.now], now: next, future };
}
