// The ways in which the viewer can arrange a game's fields and players.
import type { ComponentChildren, VNode } from "preact";
import type { Card, Layout } from "../generated/engine";
import { number, say, t, term } from "../ui/i18n";
import { tint } from "../ui/parts";
import { Field, Overlay, SpeechBubble } from "./Field";
import { LastDecision, PlayerPanel } from "./PlayerPanel";
import type { Playback } from "./playback";
import { Runners } from "./Runners";
import { Stage } from "./Stage";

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
          <b>{number(score)}</b>
        </p>
      ))}
    </div>
  );
}

function HeadToHead({ playback, aside, controls }: LayoutProps): VNode {
  const { cards } = playback.hud;
  return (
    <>
      <Stage>
        <Scoreboard playback={playback} />
        <Field playback={playback} matchIndex={0}>
          <Overlay playback={playback} />
          <SpeechBubble playback={playback} />
        </Field>
        <LastDecisions playback={playback} cards={cards} />
        {controls}
      </Stage>
      {cards.map((card, seat) => (
        <Side key={seat} playback={playback} card={card} seat={seat} aside={aside} />
      ))}
    </>
  );
}

function SideBySide({ playback, aside, controls }: LayoutProps): VNode {
  const { cards } = playback.hud;
  const best = Math.max(...cards.map((card) => card.score));
  const solo = cards.length === 1 ? cards[0] : undefined;
  return (
    <>
      <Stage>
        <div class="boards" style={{ "--count": cards.length }}>
          {cards.map(({ player, score, score_label, progress }, index) => {
            const leads = !solo && score === best && best > 0;
            return (
              <section key={index} class="board" style={tint(player.colour)} aria-label={player.name}>
                <h2>{player.name}</h2>
                <p class="score">
                  <b>{number(score)}</b> <span>{term(score_label)}</span>
                  {leads && <span class="chip gold">{playback.over ? t("page-top-score") : t("page-leads")}</span>}
                </p>
                {progress && <progress aria-label={say(progress.label)} value={progress.done} max={progress.total} />}
                <Field playback={playback} matchIndex={index} />
              </section>
            );
          })}
        </div>
        {solo && <LastDecisions playback={playback} cards={cards} />}
        {controls}
      </Stage>
      {solo && <Side playback={playback} card={solo} seat={0} aside={aside} />}
    </>
  );
}

function Race({ playback, aside, controls }: LayoutProps): VNode {
  const card = playback.hud.cards[playback.shownMatch] as Card;
  return (
    <>
      <Stage>
        <Field playback={playback} matchIndex={playback.shownMatch}>
          <Overlay playback={playback} />
        </Field>
        <LastDecisions playback={playback} cards={[card]} />
        {controls}
        <Runners playback={playback} />
      </Stage>
      <Side playback={playback} card={card} seat={0} aside={aside} />
    </>
  );
}

function Side({ playback, card, seat, aside }: Omit<LayoutProps, "controls"> & { card: Card; seat: number }): VNode {
  return (
    <div class="side">
      {aside?.(seat)}
      <PlayerPanel playback={playback} card={card} seat={seat} />
    </div>
  );
}

/** Keeps the decisions beside the field on a screen that has no room there for the panels. */
function LastDecisions({ playback, cards }: { playback: Playback; cards: Card[] }): VNode {
  return (
    <div class="last-decisions">
      {cards.map((card, seat) => !playback.isPerson(card) && <LastDecision key={seat} card={card} />)}
    </div>
  );
}
