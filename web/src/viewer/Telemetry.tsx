import type { VNode } from "preact";
import type { Card, Pick } from "../engine/types";
import type { Reading } from "../report/types";
import { language, millis, t, term } from "../ui/i18n";
import { tint } from "../ui/parts";
import type { Stage } from "./stage";

/** A longer menu is cut down to its choice and its likeliest few. */
const MOST_OPTIONS = 12;

/** One player's last decision, and the facts around it. */
export function Telemetry({ stage, card, seat }: { stage: Stage; card: Card; seat: number }): VNode {
  const { player, decision } = card;
  const reading = stage.readings.get(`${seat} move ${card.ask?.[0]}`);
  const latency = card.latency_ms ?? (player.timing === "simulated" && card.ask ? 0 : null);
  const isPerson = player.kind === "person";
  return (
    <section class="panel telemetry" style={tint(player.colour)} aria-label={player.name}>
      <header>
        <div>
          <h2>{player.name}</h2>
          <code>{player.kind}</code>
        </div>
        <span class={card.thinking ? "chip thinking" : "chip thinking off"}>{t("THINKING")}</span>
      </header>
      <dl class="facts">
        {!isPerson && (
          <div>
            <dt>{player.timing === "measured" ? t("Latency") : t("Simulated delay")}</dt>
            <dd>{latency === null ? "–" : millis(latency)}</dd>
          </div>
        )}
        {card.captions.map(([label, value]) => (
          <div key={label}>
            <dt>{term(label)}</dt>
            <dd>{language === "ja" ? term(value).replace(" of ", " / ") : value}</dd>
          </div>
        ))}
      </dl>
      {!isPerson && (
        <div class="decision">
          {decision === "none_yet" ? (
            <p class="quiet">{t("No decision yet.")}</p>
          ) : "failed" in decision ? (
            <p class="failed">{t("No usable answer: {why}", { why: term(decision.failed.replace("_", " ")) })}</p>
          ) : (
            decision.answered.map((pick) => <Question key={pick.question} pick={pick} reading={reading} />)
          )}
          {reading?.by && <p class="quiet">{t("Decided by {name}", { name: reading.by })}</p>}
          {reading?.note && <p class="quiet">{reading.note}</p>}
        </div>
      )}
      {card.ask && (
        <details class="observation" open={stage.outline.seats === 1 && !stage.outline.turns}>
          <summary>{t("What it saw")}</summary>
          <pre>{describe(card.ask[1])}</pre>
        </details>
      )}
    </section>
  );
}

function Question({ pick, reading }: { pick: Pick; reading?: Reading }): VNode {
  const [chances, best] = [reading?.probabilities?.[pick.question], reading?.best?.[pick.question]];
  const weight = (id: string): number => (id === pick.id || id === best ? 2 : (chances?.[id] ?? 0));
  const isLong = pick.options.length > MOST_OPTIONS;
  const options = isLong ? pick.options.filter((id) => weight(id) >= 0.05) : pick.options;
  return (
    <div class="question">
      <h3 title={pick.wording}>
        {term(pick.question)} <span title={pick.text}>{pick.text}</span>
      </h3>
      <ul>
        {options.map((id) => {
          const percent = chances && `${Math.round(100 * (chances[id] ?? 0))}%`;
          return (
            <li key={id} aria-current={id === pick.id} class={id === best ? "best" : ""} style={{ "--share": percent }}>
              {id}
              {percent && <b>{percent}</b>}
              {id === best && <b>{t("best")}</b>}
            </li>
          );
        })}
      </ul>
    </div>
  );
}

/** A line for each fact, and for each item of a list. */
function describe(state: Record<string, unknown>): string {
  const plain = (value: unknown): string => JSON.stringify(value).replace(/["{}]/g, "").replace(/[,:]/g, "$& ");
  const line = ([key, value]: [string, unknown]): string =>
    Array.isArray(value) ? [`${key}:`, ...value.map(plain)].join("\n  ") : `${key}: ${plain(value)}`;
  return Object.entries(state).map(line).join("\n");
}
