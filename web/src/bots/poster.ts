// A contest's result as a picture to share.
import { paint } from "../engine/paint";
import type { Colour, Font, Scene, Shape } from "../generated/engine";
import { number, t } from "../ui/i18n";
import { download } from "../ui/parts";
import type { Result } from "./contest";
import { conditions, verdict } from "./verdict";

const NIGHT = 0x070a12ff;
const RULE = 0x1f2940ff;
const MUTED = 0x8b98b3ff;
const INK = 0xf1f5fdff;
const DETAIL_HEIGHT = 30;

/** Returns a font size at which a line fits the picture. A Japanese character is nearly twice as wide as a Latin one. */
function sizeToFit(line: string, largest: number): number {
  const ems = [...line].reduce((sum, letter) => sum + (letter < "\u2e80" ? 0.6 : 1), 0);
  return Math.min(largest, 1072 / ems);
}

function poster(result: Result): Scene {
  const text = (
    at: [x: number, y: number],
    text: string,
    size: number,
    colour: Colour,
    font: Partial<Font> = {},
  ): Shape => ({
    text: { at, text, font: { size, colour, bold: false, anchor: "left", ...font } },
  });
  const bar = (x: number, y: number, width: number, height: number, fill: Colour): Shape => ({
    rect: { area: [x, y, width, height], radius: height / 2, paint: { fill } },
  });
  const { headline, details, rows } = verdict(result);
  // The picture has room for one line of detail, and grows for any others.
  const growth = DETAIL_HEIGHT * Math.max(details.length - 1, 0);
  const isMany = result.settings.seeds > 1;
  const scale = 1072 / Math.max(1, ...rows.map(({ mean }) => (isMany ? mean.high : mean.value)));
  const rowHeight = Math.min(96, 348 / rows.length);
  const lines = rows.flatMap(({ player, mean }, place) => {
    const y = 250 + growth + place * rowHeight;
    return [
      text([64, y], player.name, 26, player.colour, { bold: true }),
      text([1136, y], number(Math.round(mean.value)), 26, INK, { bold: true, anchor: "right" }),
      bar(64, y + 12, 1072, 12, RULE),
      bar(64, y + 12, mean.value * scale, 12, player.colour),
      ...(isMany ? [bar(64 + mean.low * scale, y + 16.5, (mean.high - mean.low) * scale, 3, INK)] : []),
    ];
  });
  const detailSize = Math.min(...details.map((line) => sizeToFit(line, 24)));
  const shapes = [
    text([64, 68], `SHOTCLOCK · ${t("Tetris")}`, 20, MUTED, { bold: true }),
    text([64, 136], headline, sizeToFit(headline, 52), INK, { bold: true }),
    ...details.map((line, index) => text([64, 178 + index * DETAIL_HEIGHT], line, detailSize, MUTED)),
    ...lines,
    text(
      [64, 600 + growth],
      conditions(result) + (isMany ? ` · ${t("Mean scores, with 95% intervals")}` : ""),
      18,
      MUTED,
    ),
  ];
  return { width: 1200, height: 630 + growth, background: NIGHT, shapes };
}

/** Has the browser save the picture as a PNG file. */
export function savePoster(result: Result): void {
  const scene = poster(result);
  const canvas = document.createElement("canvas");
  paint(canvas, scene, 2 * scene.width);
  canvas.toBlob((image) => image && download(image, "shotclock-tetris.png"));
}
