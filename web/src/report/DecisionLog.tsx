import type { VNode } from "preact";
import type { Decision, MatchView } from "../generated/server";
import { millis, t, term } from "../ui/i18n";
import { Pager } from "../ui/parts";
import { integerParam, updateQuery } from "../ui/route";
import { Reason } from "../viewer/PlayerPanel";
import { CallList } from "./CallList";
import { Sheet } from "./Findings";

const DECISIONS_A_PAGE = 15;

const nameOf = ({ channel, ask }: Decision): string => t(channel === "plan" ? "Plan {ask}" : "Move {ask}", { ask });

type Props = { viewing: MatchView; decisions: Decision[]; chosen: number; query: URLSearchParams };

/** Lists a match's decisions. Choosing one goes up to the top of the page, where it is shown. */
export function DecisionLog(props: Props): VNode {
  const { viewing, decisions, chosen } = props;
  const page = Math.floor(Math.max(chosen - 1, 0) / DECISIONS_A_PAGE) * DECISIONS_A_PAGE;
  const offset = integerParam(props.query, "from", { default: page, min: 0, max: decisions.length - 1 });
  const choose = (decision: number): void => {
    updateQuery({ decision });
    scrollTo(0, 0);
  };
  const rows = decisions.slice(offset, offset + DECISIONS_A_PAGE).map((decision, index) => {
    const id = offset + index + 1;
    const player = viewing.drill?.player ?? viewing.players[decision.seat];
    const time = decision.latency_ms ? millis(decision.latency_ms) : "";
    return [
      <button key={id} type="button" class="link" aria-current={id === chosen} onClick={() => choose(id)}>
        {nameOf(decision)}
      </button>,
      player?.name,
      time && player?.timing === "simulated" ? t("{time}, simulated", { time }) : time,
      summary(decision),
    ];
  });
  return (
    <Sheet title={t("Decisions")} columns={[[t("Ask")], [t("Player")], [t("Time"), true], [t("Answer")]]} rows={rows}>
      <Pager
        offset={offset}
        size={DECISIONS_A_PAGE}
        total={decisions.length}
        onChange={(from) => updateQuery({ from })}
      />
    </Sheet>
  );
}

/** Writes what a decision's answer was, or how it failed. */
export function summary({ input, answer, channel }: Decision): string {
  if (input === null) return t("not played");
  if (typeof input === "string") return term(input.replace("_", " "));
  return answer && channel === "move" ? Object.values(answer).join(" ") : t("answered");
}

/** Shows what was sent for a decision, and what came back. */
export function Calls({ decision }: { decision: Decision }): VNode {
  return (
    <section class="panel calls" aria-label={t("Request and reply")}>
      <h2>
        {t("Request and reply")} <span class="quiet">{nameOf(decision)}</span>
      </h2>
      {decision.reason && <Reason text={decision.reason} />}
      <CallList calls={decision.calls} />
    </section>
  );
}
