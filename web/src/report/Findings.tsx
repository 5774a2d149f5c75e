// What a run shows, the same in the arena and in a saved report.

import type { ComponentChildren, VNode } from "preact";
import type { MatchLine, ReportView, Table } from "../generated/server";
import { number, t, term } from "../ui/i18n";
import { Picture } from "../ui/parts";
import { DeadlineSlider } from "./DeadlineSlider";

type Linked = { matchLink(id: number): string };

export function Findings({ dossier, matchLink }: { dossier: ReportView } & Linked): VNode {
  const { report, conditions, charts, tables } = dossier;
  const [headline, ...rest] = report.verdict;
  const worst = report.drill?.worst ?? [];
  // The rankings go above the charts, and the worst decisions get a table with links.
  const shown = tables.filter(({ id }) => report.seeds > 0 && id !== "table-worst-decisions");
  const figures = (table: Table): VNode => <Figures key={table.id} table={table} />;
  return (
    <>
      <section class="panel verdict" aria-label={t("Verdict")}>
        <h2>{t("Verdict")}</h2>
        <div lang="en">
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
      <DeadlineSlider stops={dossier.by_deadline} own={report.deadline_ms} />
      {shown.filter((table) => table.is_ranking).map(figures)}
      <div class="charts">
        {charts.map(({ id, caption, scene }) => (
          <figure key={id} class="panel">
            <Picture scene={scene} label={caption} />
            <figcaption lang="en">{caption}</figcaption>
          </figure>
        ))}
      </div>
      {worst.length > 0 && (
        <Sheet
          title={t("The worst decisions, on the field")}
          columns={[["#"], [t("Player")], [t("Regret"), true], [t("Its answer")], [t("The best answer")]]}
          rows={worst.map(({ match, name, regret, answer, best }) => [
            <a key={match} href={matchLink(match)}>
              {t("Answer {id}", { id: match })}
            </a>,
            name,
            regret.toFixed(2),
            answer || "–",
            best,
          ])}
        />
      )}
      {shown.filter((table) => !table.is_ranking).map(figures)}
    </>
  );
}

function Figures({ table: { title, columns, rows, note } }: { table: Table }): VNode {
  return (
    <Sheet title={term(title)} columns={columns.map(({ label, numeric }) => [term(label), numeric])} rows={rows}>
      {note && (
        <p class="quiet" lang="en">
          {note}
        </p>
      )}
    </Sheet>
  );
}

type SheetProps = {
  title: string;
  columns: [label: string, numeric?: boolean][];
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
              {columns.map(([label], column) => (
                <th key={column} class={align(column)}>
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

export function Matches(props: { matches: MatchLine[]; children?: ComponentChildren } & Linked): VNode {
  const rows = props.matches.map(({ id, seed, seats, scores }) => [
    <a key={id} href={props.matchLink(id)}>
      {t("Match {id}", { id })}
    </a>,
    seats.join(t(" v ")),
    scores.map(number).join(" – "),
    String(seed),
  ]);
  return (
    <Sheet
      title={t("Replays")}
      columns={[[t("Match")], [t("Players")], [t("Score"), true], [t("Seed"), true]]}
      rows={rows}
    >
      {props.children}
    </Sheet>
  );
}
