// A match's canvas, and what is shown on top of it.
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Card } from "../generated/engine";
import { failureText, millis, t } from "../ui/i18n";
import { tint, watchWidth } from "../ui/parts";
import { Instructions } from "./Instructions";
import type { Playback } from "./playback";

/** How many canned lines there are for each happening. */
const TAUNTS: Record<string, number> = { goal: 4, smash: 3 };

export function Field(props: { playback: Playback; matchIndex: number; children?: ComponentChildren }): VNode {
  const { playback, matchIndex } = props;
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current as HTMLCanvasElement;
    const target = { canvas, pixels: 0 };
    playback.canvases.set(matchIndex, target);
    const stop = watchWidth(canvas, (pixels) => {
      target.pixels = pixels;
      playback.refresh();
    });
    return () => {
      stop();
      if (playback.canvases.get(matchIndex) === target) playback.canvases.delete(matchIndex);
    };
  }, [playback, matchIndex]);
  return (
    <div class="pitch">
      <div class="fit">
        <canvas ref={ref} role="img" aria-label={t("page-field-of-play")} />
      </div>
      {props.children}
    </div>
  );
}

/** Covers the field before play, with a person's start button, the state of the players' plans, or the countdown. */
export function Overlay({ playback }: { playback: Playback }): VNode | null {
  const count = Math.ceil(playback.intro);
  if (playback.awaitsPerson) return <Instructions playback={playback} />;
  const awaitsPlans = playback.source.streamed && playback.known === 0 && count <= 0 && !hasPlans(playback);
  if (playback.info.asks_for_plan && playback.playing && (count > 3 || awaitsPlans)) {
    return (
      <div class="overlay" role="status">
        <strong>{t("page-strategy-time")}</strong>
        {playback.hud.cards.map((card, seat) => (
          <p key={seat} style={tint(card.player.colour)}>
            <b>{card.player.name}</b> {describePlan(playback, card, seat)}
          </p>
        ))}
      </div>
    );
  }
  return count > 0 && playback.playing ? <div class="overlay count">{count}</div> : null;
}

const hasPlans = (playback: Playback): boolean =>
  playback.hud.cards.every((card, seat) => playback.isPerson(card) || playback.plan(seat));

function describePlan(playback: Playback, card: Card, seat: number): string {
  if (playback.isPerson(card)) return `(${t("page-by-hand")})`;
  const [, , , input, micros] = playback.plan(seat) ?? [];
  if (input === undefined) return t("page-plan-pending");
  if (typeof input === "string") return t("page-plan-failed", { why: failureText(input) });
  return t("page-plan-ready") + (card.player.timing === "measured" && micros ? ` (${millis(micros / 1000)})` : "");
}

/** Shows a canned line from the player who has just scored or hit hard. */
export function SpeechBubble({ playback }: { playback: Playback }): VNode | null {
  const taunt = playback.shownTaunt;
  const lines = TAUNTS[taunt?.happening ?? ""];
  const card = playback.hud.cards[taunt?.seat ?? 0];
  if (!taunt || !lines || !card) return null;
  return (
    <p class={`bubble seat-${taunt.seat}`} style={tint(card.player.colour)}>
      {t("page-taunt", { line: `${taunt.happening}-${taunt.tick % lines}` })}
      <small>{t("page-canned-line")}</small>
    </p>
  );
}
