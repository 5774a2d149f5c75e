// The ways in which the viewer can arrange a game's fields and players.
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Card, Layout } from "../generated/engine";
import { number, t, term } from "../ui/i18n";
import { tint } from "../ui/parts";
import { followPointer } from "./controls";
import { Field, Overlay, SpeechBubble } from "./Field";
import { PlayerPanel } from "./PlayerPanel";
import type { Playback } from "./playback";

type LayoutProps = { playback: Playback; controls: ComponentChildren; aside?(seat: number): ComponentChildren };

/** The component for each layout that a game can declare. */
export const LAYOUTS: Record<Layout, (props: LayoutProps) => VNode> = {
  head_to_head: HeadToHead,
  side_by_side: SideBySide,
  race: Race,
};

/** Shows the names and scores of two opponents. */
export function Scoreboard({ playback }: { playback: Playback }): VNode {
  return (
    <div class="scoreboard">
      {playback.hud.cards.map(({ player, score }, seat) => (
        <p key={seat} style={tint(player.colour)}>
          <span>{player.name}</span>
          <b>{score}</b>
        </p>
      ))}
    </div>
  );
}

function HeadToHead({ playback, aside, controls }: LayoutProps): VNode {
  const onPointer = (event: PointerEvent): void => followPointer(playback, event);
  return (
    <div class="head-to-head">
      <div class="centre">
        <Scoreboard playback={playback} />
        <div class="table" onPointerMove={onPointer} onPointerDown={onPointer}>
          <Field playback={playback} matchIndex={0}>
            <Overlay playback={playback} />
            <SpeechBubble playback={playback} />
          </Field>
        </div>
        {controls}
      </div>
      {playback.hud.cards.map((card, seat) => (
        <div key={seat} class="side">
          {aside?.(seat)}
          <PlayerPanel playback={playback} card={card} seat={seat} />
        </div>
      ))}
    </div>
  );
}

function SideBySide({ playback, controls }: LayoutProps): VNode {
  const { cards } = playback.hud;
  const best = Math.max(...cards.map((card) => card.score));
  return (
    <>
      <div class={cards.length === 1 ? "boards solo" : "boards"} style={{ "--count": cards.length }}>
        {cards.map(({ player, score, score_label, progress }, index) => {
          const leads = cards.length > 1 && score === best && best > 0;
          return (
            <section key={index} class="board" style={tint(player.colour)} aria-label={player.name}>
              <h2>{player.name}</h2>
              <p class="score">
                <b>{number(score)}</b> <span>{term(score_label)}</span>
                {leads && <span class="chip gold">{playback.over ? t("Top score") : t("Leads")}</span>}
              </p>
              {progress && <progress aria-label={term(progress.label)} value={progress.done} max={progress.total} />}
              <Field playback={playback} matchIndex={index} />
            </section>
          );
        })}
        {cards.length === 1 && cards[0] && <PlayerPanel playback={playback} card={cards[0]} seat={0} />}
      </div>
      {controls}
    </>
  );
}

function Race({ playback, controls }: LayoutProps): VNode {
  const { cards } = playback.hud;
  const [chosen, choose] = useState(0);
  // A person must see their own match for as long as they are playing it.
  const mayChoose = playback.options.person === undefined || playback.over;
  const shown = mayChoose && chosen < cards.length ? chosen : 0;
  return (
    <div class="race">
      <Field playback={playback} matchIndex={shown}>
        <Overlay playback={playback} />
      </Field>
      {controls}
      <div class="below">
        <div class="panel runners">
          <h2>{t("Progress")}</h2>
          {cards.map((card, index) => (
            <Runner key={index} card={card} isShown={index === shown} onChoose={() => choose(index)} />
          ))}
        </div>
        {cards[shown] && <PlayerPanel playback={playback} card={cards[shown]} seat={0} />}
      </div>
    </div>
  );
}

function Runner({ card, isShown, onChoose }: { card: Card; isShown: boolean; onChoose(): void }): VNode {
  const { player, progress, score } = card;
  return (
    <button type="button" style={tint(player.colour)} aria-pressed={isShown} onClick={onChoose}>
      <span>{player.name}</span>
      <b>{progress ? `${((100 * progress.done) / progress.total).toFixed(1)}%` : number(score)}</b>
      {progress && <progress value={progress.done} max={progress.total} aria-hidden="true" />}
    </button>
  );
}
