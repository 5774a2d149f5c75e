// A contest's result as text, and as a table for a spreadsheet.
import { download } from "../ui/parts";
import { points, range, type Verdict } from "./verdict";

/** Has the browser save the verdict and the ranking. */
export function saveText({ headline, details, rows, conditions }: Verdict): void {
  const ranking = rows.map((row) => `${row.player.name}: ${points(row.mean)}${row.interval ? ` (${range(row)})` : ""}`);
  const text = [headline, ...details, "", ...ranking, "", conditions, ""].join("\n");
  download(new Blob([text], { type: "text/plain" }), "shotclock-tetris.txt");
}

/** Has the browser save a row for each bot, with its score on each seed from `firstSeed` on. */
export function saveCsv({ rows }: Verdict, firstSeed: number): void {
  const seeds = (rows[0]?.scores ?? []).map((_, round) => `seed_${firstSeed + round}`);
  const heading = ["name", "score_mean", "score_low", "score_high", "forfeits", ...seeds];
  const lines = rows.map(({ player, mean, interval, forfeits, scores }) => [
    textCell(player.name),
    mean,
    interval?.low,
    interval?.high,
    forfeits.length,
    ...scores,
  ]);
  const table = [heading, ...lines].map((cells) => `${cells.join(",")}\r\n`).join("");
  // Without a byte order mark, Excel garbles Japanese.
  download(new Blob([`\ufeff${table}`], { type: "text/csv" }), "shotclock-tetris.csv");
}

/** A spreadsheet would run a name that starts like a formula. */
function textCell(text: string): string {
  return `"${text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
}
