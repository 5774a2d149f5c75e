import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { CaseSet, Shown, Standing } from "../generated/server";
import { Select, Text } from "../ui/fields";
import { type Phrase, t } from "../ui/i18n";
import { useLoaded, useSettled } from "../ui/loading";
import { Pager, Pending, Problem } from "../ui/parts";
import { choiceParam, integerParam, updateQuery } from "../ui/route";
import { CaseCard } from "./CaseCard";
import type { CaseFilter, CaseSource } from "./source";

const CASES_A_PAGE = 10;
const ELEMENT_ID = "cases";

const SHOWN_LABELS: Record<Shown, Phrase> = {
  all: "All",
  any_wrong: "Any wrong",
  all_wrong: "All wrong",
  disagree: "Models disagree",
  failed: "Late or failed",
};
const SHOWN = Object.keys(SHOWN_LABELS) as Shown[];

const scrollToCases = (): void => document.getElementById(ELEMENT_ID)?.scrollIntoView();

/** Jumps past the report to its cases. */
export function BrowseButton(): VNode {
  return (
    <button type="button" onClick={scrollToCases}>
      {t("Browse the cases")}
    </button>
  );
}

type Props = {
  source: CaseSource;
  set: CaseSet;
  /** The cases are loaded again when these change. */
  players: Standing[];
  query: URLSearchParams;
  children?: ComponentChildren;
};

/** Lists a run's cases with every answer, a page at a time. The filter is kept in the URL. */
export function CaseBrowser({ source, set, players, query, children }: Props): VNode {
  const typed = query.get("text") ?? "";
  const filter: CaseFilter = {
    shown: choiceParam(query, "shown", SHOWN),
    player: query.get("player") ?? "",
    label: query.get("label") ?? "",
    text: useSettled(typed),
  };
  const offset = integerParam(query, "from", { default: 0, min: 0, max: Number.MAX_SAFE_INTEGER });
  const { value: page, error } = useLoaded(
    () => source.page(filter, offset, CASES_A_PAGE),
    [JSON.stringify(filter), offset, players],
  );
  const change = (key: keyof CaseFilter) => (value: string) => updateQuery({ [key]: value, from: 0 });
  const choices = (any: string, names: string[]): [string, string][] => [
    ["", any],
    ...[...new Set(names)].map((name): [string, string] => [name, name]),
  ];
  const labels = set.questions.flatMap(({ options }) => options.map(({ id }) => id).sort());
  const names = players.map(({ name }) => name);
  const turnPage = (from: number): void => {
    updateQuery({ from });
    scrollToCases();
  };
  return (
    <section id={ELEMENT_ID} class="panel stack" aria-label={t("Cases")}>
      <h2>{t("Cases")}</h2>
      {children}
      <div class="fields">
        <Select
          label={t("Show")}
          value={filter.shown}
          options={SHOWN.map((shown) => [shown, t(SHOWN_LABELS[shown])])}
          onChange={change("shown")}
        />
        <Select
          label={t("Player")}
          value={filter.player}
          options={choices(t("Every model"), names)}
          onChange={change("player")}
        />
        <Select
          label={t("Label")}
          value={filter.label}
          options={choices(t("Any label"), labels)}
          onChange={change("label")}
        />
        <SearchField initial={typed} onChange={change("text")} />
      </div>
      {page ? <Problem>{error}</Problem> : <Pending error={error} />}
      {page && (
        <>
          <p class="quiet" role="status">
            {t("Matching cases: {total}", { total: page.total })}
          </p>
          {page.cases.map((row) => (
            <CaseCard key={row.seed} row={row} player={filter.player} source={source} />
          ))}
          <Pager offset={offset} size={CASES_A_PAGE} total={page.total} onChange={turnPage} />
        </>
      )}
    </section>
  );
}

/** Keeps its own text, because the URL changes too late to keep up with typing. */
function SearchField({ initial, onChange }: { initial: string; onChange(text: string): void }): VNode {
  const [text, setText] = useState(initial);
  const change = (next: string): void => {
    setText(next);
    onChange(next);
  };
  return <Text label={t("Search the text")} value={text} onChange={change} />;
}
