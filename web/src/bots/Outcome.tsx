import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { language, t } from "../ui/i18n";
import { tint } from "../ui/parts";
import { saveCsv, saveText } from "./export";
import { savePoster } from "./poster";
import type { NamedResult } from "./roster";
import { fullScale, points, range, verdict } from "./verdict";

/** Shows a contest's verdict and its ranking. */
export function Outcome({ result }: { result: NamedResult }): VNode {
  const worded = useMemo(() => verdict(result), [result, language]);
  const { headline, details, rows, conditions } = worded;
  const percent = (score = 0): string => `${(100 * Math.max(score, 0)) / fullScale(rows)}%`;
  return (
    <section class="panel outcome" aria-label={t("Result")}>
      <div role="status">
        <h2>{headline}</h2>
        {details.map((line) => (
          <p key={line} class="quiet">
            {line}
          </p>
        ))}
      </div>
      <ol>
        {rows.map((row) => (
          <li key={row.player.name} style={tint(row.player.colour)}>
            <span>{row.player.name}</span>
            <div
              class="bar"
              style={{
                "--value": percent(row.mean),
                "--low": percent(row.interval?.low),
                "--high": percent(row.interval?.high),
              }}
            >
              {row.interval && <i />}
            </div>
            <b>{points(row.mean)}</b>
            <small class="quiet">{range(row)}</small>
          </li>
        ))}
      </ol>
      <footer>
        <p class="quiet">{conditions}</p>
        <div class="row">
          <button type="button" onClick={() => savePoster(worded)}>
            {t("Save as an image")}
          </button>
          <button type="button" onClick={() => saveText(worded)}>
            {t("Save as text")}
          </button>
          <button type="button" onClick={() => saveCsv(worded, result.settings.seed)}>
            {t("Save as CSV")}
          </button>
        </div>
      </footer>
    </section>
  );
}
