import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Report } from "../generated/server";
import { t } from "../ui/i18n";
import { Extension } from "./Extension";

/** Returns how many more seeds the verdict first asks for, or 0. */
function seedsAskedFor({ findings }: Report): number {
  const more = findings.find((finding) => finding.arguments.more)?.arguments.more;
  return typeof more === "object" ? Number(more.arguments.count) : 0;
}

/** Offers to play the further seeds or cases that a verdict asks for, once it has shown what they would cost. */
export function MoreSeeds({ path, report }: { path: string; report: Report }): VNode | null {
  const [isOpen, setOpen] = useState(false);
  const { seeds, seeds_planned, cases } = report;
  const total = Math.min(seeds + seedsAskedFor(report), cases?.count ?? Number.POSITIVE_INFINITY);
  if (total <= seeds_planned) return null;
  const label = cases
    ? t("Add more cases: {count}", { count: total - seeds })
    : t("Add more seeds: {count}", { count: total - seeds });
  return (
    <section class="stack" aria-label={label}>
      <div class="row">
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(true)}>
          {label}
        </button>
      </div>
      {isOpen && <Extension path={path} addition={cases ? { limit: total } : { seeds: total }} />}
    </section>
  );
}
