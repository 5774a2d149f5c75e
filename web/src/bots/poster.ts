// A contest's result as a picture to share.
import type { Colour, Font, Scene, Shape } from "../generated/engine";
import { t } from "../ui/i18n";
import { fullScale, points, range, type Verdict } from "./verdict";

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

function text(at: [x: number, y: number], text: string, size: number, colour: Colour, font?: Partial<Font>): Shape {
  return { text: { at, text, font: { size, colour, bold: false, anchor: "left", ...font } } };
}

function bar(x: number, y: number, width: number, height: number, fill: Colour): Shape {
  return { rect: { area: [x, y, width, height], radius: height / 2, paint: { fill } } };
}

export function poster({ headline, details, rows, conditions }: Verdict): Scene {
  // The picture has room for one line of detail, and grows for any others.
  const growth = DETAIL_HEIGHT * Math.max(details.length - 1, 0);
  const scale = 1072 / fullScale(rows);
  const rowHeight = Math.min(96, 348 / rows.length);
  const lines = rows.flatMap((row, place) => {
    const { player, mean, interval } = row;
    const y = 250 + growth + place * rowHeight;
    const low = Math.max(interval?.low ?? 0, 0);
    return [
      text([64, y], player.name, Math.min(26, 0.65 * sizeToFit(player.name, 40)), player.colour, { bold: true }),
      text([990, y], range(row), 18, MUTED, { anchor: "right" }),
      text([1136, y], points(mean), 26, INK, { bold: true, anchor: "right" }),
      bar(64, y + 12, 1072, 12, RULE),
      bar(64, y + 12, mean * scale, 12, player.colour),
      ...(interval ? [bar(64 + low * scale, y + 16.5, (interval.high - low) * scale, 3, INK)] : []),
    ];
  });
  const detailSize = Math.min(...details.map((line) => sizeToFit(line, 24)));
  const shapes = [
    text([64, 68], `SHOTCLOCK · ${t("page-tetris")}`, 20, MUTED, { bold: true }),
    text([64, 136], headline, sizeToFit(headline, 52), INK, { bold: true }),
    ...details.map((line, index) => text([64, 178 + index * DETAIL_HEIGHT], line, detailSize, MUTED)),
    ...lines,
    text([64, 600 + growth], conditions, 18, MUTED),
  ];
  return { width: 1200, height: 630 + growth, background: NIGHT, shapes };
}
