import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { language, t } from "../ui/i18n";
import { Button, notes, savePicture, tint } from "../ui/parts";
import { saveCsv, saveText } from "./export";
import { poster } from "./poster";
import type { NamedResult } from "./roster";
import { fullScale, points, range, verdict } from "./verdict";

export function Outcome({ result }: { result: NamedResult }): VNode {
  const worded = useMemo(() => verdict(result), [result, language]);
  const { headline, details, rows, conditions } = worded;
  const width = (score = 0): string => `${(100 * Math.max(score, 0)) / fullScale(rows)}%`;
  return (
    <section class="panel outcome" aria-label={t("page-result")}>
      <div role="status">
        <h2>{headline}</h2>
        {notes(details)}
      </div>
      <ol>
        {rows.map((row) => (
          <li key={row.player.name} style={tint(row.player.colour)}>
            <span>{row.player.name}</span>
            <div
              class="bar"
              style={{
                "--value": width(row.mean),
                "--low": width(row.interval?.low),
                "--high": width(row.interval?.high),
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
          <Button label={t("page-save-image")} onClick={() => savePicture(poster(worded), "shotclock-tetris.png")} />
          <Button label={t("page-save-as-text")} onClick={() => saveText(worded)} />
          <Button label={t("page-save-as-csv")} onClick={() => saveCsv(worded, result.settings.seed)} />
        </div>
      </footer>
    </section>
  );
}
