import type { JSX } from "preact";
import type { Shown } from "../state/session";
import { changePlay } from "../state/session";
import { redone, undone } from "../state/history";
import { COLOURS, type Hand } from "./tools";

/** With more values than this, the pad has only the ten digits. */
const MOST_KEYS = 25;

const ADVICE: Record<string, string> = {
  state: "Tap or drag to fill cells, and tap again to mark them empty. Keys: arrows and Space.",
  line: "Drag to draw, or tap a place to cycle it. Keys: arrows, and Shift with an arrow.",
};

function Keys({ shown, hand }: { shown: Shown; hand: Hand }): JSX.Element {
  const { kind, layer } = hand.tool.value;
  const values = shown.scene.layers[layer]?.values ?? [];
  if (ADVICE[kind]) return <p class="quiet">{ADVICE[kind]}</p>;
  const colourKey = (colour: string, number: number): JSX.Element => (
    <button key={colour} class="swatch" style={{ background: colour }} onClick={() => hand.enter(number)}>
      <span class="unseen">Highlight </span>
      {"abcdefghi"[number]}
    </button>
  );
  const valueKeys = values.map(({ number, label }) => (
    <button key={number} onClick={() => hand.enter(number)}>
      {label}
    </button>
  ));
  const digitKeys = [..."1234567890"].map((digit) => (
    <button key={digit} onClick={() => hand.type(digit)}>
      {digit}
    </button>
  ));
  return (
    <div class={`keys ${kind}`} role="group" aria-label="Values">
      {kind === "colours" ? COLOURS.map(colourKey) : values.length <= MOST_KEYS ? valueKeys : digitKeys}
      <button aria-label="Erase" onClick={() => hand.erase()}>
        ⌫
      </button>
    </div>
  );
}

export function Pad({ shown, hand }: { shown: Shown; hand: Hand }): JSX.Element {
  const { past, future } = shown.work.play;
  const { isAdding } = hand.selection;
  return (
    <section class="pad" aria-label="Tools">
      <div class="segments" role="group" aria-label="Tool">
        {hand.tools.map((tool) => (
          <button key={tool.title} aria-pressed={hand.tool.value === tool} onClick={() => (hand.tool.value = tool)}>
            {tool.title}
          </button>
        ))}
      </div>
      <Keys shown={shown} hand={hand} />
      <div class="row">
        <button disabled={!past.length} onClick={() => changePlay(undone)}>
          Undo
        </button>
        <button disabled={!future.length} onClick={() => changePlay(redone)}>
          Redo
        </button>
        {!ADVICE[hand.tool.value.kind] && (
          <button aria-pressed={isAdding.value} onClick={() => (isAdding.value = !isAdding.value)}>
            Select several
          </button>
        )}
      </div>
    </section>
  );
}
