import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Report } from "../generated/server";
import { sectionOf } from "../report/sections";
import { t } from "../ui/i18n";
import { Button } from "../ui/parts";
import { Extension } from "./Extension";

/** Returns how many more seeds the verdict first asks for, or 0. */
function seedsAskedFor({ findings }: Report): number {
  const more = findings.find((finding) => finding.arguments.more)?.arguments.more;
  return typeof more === "object" ? Number(more.arguments.count) : 0;
}

/** Offers to play the further seeds or cases that a verdict asks for, once it has shown what they would cost. */
export function MoreSeeds({ path, report }: { path: string; report: Report }): VNode | null {
  const [isOpen, setOpen] = useState(false);
  const { more, length } = sectionOf(report);
  const [option, most] = length(report);
  const total = Math.min(report.seeds + seedsAskedFor(report), most);
  if (total <= report.seeds_planned) return null;
  const label = t(more, { count: total - report.seeds });
  return (
    <section class="stack" aria-label={label}>
      <div class="row">
        <Button label={label} aria-expanded={isOpen} onClick={() => setOpen(true)} />
      </div>
      {isOpen && <Extension path={path} addition={{ [option]: total }} />}
    </section>
  );
}
