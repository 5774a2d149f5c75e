// The page as `report --html` saves it.

import type { VNode } from "preact";
import { compile, fromBase64 } from "../engine/engine";
import type { EmbeddedRun } from "../generated/server";
import { t } from "../ui/i18n";
import { useLoaded } from "../ui/loading";
import { Heading, NotFound, Pager, Pending } from "../ui/parts";
import { integerParam, link, type Route, updateQuery } from "../ui/route";
import { Findings, MATCHES_A_PAGE, Matches } from "./Findings";
import { StoredMatch } from "./StoredMatch";

const matchLink = (id: number): string => link(["matches", id]);

/** Shows a saved report, or one of its replays. */
export function Report({ data, route: { path, query } }: { data: EmbeddedRun; route: Route }): VNode {
  const { dossier, matches, viewings } = data;
  const engine = useLoaded(() => compile(fromBase64(data.engine)), []);
  if (path.length > 0) {
    const viewing = viewings.find(({ id }) => path[0] === "matches" && String(id) === path[1]);
    if (!viewing) return <NotFound />;
    return (
      <>
        <Heading title={t(viewing.drill ? "Answer {id}" : "Match {id}", { id: viewing.id })} lead={viewing.title}>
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
      <Matches matches={matches.slice(offset, offset + MATCHES_A_PAGE)} matchLink={matchLink}>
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
