import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Text } from "../ui/fields";
import { t } from "../ui/i18n";
import { EstimatePanel } from "./EstimatePanel";

/** Adds a player to a stored run, once it has shown what that would cost. */
export function AddPlayer({ path }: { path: string }): VNode {
  const [player, setPlayer] = useState("");
  const [maxCost, setMaxCost] = useState("");
  const body = { add: [player], max_cost: maxCost };
  return (
    <details class="panel">
      <summary>{t("Add a player")}</summary>
      <div class="stack">
        <p class="quiet">{t("Only its own matches are played. The standings stay as they are until it catches up.")}</p>
        <Text label={t("New player")} hint="anthropic:claude-haiku-4-5" value={player} onChange={setPlayer} />
        <Text
          label={t("Spend cap for the whole run, USD")}
          hint={t("as before")}
          value={maxCost}
          onChange={setMaxCost}
        />
        <EstimatePanel body={body} run={path} />
      </div>
    </details>
  );
}
