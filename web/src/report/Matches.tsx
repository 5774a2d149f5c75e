// How a run of whole matches is shown.
import type { VNode } from "preact";
import { millis, number, type Phrase, t } from "../ui/i18n";
import { useLoaded } from "../ui/loading";
import { Pager } from "../ui/parts";
import { offsetParam } from "../ui/route";
import { Sheet } from "../ui/Sheet";
import { StoredMatch } from "./StoredMatch";
import type { ResultsProps, Section } from "./section";

const MATCHES_A_PAGE = 20;

export const MATCHES: Section = {
  result: "page-match-id",
  results: "page-matches",
  more: "page-more-seeds",
  newcomer: "page-newcomer-matches",
  length: () => ["seeds", Number.POSITIVE_INFINITY],
  size: ({ matches }) => [t("page-matches"), number(matches)],
  canBeWatched: true,
  hasVideo: true,
  Results: (props) => <Replays {...props} result="page-match-id" score="page-score" write={number} />,
  Stored: StoredMatch,
};

type Props = ResultsProps & { result: Phrase; score: Phrase; write(score: number): string };

export function Replays({ source, dossier, query, result, score, write }: Props): VNode | null {
  const offset = offsetParam(query);
  const { value: page } = useLoaded(() => source.matches(offset, MATCHES_A_PAGE), [offset, source.done]);
  if (!page?.total) return null;
  const rows = page.matches.map(({ id, seed, delay_ms, seats, scores }) => [
    <a key={id} href={source.address(id)}>
      {t(result, { id })}
    </a>,
    seats.join(t("page-versus")),
    scores.map(write).join(" – "),
    delay_ms === undefined ? String(seed) : t("page-seed-at-delay", { seed: String(seed), delay: millis(delay_ms) }),
  ]);
  const held = { some: page.total, all: dossier.matches_total };
  return (
    <Sheet
      title={t("page-replays")}
      columns={[[t("page-match")], [t("page-players")], [t(score), true], [t("page-seed"), true]]}
      rows={rows}
    >
      <Pager offset={offset} size={MATCHES_A_PAGE} total={page.total} />
      {source.done === undefined && held.some < held.all && <p class="quiet">{t("page-saved-replays", held)}</p>}
    </Sheet>
  );
}
