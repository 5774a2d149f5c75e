// Turns a person's mouse, finger and keys into a control. The engine keeps the control within the game's limits.
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../ui/i18n";
import { Button } from "../ui/parts";
import type { Playback } from "./playback";

type Key = "left" | "right" | "up" | "down" | "sprint";

const KEYS: Record<string, Key> = {
  ArrowLeft: "left",
  KeyA: "left",
  ArrowRight: "right",
  KeyD: "right",
  ArrowUp: "up",
  KeyW: "up",
  Space: "up",
  ArrowDown: "down",
  KeyS: "down",
  ShiftLeft: "sprint",
  ShiftRight: "sprint",
};

/** A held key moves the pointer this far on each repeat, in the field's px. */
const KEY_STEP_PX = 14;
const REPEAT_MS = 16;
/** The pointer takes over once it has gone this many px from where it pressed Start or Resume. */
const TAKEOVER_PX = 24;

const between = (value: number, a: number, b: number): number =>
  Math.round(Math.min(Math.max(value, Math.min(a, b)), Math.max(a, b)));

/** Reads the keyboard while a person plays. It returns a function by which on-screen buttons can press keys. */
export function useKeys(playback: Playback): (key: Key, down: boolean) => void {
  const held = useRef(new Set<Key>()).current;
  const axis = (less: Key, more: Key): number => Number(held.has(more)) - Number(held.has(less));
  const press = (key: Key, down: boolean): void => {
    held[down ? "add" : "delete"](key);
    if (playback.info.controls !== "run_and_jump") return;
    const direction = axis("left", "right");
    const drive = direction > 0 && held.has("sprint") ? 2 : direction;
    playback.control = [drive, Number(held.has("up"))];
  };
  const movePointerByKeys = (): void => {
    const scene = playback.canvases.get(0)?.scene;
    if (!scene || held.size === 0 || playback.info.controls !== "pointer") return;
    const end = playback.options.person === 0 ? -scene.height / 2 : scene.height / 2;
    const [x, y] = playback.control ?? [0, 0.7 * end];
    playback.control = [
      between(x + KEY_STEP_PX * axis("left", "right"), -scene.width / 2, scene.width / 2),
      between(y + KEY_STEP_PX * axis("down", "up"), 0, end),
    ];
  };
  useEffect(() => {
    if (playback.options.person === undefined) return;
    const stop = new AbortController();
    const pause = (): void => {
      if (playback.isMoving) playback.toggle();
    };
    const onKey = (event: KeyboardEvent): void => {
      const down = event.type === "keydown";
      if (event.code === "Escape" && down && !event.repeat && !playback.over) playback.toggle();
      const key = KEYS[event.code];
      if (!key || (down && (!playback.isMoving || (event.target as Element).matches("input, select, textarea"))))
        return;
      if (playback.isMoving) event.preventDefault();
      press(key, down);
    };
    const releaseAll = (): void => {
      for (const key of [...held]) press(key, false);
    };
    addEventListener("keydown", onKey, stop);
    addEventListener("keyup", onKey, stop);
    addEventListener("blur", releaseAll, stop);
    document.addEventListener("visibilitychange", () => document.hidden && pause(), stop);
    const timer = setInterval(movePointerByKeys, REPEAT_MS);
    return () => {
      stop.abort();
      clearInterval(timer);
    };
  }, [playback]);
  return press;
}

/** Follows the mouse anywhere in the window, and a finger that came down on the field, while a person plays. */
export function usePointer(playback: Playback): void {
  useEffect(() => {
    if (playback.options.person === undefined || playback.info.controls !== "pointer") return;
    const stop = new AbortController();
    let restedAt: PointerEvent | undefined;
    const onPointer = (event: PointerEvent): void => {
      if (!playback.isMoving) restedAt = event;
      if (restedAt && Math.hypot(event.x - restedAt.x, event.y - restedAt.y) < TAKEOVER_PX) return;
      if (event.pointerType !== "mouse" && !(event.target as Element).closest(".pitch")) return;
      restedAt = undefined;
      pointAt(playback, event);
    };
    addEventListener("pointermove", onPointer, stop);
    addEventListener("pointerdown", onPointer, stop);
    return () => stop.abort();
  }, [playback]);
}

/** Makes the control the nearest point on the field, whose origin is the middle of its picture, with y upwards. */
function pointAt(playback: Playback, event: PointerEvent): void {
  const { canvas, scene } = playback.canvases.get(0) ?? {};
  if (!canvas || !scene) return;
  const box = canvas.getBoundingClientRect();
  const along = (share: number, length: number): number => between((share - 0.5) * length, -length / 2, length / 2);
  playback.control = [
    along((event.x - box.left) / box.width, scene.width),
    along((box.bottom - event.y) / box.height, scene.height),
  ];
}

/** Keeps the second half of a double click from the playback that its first half opened. */
export function useOwnClicks(playback: Playback): void {
  useLayoutEffect(() => {
    const stop = new AbortController();
    const options = { capture: true, signal: stop.signal };
    const ignoreIfCarriedOver = (event: MouseEvent): void => {
      if (event.detail < 2) stop.abort();
      if (stop.signal.aborted || !(event.target as Element).closest(".playback-bar")) return;
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("mousedown", ignoreIfCarriedOver, options);
    addEventListener("click", ignoreIfCarriedOver, options);
    return () => stop.abort();
  }, [playback]);
}

/** It keeps its place once play is over, so that nothing else comes under a finger that is still tapping. */
export function TouchPad({ press, isOver }: { press(key: Key, down: boolean): void; isOver: boolean }): VNode {
  const buttons: [string, Key[]][] = [
    [t("page-left"), ["left"]],
    [t("page-walk"), ["right"]],
    [t("page-sprint"), ["right", "sprint"]],
    [t("page-jump"), ["up"]],
  ];
  return (
    <div class="pad">
      {buttons.map(([label, keys]) => {
        const set = (down: boolean) => () => keys.map((key) => press(key, down));
        return (
          <Button
            label={label}
            key={label}
            tabIndex={-1}
            disabled={isOver}
            onPointerDown={set(true)}
            onPointerUp={set(false)}
            onPointerLeave={set(false)}
            onContextMenu={(event) => event.preventDefault()}
          />
        );
      })}
    </div>
  );
}
