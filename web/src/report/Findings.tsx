// What a run shows, the same in the arena and in a saved report.

import type { ComponentChildren, VNode } from "preact";
import type { Explanation, MatchLine, ReportView, Table } from "../generated/server";
import { millis, number, paragraph, t } from "../ui/i18n";
import { Charts } from "./Charts";
import { DeadlineSlider } from "./DeadlineSlider";

type Linked = { matchLink(id: number): string };

const MATCH_COLUMN = "column-match";

/** `action` is what the reader can do about the verdict. */
type FindingsProps = { dossier: ReportView; action?: ComponentChildren } & Linked;

export function Findings({ dossier, action, matchLink }: FindingsProps): VNode {
  const { report, conditions, tables } = dossier;
  const [headline, ...rest] = report.verdict;
  // The rankings go above the charts. The page lists every match by itself.
  const shown = tables.filter(({ id }) => id !== "table-matches");
  const linkTo = (id: number): VNode => <MatchLink id={id} isDrill={!!report.drill} matchLink={matchLink} />;
  const figures = (table: Table): VNode => <Figures key={table.id} table={table} linkTo={linkTo} />;
  const isLinked = ({ columns }: Table): boolean => columns[0]?.id === MATCH_COLUMN;
  return (
    <>
      <section class="panel verdict" aria-label={t("Verdict")}>
        <h2>{t("Verdict")}</h2>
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
      <DeadlineSlider stops={dossier.by_deadline} own={report.deadline_ms} />
      {shown.filter((table) => table.is_ranking).map(figures)}
      {report.explanations.length > 0 && <Explanations explanations={report.explanations} />}
      <Charts dossier={dossier} />
      {shown.filter(isLinked).map(figures)}
      {shown.filter((table) => !table.is_ranking && !isLinked(table)).map(figures)}
    </>
  );
}

function Explanations({ explanations }: { explanations: Explanation[] }): VNode {
  return (
    <section class="panel explanations" aria-label={t("Why they won or lost")}>
      <h2>{t("Why they won or lost")}</h2>
      {explanations.map(({ player, sentences }) => (
        <article key={player}>
          <h3>{player}</h3>
          <p>{paragraph(sentences)}</p>
        </article>
      ))}
    </section>
  );
}

function MatchLink({ id, isDrill, matchLink }: { id: number; isDrill: boolean } & Linked): VNode {
  return <a href={matchLink(id)}>{t(isDrill ? "Answer {id}" : "Match {id}", { id })}</a>;
}

function Figures({ table, linkTo }: { table: Table; linkTo(id: number): VNode }): VNode {
  const { title, columns, note } = table;
  const rows = table.rows.map((cells) =>
    cells.map((cell, column) => (columns[column]?.id === MATCH_COLUMN ? linkTo(Number(cell)) : cell)),
  );
  return (
    <Sheet
      title={title}
      columns={columns.map(({ id, label, numeric, definition }) => [label, numeric && id !== MATCH_COLUMN, definition])}
      rows={rows}
    >
      {note && <p class="quiet">{note}</p>}
      <details class="definitions">
        <summary>{t("What the columns mean")}</summary>
        <dl>
          {columns.map(({ id, label, definition }) => (
            <div key={id}>
              <dt>{label}</dt>
              <dd>{definition}</dd>
            </div>
          ))}
        </dl>
      </details>
    </Sheet>
  );
}

type SheetProps = {
  title: string;
  columns: [label: string, numeric?: boolean, definition?: string][];
  rows: ComponentChildren[][];
  children?: ComponentChildren;
};

export function Sheet({ title, columns, rows, children }: SheetProps): VNode {
  const align = (column: number): string => (columns[column]?.[1] ? "numeric" : "");
  return (
    <section class="panel sheet" aria-label={title}>
      <h2>{title}</h2>
      <div class="scroll">
        <table>
          <thead>
            <tr>
              {columns.map(([label, , definition], column) => (
                <th key={column} class={align(column)} title={definition}>
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, column) => (
                  <td key={column} class={align(column)}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {children}
    </section>
  );
}

export const MATCHES_A_PAGE = 20;

type MatchesProps = { matches: MatchLine[]; isDrill: boolean; children?: ComponentChildren } & Linked;

export function Matches({ matches, isDrill, matchLink, children }: MatchesProps): VNode {
  // A drill's score is stored as its regret negated, so that higher is always better.
  const shown = (score: number): string => (isDrill ? (0 - score).toFixed(2) : number(score));
  const rows = matches.map(({ id, seed, delay_ms, seats, scores }) => [
    <MatchLink key={id} id={id} isDrill={isDrill} matchLink={matchLink} />,
    seats.join(t(" v ")),
    scores.map(shown).join(" – "),
    delay_ms === undefined
      ? String(seed)
      : t("{seed}, at a delay of {delay}", { seed: String(seed), delay: millis(delay_ms) }),
  ]);
  return (
    <Sheet
      title={t("Replays")}
      columns={[[t("Match")], [t("Players")], [t(isDrill ? "Regret" : "Score"), true], [t("Seed"), true]]}
      rows={rows}
    >
      {children}
    </Sheet>
  );
}
