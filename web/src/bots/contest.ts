import { Engine } from "../engine/engine";
import { colour, engine, module } from "../engine/own";
import type { Fixture, Lapse, Player, Replay, Standing, Summary } from "../engine/types";
import { t } from "../ui/i18n";
import { messageOf } from "../ui/parts";
import { HANG_SECONDS, Session } from "./sandbox";

const GAMES_A_CORE = 3;
const MOST_GAMES = 12;

export type Bot = { name: string; reply: string };
export type Terms = { seed: number; seeds: number; level: number; pieces: number };

/** `replay` is of the first seed, and `trouble` is the first that the bot had. */
export type Entry = { player: Player; scores: number[]; replay: Replay; trouble?: { seed: number; lapse: Lapse } };
export type Result = { terms: Terms; entries: Entry[]; standings: Standing[] };

/** Plays every bot on every seed. A game mostly waits for messages, so each core takes a few at once. */
export async function contest(
  bots: Bot[],
  terms: Terms,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Result> {
  const entries = bots.map(({ name }, index) => {
    const player: Player = { name, colour: colour(index), kind: "bot", timing: "simulated" };
    return { player, scores: [] as number[] } as Entry;
  });
  const games = Array.from({ length: terms.seeds }, (_, round) => bots.map((_, bot) => [round, bot] as const)).flat();
  const waiting = games.values();
  let done = 0;
  const work = async (): Promise<void> => {
    const referee = new Engine(module);
    for (const [round, bot] of waiting) {
      const [seed, entry] = [terms.seed + round, entries[bot] as Entry];
      const fixture = { game: "tetris", seed, set: { level: terms.level, pieces: terms.pieces } };
      const [summary, lapse] = await play(referee, fixture, (bots[bot] as Bot).reply, signal);
      entry.scores[round] = summary.scores[0] ?? 0;
      if (round === 0) entry.replay = summary.replay;
      if (lapse && seed < (entry.trouble?.seed ?? Number.POSITIVE_INFINITY)) entry.trouble = { seed, lapse };
      onProgress(++done / games.length);
    }
  };
  const atOnce = Math.min(games.length, GAMES_A_CORE * navigator.hardwareConcurrency, MOST_GAMES);
  await Promise.all(Array.from({ length: atOnce }, work));
  const scores = entries.map((entry) => entry.scores);
  return { terms, entries, standings: engine.call("standings", scores) };
}

async function play(
  referee: Engine,
  fixture: Fixture,
  reply: string,
  signal: AbortSignal,
): Promise<[Summary, Lapse | null]> {
  signal.throwIfAborted();
  const lapse = (failure: string, error: string): string => JSON.stringify({ failure, error, line: null });
  const session = new Session();
  const ask = async (line: string): Promise<string> => {
    const said = await session.ask(line);
    signal.throwIfAborted();
    return said ?? lapse("time_limit", t("it was stopped after {seconds} s on one move", { seconds: HANG_SECONDS }));
  };
  const begin = async (): Promise<string> => {
    let setup: string;
    try {
      setup = referee.call("bot", reply);
    } catch (error) {
      return lapse("unplayable", messageOf(error));
    }
    if (!(await session.open(setup))) throw new Error(t("This browser did not start the bots' sandbox."));
    return ask("start");
  };
  const stop = (): void => session.close();
  signal.addEventListener("abort", stop);
  try {
    const greeting = await begin();
    let turn = referee.call("referee", fixture);
    while ("question" in turn) {
      turn = referee.call("said", greeting.startsWith('{"answer"') ? await ask(turn.question) : greeting);
    }
    return turn.over;
  } finally {
    signal.removeEventListener("abort", stop);
    stop();
  }
}
