import type { VNode } from "preact";
import type { Report, RunStatus } from "../generated/server";
import { Checkbox, Text } from "../ui/fields";
import { dollars, number, type Phrase, t } from "../ui/i18n";
import { useAction } from "../ui/loading";
import { once, Problem } from "../ui/parts";
import { useForm } from "../ui/stored";
import { api } from "./api";
import { Total } from "./EstimatePanel";

const hasCutShort = ({ format, players, seeds }: Report): boolean =>
  format === "cases_until_decided" && players.some(({ matches }) => matches < seeds);

/** Returns whether a complete run still has cases that could be put to some model. */
export const canGoFurther = (report: Report): boolean =>
  hasCutShort(report) || report.seeds_planned < (report.cases?.count ?? 0);

/** Shows how far a run has got, with the buttons that stop and resume it. */
export function Progress({ path, status, report }: { path: string; status: RunStatus; report: Report }): VNode {
  const [options, change] = useForm<Record<string, string>>(`${path}.resume`, {});
  const action = useAction();
  const press = (verb: string, body: object) => once(() => action.run(() => api(`${path}/${verb}`, body)));
  const unit = report.cases ? t("Answers") : t("Matches");
  const field = (key: string, label: Phrase, hint = t("as before")): VNode => (
    <Text label={t(label)} hint={hint} value={options[key] ?? ""} onChange={(value) => change({ [key]: value })} />
  );
  return (
    <section class="panel stack" aria-label={t("Progress")}>
      <div class="row apart">
        <dl class="totals">
          <Total label={unit} value={`${number(status.matches_done)} / ${number(status.matches)}`} />
          <Total label={t("Calls")} value={number(status.calls)} />
          <Total label={t("Spent on priced models")} value={dollars(status.spent_usd)} />
        </dl>
        {status.elsewhere ? (
          <p class="quiet">{t("Another process, such as the command line, is playing it. Stop it there.")}</p>
        ) : status.running ? (
          <button type="button" disabled={action.busy || status.stopping} onClick={press("stop", {})}>
            {status.stopping ? t("Stopping…") : t("Stop")}
          </button>
        ) : (
          <div class="row">
            {report.cases &&
              field(
                "limit",
                "Number of cases",
                t("{some} of {all}", { some: report.seeds_planned, all: report.cases.count }),
              )}
            {field("max_cost", "Spend cap, USD")}
            {field("max_calls", "Call cap")}
            {hasCutShort(report) && (
              <Checkbox
                label={t("Complete the models that were cut short")}
                value={options.complete === "true"}
                onChange={(isOn) => change({ complete: String(isOn) })}
              />
            )}
            <button type="button" class="primary" disabled={action.busy} onClick={press("resume", options)}>
              {t("Resume")}
            </button>
            {report.incomplete?.map(({ name }) => (
              <button key={name} type="button" disabled={action.busy} onClick={press("resume", { drop: name })}>
                {t("Drop {player} and resume", { player: name })}
              </button>
            ))}
          </div>
        )}
      </div>
      <progress aria-label={unit} value={status.matches_done} max={status.matches} />
      {status.stopping && <p class="quiet">{t("The calls that were already sent are being stored.")}</p>}
      {status.stopped && !status.running && <p class="quiet">{t("It stopped: {why}", { why: status.stopped })}</p>}
      {status.advice.map((advice) => (
        <p key={advice} role="status">
          {advice}
        </p>
      ))}
      <Problem>{action.error || status.trouble}</Problem>
    </section>
  );
}
