import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Point, Scene } from "../engine/types";

/** What a press goes on to do. */
export interface Gesture {
  move?: (point: Point) => void;
  end?: () => void;
}

interface Props {
  scene: Scene;
  label: string;
  /** Room round the picture, for places that hold nothing yet. */
  margin?: number;
  /** Drawn under the clues, and over them. */
  under?: ComponentChildren;
  children?: ComponentChildren;
  /** What a screen reader is told after each move. */
  spoken?: string;
  onPress?: (point: Point, event: PointerEvent) => Gesture | undefined;
  onKey?: (event: KeyboardEvent) => boolean;
}

/** A fast drag is followed in strides of this length, so that it skips no cell. */
const STRIDE = 12;

export function Board({ scene, label, margin = 0, under, children, spoken, onPress, onKey }: Props): JSX.Element {
  const svg = useRef<SVGSVGElement>(null);
  const drag = useRef<{ gesture: Gesture; at: Point } | null>(null);
  const [isZoomed, setZoomed] = useState(false);
  const [isPanning, setPanning] = useState(false);
  const [x, y, width, height] = scene.box;

  const pointOf = ({ clientX, clientY }: PointerEvent): Point => {
    const point = new DOMPoint(clientX, clientY).matrixTransform(svg.current?.getScreenCTM()?.inverse());
    return [point.x, point.y];
  };
  const press = (event: PointerEvent): void => {
    if (isPanning || !event.isPrimary) return;
    const gesture = onPress?.(pointOf(event), event);
    drag.current = gesture ? { gesture, at: pointOf(event) } : null;
    svg.current?.setPointerCapture(event.pointerId);
  };
  const move = (event: PointerEvent): void => {
    if (!drag.current || !event.isPrimary) return;
    const [from, to] = [drag.current.at, pointOf(event)];
    const strides = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / STRIDE);
    for (let stride = 1; stride <= strides; stride++) {
      const share = stride / strides;
      drag.current.gesture.move?.([from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share]);
    }
    drag.current.at = to;
  };
  const release = (): void => {
    drag.current?.gesture.end?.();
    drag.current = null;
  };
  const zoom = (): void => {
    setZoomed(!isZoomed);
    setPanning(false);
  };

  return (
    <div class="board">
      <div
        class={isZoomed ? "paper zoomed" : "paper"}
        style={{ "--shape": (width + 2 * margin) / (height + 2 * margin) }}
      >
        <svg
          ref={svg}
          viewBox={`${x - margin} ${y - margin} ${width + 2 * margin} ${height + 2 * margin}`}
          style={{ "--zoomed": `${width * 0.8}px`, touchAction: onPress && !isPanning ? "none" : "auto" }}
          role={onKey ? "application" : "img"}
          aria-label={label}
          tabindex={0}
          onPointerDown={press}
          onPointerMove={move}
          onPointerUp={release}
          onPointerCancel={release}
          onContextMenu={(event) => onPress && event.preventDefault()}
          onKeyDown={(event) => onKey?.(event) && event.preventDefault()}
        >
          <g dangerouslySetInnerHTML={{ __html: scene.below }} />
          {under}
          <g dangerouslySetInnerHTML={{ __html: scene.above }} />
          {children}
        </svg>
      </div>
      {Math.max(scene.rows, scene.columns) > 10 && (
        <div class="row">
          <button aria-pressed={isZoomed} onClick={zoom}>
            Zoom
          </button>
          {isZoomed && onPress && (
            <button aria-pressed={isPanning} onClick={() => setPanning(!isPanning)}>
              Drag to scroll
            </button>
          )}
        </div>
      )}
      <p class="unseen" aria-live="polite">
        {spoken}
      </p>
    </div>
  );
}
