import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { servedCases } from "../cases/source";
import { Findings } from "../report/Findings";
import { Questions, questionsIn } from "../report/Questions";
import type { RunSource } from "../report/section";
import { linkTo, sectionOf } from "../report/sections";
import { t } from "../ui/i18n";
import { useAction, useSettled } from "../ui/loading";
import { Button, download, Heading, LinkButton, once, Pending, Problem } from "../ui/parts";
import { link } from "../ui/route";
import { AddPlayer } from "./AddPlayer";
import { api, file, runPath } from "./api";
import { hasBeenOpened } from "./Match";
import { MoreSeeds } from "./MoreSeeds";
import { Progress } from "./Progress";
import { State } from "./Runs";
import { useReport } from "./useReport";

const MAX_IN_PLAY = 12;

/** Shows a run's progress, its report and its matches or cases. */
export function Run({ name, query }: { name: string; query: URLSearchParams }): VNode {
  const path = runPath(name);
  const questions = useSettled(questionsIn(query));
  const { value: run, error } = useReport(path, questions);
  const saving = useAction();
  const save = (): void =>
    saving.run(async () => download(await file(`${path}/saved?${questions}`), name.replace(/(\.db)?$/, ".html")));
  const address = (id: number): string => link(["runs", name, "matches", id]);
  const personsMatch = run?.status.playing.find(({ person }) => person !== null)?.id;
  useEffect(() => {
    // A person's match opens by itself only once, so that they can leave it.
    if (personsMatch === undefined || hasBeenOpened(name, personsMatch)) return;
    location.hash = address(personsMatch);
  }, [personsMatch]);

  if (!run) {
    return (
      <>
        <Pending error={error} />
        {error && questions && <LinkButton label={t("page-back-to-run")} href={link(["runs", name])} />}
      </>
    );
  }
  const { status, report } = run;
  const { newcomer, needsProgram, canBeWatched, canGoFurther, Shortcut, Results } = sectionOf(report);
  const source: RunSource = {
    address,
    matches: (offset, limit) => api(`${path}/matches?offset=${offset}&limit=${limit}`),
    cases: servedCases(name, questions),
    done: status.matches_done,
  };
  const results = { source, dossier: run, query };
  const isUnfinished = status.running || !report.complete;
  const progress = <Progress path={path} status={status} report={report} />;
  return (
    <>
      <Heading title={name} lead={run.title}>
        <State running={status.running} complete={report.complete} />
        {Shortcut && <Shortcut />}
        {report.cases && !status.running && (
          <LinkButton label={t("page-label-cases")} href={link(["runs", name, "label"])} />
        )}
        <Button label={t("page-save-report")} disabled={saving.busy} onClick={once(save)} />
      </Heading>{" "}
      <Problem>{saving.error || (!questions && error) || (!isUnfinished && status.stopped)}</Problem>
      {isUnfinished && progress}
      {canBeWatched && status.playing.length > 0 && (
        <nav class="in-play" aria-label={t("page-in-play")}>
          {status.playing.slice(0, MAX_IN_PLAY).map(({ id, seats, person }) => (
            <a key={id} class="button" href={address(id)}>
              <span class="chip live">{person === null ? t("page-watch") : t("page-play")}</span>{" "}
              {seats.join(t("page-versus"))}
              <span class="quiet">{t("page-match-id", { id })}</span>
            </a>
          ))}
        </nav>
      )}
      <Findings
        dossier={run}
        linkTo={(id) => linkTo(results, id)}
        action={
          <>
            {!isUnfinished && !needsProgram && <MoreSeeds path={path} report={report} />}
            {report.seeds > 0 && <Questions dossier={run} query={query} error={questions && error} />}
          </>
        }
      />
      {!isUnfinished && canGoFurther?.(report) && progress}
      {needsProgram && !status.running && <p class="quiet">{t("page-simulator-command")}</p>}
      {!needsProgram && !String(report.format).endsWith("until_decided") && (
        <AddPlayer
          path={path}
          note={newcomer}
          isHidden={status.running}
          failure={isUnfinished ? null : status.stopped}
        />
      )}
      <Results {...results} />
    </>
  );
}
