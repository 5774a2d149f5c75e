// One episode of a user's simulator. It is drawn from the run file alone, and starts no program.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Decision, MatchLog, MatchView, Observed, SimulatedTime } from "../generated/server";
import { Calls, DecisionLog, summary } from "../report/DecisionLog";
import { Total } from "../server/EstimatePanel";
import { millis, number, t } from "../ui/i18n";
import { integerParam, updateQuery } from "../ui/route";
import { Stage } from "../viewer/Stage";
import { figure, Timeline } from "./Timeline";

type Props = { viewing: MatchView; log: MatchLog; time: SimulatedTime; query: URLSearchParams };

/** Shows an episode as a timeline, with the chosen decision beside it. */
export function Episode({ viewing, log, time, query }: Props): VNode {
  const { decisions, end } = log;
  const states = useMemo(() => [...decisions.flatMap(({ observed }) => observed ?? []), ...(end ? [end] : [])], [log]);
  const chosen = integerParam(query, "decision", { default: 1, min: 1, max: Math.max(decisions.length, 1) });
  const choose = (decision: number): void => updateQuery({ decision, from: "" });
  const chooseAt = (tick: number): void =>
    choose(Math.max(1, decisions.filter(({ observed }) => observed && observed.tick <= tick).length));
  const decision = decisions[chosen - 1];
  const player = viewing.players[0];
  return (
    <>
      {!end && <p class="empty">{t("This match has not been played to its end.")}</p>}
      {end && (
        <div class="episode">
          <section class="panel" aria-label={t("Timeline")}>
            <Stage>
              <dl class="totals">
                <Total label={t("Player")} value={player?.name ?? ""} />
                <Total label={t("Score")} value={figure(viewing.scores[0] ?? 0)} />
                <Total label={t("Decisions")} value={number(decisions.length)} />
              </dl>
              <Timeline
                decisions={decisions}
                states={states}
                time={time}
                tick={decision?.observed?.tick ?? 0}
                onChoose={chooseAt}
              />
              <div class="row stepper">
                <button type="button" disabled={chosen === 1} onClick={() => choose(chosen - 1)}>
                  {t("Previous")}
                </button>
                <input
                  type="range"
                  min={1}
                  max={decisions.length}
                  value={chosen}
                  style={{ "--share": `${(100 * chosen) / decisions.length}%` }}
                  aria-label={t("Decisions")}
                  onInput={(event) => choose(event.currentTarget.valueAsNumber)}
                />
                <button type="button" disabled={chosen >= decisions.length} onClick={() => choose(chosen + 1)}>
                  {t("Next")}
                </button>
              </div>
            </Stage>{" "}
          </section>
          <section class="panel stack" aria-label={t("The chosen decision")}>
            {decision && (
              <Step decision={decision} next={states[chosen]} isSimulated={player?.timing === "simulated"} />
            )}
            {chosen >= decisions.length && <State title={t("Final state")} observed={end} />}
          </section>
        </div>
      )}
      {decision && <Calls decision={decision} />}
      {decisions.length > 0 && <DecisionLog viewing={viewing} decisions={decisions} chosen={chosen} query={query} />}
    </>
  );
}

function Step({ decision, next, isSimulated }: { decision: Decision; next?: Observed; isSimulated: boolean }): VNode {
  const time = millis(decision.latency_ms ?? 0);
  return (
    <>
      <h2>{t("Move {ask}", { ask: decision.ask })}</h2>
      <dl class="totals">
        <Total label={t("Answer")} value={summary(decision)} />
        <Total label={t("Time")} value={isSimulated ? t("{time}, simulated", { time }) : time} />
        <Total label={t("Landed on tick")} value={number(decision.tick ?? 0)} />
        <Total label={t("Reward until the next ask")} value={figure(next?.reward ?? 0)} />
      </dl>
      {decision.observed && <State title={t("State")} observed={decision.observed} />}
    </>
  );
}

function State({ title, observed: { tick, state } }: { title: string; observed: Observed }): VNode {
  return (
    <div class="calls">
      <h3>
        {title} · {t("tick {tick}", { tick })}
      </h3>
      <pre translate={false}>{typeof state === "string" ? state : JSON.stringify(state, null, 2)}</pre>
    </div>
  );
}
