import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { BrowseButton, CaseBrowser } from "../cases/CaseBrowser";
import { servedCases } from "../cases/source";
import type { MatchPage } from "../generated/server";
import { Findings, MATCHES_A_PAGE, Matches } from "../report/Findings";
import { t } from "../ui/i18n";
import { useLoaded } from "../ui/loading";
import { Heading, Pager, Pending, Problem } from "../ui/parts";
import { integerParam, link, updateQuery } from "../ui/route";
import { AddPlayer } from "./AddPlayer";
import { api, runPath } from "./api";
import { hasBeenOpened } from "./Match";
import { MoreSeeds } from "./MoreSeeds";
import { canGoFurther, Progress } from "./Progress";
import { State } from "./Runs";
import { useReport } from "./useReport";

const MAX_IN_PLAY = 12;

/** Shows a run's progress, its report and its matches or cases. */
export function Run({ name, query }: { name: string; query: URLSearchParams }): VNode {
  const path = runPath(name);
  const { value: run, error } = useReport(path);
  const matchLink = (id: number): string => link(["runs", name, "matches", id]);
  const personsMatch = run?.status.playing.find(({ person }) => person !== null)?.id;
  useEffect(() => {
    // A person's match opens by itself only once, so that they can leave it.
    if (personsMatch === undefined || hasBeenOpened(name, personsMatch)) return;
    location.hash = matchLink(personsMatch);
  }, [personsMatch]);

  if (!run) return <Pending error={error} />;
  const { status, report } = run;
  const isUnfinished = status.running || !report.complete;
  const progress = <Progress path={path} status={status} report={report} />;
  return (
    <>
      <Heading title={name} lead={run.title}>
        <State running={status.running} complete={report.complete} />
        {report.cases && <BrowseButton />}
      </Heading>
      <Problem>{error}</Problem>
      {isUnfinished && progress}
      {!report.cases && status.playing.length > 0 && (
        <nav class="in-play" aria-label={t("In play")}>
          {status.playing.slice(0, MAX_IN_PLAY).map(({ id, seats, person }) => (
            <a key={id} class="button" href={matchLink(id)}>
              <span class="chip live">{person === null ? t("Watch") : t("Play")}</span> {seats.join(t(" v "))}
              <span class="quiet">{t("Match {id}", { id })}</span>
            </a>
          ))}
        </nav>
      )}
      <Findings
        dossier={run}
        matchLink={matchLink}
        action={!isUnfinished && <MoreSeeds path={path} report={report} />}
      />
      {!isUnfinished && canGoFurther(report) && progress}
      {!String(report.format).endsWith("until_decided") && (
        <AddPlayer path={path} isHidden={status.running} failure={isUnfinished ? null : status.stopped} />
      )}
      {report.cases ? (
        <CaseBrowser source={servedCases(name)} set={report.cases} players={report.players} query={query} />
      ) : (
        <StoredMatches
          path={path}
          done={status.matches_done}
          query={query}
          isDrill={!!report.drill}
          matchLink={matchLink}
        />
      )}
    </>
  );
}

type StoredMatchesProps = {
  path: string;
  done: number;
  query: URLSearchParams;
  isDrill: boolean;
  matchLink(id: number): string;
};

function StoredMatches({ path, done, query, isDrill, matchLink }: StoredMatchesProps): VNode | null {
  const offset = integerParam(query, "from", { default: 0, min: 0, max: Number.MAX_SAFE_INTEGER });
  const { value: page } = useLoaded(
    () => api<MatchPage>(`${path}/matches?offset=${offset}&limit=${MATCHES_A_PAGE}`),
    [offset, done],
  );
  if (!page?.total) return null;
  return (
    <Matches matches={page.matches} isDrill={isDrill} matchLink={matchLink}>
      <Pager offset={offset} size={MATCHES_A_PAGE} total={page.total} onChange={(from) => updateQuery({ from })} />
    </Matches>
  );
}
