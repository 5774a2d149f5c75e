// A run is played by the engine that made it. Engines up to version 0.1.0 do not say how their games are shown, so this
// file says it for them. They have only these three games, and nothing here applies to a newer engine.
import type { Card, Frame, Hud, MatchInfo, Progress, Shape } from "../generated/engine";
import { term } from "../ui/i18n";

type LegacyGame = Pick<MatchInfo, "layout" | "controls" | "asks_for_plan"> & { progress(card: Card): Progress | null };

const LEGACY_GAMES: Record<string, LegacyGame> = {
  hockey: { layout: "head_to_head", controls: "pointer", asks_for_plan: true, progress: () => null },
  tetris: { layout: "side_by_side", controls: null, asks_for_plan: false, progress: piecesPlaced },
  dash: {
    layout: "race",
    controls: "run_and_jump",
    asks_for_plan: false,
    progress: (card) => ({ label: "Progress", done: card.score, total: 100 }),
  },
};

/** Reads the first caption, which is such as "12 of 1000". */
function piecesPlaced(card: Card): Progress {
  const [, caption = ""] = card.captions[0] ?? [];
  const [done = 0, total = 1] = caption.split(" of ").map(Number);
  return { label: "Pieces", done, total };
}

/** Adds whatever an old engine leaves out of its reply to `open`. */
export function completeInfo(game: string, info: MatchInfo): MatchInfo {
  const legacy = LEGACY_GAMES[game];
  if (info.layout !== undefined || !legacy) return info;
  return { ...info, layout: legacy.layout, controls: legacy.controls, asks_for_plan: legacy.asks_for_plan };
}

/** Adds whatever an old engine leaves out of its cards. */
function completeHud(game: string, hud: Hud): Hud {
  const complete = (card: Card): Card =>
    card.progress === undefined ? { ...card, progress: LEGACY_GAMES[game]?.progress(card) ?? null } : card;
  return { ...hud, cards: hud.cards.map(complete) };
}

/** Completes an old engine's frame, and translates its English. Texts that are among `names` are left as they are. */
export function completeFrame(game: string, frame: Frame, names: string[]): Frame {
  if (frame.language !== undefined) return frame;
  const worded = (shape: Shape): Shape =>
    "text" in shape && !names.includes(shape.text.text)
      ? { text: { ...shape.text, text: term(shape.text.text) } }
      : shape;
  const fields = frame.fields.map((scene) => scene && { ...scene, shapes: scene.shapes.map(worded) });
  return { ...frame, fields, hud: frame.hud && wordedHud(completeHud(game, frame.hud)) };
}

function wordedHud(hud: Hud): Hud {
  const worded = (card: Card): Card => ({
    ...card,
    captions: card.captions.map(([label, value]) => [term(label), term(value)]),
  });
  return { ...hud, clock: term(hud.clock), cards: hud.cards.map(worded) };
}
