import type { VNode } from "preact";
import type { RunLine, RunList } from "../generated/server";
import { language, t, term } from "../ui/i18n";
import { useLoaded } from "../ui/loading";
import { Heading, LinkButton, Pending, Problem } from "../ui/parts";
import { link } from "../ui/route";
import { Sheet } from "../ui/Sheet";
import { api } from "./api";

export function Runs(): VNode {
  const { value, error } = useLoaded(() => api<RunList>("runs"), [], 3000);
  const row = (run: RunLine) => [
    <a key="name" href={link(["runs", run.name])}>
      {run.name}
    </a>,
    <State key="state" running={run.running} complete={run.complete} />,
    `${run.title[language]} · ${term(run.clock)}`,
    run.players.join(" · "),
    `${run.seeds} / ${run.seeds_planned}`,
    new Date(run.modified_ms).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" }),
  ];
  return (
    <>
      <Heading title={t("page-runs")}>
        <LinkButton label={t("page-test-your-own-cases")} href="#/cases" />
        <LinkButton label={t("page-new-tournament")} href="#/new" isPrimary />
      </Heading>
      {value ? <Problem>{error}</Problem> : <Pending error={error} />}
      {value && value.unreadable.length > 0 && (
        <Sheet
          title={t("page-unreadable-files")}
          columns={[[t("page-file")], [t("page-problem")]]}
          rows={value.unreadable.map(({ name, problem }) => [name, <Problem key="why">{problem}</Problem>])}
        />
      )}
      {value?.runs.length === 0 && <p class="empty">{t("page-no-runs")}</p>}
      {value && value.runs.length > 0 && (
        <Sheet
          title={t("page-newest-first")}
          columns={[
            [t("page-file")],
            [t("page-state")],
            [t("page-task")],
            [t("page-players")],
            [t("page-progress"), true],
            [t("page-changed"), true],
          ]}
          rows={value.runs.map(row)}
        />
      )}
    </>
  );
}

export function State({ running, complete }: { running: boolean; complete: boolean }): VNode {
  if (running) return <span class="chip live">{t("page-running")}</span>;
  return complete ? <span class="chip">{t("page-complete")}</span> : <span class="chip gold">{t("page-stopped")}</span>;
}
