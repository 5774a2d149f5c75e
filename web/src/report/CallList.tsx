import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Decision } from "../generated/server";
import { Checkbox } from "../ui/fields";
import { dollars, errorText, t } from "../ui/i18n";
import { Problem } from "../ui/parts";
import { readable } from "./readable";

/** Shows the requests that were sent for a decision, each with its reply. */
export function CallList({ calls }: { calls: Decision["calls"] }): VNode {
  const [isRaw, setRaw] = useState(false);
  const show = (text: string): string => (isRaw ? text : readable(text));
  return (
    <>
      {calls.length === 0 && <p class="quiet">{t("No model was called for this decision.")}</p>}
      {calls.map(({ part, attempt, request, reply, fault, cost_usd }, index) => (
        <div key={index}>
          <h3>{t("Request (part {part}, attempt {attempt})", { part, attempt })}</h3>
          <pre>{show(request)}</pre>
          <h3>
            {t("Reply")} · {dollars(cost_usd ?? null)}
          </h3>
          <pre>{typeof reply === "string" ? show(reply) : t("None was stored.")}</pre>
          <Problem>{fault && errorText(fault)}</Problem>
        </div>
      ))}
      {calls.length > 0 && <Checkbox label={t("Show the exact text")} value={isRaw} onChange={setRaw} />}
    </>
  );
}
