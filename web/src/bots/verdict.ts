// A contest's result in words.
import type { Standing } from "../generated/engine";
import { t } from "../ui/i18n";
import type { Entry, Result } from "./contest";

/** Returns the bots, best first. */
export function ranking({ standings, entries }: Result): (Standing & Entry)[] {
  return standings.map((standing) => ({ ...standing, ...(entries[standing.bot] as Entry) }));
}

/** Says who won, and whether that could be luck. */
export function verdict(result: Result): { headline: string; detail: string } {
  const [first, ...rest] = ranking(result);
  if (!first) return { headline: "", detail: "" };
  const names = (rows: typeof rest): string => rows.map((row) => row.player.name).join(", ");
  const { name } = first.player;
  const tied = rest.filter((row) => row.mean.value === first.mean.value);
  const unbeaten = rest.filter((row) => !row.beaten);
  if (rest.length === 0) {
    return { headline: t("{name} scores {score}", { name, score: Math.round(first.mean.value) }), detail: "" };
  }
  if (tied.length > 0) return { headline: t("A tie: {names}", { names: names([first, ...tied]) }), detail: "" };
  const champion = t("{name} is the champion", { name });
  if (result.settings.seeds === 1)
    return { headline: champion, detail: t("One seed can be luck. Run many to be sure.") };
  if (unbeaten.length === 0)
    return { headline: champion, detail: t("Its lead over every other bot is more than luck.") };
  return {
    headline: t("{name} leads", { name }),
    detail: t("Its lead over {names} may be luck.", { names: names(unbeaten) }),
  };
}

/** Says what was played. */
export function conditions({ settings: { seed, seeds, level, pieces } }: Result): string {
  const which = seeds === 1 ? String(seed) : `${seed}–${seed + seeds - 1}`;
  return t("Seed {seeds} · level {level} · {pieces} pieces", { seeds: which, level, pieces });
}
