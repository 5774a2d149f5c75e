// Plays Tetris bots against the same pieces, in the browser.

import { colour, module } from "../engine/builtIn";
import { Engine } from "../engine/engine";
import type { Forfeit, MatchSetup, MatchSummary, Player, Replay } from "../generated/engine";
import { t } from "../ui/i18n";
import { messageOf } from "../ui/parts";
import { HANG_SECONDS, Session } from "./sandbox";

const GAMES_PER_CORE = 3;
const MAX_GAMES = 12;

/** A bot as the user entered it. `reply` is a model's whole reply, or bare code. */
export type Bot = { name: string; reply: string };
/** A contest plays `seeds` seeds, starting from `seed`. */
export type ContestSettings = { seed: number; seeds: number; level: number; pieces: number };

/** One bot's results. `replay` is of the first seed. */
export type Entry = {
  player: Player;
  scores: number[];
  replay: Replay;
  firstForfeit?: { seed: number; forfeit: Forfeit };
};
/** A finished contest. */
export type Result = { settings: ContestSettings; entries: Entry[] };

/** Plays every bot on every seed. A game mostly waits for messages, so each core takes a few at once. */
export async function contest(
  bots: Bot[],
  settings: ContestSettings,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Result> {
  const entries = distinctNames(bots).map((name, index) => {
    const player: Player = { name, colour: colour(index), kind: "bot", timing: "simulated" };
    return { player, scores: [] as number[] } as Entry;
  });
  const rounds = Array.from({ length: settings.seeds }, (_, round) => round);
  const games = rounds.flatMap((round) => bots.map((_, bot) => ({ round, bot })));
  const waiting = games.values();
  let done = 0;
  const work = async (): Promise<void> => {
    const referee = new Engine(module);
    for (const { round, bot } of waiting) {
      const seed = settings.seed + round;
      const entry = entries[bot] as Entry;
      const matchSetup = { ...gameOf(settings), seed };
      const [summary, forfeit] = await play(referee, matchSetup, (bots[bot] as Bot).reply, signal);
      entry.scores[round] = summary.scores[0] ?? 0;
      if (round === 0) entry.replay = summary.replay;
      if (forfeit && seed < (entry.firstForfeit?.seed ?? Number.POSITIVE_INFINITY))
        entry.firstForfeit = { seed, forfeit };
      onProgress(++done / games.length);
    }
  };
  const atOnce = Math.min(games.length, GAMES_PER_CORE * navigator.hardwareConcurrency, MAX_GAMES);
  await Promise.all(Array.from({ length: atOnce }, work));
  return { settings, entries };
}

/** Returns the game that a contest plays, with its settings. */
export function gameOf({ level, pieces }: ContestSettings): { game: string; set: Record<string, number> } {
  return { game: "tetris", set: { level, pieces } };
}

/** A verdict tells bots apart by name, so namesakes are numbered as they are on the command line. */
function distinctNames(bots: Bot[]): string[] {
  const names: string[] = [];
  for (const bot of bots) {
    let name = bot.name;
    for (let copy = 2; names.includes(name); copy++) name = `${bot.name}#${copy}`;
    names.push(name);
  }
  return names;
}

async function play(
  referee: Engine,
  matchSetup: MatchSetup,
  reply: string,
  signal: AbortSignal,
): Promise<[MatchSummary, Forfeit | null]> {
  signal.throwIfAborted();
  const forfeit = (failure: string, error: string): string => JSON.stringify({ failure, error, line: null });
  const session = new Session();
  const ask = async (line: string): Promise<string> => {
    const said = await session.ask(line);
    signal.throwIfAborted();
    return said ?? forfeit("time_limit", t("it was stopped after {seconds} s on one move", { seconds: HANG_SECONDS }));
  };
  const begin = async (): Promise<string> => {
    let setup: string;
    try {
      setup = referee.call("bot", reply);
    } catch (error) {
      return forfeit("unplayable", messageOf(error));
    }
    if (!(await session.open(setup))) throw new Error(t("This browser did not start the bots' sandbox."));
    return ask("start");
  };
  const stop = (): void => session.close();
  signal.addEventListener("abort", stop);
  try {
    const greeting = await begin();
    let turn = referee.call("referee", matchSetup);
    while ("question" in turn) {
      turn = referee.call("said", greeting.startsWith('{"answer"') ? await ask(turn.question) : greeting);
    }
    return turn.over;
  } finally {
    signal.removeEventListener("abort", stop);
    stop();
  }
}
