// The address holds the puzzle itself, for other people, and the id of the work on it, for this browser.

import { computed, effect } from "@preact/signals";
import { type Screen, current, openText, openWork, opening, screen } from "./session";
import { stored } from "./work";

/** An address that unpacks to more than this is refused. */
const MOST_BYTES = 2_000_000;

async function packed(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpacked(text: string): Promise<string> {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MOST_BYTES) controller.error(new Error("too large"));
      else controller.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Response(stream.pipeThrough(limit)).text();
}

/** A link to the app that opens a puzzle to be played. */
export async function linkTo(puzzle: string): Promise<string> {
  return `${location.origin}${location.pathname}#p=${await packed(puzzle)}`;
}

async function openAddress(): Promise<void> {
  const fields = new URLSearchParams(location.hash.slice(1));
  const named = fields.get("screen");
  const next: Screen = named === "set" || named === "open" || named === "generate" ? named : "play";
  const work = stored(fields.get("work") ?? "");
  const [text, pack] = [fields.get("puzzle"), fields.get("p")];
  if (work) return openWork(work, next);
  if (text) return openText(text, next);
  if (!pack) {
    screen.value = next === "play" ? "open" : next;
    return;
  }
  try {
    await openText(await unpacked(pack), next);
  } catch {
    opening.problem.value = "The puzzle in this address is cut off, damaged or too large.";
  }
}

export async function followAddress(): Promise<void> {
  const open = async (): Promise<void> => {
    await openAddress();
    if (opening.problem.peek()) screen.value = "open";
  };
  addEventListener("hashchange", () => void open());
  await open();
  // These change less often than the player's progress does.
  const id = computed(() => current.value?.work.id);
  const puzzle = computed(() => current.value?.work.puzzle.now);
  effect(() => {
    const [start, text] = [`#screen=${screen.value}`, puzzle.value];
    const rest = `&work=${id.value}&p=`;
    let isLatest = true;
    void (text ? packed(text) : Promise.resolve("")).then((pack) => {
      if (isLatest) history.replaceState(null, "", pack ? start + rest + pack : start);
    });
    return () => void (isLatest = false);
  });
}
