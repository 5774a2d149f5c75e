// A contest's result in words.
import { engine } from "../engine/builtIn";
import type { Interval, Player } from "../generated/engine";
import { language, t } from "../ui/i18n";
import { type Entry, gameOf, type Result } from "./contest";

/** A verdict's first sentence and its others, with the bots from best to worst. */
export type Verdict = { headline: string; details: string[]; rows: { player: Player; mean: Interval }[] };

/** Has the engine rank the bots, and word the verdict in the page's language. */
export function verdict({ settings, entries }: Result): Verdict {
  const bots = entries.map(({ player, scores }) => ({ name: player.name, scores }));
  const ranked = engine.call("rank", { ...gameOf(settings), bots, language });
  const [headline = t("Result"), ...details] = ranked.verdict;
  const playerNamed = (name: string): Player => (entries.find(({ player }) => player.name === name) as Entry).player;
  return { headline, details, rows: ranked.standings.map(({ name, mean }) => ({ player: playerNamed(name), mean })) };
}

/** Says what was played. */
export function conditions({ settings: { seed, seeds, level, pieces } }: Result): string {
  const which = seeds === 1 ? String(seed) : `${seed}–${seed + seeds - 1}`;
  return t("Seed {seeds} · level {level} · {pieces} pieces", { seeds: which, level, pieces });
}
