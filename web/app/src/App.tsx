import type { JSX } from "preact";
import { Play } from "./play/Play";
import { Generate } from "./screens/Generate";
import { Open } from "./screens/Open";
import { Activity, Message } from "./screens/parts";
import { NewPuzzle } from "./set/NewPuzzle";
import { SetScreen } from "./set/SetScreen";
import { type Screen, current, openFile, screen, storageProblem } from "./state/session";

const SCREENS: [Screen, string][] = [
  ["open", "Open"],
  ["play", "Play"],
  ["set", "Set"],
  ["generate", "Generate"],
];

function Body(): JSX.Element {
  const shown = current.value;
  if (screen.value === "generate") return <Generate />;
  if (screen.value === "set" && !shown) return <NewPuzzle isAlone />;
  if (screen.value === "open" || !shown) return <Open />;
  const key = `${screen.value} ${shown.work.id}`;
  return screen.value === "play" ? <Play key={key} shown={shown} /> : <SetScreen key={key} shown={shown} />;
}

function drop(event: DragEvent): void {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  void openFile(file);
}

export function App(): JSX.Element {
  return (
    <div class="app" onDragOver={(event) => event.preventDefault()} onDrop={drop}>
      <header>
        <span class="brand">
          <img src="./icon.svg" alt="" width={24} height={24} />
          <span>gridpuzzle</span>
        </span>
        <nav aria-label="Screens">
          {SCREENS.map(([name, label]) => (
            <button
              key={name}
              aria-current={screen.value === name ? "page" : undefined}
              disabled={name === "play" && !current.value}
              onClick={() => (screen.value = name)}
            >
              {label}
            </button>
          ))}
        </nav>
      </header>
      <main>
        <Message text={storageProblem.value} />
        <Body />
        <Activity />
      </main>
    </div>
  );
}
