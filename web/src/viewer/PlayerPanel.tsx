import type { VNode } from "preact";
import type { Card, Failure, Pick, Player } from "../generated/engine";
import type { KeyedReading } from "../generated/server";
import { failureText, millis, optionName, say, t, term } from "../ui/i18n";
import { type Fact, Facts, tint } from "../ui/parts";
import type { Playback } from "./playback";

/** A question with more options than this shows only the chosen one and the likeliest few. */
const MAX_OPTIONS = 12;

/** Shows one player's last decision, and the facts around it. */
export function PlayerPanel({ playback, card, seat }: { playback: Playback; card: Card; seat: number }): VNode {
  const { decision } = card;
  const [askNumber, askState] = card.ask ?? [];
  const { graded } = playback.options;
  const isGraded = graded?.seat === seat && graded.ask === askNumber;
  const player = isGraded ? graded.player : card.player;
  // In a drill, the captions count what `cpu` did before the position.
  const captions = isGraded ? [] : card.captions;
  const reading = playback.moveReading(seat, askNumber);
  const latency = card.latency_ms ?? (player.timing === "simulated" && card.ask ? 0 : null);
  const delay: Fact = [latencyLabel(player), latency === null ? "–" : millis(latency)];
  const isPerson = playback.isPerson(card);
  return (
    <section class="panel player-panel" style={tint(player.colour)} aria-label={player.name}>
      <header>
        <div>
          <h2>{player.name}</h2>
          <code>
            {term(player.kind)
              .split(/(?<=,)/)
              .map((option) => [option, <wbr key={option} />])}
          </code>
        </div>
        {isGraded ? (
          <span class="chip gold">{t("page-graded-answer")}</span>
        ) : (
          <span class={card.thinking ? "chip thinking" : "chip thinking off"}>{t("page-thinking")}</span>
        )}
      </header>
      <Facts look="facts" facts={isPerson ? captions : [delay, ...captions]} />
      {!isPerson && (
        <div class="decision">
          {decision === "none_yet" ? (
            <p class="quiet">{t("page-no-decision-yet")}</p>
          ) : "failed" in decision ? (
            <p class="failed">{noAnswer(decision.failed)}</p>
          ) : (
            decision.answered.map((pick) => <Question key={pick.question} pick={pick} reading={reading} />)
          )}
          {reading?.reason && <Reason text={reading.reason} />}
          {reading?.by && <p class="quiet">{t("page-decided-by", { name: reading.by })}</p>}
          {reading?.note && <p class="quiet">{say(reading.note_message ?? reading.note)}</p>}
        </div>
      )}
      {askState && (
        <details class="observation" open={playback.info.layout === "race"}>
          <summary>{t("page-what-it-saw")}</summary>
          <pre>{describe(askState)}</pre>
        </details>
      )}
    </section>
  );
}

/** Shows a player's last decision in one line. */
export function LastDecision({ card: { player, decision, thinking } }: { card: Card }): VNode {
  return (
    <p style={tint(player.colour)} data-thinking={thinking}>
      {decision === "none_yet"
        ? t("page-no-decision-yet")
        : "failed" in decision
          ? noAnswer(decision.failed)
          : decision.answered.map(({ id }) => optionName(id)).join(" · ")}
    </p>
  );
}

export function Reason({ text }: { text: string }): VNode {
  return (
    <p class="reason">
      <span class="quiet">{t("page-reason")}</span> <span translate={false}>{text}</span>
    </p>
  );
}

export const latencyLabel = ({ timing }: Player): string =>
  timing === "measured" ? t("page-latency") : t("page-simulated-delay");

export const noAnswer = (failure: Failure): string => t("page-no-usable-answer", { why: failureText(failure) });

function Question({ pick, reading }: { pick: Pick; reading?: KeyedReading }): VNode {
  const chances = reading?.probabilities?.[pick.question];
  const best = reading?.best?.[pick.question];
  const weight = (id: string): number => (id === pick.id || id === best ? 2 : (chances?.[id] ?? 0));
  const isLong = pick.options.length > MAX_OPTIONS;
  const options = isLong ? pick.options.filter((id) => weight(id) >= 0.05) : pick.options;
  return (
    <div class="question">
      <h3 title={pick.wording}>
        {pick.heading} <span>{pick.text}</span>
      </h3>
      <ul>
        {options.map((id) => {
          const percent = chances && `${Math.round(100 * (chances[id] ?? 0))}%`;
          return (
            <li key={id} aria-current={id === pick.id} class={id === best ? "best" : ""} style={{ "--share": percent }}>
              {optionName(id)}
              {percent && <b>{percent}</b>}
              {id === best && <b>{t("page-best")}</b>}
            </li>
          );
        })}
      </ul>
    </div>
  );
}

/** Writes a line for each fact, and for each item of a list. */
function describe(state: Record<string, unknown>): string {
  const plain = (value: unknown): string => JSON.stringify(value).replace(/["{}]/g, "").replace(/[,:]/g, "$& ");
  const line = ([key, value]: [string, unknown]): string =>
    Array.isArray(value) ? [`${key}:`, ...value.map(plain)].join("\n  ") : `${key}: ${plain(value)}`;
  return Object.entries(state).map(line).join("\n");
}
