// Leads from a report's tables to the cases behind them.
import type { ComponentChildren, VNode } from "preact";
import type { Report, Table } from "../generated/server";
import { t } from "../ui/i18n";
import { linkWith } from "../ui/route";
import type { CaseFilter } from "./source";

export const CASES_ID = "cases";
export const NO_FILTER = {
  shown: "",
  order: "",
  player: "",
  label: "",
  answer: "",
  text: "",
  line: "",
  least: "",
  most: "",
  from: "",
};

export const scrollToCases = (): void => document.getElementById(CASES_ID)?.scrollIntoView();

function casesLink(filter: Partial<CaseFilter>, content: ComponentChildren): VNode {
  return (
    <a href={linkWith({ ...NO_FILTER, ...filter })} onClick={scrollToCases}>
      {content}
    </a>
  );
}

/** Makes the cell that names a row's case, label or player into a link. */
export function linkedRow({ players }: Report, { id, columns }: Table, cells: string[]): ComponentChildren[] {
  const place = (name: string): number => columns.findIndex((column) => column.id === `column-${name}`);
  const cell = (name: string): string => cells[place(name)] ?? "";
  const linked = (name: string, filter: Partial<CaseFilter>): ComponentChildren[] =>
    cells.map((text, column) => (column === place(name) ? casesLink(filter, text) : text));
  const option = (name: string): string => [cell("question"), cell(name)].filter(Boolean).join(".");
  const player = players.find(({ name }) => name === (cell("player") || cell("leader")))?.name;
  if (cell("line")) return linked("line", { line: cell("line") });
  if (!player) return cells;
  if (id === "table-confusions") return linked("cases", { player, label: option("label"), answer: option("answer") });
  if (cell("label")) return linked("label", { player, label: cell("label") });
  return cell("leader")
    ? linked("leader", { player, shown: "disagree" })
    : linked("player", { player, shown: "any_wrong" });
}

export function SuspectLinks(): VNode {
  return (
    <p class="row">
      {casesLink({ shown: "all_wrong", order: "most_sure" }, t("page-see-all-wrong"))}
      {casesLink({ shown: "confidently_wrong", order: "most_sure" }, t("page-see-confidently-wrong"))}
    </p>
  );
}
