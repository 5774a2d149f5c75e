import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { language, number, t } from "../ui/i18n";
import { tint } from "../ui/parts";
import type { Result } from "./contest";
import { savePoster } from "./poster";
import { conditions, verdict } from "./verdict";

/** Shows a contest's verdict and its ranking. */
export function Outcome({ result }: { result: Result }): VNode {
  const { headline, details, rows } = useMemo(() => verdict(result), [result, language]);
  const isMany = result.settings.seeds > 1;
  const highest = Math.max(1, ...rows.map(({ mean }) => (isMany ? mean.high : mean.value)));
  const percent = (score: number): string => `${(100 * score) / highest}%`;
  return (
    <section class="panel outcome" aria-label={t("Result")}>
      <header>
        <div role="status">
          <h2>{headline}</h2>
          {details.map((line) => (
            <p key={line} class="quiet">
              {line}
            </p>
          ))}
        </div>
        <button type="button" onClick={() => savePoster(result)}>
          {t("Save as an image")}
        </button>
      </header>
      <ol>
        {rows.map(({ player, mean }) => (
          <li key={player.name} style={tint(player.colour)}>
            <span>{player.name}</span>
            <div
              class="bar"
              style={{ "--value": percent(mean.value), "--low": percent(mean.low), "--high": percent(mean.high) }}
            >
              {isMany && <i title={`${number(Math.round(mean.low))} – ${number(Math.round(mean.high))}`} />}
            </div>
            <b>{number(Math.round(mean.value))}</b>
          </li>
        ))}
      </ol>
      <p class="quiet">
        {conditions(result)}
        {isMany && ` · ${t("Mean scores, with 95% intervals")}`}
      </p>
    </section>
  );
}
