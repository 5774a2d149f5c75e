import { useEffect, useReducer } from "preact/hooks";
import { Engine } from "../engine/engine";
import { paint } from "../engine/paint";
import type { Bill, Control, Event, Frame, Hud, News, Outline, Replay, Scene } from "../engine/types";
import type { Reading } from "../report/types";
import { sound } from "./sound";

/** Text is read, not watched, so it changes less often than the picture. */
const HUD_SECONDS = 0.08;
/** After a longer gap, such as a hidden tab, play goes on from where it was. */
const LONGEST_FRAME = 0.1;
const TAUNT_SECONDS = [2.5, 5] as const;

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

export type Options = {
  /** The seat of the person who is playing. */
  person?: number;
  /** The counts before play. Those above 3 are strategy time. */
  intro?: number;
  silent?: boolean;
  paused?: boolean;
  speed?: number;
};

export type Taunt = { seat: number; happening: string; tick: number; age: number };

/** Plays a bill of matches on its canvases, and tells its listeners when there is something new to say. */
export class Stage {
  readonly outline: Outline;
  readonly game: string;
  readonly canvases = new Map<number, { canvas: HTMLCanvasElement; pixels: number; scene?: Scene }>();
  readonly readings = new Map<string, Reading>();
  playing: boolean;
  speed: number;
  intro: number;
  tick = 0;
  over = false;
  hud: Hud;
  taunt?: Taunt;
  control?: Control;
  /** How far a streamed match has got. */
  known = 0;

  readonly #engine: Engine;
  readonly #listeners = new Set<() => void>();
  #stale = true;
  #sinceHud = 0;

  constructor(
    module: WebAssembly.Module,
    readonly bill: Bill,
    readonly options: Options = {},
  ) {
    this.#engine = new Engine(module);
    this.outline = this.#engine.call("open", bill);
    this.game = bill.hosted?.[0].game ?? bill.matches[0]?.[0].game ?? "";
    this.playing = bill.streamed || !(options.paused || calm.matches || bill.hosted);
    this.speed = options.speed ?? 1;
    this.intro = options.intro ?? 0;
    this.hud = this.#frame(0, [], true).hud as Hud;
  }

  /** Runs until the returned function is called. */
  run(): () => void {
    let last: number | undefined;
    const loop = (now: number): void => {
      request = requestAnimationFrame(loop);
      this.#advance(Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME));
      last = now;
    };
    let request = requestAnimationFrame(loop);
    return () => cancelAnimationFrame(request);
  }

  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Has the next frame drawn and described, even while paused. */
  refresh(): void {
    this.#stale = true;
  }

  toggle(): void {
    if (this.over) this.seek(0);
    this.playing = !this.playing;
    this.refresh();
  }

  seek(tick: number): void {
    this.tick = this.#engine.call("seek", tick);
    [this.intro, this.taunt, this.over] = [0, undefined, false];
    this.refresh();
  }

  /** Pauses where the next answer lands, or the one before. */
  step(direction: 1 | -1): void {
    const { decisions, ticks } = this.outline;
    const next = decisions.find((tick) => tick > this.tick) ?? ticks;
    this.playing = false;
    this.seek((direction > 0 ? next : decisions.findLast((tick) => tick < this.tick)) ?? 0);
  }

  hear(news: News): void {
    this.#engine.call("stream", news);
    this.known = news.tick;
    if (news.tick === 0) this.bill.matches[0]?.[0].events.push(...news.events);
  }

  /** How a seat's strategy time ended, if it has. */
  plan(seat: number): Event | undefined {
    const replay = this.bill.hosted ? this.recording() : this.bill.matches[0]?.[0];
    return replay?.events.find(([, own, channel]) => own === seat && channel === "plan");
  }

  note(readings: Reading[]): void {
    for (const reading of readings) this.readings.set(`${reading.seat} ${reading.channel} ${reading.ask}`, reading);
  }

  recording(): Replay | null {
    return this.#engine.call("recording", {});
  }

  scenes(lanes: number[]): Scene[] {
    return this.#frame(0, lanes, false).fields.filter((scene) => scene !== null);
  }

  #advance(elapsed: number): void {
    if (!this.playing && !this.#stale) return;
    const seconds = this.playing ? this.#countDown(elapsed) : 0;
    this.#sinceHud += elapsed;
    const frame = this.#frame(seconds, [...this.canvases.keys()], this.#stale || this.#sinceHud >= HUD_SECONDS);
    for (const [index, target] of [...this.canvases.values()].entries()) {
      target.scene = frame.fields[index] ?? undefined;
      if (target.scene && target.pixels) paint(target.canvas, target.scene, target.pixels);
    }
    if (seconds > 0) this.#react(frame, seconds);
    [this.tick, this.over] = [frame.tick, frame.over];
    // A frame that ends play without a HUD is followed by one that has it.
    this.#stale = frame.over && !frame.hud;
    this.playing &&= !frame.over;
    if (frame.hud) {
      [this.hud, this.#sinceHud] = [frame.hud, 0];
      for (const listener of this.#listeners) listener();
    }
  }

  #frame(seconds: number, lanes: number[], hud: boolean): Frame {
    // A person needs the present moment of a streamed match. A spectator needs it smooth.
    const speed = this.bill.streamed && this.options.person !== undefined ? 100 : this.speed;
    return this.#engine.call("frame", { seconds, speed, lanes, hud, calm: calm.matches, control: this.control });
  }

  /** Returns the seconds that are left for play. */
  #countDown(seconds: number): number {
    if (this.intro <= 0) return seconds;
    const before = Math.ceil(this.intro);
    this.intro -= this.options.person === undefined ? 2 * seconds : seconds;
    if (before <= 4 && Math.ceil(this.intro) < before) sound("count");
    return 0;
  }

  #react({ happenings, tick }: Frame, seconds: number): void {
    if (this.taunt) this.taunt.age += seconds;
    for (const [lane, [happening, seat]] of happenings) {
      if (this.options.silent || !this.canvases.has(lane)) continue;
      sound(happening);
      const isRested = (this.taunt?.age ?? Number.POSITIVE_INFINITY) > TAUNT_SECONDS[1];
      if (seat !== this.options.person && (happening === "goal" || (happening === "smash" && isRested))) {
        this.taunt = { seat, happening, tick, age: 0 };
      }
    }
  }

  get shownTaunt(): Taunt | undefined {
    return this.taunt && this.taunt.age < TAUNT_SECONDS[0] ? this.taunt : undefined;
  }
}

/** Runs a stage while the component is shown, and draws the component again as it changes. */
export function useRunning(stage: Stage): void {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => stage.listen(redraw), [stage]);
  useEffect(() => stage.run(), [stage]);
}
