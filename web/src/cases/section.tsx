// How a run of labelled cases is shown.
import type { VNode } from "preact";
import type { CaseSet, Report } from "../generated/server";
import type { ResultsProps, Section } from "../report/section";
import { type Binding, Checkbox, Text } from "../ui/fields";
import { number, t } from "../ui/i18n";
import { NotFound } from "../ui/parts";
import { BrowseButton, CaseBrowser } from "./CaseBrowser";

const caseCount = ({ cases }: Report): number => cases?.count ?? 0;

const hasCutShort = ({ format, players, seeds_planned }: Report): boolean =>
  format === "cases_until_decided" && players.some(({ matches }) => matches < seeds_planned);

export const CASES: Section = {
  result: "page-answer-id",
  results: "page-answers",
  more: "page-more-cases",
  newcomer: "page-newcomer-cases",
  length: (report) => ["limit", caseCount(report)],
  size: ({ seeds }) => [t("page-cases"), number(seeds)],
  explainsEstimate: true,
  canBeWatched: false,
  hasVideo: false,
  canGoFurther: (report) => hasCutShort(report) || report.seeds_planned < caseCount(report),
  ResumeFields,
  Shortcut: BrowseButton,
  Results,
  Stored: NotFound,
};

function ResumeFields({ report, binding }: { report: Report; binding: Binding }): VNode {
  const hint = t("page-some-of-all", { some: report.seeds_planned, all: caseCount(report) });
  return (
    <>
      <Text label={t("page-number-of-cases")} hint={hint} {...binding.text("limit")} />
      {hasCutShort(report) && <Checkbox label={t("page-complete-models")} {...binding.flag("complete")} />}
    </>
  );
}

function Results({ source, dossier: { report }, query }: ResultsProps): VNode {
  const some = source.savedCases;
  return (
    <CaseBrowser source={source.cases} set={report.cases as CaseSet} players={report.players} query={query}>
      {some !== undefined && <p class="quiet">{t("page-saved-cases", { some, all: report.seeds })}</p>}
    </CaseBrowser>
  );
}
