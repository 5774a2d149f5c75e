import type { VNode } from "preact";
import type { RunLine, RunList } from "../generated/server";
import { Sheet } from "../report/Findings";
import { language, t, term } from "../ui/i18n";
import { useLoaded } from "../ui/loading";
import { Heading, Pending, Problem } from "../ui/parts";
import { link } from "../ui/route";
import { api } from "./api";

/** Lists the runs in the server's folder. */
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
      <Heading title={t("Runs")}>
        <a class="button" href="#/cases">
          {t("Test your own cases")}
        </a>
        <a class="button primary" href="#/new">
          {t("New tournament")}
        </a>
      </Heading>
      {value ? <Problem>{error}</Problem> : <Pending error={error} />}
      {value && value.unreadable.length > 0 && (
        <Sheet
          title={t("Files that cannot be read")}
          columns={[[t("File")], [t("Problem")]]}
          rows={value.unreadable.map(({ name, problem }) => [name, <Problem key="why">{problem}</Problem>])}
        />
      )}
      {value?.runs.length === 0 && (
        <p class="empty">{t("No runs yet. A tournament of built-in players needs no key.")}</p>
      )}
      {value && value.runs.length > 0 && (
        <Sheet
          title={t("Newest first")}
          columns={[[t("File")], [t("State")], [t("Game")], [t("Players")], [t("Seeds"), true], [t("Changed"), true]]}
          rows={value.runs.map(row)}
        />
      )}
    </>
  );
}

/** Says whether a run is running, complete or stopped. */
export function State({ running, complete }: { running: boolean; complete: boolean }): VNode {
  if (running) return <span class="chip live">{t("Running")}</span>;
  return complete ? <span class="chip">{t("Complete")}</span> : <span class="chip gold">{t("Stopped")}</span>;
}
