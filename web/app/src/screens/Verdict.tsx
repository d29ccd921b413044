import type { ComponentChildren, JSX } from "preact";
import type { Scene } from "../engine/types";
import { type Shown, judge, judging, verdict } from "../state/session";
import { Message } from "./parts";

const WORDS: Record<string, string> = {
  unique: "✓ One solution",
  multiple: "≠ Several solutions",
  unsatisfiable: "✕ No solution",
};

/** The unknowns in which the two solutions differ. */
export function differences(scene: Scene): string[] {
  const [first, second] = verdict.value?.answers ?? [];
  return scene.unknowns.filter((_, index) => first && second && first[index] !== second[index]).map(({ name }) => name);
}

export function VerdictLine({ shown, children }: { shown: Shown; children?: ComponentChildren }): JSX.Element {
  const [found, problem] = [verdict.value, judging.problem.value];
  const differing = differences(shown.scene);
  return (
    <section aria-label="Verdict">
      <div class="row">
        <strong class={`verdict ${found?.outcome ?? ""}`} role="status">
          {found ? (WORDS[found.outcome] ?? "No verdict") : problem ? "No verdict" : "Solving…"}
        </strong>
        {children}
        {problem && <button onClick={() => judge(shown)}>Try again</button>}
      </div>
      {differing.length > 0 && (
        <p class="quiet">
          Two of them differ at {differing.slice(0, 8).join(", ")}
          {differing.length > 8 && ` and ${differing.length - 8} more`}.
        </p>
      )}
      <Message text={problem} />
      {[...shown.warnings, ...(found?.warnings ?? [])].map((warning) => (
        <p key={warning} class="quiet">
          Note: {warning}.
        </p>
      ))}
    </section>
  );
}
