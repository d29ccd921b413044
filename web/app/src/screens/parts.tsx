// Small parts that several screens share.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Genre } from "../engine/types";
import type { Shown } from "../state/session";
import { running } from "../state/tasks";

/** Work that ends sooner than this is not worth a mention. */
const PATIENCE = 400;

export function Message({ text }: { text: string }): JSX.Element {
  return (
    <div class="problem" role="alert">
      {text && <p>{text}</p>}
    </div>
  );
}

export function Stage({ board, children }: { board: JSX.Element; children: ComponentChildren }): JSX.Element {
  return (
    <div class="stage">
      {board}
      <div class="panel">{children}</div>
    </div>
  );
}

export function Heading({ shown: { work, data } }: { shown: Shown }): JSX.Element {
  return (
    <h1>
      {work.title}
      {data.author && <small> by {data.author}</small>}
    </h1>
  );
}

export function Field({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

/** A form whose controls are read when it is sent. */
export function Form({
  onSend,
  children,
}: {
  onSend: (field: (name: string) => string) => void;
  children: ComponentChildren;
}): JSX.Element {
  const send = (event: Event): void => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget as HTMLFormElement);
    onSend((name) => String(fields.get(name) ?? ""));
  };
  return <form onSubmit={send}>{children}</form>;
}

export function byTitle(genres: Genre[]): Genre[] {
  return genres.toSorted((a, b) => a.title.localeCompare(b.title));
}

export function GenreField({
  genres,
  chosen,
  onChoose,
}: {
  genres: Genre[];
  chosen: string;
  onChoose: (name: string) => void;
}): JSX.Element {
  return (
    <Field label="Genre">
      <select value={chosen} onChange={(event) => onChoose(event.currentTarget.value)}>
        {byTitle(genres).map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** The long work under way, each with its stage, its time and a way to stop it. */
export function Activity(): JSX.Element {
  const [now, setNow] = useState(0);
  const isBusy = running.value.length > 0;
  useEffect(() => {
    const timer = isBusy ? setInterval(() => setNow(performance.now()), 200) : undefined;
    return () => clearInterval(timer);
  }, [isBusy]);
  const long = running.value.filter(({ since }) => now - since > PATIENCE);
  return (
    <div class="activity">
      {long.map(({ task, stage, since }) => (
        <div key={since} class="row">
          <progress aria-label={stage} />
          <span>
            {stage}, {Math.floor((now - since) / 1000)} s
          </span>
          <button onClick={() => task.stop()}>Stop</button>
        </div>
      ))}
    </div>
  );
}
