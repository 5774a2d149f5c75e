// Plays Tetris bots against the same pieces, in the browser.
import { engine } from "../engine/builtIn";
import type { BotGame, Failure, Forfeit, MatchSetup } from "../generated/engine";
import { Entrant } from "./entrant";
import { extract } from "./extract";
import { prepareFrame } from "./sandbox";

const MAX_WORKERS = 6;
/** A bot that hangs without scoring in this many first games plays no more. */
const HOPELESS_GAMES = 3;

/** A contest plays `seeds` seeds, starting from `seed`. */
export type ContestSettings = { seed: number; seeds: number; level: number; pieces: number };

/** One bot's results. They hold no name, so a bot can be renamed afterwards. */
export type Entry = {
  /** The fingerprint of the reply that played. */
  played: string;
  scores: number[];
  /** The host wrote these lines for the first seed. They are far smaller to store than a replay. */
  firstGame: string[];
  forfeits: Failure[];
  firstForfeit?: { seed: number; forfeit: Forfeit };
  /** How many of its games were counted as forfeits without being played. */
  unplayed?: number;
};
export type Result = { settings: ContestSettings; entries: Entry[] };

/** `hanging` has the fingerprints of the replies whose bots have hung. */
export type ContestProgress = { done: number; total: number; hanging: string[] };

/** Plays every reply's bot on every seed. */
export async function contest(
  replies: string[],
  settings: ContestSettings,
  signal: AbortSignal,
  onProgress: (progress: ContestProgress) => void,
): Promise<Result> {
  prepareFrame();
  const bots = await Promise.all(replies.map((reply) => enter(reply, signal)));
  let done = 0;
  const report = (): void => {
    const hanging = bots.filter(({ entrant }) => entrant.hasHung).map(({ entry }) => entry.played);
    onProgress({ done, total: bots.length * settings.seeds, hanging });
  };
  const play = async ({ entrant, entry }: Contestant, round: number): Promise<void> => {
    if (isHopeless(entry, round)) {
      entry.scores[round] = 0;
      entry.forfeits.push("time_limit");
      entry.unplayed = (entry.unplayed ?? 0) + 1;
    } else {
      record(entry, settings, round, await entrant.play(setupOf(settings, round), report));
    }
    done++;
    report();
  };
  try {
    // A bot's first game shows whether it hangs, before it is given several workers.
    await Promise.all(bots.map((bot) => play(bot, 0)));
    for (const bot of bots) {
      let round = 1;
      const work = async (isFirst: boolean): Promise<void> => {
        while (
          round < settings.seeds &&
          (isFirst || !(bot.entrant.hasHung || bot.entry.forfeits.includes("memory_limit")))
        )
          await play(bot, round++);
      };
      const workers = Math.min(navigator.hardwareConcurrency, MAX_WORKERS);
      await Promise.all(Array.from({ length: workers }, (_, index) => work(index === 0)));
      bot.entrant.close();
    }
  } finally {
    for (const { entrant } of bots) entrant.close();
  }
  return { settings, entries: bots.map(({ entry }) => entry) };
}

type Contestant = { entrant: Entrant; entry: Entry };

function isHopeless({ scores, forfeits }: Entry, round: number): boolean {
  const timeouts = forfeits.filter((failure) => failure === "time_limit").length;
  return round >= HOPELESS_GAMES && timeouts === round && scores.every((score) => score === 0);
}

async function enter(reply: string, signal: AbortSignal): Promise<Contestant> {
  return {
    entrant: new Entrant(await extract(reply), signal),
    entry: { played: fingerprint(reply), scores: [], firstGame: [], forfeits: [] },
  };
}

function record(entry: Entry, settings: ContestSettings, round: number, lines: string[]): void {
  const seed = settings.seed + round;
  const { score, forfeit } = judge(settings, round, lines);
  entry.scores[round] = score;
  if (round === 0) entry.firstGame = lines;
  if (!forfeit) return;
  entry.forfeits.push(forfeit.failure);
  if (!entry.firstForfeit || seed < entry.firstForfeit.seed) entry.firstForfeit = { seed, forfeit };
}

/** Has the engine play a host's moves under the game's own rules. */
export function judge(settings: ContestSettings, round: number, lines: string[]): BotGame {
  return engine.call("referee", [setupOf(settings, round), lines]);
}

/** Returns the game that a contest plays, with its settings. */
export function gameOf({ level, pieces }: ContestSettings): { game: string; set: Record<string, number> } {
  return { game: "tetris", set: { level, pieces } };
}

function setupOf(settings: ContestSettings, round: number): MatchSetup {
  return { ...gameOf(settings), seed: settings.seed + round };
}

/** Returns a short text that changes whenever the reply does. It is the length and an FNV-1a hash. */
export function fingerprint(reply: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < reply.length; index++) hash = Math.imul(hash ^ reply.charCodeAt(index), 0x01000193);
  return `${reply.length}:${hash >>> 0}`;
}
