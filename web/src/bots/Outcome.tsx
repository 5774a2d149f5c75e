import type { VNode } from "preact";
import { number, t } from "../ui/i18n";
import { tint } from "../ui/parts";
import type { Result } from "./contest";
import { savePoster } from "./poster";
import { conditions, ranking, verdict } from "./verdict";

/** Shows a contest's verdict and its ranking. */
export function Outcome({ result }: { result: Result }): VNode {
  const { headline, detail } = verdict(result);
  const rows = ranking(result);
  const isMany = result.settings.seeds > 1;
  const highest = Math.max(1, ...rows.map(({ mean }) => (isMany ? mean.high : mean.value)));
  const percent = (score: number): string => `${(100 * score) / highest}%`;
  return (
    <section class="panel outcome" aria-label={t("Result")}>
      <header>
        <div role="status">
          <h2>{headline}</h2>
          <p class="quiet">{detail}</p>
        </div>
        <button type="button" onClick={() => savePoster(result)}>
          {t("Save as an image")}
        </button>
      </header>
      <ol>
        {rows.map(({ bot, player, mean }) => (
          <li key={bot} style={tint(player.colour)}>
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
