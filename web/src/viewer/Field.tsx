import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Card } from "../engine/types";
import { millis, type Phrase, t, term } from "../ui/i18n";
import { tint, watchWidth } from "../ui/parts";
import type { Stage } from "./stage";

const TAUNTS: Record<string, Phrase[]> = {
  goal: ["Right on time.", "Still thinking?", "Saw that coming.", "Tick, tock."],
  smash: ["Catch this.", "Think fast!", "No time for that one."],
};

export function Field(props: { stage: Stage; lane: number; children?: ComponentChildren }): VNode {
  const { stage, lane } = props;
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current as HTMLCanvasElement;
    const target = { canvas, pixels: 0 };
    stage.canvases.set(lane, target);
    const stop = watchWidth(canvas, (pixels) => {
      target.pixels = pixels;
      stage.refresh();
    });
    return () => {
      stop();
      if (stage.canvases.get(lane) === target) stage.canvases.delete(lane);
    };
  }, [stage, lane]);
  return (
    <div class="pitch">
      <canvas ref={ref} role="img" aria-label={t("The field of play")} />
      {props.children}
    </div>
  );
}

/** Strategy time, the countdown, and a person's start button. */
export function Curtain({ stage }: { stage: Stage }): VNode | null {
  const count = Math.ceil(stage.intro);
  if (stage.bill.hosted && !stage.playing && !stage.over) {
    const start = (): void => {
      stage.canvases.get(0)?.canvas.scrollIntoView({ block: "nearest" });
      stage.toggle();
    };
    return (
      <div class="curtain">
        <button type="button" class="primary" onClick={start}>
          {stage.tick === 0 ? t("Start") : t("Resume")}
        </button>
        <p>
          {stage.outline.seats === 2
            ? t("Move your mallet with the mouse, a finger or the arrow keys.")
            : t("Arrows move, Shift sprints, Space jumps.")}
        </p>
      </div>
    );
  }
  if (
    stage.outline.seats === 2 &&
    stage.playing &&
    (count > 3 || (stage.bill.streamed && stage.known === 0 && count <= 0 && !hasPlans(stage)))
  ) {
    return (
      <div class="curtain" role="status">
        <strong>{t("Strategy time")}</strong>
        {stage.hud.cards.map((card, seat) => (
          <p key={seat} style={tint(card.player.colour)}>
            <b>{card.player.name}</b> {strategy(stage, card, seat)}
          </p>
        ))}
      </div>
    );
  }
  return count > 0 && stage.playing ? <div class="curtain count">{count}</div> : null;
}

const hasPlans = (stage: Stage): boolean =>
  stage.hud.cards.every((card, seat) => card.player.kind === "person" || stage.plan(seat));

function strategy(stage: Stage, card: Card, seat: number): string {
  if (card.player.kind === "person") return `(${t("by hand")})`;
  const [, , , input, micros] = stage.plan(seat) ?? [];
  if (input === undefined) return t("is writing its playbook…");
  if (typeof input === "string") return t("has no playbook: {why}", { why: term(input.replace("_", " ")) });
  return t("has its playbook") + (card.player.timing === "measured" && micros ? ` (${millis(micros / 1000)})` : "");
}

export function Bubble({ stage }: { stage: Stage }): VNode | null {
  const taunt = stage.shownTaunt;
  const [lines, card] = [TAUNTS[taunt?.happening ?? ""], stage.hud.cards[taunt?.seat ?? 0]];
  if (!taunt || !lines || !card) return null;
  return (
    <p class={`bubble seat-${taunt.seat}`} style={tint(card.player.colour)}>
      {t(lines[taunt.tick % lines.length] as Phrase)}
      <small>{t("canned line")}</small>
    </p>
  );
}
