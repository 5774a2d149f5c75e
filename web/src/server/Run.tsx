import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { MatchPage, RunStatus, ServedReport } from "../generated/server";
import { Findings, MATCHES_A_PAGE, Matches } from "../report/Findings";
import { Text } from "../ui/fields";
import { dollars, number, t, term } from "../ui/i18n";
import { useAction, useLoaded } from "../ui/loading";
import { Heading, Pager, Pending, Problem } from "../ui/parts";
import { integerParam, link, updateQuery } from "../ui/route";
import { api, runPath } from "./api";
import { Total } from "./EstimatePanel";
import { State } from "./Runs";

const MAX_IN_PLAY = 12;
/**
 * These matches have been opened automatically for their person. Each opens only once, so that the user can leave it.
 */
const opened = new Set<string>();

/** Shows a run's progress, its report and its matches. */
export function Run({ name, query }: { name: string; query: URLSearchParams }): VNode {
  const path = runPath(name);
  const last = useRef<ServedReport>(undefined);
  const follow = async (): Promise<ServedReport> => {
    const status = last.current && (await api<RunStatus>(`${path}/status`));
    const previous = last.current;
    // The report is slow to build, so it is fetched again only when the run has moved on.
    const isUnchanged =
      status?.running === previous?.status.running && status?.matches_done === previous?.status.matches_done;
    last.current = previous && status && isUnchanged ? { ...previous, status } : await api<ServedReport>(path);
    return last.current;
  };
  const { value: run, error } = useLoaded(follow, [], 700);
  const offset = integerParam(query, "from", { default: 0, min: 0, max: Number.MAX_SAFE_INTEGER });
  const { value: page } = useLoaded(
    () => api<MatchPage>(`${path}/matches?offset=${offset}&limit=${MATCHES_A_PAGE}`),
    [offset, run?.status.matches_done],
  );
  const matchLink = (id: number): string => link(["runs", name, "matches", id]);
  const personsMatch = run?.status.playing.find(({ person }) => person !== null)?.id;
  useEffect(() => {
    if (personsMatch === undefined || opened.has(matchLink(personsMatch))) return;
    opened.add(matchLink(personsMatch));
    location.hash = matchLink(personsMatch);
  }, [personsMatch]);

  if (!run) return <Pending error={error} />;
  const { status } = run;
  return (
    <>
      <Heading title={name} lead={term(run.title)}>
        <State running={status.running} complete={run.report.complete} />
      </Heading>
      <Problem>{error}</Problem>
      {(status.running || !run.report.complete) && <Progress path={path} status={status} />}
      {status.playing.length > 0 && (
        <nav class="in-play" aria-label={t("In play")}>
          {status.playing.slice(0, MAX_IN_PLAY).map(({ id, seats, person }) => (
            <a key={id} class="button" href={matchLink(id)}>
              <span class="chip live">{person === null ? t("Watch") : t("Play")}</span> {seats.join(t(" v "))}
              <span class="quiet">{t("Match {id}", { id })}</span>
            </a>
          ))}
        </nav>
      )}
      <Findings dossier={run} matchLink={matchLink} />
      {page && page.total > 0 && (
        <Matches matches={page.matches} matchLink={matchLink}>
          <Pager offset={offset} size={MATCHES_A_PAGE} total={page.total} onChange={(from) => updateQuery({ from })} />
        </Matches>
      )}
    </>
  );
}

function Progress({ path, status }: { path: string; status: RunStatus }): VNode {
  const [caps, setCaps] = useState({ max_cost: "", max_calls: "" });
  const action = useAction();
  const press = (verb: string, body: object) => () => action.run(() => api(`${path}/${verb}`, body));
  return (
    <section class="panel stack" aria-label={t("Progress")}>
      <div class="row apart">
        <dl class="totals">
          <Total label={t("Matches")} value={`${number(status.matches_done)} / ${number(status.matches)}`} />
          <Total label={t("Calls")} value={number(status.calls)} />
          <Total label={t("Spent on priced models")} value={dollars(status.spent_usd)} />
        </dl>
        {status.running ? (
          <button type="button" disabled={action.busy} onClick={press("stop", {})}>
            {t("Stop")}
          </button>
        ) : (
          <div class="row">
            <Text
              label={t("Spend cap, USD")}
              hint={t("as before")}
              value={caps.max_cost}
              onChange={(max_cost) => setCaps({ ...caps, max_cost })}
            />
            <Text
              label={t("Call cap")}
              hint={t("as before")}
              value={caps.max_calls}
              onChange={(max_calls) => setCaps({ ...caps, max_calls })}
            />
            <button type="button" class="primary" disabled={action.busy} onClick={press("resume", caps)}>
              {t("Resume")}
            </button>
          </div>
        )}
      </div>
      <progress aria-label={t("Matches")} value={status.matches_done} max={status.matches} />
      {status.stopped && !status.running && <p class="quiet">{t("It stopped: {why}", { why: status.stopped })}</p>}
      <Problem>{action.error || status.trouble}</Problem>
    </section>
  );
}
