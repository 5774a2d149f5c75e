import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { AtDeadline } from "../generated/server";
import { paragraph, percent, t } from "../ui/i18n";

/** Close stops must not be rounded to the same text. */
const MILLIS = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });
const exactMillis = (value: number): string => `${MILLIS.format(value)} ms`;

/** Shows what the report would say at other deadlines. `own` is the report's deadline, if it has one. */
export function DeadlineSlider({ stops, own }: { stops: AtDeadline[]; own: number | null }): VNode | null {
  // The deadline is kept in place of its position, because a resumed run has other stops.
  const [wanted, setWanted] = useState(own ?? Number.POSITIVE_INFINITY);
  const last = stops.length - 1;
  const found = stops.findIndex(({ deadline_ms }) => deadline_ms >= wanted);
  const position = found < 0 ? last : found;
  const stop = stops[position];
  if (!stop) return null;
  const deadline = exactMillis(stop.deadline_ms);
  return (
    <section class="panel stack deadlines" aria-label={t("At another deadline")}>
      <h2>{t("At another deadline")}</h2>
      <label class="field">
        <span>
          {t("Deadline")} <b>{deadline}</b>
        </span>
        <input
          type="range"
          min={0}
          max={last}
          value={position}
          aria-label={t("Deadline")}
          aria-valuetext={deadline}
          style={{ "--share": `${(100 * position) / Math.max(last, 1)}%` }}
          onInput={(event) => setWanted(stops[event.currentTarget.valueAsNumber]?.deadline_ms ?? wanted)}
        />
      </label>
      <div class="columns">
        <div class="stack">
          <p>
            <span class="quiet">{t("Pick (the best scorer)")}</span> <b>{stop.pick ?? t("none")}</b>
          </p>
          <p>{paragraph(stop.verdict)}</p>
        </div>
        <table>
          <thead>
            <tr>
              <th>{t("Player")}</th>
              <th class="numeric">{t("Score")}</th>
              <th class="numeric">{t("In time")}</th>
            </tr>
          </thead>
          <tbody>
            {stop.scores.map(({ player, shown, in_time }) => (
              <tr key={player} class={player === stop.pick ? "good" : undefined}>
                <td>{player}</td>
                <td class="numeric">{shown}</td>
                <td class="numeric">{percent(in_time)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="quiet">
        {t("The stored answers are graded again, with no call.")}{" "}
        {own === null
          ? t("The rest of this report has no deadline, and does not follow the slider.")
          : t("The rest of this report is for {deadline}, and does not follow the slider.", {
              deadline: exactMillis(own),
            })}
      </p>
    </section>
  );
}
