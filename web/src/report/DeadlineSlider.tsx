import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { AtDeadline } from "../generated/server";
import { Track } from "../ui/fields";
import { millis, paragraph, percent, t } from "../ui/i18n";
import { Table } from "../ui/Sheet";

/** Shows what the report would say at other deadlines. `own` is the report's deadline, if it has one. */
export function DeadlineSlider({ stops, own }: { stops: AtDeadline[]; own: number | null }): VNode | null {
  // The deadline is kept in place of its position, because a resumed run has other stops.
  const [wanted, setWanted] = useState(own ?? Number.POSITIVE_INFINITY);
  const last = stops.length - 1;
  const found = stops.findIndex(({ deadline_ms }) => deadline_ms >= wanted);
  const position = found < 0 ? last : found;
  const stop = stops[position];
  if (!stop) return null;
  const deadline = millis(stop.deadline_ms);
  return (
    <section class="panel stack deadlines" aria-label={t("page-at-another-deadline")}>
      <h2>{t("page-at-another-deadline")}</h2>
      <label class="field">
        <span>
          {t("page-deadline")} <b>{deadline}</b>
        </span>
        <Track
          max={last}
          value={position}
          aria-label={t("page-deadline")}
          aria-valuetext={deadline}
          onDrag={(index) => setWanted(stops[index]?.deadline_ms ?? wanted)}
        />
      </label>
      <div class="columns">
        <div class="stack">
          <p>
            <span class="quiet">{t("page-pick")}</span> <b>{stop.pick ?? t("page-none")}</b>
          </p>
          <p>{paragraph(stop.verdict)}</p>
        </div>
        <Table
          columns={[[t("page-player")], [t("page-score"), true], [t("page-in-time"), true]]}
          rows={stop.scores.map(({ player, shown, in_time }) => [player, shown, percent(in_time)])}
          best={stop.scores.findIndex(({ player }) => player === stop.pick)}
        />
      </div>
      <p class="quiet">
        {t("page-regraded")}{" "}
        {own === null ? t("page-report-without-deadline") : t("page-report-deadline", { deadline: millis(own) })}
      </p>
    </section>
  );
}
