import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Text } from "../ui/fields";
import { t } from "../ui/i18n";
import { type Addition, EstimatePanel } from "./EstimatePanel";

/** Shows what an addition to a stored run would cost, and takes a new cap for it. */
export function Extension({ path, addition }: { path: string; addition: Addition }): VNode {
  const [maxCost, setMaxCost] = useState("");
  return (
    <>
      <Text label={t("Spend cap for the whole run, USD")} hint={t("as before")} value={maxCost} onChange={setMaxCost} />
      <EstimatePanel body={{ ...addition, max_cost: maxCost }} run={path} />
    </>
  );
}
