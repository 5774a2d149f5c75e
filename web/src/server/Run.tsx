import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Findings, MATCHES_A_PAGE, Matches } from "../report/Findings";
import type { Dossier, MatchLine } from "../report/types";
import { dollars, number, t, term } from "../ui/i18n";
import { useAction, useLoaded } from "../ui/loading";
import { Heading, Pager, Pending, Problem, Text } from "../ui/parts";
import { amend, link, whole } from "../ui/route";
import { api, runPath, type Status } from "./api";
import { Total } from "./NewRun";
import { State } from "./Runs";

type Followed = Dossier & { status: Status };

const MOST_IN_PLAY = 12;
/** The matches that have been opened for their person unasked. Once is enough, or there would be no way back. */
const opened = new Set<string>();

export function Run({ name, query }: { name: string; query: URLSearchParams }): VNode {
  const path = runPath(name);
  const last = useRef<Followed>(undefined);
  const follow = async (): Promise<Followed> => {
    const status = last.current && (await api<Status>(`${path}/status`));
    const [now, then] = [status, last.current?.status].map((at) => `${at?.running} ${at?.matches_done}`);
    last.current = last.current && status && now === then ? { ...last.current, status } : await api<Followed>(path);
    return last.current;
  };
  const { value: run, error } = useLoaded(follow, [], 700);
  const offset = whole(query, "from", { default: 0, min: 0, max: Number.MAX_SAFE_INTEGER });
  const { value: page } = useLoaded(
    () => api<{ total: number; matches: MatchLine[] }>(`${path}/matches?offset=${offset}&limit=${MATCHES_A_PAGE}`),
    [offset, run?.status.matches_done],
  );
  const matchLink = (id: number): string => link(["runs", name, "matches", id]);
  const yours = run?.status.playing.find(({ person }) => person !== null)?.id;
  useEffect(() => {
    if (yours === undefined || opened.has(matchLink(yours))) return;
    opened.add(matchLink(yours));
    location.hash = matchLink(yours);
  }, [yours]);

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
          {status.playing.slice(0, MOST_IN_PLAY).map(({ id, seats, person }) => (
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
          <Pager offset={offset} size={MATCHES_A_PAGE} total={page.total} onChange={(from) => amend({ from })} />
        </Matches>
      )}
    </>
  );
}

function Progress({ path, status }: { path: string; status: Status }): VNode {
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
