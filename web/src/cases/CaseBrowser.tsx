import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { CaseSet, Shown, Standing } from "../generated/server";
import { Select, Text } from "../ui/fields";
import { t } from "../ui/i18n";
import { useLoaded, useSettled } from "../ui/loading";
import { Button, Pager, Pending, Problem } from "../ui/parts";
import { choiceParam, offsetParam, updateQuery } from "../ui/route";
import { CaseCard } from "./CaseCard";
import type { CaseFilter, CaseSource } from "./source";

const CASES_A_PAGE = 10;
const ELEMENT_ID = "cases";

const SHOWN: Shown[] = ["all", "any_wrong", "all_wrong", "disagree", "failed"];

const scrollToCases = (): void => document.getElementById(ELEMENT_ID)?.scrollIntoView();

/** Jumps past the report to its cases. */
export function BrowseButton(): VNode {
  return <Button label={t("page-browse-cases")} onClick={scrollToCases} />;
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
  const offset = offsetParam(query);
  const { value: page, error } = useLoaded(
    () => source.page(filter, offset, CASES_A_PAGE),
    [JSON.stringify(filter), offset, players],
  );
  const field = (key: keyof CaseFilter) => ({
    value: filter[key],
    onChange: (value: string) => updateQuery({ [key]: value, from: 0 }),
  });
  const views = SHOWN.map((shown): [string, string] => [shown, t("page-shown", { shown })]);
  const choices = (any: string, names: string[]): [string, string][] => [
    ["", any],
    ...[...new Set(names)].map((name): [string, string] => [name, name]),
  ];
  const labels = set.questions.flatMap(({ options }) => options.map(({ id }) => id).sort());
  const names = players.map(({ name }) => name);
  return (
    <section id={ELEMENT_ID} class="panel stack" aria-label={t("page-cases")}>
      <h2>{t("page-cases")}</h2>
      {children}
      <div class="fields">
        <Select label={t("page-show")} options={views} {...field("shown")} />
        <Select label={t("page-player")} options={choices(t("page-every-model"), names)} {...field("player")} />
        <Select label={t("page-label")} options={choices(t("page-any-label"), labels)} {...field("label")} />
        <SearchField initial={typed} onChange={field("text").onChange} />
      </div>
      {page ? <Problem>{error}</Problem> : <Pending error={error} />}
      {page && (
        <>
          <p class="quiet" role="status">
            {t("page-matching-cases", { total: page.total })}
          </p>
          {page.cases.map((row) => (
            <CaseCard key={row.seed} row={row} player={filter.player} source={source} />
          ))}
          <Pager offset={offset} size={CASES_A_PAGE} total={page.total} onTurn={scrollToCases} />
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
  return <Text label={t("page-search-text")} value={text} onChange={change} />;
}
