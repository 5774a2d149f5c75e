// The page as `report --html` saves it.

import type { VNode } from "preact";
import { BrowseButton, CaseBrowser } from "../cases/CaseBrowser";
import { savedCases } from "../cases/source";
import { compile, fromBase64 } from "../engine/engine";
import type { CaseSet, EmbeddedRun } from "../generated/server";
import { language, t } from "../ui/i18n";
import { useLoaded } from "../ui/loading";
import { Heading, NotFound, Pager, Pending } from "../ui/parts";
import { integerParam, link, type Route, updateQuery } from "../ui/route";
import { Findings, MATCHES_A_PAGE, Matches } from "./Findings";
import { StoredMatch } from "./StoredMatch";

const matchLink = (id: number): string => link(["matches", id]);

type Props = { data: EmbeddedRun; route: Route };

/** Shows a saved report. */
export function Report({ data, route }: Props): VNode {
  const props = { data: language === "ja" ? { ...data, dossier: data.japanese } : data, route };
  const { cases } = props.data.dossier.report;
  return cases ? <CasesReport {...props} set={cases} /> : <GameReport {...props} />;
}

function CasesReport({ data: { dossier, cases }, route, set }: Props & { set: CaseSet }): VNode {
  if (route.path.length > 0) return <NotFound />;
  return (
    <>
      <Heading title={t("Report: {title}", { title: dossier.title })}>
        <BrowseButton />
      </Heading>
      <Findings dossier={dossier} matchLink={matchLink} />
      <CaseBrowser source={savedCases(cases)} set={set} players={dossier.report.players} query={route.query}>
        <p class="quiet">
          {t("This file holds {some} of {all} cases. The run file has them all, with every request and reply.", {
            some: cases.length,
            all: dossier.report.seeds,
          })}
        </p>
      </CaseBrowser>
    </>
  );
}

/** Shows the report of a game, or one of its replays. */
function GameReport({ data, route: { path, query } }: Props): VNode {
  const { dossier, matches, viewings } = data;
  const engine = useLoaded(() => compile(fromBase64(data.engine)), []);
  if (path.length > 0) {
    const viewing = viewings.find(({ id }) => path[0] === "matches" && String(id) === path[1]);
    if (!viewing) return <NotFound />;
    return (
      <>
        <Heading
          title={t(viewing.drill ? "Answer {id}" : "Match {id}", { id: viewing.id })}
          lead={viewing.title[language]}
        >
          <a class="button" href="#/">
            {t("Back to the report")}
          </a>
        </Heading>
        {engine.value ? (
          <StoredMatch engine={engine.value} viewing={viewing} query={query} />
        ) : (
          <Pending error={engine.error} />
        )}
      </>
    );
  }
  const offset = integerParam(query, "from", { default: 0, min: 0, max: matches.length });
  return (
    <>
      <Heading title={t("Report: {title}", { title: dossier.title })} />
      <Findings dossier={dossier} matchLink={matchLink} />
      <Matches
        matches={matches.slice(offset, offset + MATCHES_A_PAGE)}
        isDrill={!!dossier.report.drill}
        matchLink={matchLink}
      >
        <Pager
          offset={offset}
          size={MATCHES_A_PAGE}
          total={matches.length}
          onChange={(from) => updateQuery({ from })}
        />
        {matches.length < dossier.matches_total && (
          <p class="quiet">
            {t("This file holds {some} of {all} replays. The run file has them all.", {
              some: matches.length,
              all: dossier.matches_total,
            })}
          </p>
        )}
      </Matches>
    </>
  );
}
