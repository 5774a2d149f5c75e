// The page as `report --html` saves it.

import type { VNode } from "preact";
import { savedCases } from "../cases/source";
import type { EmbeddedRun, ReportView } from "../generated/server";
import { language, t } from "../ui/i18n";
import { Heading, LinkButton, NotFound } from "../ui/parts";
import { link, type Route } from "../ui/route";
import { Findings } from "./Findings";
import { Questions } from "./Questions";
import type { RunSource } from "./section";
import { linkTo, sectionOf } from "./sections";

export function Report({ data, route: { path, query } }: { data: EmbeddedRun; route: Route }): VNode {
  const { matches, cases, viewings } = data;
  if (path.length > 0) {
    const viewing = viewings.find(({ id }) => path[0] === "matches" && String(id) === path[1]);
    if (!viewing) return <NotFound />;
    const { result, Stored } = sectionOf(viewing);
    return (
      <>
        <Heading title={t(result, { id: viewing.id })} lead={viewing.title[language]}>
          <LinkButton label={t("page-back-to-report")} href="#/" />
        </Heading>
        <Stored viewing={viewing} query={query} />
      </>
    );
  }

  const source: RunSource = {
    address: (id) => link(["matches", id]),
    matches: async (offset, limit) => ({ total: matches.length, matches: matches.slice(offset, offset + limit) }),
    cases: savedCases(cases),
    savedCases: cases.length,
  };
  const dossier = language === "ja" ? data.japanese : data.dossier;
  const results = { source, dossier, query };
  const { Shortcut, Results } = sectionOf(dossier.report);
  return (
    <>
      <Heading title={t("page-report-title", { title: dossier.title })}>{Shortcut && <Shortcut />}</Heading>
      <Findings
        dossier={atDeadline(dossier, query)}
        linkTo={(id) => linkTo(results, id)}
        action={<Questions dossier={dossier} query={query} isSaved />}
      />
      <Results {...results} />
    </>
  );
}

/** A saved report holds only the verdict and the choices for another deadline, so it shows nothing else then. */
function atDeadline(dossier: ReportView, query: URLSearchParams): ReportView {
  const stop = dossier.by_deadline.find(({ deadline_ms }) => `${deadline_ms}ms` === query.get("deadline"));
  if (!stop || stop.deadline_ms === dossier.report.deadline_ms) return dossier;
  const report = { ...dossier.report, verdict: stop.verdict, opening_length: stop.verdict.length, explanations: [] };
  return { ...dossier, report, conditions: [], tables: [stop.table], charts: [] };
}
