// The rules, what the reader had to interpret, and ways to put that right.

import type { JSX } from "preact";
import { type Shown, openText, reread } from "../state/session";
import { useTask } from "../state/tasks";
import type { Reading as Options } from "../state/work";
import { Field, Form, Message } from "./parts";

export function Rules({ shown: { scene, data } }: { shown: Shown }): JSX.Element {
  return (
    <details open>
      <summary>Rules</summary>
      {data.rules_text && <blockquote>{data.rules_text}</blockquote>}
      <ul>
        {scene.rules.map((rule) => (
          <li key={rule}>{rule}</li>
        ))}
      </ul>
    </details>
  );
}

/** The part of a note that the reader can be told to leave out: the sentence that it quotes, or else all of it. */
function subjectOf(note: string): string {
  return /`([^`]+?)(?:…|\.\.\.)?`/.exec(note)?.[1] ?? note.split(": ")[0] ?? note;
}

export function Reading({ shown }: { shown: Shown }): JSX.Element {
  const task = useTask();
  const { data, count, work } = shown;
  const { reading, source } = work;
  const change = (options: Partial<Options>): void =>
    void task.run("Reading", (signal) => reread(shown, options, signal));
  const notes = (title: string, items: string[] = []): JSX.Element[] =>
    items.map((item) => (
      <li key={item}>
        <strong>{title}:</strong> {item}{" "}
        {!item.endsWith(": ignored") && (
          <button class="small" onClick={() => change({ ignore: [...reading.ignore, subjectOf(item)] })}>
            Leave out
          </button>
        )}
      </li>
    ));
  const isCorrected = reading.readAs.length + reading.ignore.length > 0;
  const pick = (field: (name: string) => string): void =>
    void openText(source ?? "", "play", { family: reading.family, index: Number(field("number")) - 1 });
  return (
    <>
      {count > 1 && (
        <Form onSend={pick}>
          <Field label={`Puzzle, of the ${count} in the text`}>
            <input name="number" type="number" min={1} max={count} defaultValue={reading.index + 1} required />
          </Field>
          <button>Open it</button>
        </Form>
      )}
      {(data.inferred || data.unread || isCorrected) && (
        <details open={!!data.unread}>
          <summary>How it was read</summary>
          <ul>
            {notes("Not read", data.unread)}
            {notes("Inferred", data.inferred)}
          </ul>
          <Form onSend={(field) => change({ readAs: [...reading.readAs, field("sentence")] })}>
            <Field label="Add a rule in words">
              <input name="sentence" placeholder="The grey lines are palindromes" required />
            </Field>
            <button>Read it</button>
          </Form>
          <div class="row">
            <button aria-pressed={reading.asRead} onClick={() => change({ asRead: !reading.asRead })}>
              Judge the rules as read
            </button>
            {isCorrected && <button onClick={() => change({ readAs: [], ignore: [] })}>Undo my corrections</button>}
          </div>
          <Message text={task.problem.value} />
        </details>
      )}
    </>
  );
}
