// A contest's result in words.
import { engine } from "../engine/builtIn";
import type { Interval } from "../generated/engine";
import { language, number, t } from "../ui/i18n";
import { gameOf } from "./contest";
import { exampleWarning, type NamedEntry, type NamedResult } from "./roster";

/** A bot's place in the ranking. One seed gives no interval. */
export type Row = NamedEntry & { mean: number; interval?: Interval };

/** A verdict's first sentence and its others, the bots from best to worst, and what was played. */
export type Verdict = { headline: string; details: string[]; rows: Row[]; conditions: string };

/** Has the engine rank the bots, and word the verdict in the page's language. */
export function verdict(result: NamedResult): Verdict {
  const { settings, entries } = result;
  const bots = entries.map(({ player, scores, forfeits }) => ({ name: player.name, scores, forfeits }));
  const ranked = engine.call("rank", { ...gameOf(settings), bots, language });
  const warnings = entries.flatMap(({ bot, unplayed }) =>
    [
      ...(unplayed ? [t("page-bot-given-up", { name: bot.name, count: unplayed })] : []),
      exampleWarning(bot) ?? [],
    ].flat(),
  );
  const [headline = t("page-result"), ...details] = ranked.verdict;
  const rows = ranked.standings.map(({ name, mean }) => ({
    ...(entries.find(({ player }) => player.name === name) as NamedEntry),
    mean: mean.value,
    interval: settings.seeds > 1 ? mean : undefined,
  }));
  return { headline, details: [...details, ...warnings], rows, conditions: conditions(result) };
}

function conditions({ settings: { seed, seeds, level, pieces } }: NamedResult): string {
  const which = seeds === 1 ? String(seed) : `${seed}–${seed + seeds - 1}`;
  const played = t("page-contest-conditions", { seeds: which, level, pieces });
  return seeds === 1 ? played : `${played} · ${t("page-mean-scores")}`;
}

export const points = (score: number): string => number(Math.round(score));

export const range = ({ interval }: Row): string =>
  interval ? `${points(interval.low)} – ${points(interval.high)}` : "";

/** Returns the score at which a bar is full. */
export const fullScale = (rows: Row[]): number => Math.max(1, ...rows.map((row) => row.interval?.high ?? row.mean));
