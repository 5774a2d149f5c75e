import type { VNode } from "preact";
import { bind, Text } from "../ui/fields";
import { t } from "../ui/i18n";
import { useForm } from "../ui/stored";
import { type Addition, EstimatePanel } from "./EstimatePanel";

/** Shows what an addition to a stored run would cost, and takes a new cap for it. */
export function Extension({ path, addition }: { path: string; addition: Addition }): VNode {
  const [cap, change] = useForm(`${path}.${addition.add ? "add" : "lengthen"}`, { max_cost: "" });
  return (
    <>
      <Text label={t("page-whole-run-cap")} hint={t("page-as-before")} {...bind(cap, change).text("max_cost")} />
      <EstimatePanel body={{ ...addition, ...cap }} run={path} />
    </>
  );
}
