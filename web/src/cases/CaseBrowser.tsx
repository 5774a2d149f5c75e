import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { CaseOrder, CaseSet, Shown, Standing } from "../generated/server";
import { Select, Text, typedNumber } from "../ui/fields";
import { t } from "../ui/i18n";
import { useLoaded, useSettled } from "../ui/loading";
import { Button, Pager, Pending, Problem } from "../ui/parts";
import { choiceParam, offsetParam, updateQuery } from "../ui/route";
import { CaseCard } from "./CaseCard";
import { CASES_ID, NO_FILTER, scrollToCases } from "./links";
import type { CaseFilter, CaseSource } from "./source";

const CASES_A_PAGE = 10;

const SHOWN: Shown[] = ["all", "any_wrong", "all_wrong", "confidently_wrong", "disagree", "failed"];
const ORDERS: CaseOrder[] = ["run", "line", "most_sure", "least_sure"];
const NUMBERS = ["line", "least", "most"];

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
  const typed = (key: string): string => query.get(key) ?? "";
  const [line, least, most] = NUMBERS.map((key) => typedNumber(typed(key).replace(/[%％]$/, "")));
  const share = (percent = Number.NaN): string => (Number.isNaN(percent) ? "" : String(percent / 100));
  const unread = NUMBERS.find((key, place) => typed(key).trim() && Number.isNaN([line, least, most][place]));
  const filter: CaseFilter = {
    shown: choiceParam(query, "shown", SHOWN),
    order: choiceParam(query, "order", ORDERS),
    player: typed("player"),
    label: typed("label"),
    answer: typed("answer"),
    text: useSettled(typed("text")),
    line: Number.isSafeInteger(line) ? String(line) : "",
    least: share(least),
    most: share(most),
  };
  const offset = offsetParam(query);
  const { value: page, error } = useLoaded(
    () => source.page(filter, offset, CASES_A_PAGE),
    [JSON.stringify(filter), offset, players],
  );
  const field = (key: keyof CaseFilter) => ({
    value: key === "shown" || key === "order" ? filter[key] : typed(key),
    onChange: (value: string) => updateQuery({ [key]: value, from: 0 }),
  });
  const views = SHOWN.map((shown): [string, string] => [shown, t("page-shown", { shown })]);
  const choices = (any: string, names: string[]): [string, string][] => [
    ["", any],
    ...[...new Set(names)].map((name): [string, string] => [name, name]),
  ];
  const prefix = (question: string): string => (set.questions.length > 1 ? `${question}.` : "");
  const labels = set.questions.flatMap((question) => question.options.map(({ id }) => prefix(question.id) + id).sort());
  const orders = ORDERS.map((order): [string, string] => [order, t("page-order-option", { order })]);
  const names = players.map(({ name }) => name);
  return (
    <section id={CASES_ID} class="panel stack" aria-label={t("page-cases")}>
      <h2>{t("page-cases")}</h2>
      {children}
      <div class="fields">
        <Select label={t("page-show")} options={views} {...field("shown")} />
        <Select label={t("page-player")} options={choices(t("page-every-model"), names)} {...field("player")} />
        {labels.length > 0 && (
          <>
            <Select label={t("page-label")} options={choices(t("page-any-label"), labels)} {...field("label")} />
            <Select label={t("page-answer")} options={choices(t("page-any-answer"), labels)} {...field("answer")} />
          </>
        )}
        <Select label={t("page-order")} options={orders} {...field("order")} />
        <SearchField label={t("page-search-text")} {...field("text")} />
        <SearchField label={t("page-line")} {...field("line")} />
        <SearchField label={t("page-least-sure")} {...field("least")} />
        <SearchField label={t("page-most-sure")} {...field("most")} />
      </div>
      <Problem>{unread && t("page-not-a-number", { text: typed(unread) })}</Problem>
      {page ? <Problem>{error}</Problem> : <Pending error={error} />}
      {page && (
        <>
          <p class="quiet" role="status">
            {t("page-matching-cases", { total: page.total })}{" "}
            {Object.keys(NO_FILTER).some((key) => key !== "from" && typed(key)) && (
              <Button label={t("page-clear-filters")} class="link" onClick={() => updateQuery(NO_FILTER)} />
            )}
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

/** Keeps its own text while it has the focus, because the URL changes too late to keep up with typing. */
function SearchField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(text: string): void;
}): VNode {
  const [text, setText] = useState(value);
  useEffect(() => {
    if (!document.activeElement?.matches("input")) setText(value);
  }, [value]);
  const change = (next: string): void => {
    setText(next);
    onChange(next);
  };
  return <Text label={label} value={text} onChange={change} />;
}
