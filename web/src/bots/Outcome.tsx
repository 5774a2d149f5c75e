// A contest's verdict, as a table and as a picture to share.
import type { VNode } from "preact";
import { paint } from "../engine/paint";
import type { Colour, Font, Point, Scene, Shape, Standing } from "../engine/types";
import { number, t } from "../ui/i18n";
import { download, tint } from "../ui/parts";
import type { Entry, Result } from "./contest";

const [NIGHT, RULE, MUTED, INK] = [0x070a12ff, 0x1f2940ff, 0x8b98b3ff, 0xf1f5fdff];

function ranking({ standings, entries }: Result): (Standing & Entry)[] {
  return standings.map((standing) => ({ ...standing, ...(entries[standing.bot] as Entry) }));
}

function verdict(result: Result): [headline: string, detail: string] {
  const [first, ...rest] = ranking(result);
  const names = (rows: typeof rest): string => rows.map((row) => row.player.name).join(", ");
  if (!first) return ["", ""];
  const [name, score] = [first.player.name, Math.round(first.mean.value)];
  const [tied, open] = [rest.filter((row) => row.mean.value === first.mean.value), rest.filter((row) => !row.beaten)];
  if (rest.length === 0) return [t("{name} scores {score}", { name, score }), ""];
  if (tied.length > 0) return [t("A tie: {names}", { names: names([first, ...tied]) }), ""];
  if (result.terms.seeds === 1) {
    return [t("{name} is the champion", { name }), t("One seed can be luck. Run many to be sure.")];
  }
  return open.length > 0
    ? [t("{name} leads", { name }), t("Its lead over {names} may be luck.", { names: names(open) })]
    : [t("{name} is the champion", { name }), t("Its lead over every other bot is more than luck.")];
}

function conditions({ terms: { seed, seeds, level, pieces } }: Result): string {
  const which = seeds === 1 ? String(seed) : `${seed}–${seed + seeds - 1}`;
  return t("Seed {seeds} · level {level} · {pieces} pieces", { seeds: which, level, pieces });
}

export function Outcome({ result }: { result: Result }): VNode {
  const [[headline, detail], rows] = [verdict(result), ranking(result)];
  const isMany = result.terms.seeds > 1;
  const reach = Math.max(1, ...rows.map(({ mean }) => (isMany ? mean.high : mean.value)));
  const percent = (score: number): string => `${(100 * score) / reach}%`;
  return (
    <section class="panel outcome" aria-label={t("Result")}>
      <header>
        <div role="status">
          <h2>{headline}</h2>
          <p class="quiet">{detail}</p>
        </div>
        <button type="button" onClick={() => save(poster(result))}>
          {t("Save as an image")}
        </button>
      </header>
      <ol>
        {rows.map(({ bot, player, mean }) => (
          <li key={bot} style={tint(player.colour)}>
            <span>{player.name}</span>
            <div
              class="bar"
              style={{ "--value": percent(mean.value), "--low": percent(mean.low), "--high": percent(mean.high) }}
            >
              {isMany && <i title={`${number(Math.round(mean.low))} – ${number(Math.round(mean.high))}`} />}
            </div>
            <b>{number(Math.round(mean.value))}</b>
          </li>
        ))}
      </ol>
      <p class="quiet">
        {conditions(result)}
        {isMany && ` · ${t("Mean scores, with 95% intervals")}`}
      </p>
    </section>
  );
}

function poster(result: Result): Scene {
  const text = (at: Point, text: string, size: number, colour: Colour, font: Partial<Font> = {}): Shape => ({
    text: { at, text, font: { size, colour, bold: false, anchor: "left", ...font } },
  });
  const bar = (x: number, y: number, width: number, height: number, fill: Colour): Shape => ({
    rect: { area: [x, y, width, height], radius: height / 2, paint: { fill } },
  });
  const [[headline, detail], rows, isMany] = [verdict(result), ranking(result), result.terms.seeds > 1];
  const scale = 1072 / Math.max(1, ...rows.map(({ mean }) => (isMany ? mean.high : mean.value)));
  const pitch = Math.min(96, 348 / rows.length);
  const lines = rows.flatMap(({ player, mean }, place) => {
    const y = 250 + place * pitch;
    return [
      text([64, y], player.name, 26, player.colour, { bold: true }),
      text([1136, y], number(Math.round(mean.value)), 26, INK, { bold: true, anchor: "right" }),
      bar(64, y + 12, 1072, 12, RULE),
      bar(64, y + 12, mean.value * scale, 12, player.colour),
      ...(isMany ? [bar(64 + mean.low * scale, y + 16.5, (mean.high - mean.low) * scale, 3, INK)] : []),
    ];
  });
  const shapes = [
    text([64, 68], `SHOTCLOCK · ${t("Tetris")}`, 20, MUTED, { bold: true }),
    text([64, 136], headline, Math.min(52, 1700 / headline.length), INK, { bold: true }),
    text([64, 178], detail, Math.min(24, 1900 / (detail.length + 1)), MUTED),
    ...lines,
    text([64, 600], conditions(result) + (isMany ? ` · ${t("Mean scores, with 95% intervals")}` : ""), 18, MUTED),
  ];
  return { width: 1200, height: 630, background: NIGHT, shapes };
}

function save(scene: Scene): void {
  const canvas = document.createElement("canvas");
  paint(canvas, scene, 2 * scene.width);
  canvas.toBlob((image) => image && download(image, "shotclock-tetris.png"));
}
