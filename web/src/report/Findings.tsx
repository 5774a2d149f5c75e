// What a run shows, the same in the arena and in a saved report.

import type { ComponentChildren, VNode } from "preact";
import { linkedRow, SuspectLinks } from "../cases/links";
import type { Explanation, Report, ReportView, Table } from "../generated/server";
import { optionNames, paragraph, t } from "../ui/i18n";
import { Facts } from "../ui/parts";
import { Sheet } from "../ui/Sheet";
import { Charts } from "./Charts";

const MATCH_COLUMN = "column-match";
const OPTION_COLUMNS = ["column-answer", "column-best"];

const CHARTS_OF_THE_PICK = 2;

/** `action` is what the reader can do about the verdict. */
type FindingsProps = { dossier: ReportView; action?: ComponentChildren; linkTo(id: number): VNode };

export function Findings({ dossier, action, linkTo }: FindingsProps): VNode {
  const { report, conditions, tables } = dossier;
  const [headline, ...rest] = report.verdict.slice(0, report.opening_length);
  // The rankings go above the charts. The page lists every match by itself.
  const shown = tables.filter(({ id }) => id !== "table-matches");
  const figures = (table: Table): VNode => <Figures key={table.id} report={report} table={table} linkTo={linkTo} />;
  const isLinked = ({ columns }: Table): boolean => columns[0]?.id === MATCH_COLUMN;
  const [choices, ...others] = shown;
  const details = (tables: Table[], firstChart: number): VNode => (
    <>
      {tables.filter((table) => table.is_ranking).map(figures)}
      {report.explanations.length > 0 && <Explanations explanations={report.explanations} />}
      <Charts dossier={dossier} from={firstChart} />
      {tables.filter(isLinked).map(figures)}
      {tables.filter((table) => !table.is_ranking && !isLinked(table)).map(figures)}
    </>
  );
  return (
    <>
      <section class="panel verdict" aria-label={t("page-verdict")}>
        <h2>{t("page-verdict")}</h2>
        <div>
          <p class="headline">{headline}</p>
          {rest.map((line) => (
            <p key={line}>{line}</p>
          ))}
          <ul class="conditions">
            {conditions.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        </div>
      </section>
      {action}
      {report.cases && choices ? (
        <>
          {figures(choices)}
          <Charts dossier={dossier} to={CHARTS_OF_THE_PICK} />
          {others.length > 0 && (
            <details class="full">
              <summary>{t("page-full-report")}</summary>
              <div class="stack">
                {report.verdict.length > report.opening_length && (
                  <p class="panel">{paragraph(report.verdict.slice(report.opening_length))}</p>
                )}
                {details(others, CHARTS_OF_THE_PICK)}
              </div>
            </details>
          )}
        </>
      ) : (
        details(shown, 0)
      )}
    </>
  );
}

function Explanations({ explanations }: { explanations: Explanation[] }): VNode {
  return (
    <section class="panel explanations" aria-label={t("page-explanations")}>
      <h2>{t("page-explanations")}</h2>
      {explanations.map(({ player, sentences }) => (
        <article key={player}>
          <h3>{player}</h3>
          <p>{paragraph(sentences)}</p>
        </article>
      ))}
    </section>
  );
}

function Figures({ report, table, linkTo }: { report: Report; table: Table; linkTo(id: number): VNode }): VNode {
  const { title, columns, note } = table;
  const shown = (cell: string, place: number): ComponentChildren => {
    const column = columns[place]?.id ?? "";
    if (column === MATCH_COLUMN) return linkTo(Number(cell));
    return OPTION_COLUMNS.includes(column) ? optionNames(cell) : cell;
  };
  const rows = table.rows.map((cells) => (report.cases ? linkedRow(report, table, cells) : cells.map(shown)));
  return (
    <Sheet
      title={title}
      columns={columns.map(({ id, label, numeric, definition }) => [label, numeric && id !== MATCH_COLUMN, definition])}
      rows={rows}
    >
      {note && <p class="quiet">{note}</p>}
      {table.id === "table-suspects" && <SuspectLinks />}
      <details class="definitions">
        <summary>{t("page-what-columns-mean")}</summary>
        <Facts facts={columns.map(({ label, definition }) => [label, definition])} />
      </details>
    </Sheet>
  );
}
