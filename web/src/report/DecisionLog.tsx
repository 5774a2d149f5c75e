import type { VNode } from "preact";
import type { Player } from "../generated/engine";
import type { LoggedDecision } from "../generated/server";
import { failureText, millis, optionName, t } from "../ui/i18n";
import { Button, Pager } from "../ui/parts";
import { integerParam, updateQuery } from "../ui/route";
import { Sheet } from "../ui/Sheet";
import { Reason } from "../viewer/PlayerPanel";
import { CallList } from "./CallList";

const DECISIONS_A_PAGE = 15;

const nameOf = ({ channel, ask }: LoggedDecision): string =>
  t(channel === "plan" ? "page-plan-number" : "page-move-number", { ask });

type Props = { players: Player[]; decisions: LoggedDecision[]; chosen: number; query: URLSearchParams };

/** Lists a match's decisions. Choosing one goes up to the top of the page, where it is shown. */
export function DecisionLog({ players, decisions, chosen, query }: Props): VNode | null {
  if (decisions.length === 0) return null;
  const page = Math.floor(Math.max(chosen - 1, 0) / DECISIONS_A_PAGE) * DECISIONS_A_PAGE;
  const offset = integerParam(query, "from", { default: page, min: 0, max: decisions.length - 1 });
  const choose = (decision: number): void => {
    updateQuery({ decision });
    scrollTo(0, 0);
  };
  const rows = decisions.slice(offset, offset + DECISIONS_A_PAGE).map((decision, index) => {
    const id = offset + index + 1;
    const player = players[decision.seat];
    return [
      <Button label={nameOf(decision)} key={id} class="link" aria-current={id === chosen} onClick={() => choose(id)} />,
      player?.name,
      decision.latency_ms ? timeTaken(decision, player) : "",
      summary(decision),
    ];
  });
  return (
    <Sheet
      title={t("page-decisions")}
      columns={[[t("page-ask")], [t("page-player")], [t("page-time"), true], [t("page-answer")]]}
      rows={rows}
    >
      <Pager offset={offset} size={DECISIONS_A_PAGE} total={decisions.length} />
    </Sheet>
  );
}

export function timeTaken({ latency_ms }: LoggedDecision, player?: Player): string {
  const time = millis(latency_ms ?? 0);
  return player?.timing === "simulated" ? t("page-simulated-time", { time }) : time;
}

/** Writes what a decision's answer was, or how it failed. */
export function summary({ input, answer, channel, observed }: LoggedDecision): string {
  if (input === null) return t("page-not-played");
  if (typeof input === "string") return failureText(input);
  if (!answer || channel !== "move") return t("page-answered");
  // A simulator's options are its author's own.
  return Object.values(answer)
    .map((id) => (observed ? id : optionName(String(id))))
    .join(" ");
}

/** Shows what was sent for a decision, and what came back. */
export function Calls({ decision }: { decision: LoggedDecision }): VNode {
  return (
    <section class="panel calls" aria-label={t("page-request-and-reply")}>
      <h2>
        {t("page-request-and-reply")} <span class="quiet">{nameOf(decision)}</span>
      </h2>
      {decision.reason && <Reason text={decision.reason} />}
      <CallList calls={decision.calls} />
    </section>
  );
}
