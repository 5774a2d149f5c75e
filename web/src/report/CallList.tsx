import type { VNode } from "preact";
import type { Decision } from "../generated/server";
import { dollars, t } from "../ui/i18n";
import { Problem } from "../ui/parts";

/** Shows the requests that were sent for a decision, each with its raw reply. */
export function CallList({ calls }: { calls: Decision["calls"] }): VNode {
  return (
    <>
      {calls.length === 0 && <p class="quiet">{t("No model was called for this decision.")}</p>}
      {calls.map(({ part, attempt, request, reply, fault, cost_usd }, index) => (
        <div key={index}>
          <h3>{t("Request (part {part}, attempt {attempt})", { part, attempt })}</h3>
          <pre>{request}</pre>
          <h3>
            {t("Raw reply")} · {dollars(cost_usd ?? null)}
          </h3>
          <pre>{reply ?? t("None was stored.")}</pre>
          <Problem>{fault}</Problem>
        </div>
      ))}
    </>
  );
}
