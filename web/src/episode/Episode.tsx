// One episode of a user's simulator. It is drawn from the run file alone, and starts no program.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Player } from "../generated/engine";
import type { LoggedDecision, Observed } from "../generated/server";
import { Calls, DecisionLog, summary, timeTaken } from "../report/DecisionLog";
import type { StoredProps } from "../report/section";
import { Track } from "../ui/fields";
import { number, t } from "../ui/i18n";
import { Button, type Fact, Facts } from "../ui/parts";
import { integerParam, updateQuery } from "../ui/route";
import { Stage } from "../viewer/Stage";
import { Timeline } from "./Timeline";

/** Shows an episode as a timeline, with the chosen decision beside it. */
export function Episode({ viewing: { log, simulated, players, scores }, query }: StoredProps): VNode {
  const { decisions = [], end } = log ?? {};
  const states = useMemo(() => [...decisions.flatMap(({ observed }) => observed ?? []), ...(end ? [end] : [])], [log]);
  const chosen = integerParam(query, "decision", { default: 1, min: 1, max: Math.max(decisions.length, 1) });
  const choose = (decision: number): void => updateQuery({ decision, from: "" });
  const chooseAt = (tick: number): void =>
    choose(Math.max(1, decisions.filter(({ observed }) => observed && observed.tick <= tick).length));
  const decision = decisions[chosen - 1];
  const totals: Fact[] = [
    [t("page-player"), players[0]?.name],
    [t("page-score"), number(scores[0] ?? 0)],
    [t("page-decisions"), number(decisions.length)],
  ];
  return (
    <>
      {!end && <p class="empty">{t("page-unfinished")}</p>}
      {end && simulated && (
        <div class="episode">
          <section class="panel" aria-label={t("page-timeline")}>
            <Stage>
              <Facts look="totals" facts={totals} />
              <Timeline
                decisions={decisions}
                states={states}
                time={simulated}
                tick={decision?.observed?.tick ?? 0}
                onChoose={chooseAt}
              />
              <div class="row stepper">
                <Button label={t("page-previous")} disabled={chosen === 1} onClick={() => choose(chosen - 1)} />
                <Track min={1} max={decisions.length} value={chosen} aria-label={t("page-decisions")} onDrag={choose} />
                <Button
                  label={t("page-next")}
                  disabled={chosen >= decisions.length}
                  onClick={() => choose(chosen + 1)}
                />
              </div>
            </Stage>
          </section>
          <section class="panel stack" aria-label={t("page-chosen-decision")}>
            {decision && <Step decision={decision} next={states[chosen]} player={players[0]} />}
            {chosen >= decisions.length && <State title={t("page-final-state")} observed={end} />}
          </section>
        </div>
      )}
      {decision && <Calls decision={decision} />}
      <DecisionLog players={players} decisions={decisions} chosen={chosen} query={query} />
    </>
  );
}

function Step({ decision, next, player }: { decision: LoggedDecision; next?: Observed; player?: Player }): VNode {
  const facts: Fact[] = [
    [t("page-answer"), summary(decision)],
    [t("page-time"), timeTaken(decision, player)],
    [t("page-landed-on-tick"), decision.is_unlanded ? t("page-after-the-end") : number(decision.tick ?? 0)],
    [t("page-next-reward"), number(next?.reward ?? 0)],
  ];
  return (
    <>
      <h2>{t("page-move-number", { ask: decision.ask })}</h2>
      <Facts look="totals" facts={facts} />
      {decision.observed && <State title={t("page-state")} observed={decision.observed} />}
    </>
  );
}

function State({ title, observed: { tick, state } }: { title: string; observed: Observed }): VNode {
  return (
    <div class="calls">
      <h3>
        {title} · {t("page-tick-number", { tick })}
      </h3>
      <pre translate={false}>{typeof state === "string" ? state : JSON.stringify(state, null, 2)}</pre>
    </div>
  );
}
