// The questions that can be put to stored answers. They are kept in the URL, and the whole report follows them.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ReportView } from "../generated/server";
import { type Binding, bind, Lines, Text, Track } from "../ui/fields";
import { millis, t } from "../ui/i18n";
import { Problem } from "../ui/parts";
import { updateQuery } from "../ui/route";

const KEYS = ["deadline", "current", "margin", "require", "weight"];

const asked = (query: URLSearchParams): [string, string][] =>
  [...query].filter(([key, value]) => KEYS.includes(key) && value.trim());

/** Returns the part of a view's query that the server needs in order to grade the answers. */
export const questionsIn = (query: URLSearchParams): string => String(new URLSearchParams(asked(query)));

type Props = { dossier: ReportView; query: URLSearchParams; isSaved?: boolean; error?: string };

export function Questions({ dossier, query, isSaved, error }: Props): VNode | null {
  // The URL changes too late to keep up with typing.
  const [typed, setTyped] = useState(() => Object.fromEntries(asked(query)));
  const binding = bind(typed, (next) => {
    setTyped(next);
    updateQuery(next);
  });
  const { report, deadline_stops_ms: stops } = dossier;
  if (stops.length === 0 && (isSaved || !report.cases)) return null;
  const deadline = binding.text("deadline");
  const dragged = stops.findIndex((ms) => `${ms}ms` === deadline.value);
  const own = stops.findIndex((ms) => ms >= (report.deadline_ms ?? Number.POSITIVE_INFINITY));
  const position = [dragged, own, stops.length - 1].find((index) => index >= 0) ?? 0;
  const hint = report.deadline_ms === null ? t("page-none") : millis(report.deadline_ms);
  return (
    <section class="panel stack deadlines" aria-label={t("page-at-another-deadline")}>
      <h2>{t("page-at-another-deadline")}</h2>
      <div class="row grow">
        {isSaved ? (
          <b>{dragged < 0 ? hint : millis(stops[dragged] ?? 0)}</b>
        ) : (
          <Text label={t("page-deadline")} hint={hint} {...deadline} />
        )}
        {stops.length > 0 && (
          <Track
            max={stops.length - 1}
            value={position}
            aria-label={t("page-deadline-slider")}
            aria-valuetext={millis(stops[position] ?? 0)}
            onDrag={(index) => deadline.onChange(`${stops[index]}ms`)}
          />
        )}
      </div>
      {report.cases && !isSaved && <ObjectiveFields binding={binding} />}
      <Problem>{error}</Problem>
      <p class="quiet">{t("page-regraded")}</p>
    </section>
  );
}

export function ObjectiveFields({ binding: { text } }: { binding: Binding }): VNode {
  const [isOpen] = useState(KEYS.slice(1).some((key) => text(key).value));
  return (
    <details open={isOpen}>
      <summary>{t("page-objective")}</summary>
      <div class="fields">
        <Text label={t("page-current-player")} {...text("current")} />
        <Text label={t("page-margin")} hint="2%" {...text("margin")} />
        <Lines label={t("page-requirements")} hint={"late<=1%\nrecall(fraud)>=95%"} {...text("require")} />
        <Lines label={t("page-weights")} hint="fraud=20" {...text("weight")} />
      </div>
    </details>
  );
}
