import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { LoggedDecision } from "../generated/server";
import { Checkbox } from "../ui/fields";
import { dollars, say, t } from "../ui/i18n";
import { Problem } from "../ui/parts";
import { readable } from "./readable";

/** Shows the requests that were sent for a decision, each with its reply. */
export function CallList({ calls }: { calls: LoggedDecision["calls"] }): VNode {
  const [isRaw, setRaw] = useState(false);
  const show = (text: string): string => (isRaw ? text : readable(text));
  return (
    <>
      {calls.length === 0 && <p class="quiet">{t("page-no-calls")}</p>}
      {calls.map(({ part, attempt, request, reply, fault, cost_usd }, index) => (
        <div key={index}>
          <h3>{t("page-request-attempt", { part, attempt })}</h3>
          <pre>{show(request)}</pre>
          <h3>
            {t("page-reply")} · {dollars(cost_usd ?? null)}
          </h3>
          <pre>{typeof reply === "string" ? show(reply) : t("page-none-was-stored")}</pre>
          <Problem>{fault && say(fault)}</Problem>
        </div>
      ))}
      {calls.length > 0 && <Checkbox label={t("page-show-exact-text")} value={isRaw} onChange={setRaw} />}
    </>
  );
}
