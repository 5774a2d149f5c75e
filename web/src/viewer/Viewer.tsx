// The one viewer, for matches played here, matches in play on the server, and replays.
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { number, t, term } from "../ui/i18n";
import { tint } from "../ui/parts";
import { Bubble, Curtain, Field } from "./Field";
import { point, TouchPad, useKeys } from "./hands";
import { type Stage, useRunning } from "./stage";
import { Telemetry } from "./Telemetry";
import { Transport } from "./Transport";

type Props = {
  stage: Stage;
  /** Goes above a seat's telemetry. */
  aside?(seat: number): ComponentChildren;
  /** Goes below the controls once play is over. */
  ending?(): ComponentChildren;
  onSpeed?(speed: number): void;
};

export function Viewer(props: Props): VNode {
  const { stage } = props;
  useRunning(stage);
  const press = useKeys(stage);
  const isPlayed = stage.options.person !== undefined;
  const controls = (
    <>
      {isPlayed && stage.outline.seats === 1 && <TouchPad press={press} />}
      <Transport stage={stage} onSpeed={props.onSpeed} />
      {stage.over && props.ending?.()}
    </>
  );
  const Layout = stage.outline.seats === 2 ? Duel : stage.outline.turns ? Wells : Track;
  return (
    <div class={isPlayed ? "viewer played" : "viewer"} data-tick={stage.tick} data-over={stage.over}>
      <Layout {...props} controls={controls} />
    </div>
  );
}

type Layout = Props & { controls: ComponentChildren };

export function Scoreboard({ stage }: { stage: Stage }): VNode {
  return (
    <div class="scoreboard">
      {stage.hud.cards.map(({ player, score }, seat) => (
        <p key={seat} style={tint(player.colour)}>
          <span>{player.name}</span>
          <b>{score}</b>
        </p>
      ))}
    </div>
  );
}

function Duel({ stage, aside, controls }: Layout): VNode {
  return (
    <div class="duel">
      <div class="centre">
        <Scoreboard stage={stage} />
        <div class="table" onPointerMove={(e) => point(stage, e)} onPointerDown={(e) => point(stage, e)}>
          <Field stage={stage} lane={0}>
            <Curtain stage={stage} />
            <Bubble stage={stage} />
          </Field>
        </div>
        {controls}
      </div>
      {stage.hud.cards.map((card, seat) => (
        <div key={seat} class="side">
          {aside?.(seat)}
          <Telemetry stage={stage} card={card} seat={seat} />
        </div>
      ))}
    </div>
  );
}

function Wells({ stage, controls }: Layout): VNode {
  const { cards } = stage.hud;
  const best = Math.max(...cards.map((card) => card.score));
  return (
    <>
      <div class={cards.length === 1 ? "wells solo" : "wells"} style={{ "--count": cards.length }}>
        {cards.map(({ player, score, score_label, captions }, lane) => {
          const [placed, pieces] = captions[0]?.[1].match(/\d+/g) ?? [];
          const leads = cards.length > 1 && score === best && best > 0;
          return (
            <section key={lane} class="well" style={tint(player.colour)} aria-label={player.name}>
              <h2>{player.name}</h2>
              <p class="score">
                <b>{number(score)}</b> <span>{term(score_label)}</span>
                {leads && <span class="chip gold">{stage.over ? t("Champion") : t("Leads")}</span>}
              </p>
              <progress aria-label={t("Pieces")} value={Number(placed)} max={Number(pieces)} />
              <Field stage={stage} lane={lane} />
            </section>
          );
        })}
        {cards.length === 1 && cards[0] && <Telemetry stage={stage} card={cards[0]} seat={0} />}
      </div>
      {controls}
    </>
  );
}

function Track({ stage, controls }: Layout): VNode {
  const { cards } = stage.hud;
  const [chosen, choose] = useState(0);
  const lane = chosen < cards.length && (stage.options.person === undefined || stage.over) ? chosen : 0;
  return (
    <div class="track">
      <Field stage={stage} lane={lane}>
        <Curtain stage={stage} />
      </Field>
      {controls}
      <div class="below">
        <div class="panel runners">
          <h2>{t("Progress")}</h2>
          {cards.map(({ player, score }, index) => (
            <button
              key={index}
              type="button"
              style={tint(player.colour)}
              aria-pressed={index === lane}
              onClick={() => choose(index)}
            >
              <span>{player.name}</span>
              <b>{score.toFixed(1)}%</b>
              <progress value={score} max={100} aria-hidden="true" />
            </button>
          ))}
        </div>
        {cards[lane] && <Telemetry stage={stage} card={cards[lane]} seat={0} />}
      </div>
    </div>
  );
}
