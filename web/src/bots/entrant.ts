// One bot's games in a contest.
import { engine } from "../engine/builtIn";
import type { Forfeit, MatchSetup } from "../generated/engine";
import type { Extracted } from "./extract";
import { HANG_SECONDS, Sandbox } from "./sandbox";

/** A host reports its moves in batches of about this long. */
const BATCH_MS = 40;
/** Chromium lets a busy worker run on, and go on allocating, for this long after it is told to end. */
const GRACE_MS = 2200;

const lastLine = (forfeit: Forfeit): string => JSON.stringify({ forfeit, is_last: true });

/** Plays a bot's games, in as many sandboxes as there are games in hand. */
export class Entrant {
  /** A bot that has hung may be filling memory, so it should play only one game at a time. */
  hasHung = false;
  readonly #code: Extracted;
  readonly #signal: AbortSignal;
  readonly #sandboxes: Sandbox[] = [];
  readonly #idle: Sandbox[] = [];

  constructor(code: Extracted, signal: AbortSignal) {
    this.#code = code;
    this.#signal = signal;
    signal.addEventListener("abort", () => this.close());
  }

  /** Returns the lines that the host wrote for one game. */
  async play(game: MatchSetup, onHang: () => void): Promise<string[]> {
    this.#signal.throwIfAborted();
    if ("Err" in this.#code) return [lastLine(this.#code.Err)];
    const sandbox = this.#idle.pop() ?? this.#newSandbox(this.#code.Ok);
    const hasBatches = !this.hasHung;
    const order = JSON.stringify({ slice_ms: hasBatches ? BATCH_MS : 0, deal: engine.call("deal", game) });
    const { lines, hasHung } = await sandbox.play(order, this.#signal);
    this.#idle.push(sandbox);
    if (!hasHung) return lines;
    this.hasHung = true;
    onHang();
    await new Promise((resolve) => setTimeout(resolve, GRACE_MS));
    // The batch in hand was lost with the worker. The bot keeps its score, so the game is played again.
    if (hasBatches) return this.play(game, onHang);
    const error = { id: "page-bot-hung", arguments: { seconds: HANG_SECONDS } };
    return [...lines, lastLine({ failure: "time_limit", error, line: null })];
  }

  close(): void {
    for (const sandbox of this.#sandboxes) sandbox.close();
  }

  #newSandbox(setup: string): Sandbox {
    const sandbox = new Sandbox(setup);
    this.#sandboxes.push(sandbox);
    return sandbox;
  }
}
