import type { VNode } from "preact";
import type { Decision, MatchView } from "../generated/server";
import { millis, t, term } from "../ui/i18n";
import { Pager } from "../ui/parts";
import { integerParam, updateQuery } from "../ui/route";
import { CallList } from "./CallList";
import { Sheet } from "./Findings";

const DECISIONS_A_PAGE = 15;

type Props = { viewing: MatchView; decisions: Decision[]; chosen: number; query: URLSearchParams };

/** Lists a match's decisions, and shows the requests and replies of the chosen one. */
export function DecisionLog(props: Props): VNode {
  const { viewing, decisions, chosen } = props;
  const page = Math.floor(Math.max(chosen - 1, 0) / DECISIONS_A_PAGE) * DECISIONS_A_PAGE;
  const offset = integerParam(props.query, "from", { default: page, min: 0, max: decisions.length - 1 });
  const rows = decisions.slice(offset, offset + DECISIONS_A_PAGE).map((decision, index) => {
    const id = offset + index + 1;
    const player = viewing.drill?.player ?? viewing.players[decision.seat];
    const time = decision.latency_ms ? millis(decision.latency_ms) : "";
    return [
      <button
        key={id}
        type="button"
        class="link"
        aria-current={id === chosen}
        onClick={() => updateQuery({ decision: id })}
      >
        {t(decision.channel === "plan" ? "Plan {ask}" : "Move {ask}", { ask: decision.ask })}
      </button>,
      player?.name,
      time && player?.timing === "simulated" ? t("{time}, simulated", { time }) : time,
      summary(decision),
    ];
  });
  return (
    <div class="log">
      <Sheet title={t("Decisions")} columns={[[t("Ask")], [t("Player")], [t("Time"), true], [t("Answer")]]} rows={rows}>
        <Pager
          offset={offset}
          size={DECISIONS_A_PAGE}
          total={decisions.length}
          onChange={(from) => updateQuery({ from })}
        />
      </Sheet>
      <Calls decision={decisions[chosen - 1]} />
    </div>
  );
}

/** Writes what a decision's answer was, or how it failed. */
export function summary({ input, answer, channel }: Decision): string {
  if (input === null) return t("not played");
  if (typeof input === "string") return term(input.replace("_", " "));
  return answer && channel === "move" ? Object.values(answer).join(" ") : t("answered");
}

function Calls({ decision }: { decision?: Decision }): VNode {
  return (
    <section class="panel calls" aria-label={t("Request and reply")}>
      <h2>{t("Request and reply")}</h2>
      {!decision && <p class="quiet">{t("Choose a decision to see what was sent, and what came back.")}</p>}
      {decision && <CallList calls={decision.calls} />}
    </section>
  );
}
