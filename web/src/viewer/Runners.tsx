import type { VNode } from "preact";
import type { Card } from "../generated/engine";
import { number, percent, t } from "../ui/i18n";
import { tint } from "../ui/parts";
import type { Playback } from "./playback";

/** Lists how far each runner of a race has got, and how it ended. Pressing one shows its match. */
export function Runners({ playback }: { playback: Playback }): VNode {
  const choose = (index: number): void => {
    // A person must see their own match for as long as they are playing it.
    if (playback.options.person === undefined || playback.over) playback.shownMatch = index;
    playback.refresh();
  };
  return (
    <section class="runners" aria-label={t("page-progress")}>
      {playback.hud.cards.map((card, index) => (
        <button
          key={index}
          type="button"
          style={tint(card.player.colour)}
          aria-pressed={index === playback.shownMatch}
          onClick={() => choose(index)}
        >
          <span>{card.player.name}</span>
          <b>{card.progress ? percent(card.progress.done / card.progress.total) : number(card.score)}</b>
          <small>{describeEnding(card, playback.info.ticks_per_second)}</small>
          {card.progress && <progress value={card.progress.done} max={card.progress.total} aria-hidden="true" />}
        </button>
      ))}
    </section>
  );
}

function describeEnding({ ending }: Card, ticksPerSecond: number): string {
  if (ending === null) return t("page-not-finished");
  const seconds = (ending.tick / ticksPerSecond).toFixed(2);
  return t("page-ended-at", { ending: t("page-ending", { ending: ending.name }), seconds });
}
