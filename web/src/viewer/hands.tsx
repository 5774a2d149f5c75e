// A person's mouse, finger and keys, as a control. The engine holds them to the game's limits.
import type { TargetedPointerEvent, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../ui/i18n";
import type { Stage } from "./stage";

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

/** How far a held key moves the mallet's target in one repeat, in the field's px. */
const NUDGE = 14;
const REPEAT_MS = 16;

/** Reads the keys while a person plays, and returns what presses one from the screen. */
export function useKeys(stage: Stage): (key: Key, down: boolean) => void {
  const held = useRef(new Set<Key>()).current;
  const axis = (less: Key, more: Key): number => Number(held.has(more)) - Number(held.has(less));
  const press = (key: Key, down: boolean): void => {
    held[down ? "add" : "delete"](key);
    const drive = axis("left", "right");
    if (stage.outline.seats === 1) stage.control = [drive > 0 && held.has("sprint") ? 2 : drive, +held.has("up")];
  };
  const nudge = (): void => {
    const scene = stage.canvases.get(0)?.scene;
    if (!scene || held.size === 0 || stage.outline.seats === 1) return;
    const end = stage.options.person === 0 ? -scene.height / 2 : scene.height / 2;
    const [x, y] = stage.control ?? [0, 0.7 * end];
    const between = (value: number, a: number, b: number): number =>
      Math.round(Math.min(Math.max(value, Math.min(a, b)), Math.max(a, b)));
    stage.control = [
      between(x + NUDGE * axis("left", "right"), -scene.width / 2, scene.width / 2),
      between(y + NUDGE * axis("down", "up"), 0, end),
    ];
  };
  useEffect(() => {
    if (stage.options.person === undefined) return;
    const stop = new AbortController();
    const onKey = (event: KeyboardEvent): void => {
      if (event.code === "Escape" && stage.bill.hosted && stage.playing) stage.toggle();
      const [key, down] = [KEYS[event.code], event.type === "keydown"];
      if (!key || (down && (!stage.playing || (event.target as Element).matches("input, select, textarea")))) return;
      if (stage.playing) event.preventDefault();
      press(key, down);
    };
    addEventListener("keydown", onKey, stop);
    addEventListener("keyup", onKey, stop);
    addEventListener("blur", () => [...held].map((key) => press(key, false)), stop);
    const timer = setInterval(nudge, REPEAT_MS);
    return () => {
      stop.abort();
      clearInterval(timer);
    };
  }, [stage]);
  return press;
}

/** Aims the mallet. The table's origin is the middle of its picture, with y upwards. */
export function point(stage: Stage, event: TargetedPointerEvent<HTMLElement>): void {
  const { canvas, scene } = stage.canvases.get(0) ?? {};
  if (!canvas || !scene || stage.options.person === undefined) return;
  const box = canvas.getBoundingClientRect();
  const [across, down] = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  stage.control = [Math.round((across - 0.5) * scene.width), Math.round((0.5 - down) * scene.height)];
}

export function TouchPad({ press }: { press(key: Key, down: boolean): void }): VNode {
  const buttons: [string, Key[]][] = [
    [t("Left"), ["left"]],
    [t("Walk"), ["right"]],
    [t("Sprint"), ["right", "sprint"]],
    [t("Jump"), ["up"]],
  ];
  return (
    <div class="pad">
      {buttons.map(([label, keys]) => {
        const set = (down: boolean) => () => keys.map((key) => press(key, down));
        return (
          <button
            key={label}
            type="button"
            tabIndex={-1}
            onPointerDown={set(true)}
            onPointerUp={set(false)}
            onPointerLeave={set(false)}
            onContextMenu={(event) => event.preventDefault()}
          >
            {label}
          </button>
        );
      })}
    </div>
  );
}
