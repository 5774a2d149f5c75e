import type { VNode } from "preact";
import type { Report, RunStatus } from "../generated/server";
import { sectionOf } from "../report/sections";
import { bind, Text } from "../ui/fields";
import { dollars, number, t } from "../ui/i18n";
import { useAction } from "../ui/loading";
import { Button, type Fact, Facts, Failure, once, Problem } from "../ui/parts";
import { useForm } from "../ui/stored";
import { api } from "./api";

/** Shows how far a run has got, with the buttons that stop and resume it. */
export function Progress({ path, status, report }: { path: string; status: RunStatus; report: Report }): VNode {
  const [options, change] = useForm<Record<string, string>>(`${path}.resume`, {});
  const action = useAction();
  const press = (verb: string, body: object) =>
    once(() => action.run(() => api(`${path}/${verb}`, body).then(() => scrollTo(0, 0))));
  const { results, needsProgram, ResumeFields } = sectionOf(report);
  const binding = bind(options, change);
  const totals: Fact[] = [
    [t(results), `${number(status.matches_done)} / ${number(status.matches)}`],
    [t("page-calls"), number(status.calls)],
    [t("page-spent"), dollars(status.spent_usd)],
  ];
  return (
    <section class="panel stack" aria-label={t("page-progress")}>
      <div class="row apart">
        <Facts look="totals" facts={totals} />
        {status.elsewhere ? (
          <p class="quiet">{t("page-playing-elsewhere")}</p>
        ) : status.running ? (
          <Button
            label={status.stopping ? t("page-stopping") : t("page-stop")}
            disabled={action.busy || status.stopping}
            onClick={press("stop", {})}
          />
        ) : needsProgram ? null : (
          <div class="row">
            {ResumeFields && <ResumeFields report={report} binding={binding} />}
            <Text label={t("page-spend-cap")} hint={t("page-as-before")} {...binding.text("max_cost")} />
            <Text label={t("page-call-cap")} hint={t("page-as-before")} {...binding.text("max_calls")} />
            <Button
              label={t("page-resume")}
              class="primary"
              disabled={action.busy}
              onClick={press("resume", options)}
            />
            {report.incomplete?.map(({ name }) => (
              <Button
                label={t("page-drop-player", { player: name })}
                key={name}
                disabled={action.busy}
                onClick={press("resume", { drop: name })}
              />
            ))}
          </div>
        )}
      </div>
      <progress aria-label={t(results)} value={status.matches_done} max={status.matches} />
      {status.activity && <p class="quiet">{status.activity}</p>}
      {status.stopping && <p class="quiet">{t("page-storing-calls")}</p>}
      {status.stopped && !status.running && <p class="quiet">{t("page-stopped-because", { why: status.stopped })}</p>}
      {status.advice.map((advice) => (
        <p key={advice} role="status">
          {advice}
        </p>
      ))}
      <Failure>{action.error}</Failure>
      <Problem>{status.trouble}</Problem>
    </section>
  );
}
