// Drives the engine's viewer: keeps time, paints the canvases and plays the sounds.

import { useEffect, useReducer } from "preact/hooks";
import { module } from "../engine/builtIn";
import { Engine } from "../engine/engine";
import { paint } from "../engine/paint";
import type {
  Card,
  Event,
  Frame,
  FrameRequest,
  Hud,
  MatchInfo,
  OpenRequest,
  Player,
  Replay,
  Scene,
  StreamUpdate,
} from "../generated/engine";
import type { KeyedReading } from "../generated/server";
import { language, say } from "../ui/i18n";
import { sound } from "./sound";

/** Text is updated less often than the picture, so that it can be read. */
const HUD_SECONDS = 0.08;
/** After a longer gap, such as when the tab was hidden, play goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.1;
const TAUNT_SHOWN_SECONDS = 2.5;
const SECONDS_BETWEEN_TAUNTS = 5;
/** A person needs the present moment of a streamed match, so the viewer catches up at this speed. */
const CATCH_UP_SPEED = 100;

/** A person gets this long to be ready, as on the server. */
export const COUNTDOWN_SECONDS = 3;

/** No user names a person or the players that lead up to a drill, so their names are translated. */
const KINDS_THAT_WE_NAME = ["person", "built-in"];

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Here, text beside a field would be too small to read. stage.css has the same query. */
const smallScreen = matchMedia("(max-width: 860px), (max-height: 500px)");
const SMALLEST_TEXT_PX = 10;

/** The one decision of a drill that its player made. `cpu` made all of the others. */
export type GradedAsk = { seat: number; ask: number; player: Player };

export type PlaybackOptions = {
  /** A person plays in this seat. */
  person?: number;
  /** The person had the other seat in their last match. */
  endsHaveChanged?: boolean;
  /** The countdown before play starts from this number. While it is above 3, the players' plans are shown. */
  intro?: number;
  silent?: boolean;
  paused?: boolean;
  speed?: number;
  graded?: GradedAsk;
  /** Asks the server to pause a person's streamed match, or to go on with it. */
  requestPause?(paused: boolean): void;
};

export type Taunt = { seat: number; happening: string; tick: number; ageSeconds: number };

/** A canvas that shows one match's field, with its width in pixels and what it last showed. */
type FieldCanvas = { canvas: HTMLCanvasElement; pixels: number; scene?: Scene };

/** Plays matches on its canvases. */
export class Playback {
  readonly info: MatchInfo;
  /** By the index of the match. */
  readonly canvases = new Map<number, FieldCanvas>();
  playing: boolean;
  speed: number;
  intro: number;
  tick = 0;
  over = false;
  hud: Hud;
  control?: FrameRequest["control"];
  /** The server has played a streamed match up to this tick. */
  known = 0;
  /** The server is holding a streamed match until its person is ready. */
  isHeldByServer = false;
  /** In a race, only the match with this index is shown. */
  shownMatch = 0;

  readonly #engine = new Engine(module);
  readonly #readings = new Map<string, KeyedReading>();
  #taunt?: Taunt;
  #needsRedraw = true;
  #secondsSinceHud = 0;

  constructor(
    readonly source: OpenRequest,
    readonly options: PlaybackOptions = {},
  ) {
    this.info = this.#engine.call("open", source);
    this.playing = source.streamed || !(options.paused || reducedMotion.matches || source.hosted);
    this.speed = options.speed ?? 1;
    this.intro = options.intro ?? 0;
    this.hud = this.#frame(0, [], true).hud as Hud;
  }

  /** Draws frames until the returned function is called, and calls `onChange` whenever the facts change. */
  run(onChange: () => void): () => void {
    let last: number | undefined;
    const loop = (now: number): void => {
      request = requestAnimationFrame(loop);
      this.#advance(Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME_SECONDS), onChange);
      last = now;
    };
    let request = requestAnimationFrame(loop);
    return () => cancelAnimationFrame(request);
  }

  /** Makes the next frame be drawn and described, even while paused. */
  refresh(): void {
    this.#needsRedraw = true;
  }

  /** Plays or pauses. At the end, it starts again. */
  toggle(): void {
    if (this.source.streamed) {
      this.options.requestPause?.(!this.isHeldByServer);
      return;
    }
    if (this.over) this.seek(0);
    this.playing = !this.playing;
    if (this.source.hosted && this.playing) this.intro = Math.max(this.intro, COUNTDOWN_SECONDS);
    this.refresh();
  }

  seek(tick: number): void {
    this.tick = this.#engine.call("seek", tick);
    this.intro = 0;
    this.over = false;
    this.#taunt = undefined;
    this.refresh();
  }

  /** Pauses where the next answer lands, or where the one before did. */
  step(direction: 1 | -1): void {
    const { ticks, layout, decisions: byMatch } = this.info;
    const decisions = (layout === "race" && byMatch[this.shownMatch]) || byMatch.flat().sort((a, b) => a - b);
    const next = decisions.find((tick) => tick > this.tick) ?? ticks;
    const previous = decisions.findLast((tick) => tick < this.tick);
    this.playing = false;
    this.seek((direction > 0 ? next : previous) ?? 0);
  }

  receive(update: StreamUpdate): void {
    this.#engine.call("stream", update);
    this.known = update.tick;
    // Plans land before the first tick, and `plan` looks for them in the replay.
    if (update.tick === 0) this.#firstReplay()?.events.push(...update.events);
  }

  /** Says whether one of the current cards is a person's. The cards follow the seats of each match in turn. */
  isPerson(card: Card): boolean {
    const { hosted, matches } = this.source;
    const hostedSeats = hosted?.[0].seats?.map(({ kind }) => kind === "human") ?? [];
    const otherSeats = matches.flatMap(([{ people }, players]) => players.map((_, seat) => people?.includes(seat)));
    return [...hostedSeats, ...otherSeats][this.hud.cards.indexOf(card)] ?? false;
  }

  /** Returns the event of a seat's first plan, once that has landed. */
  plan(seat: number): Event | undefined {
    const replay = this.source.hosted ? this.recording() : this.#firstReplay();
    return replay?.events.find(([, eventSeat, channel]) => eventSeat === seat && channel === "plan");
  }

  /** Takes details of how models' replies were understood, which a replay does not hold. */
  addReadings(readings: KeyedReading[]): void {
    for (const reading of readings) this.#readings.set(`${reading.seat} ${reading.channel} ${reading.ask}`, reading);
  }

  /** Returns how the reply to one of a seat's moves was understood, if that is known. */
  moveReading(seat: number, ask: number | undefined): KeyedReading | undefined {
    return this.#readings.get(`${seat} move ${ask}`);
  }

  /** Returns the replay of the match that a person has played here. */
  recording(): Replay | null {
    return this.#engine.call("recording", {});
  }

  /** Whether a match is moving, or is about to. */
  get isMoving(): boolean {
    return this.playing && !this.isHeldByServer;
  }

  /** Whether a person's match is waiting for them to start it or to resume it. */
  get awaitsPerson(): boolean {
    return this.options.person !== undefined && !this.over && !this.isMoving;
  }

  get shownTaunt(): Taunt | undefined {
    return this.#taunt && this.#taunt.ageSeconds < TAUNT_SHOWN_SECONDS ? this.#taunt : undefined;
  }

  #firstReplay(): Replay | undefined {
    return this.source.matches[0]?.[0];
  }

  #advance(elapsed: number, onChange: () => void): void {
    if (!this.playing && !this.#needsRedraw) return;
    const seconds = this.playing ? this.#countDown(elapsed) : 0;
    this.#secondsSinceHud += elapsed;
    const wantsHud = this.#needsRedraw || this.#secondsSinceHud >= HUD_SECONDS;
    const frame = this.#frame(seconds, [...this.canvases.keys()], wantsHud);
    for (const [index, target] of [...this.canvases.values()].entries()) {
      target.scene = frame.fields[index] ?? undefined;
      if (target.scene && target.pixels)
        paint(target.canvas, target.scene, target.pixels, SMALLEST_TEXT_PX * devicePixelRatio);
    }
    if (seconds > 0) this.#playHappenings(frame, seconds);
    this.tick = frame.tick;
    this.over = frame.over;
    // A frame that ends play without a HUD is followed by one that has it.
    this.#needsRedraw = frame.over && !frame.hud;
    this.playing &&= !frame.over;
    if (frame.hud) {
      this.hud = frame.hud;
      this.#secondsSinceHud = 0;
      onChange();
    }
  }

  #frame(seconds: number, matches: number[], wants_hud: boolean): Frame {
    const speed = this.source.streamed && this.options.person !== undefined ? CATCH_UP_SPEED : this.speed;
    const request = { seconds, speed, matches, wants_hud, control: this.control, language };
    const frame = this.#engine.call("frame", {
      ...request,
      reduces_motion: reducedMotion.matches,
      is_narrow: smallScreen.matches,
    });
    for (const { player } of frame.hud?.cards ?? []) {
      if (KINDS_THAT_WE_NAME.includes(player.kind))
        player.name = say({ id: "player-name", arguments: { name: player.name } });
    }
    return frame;
  }

  /** Runs any countdown, and returns the seconds that are left for play. */
  #countDown(seconds: number): number {
    if (this.intro <= 0) return seconds;
    const before = Math.ceil(this.intro);
    this.intro -= this.options.person === undefined ? 2 * seconds : seconds;
    if (before <= 4 && Math.ceil(this.intro) < before) sound("count");
    return 0;
  }

  #playHappenings({ happenings, tick }: Frame, seconds: number): void {
    if (this.#taunt) this.#taunt.ageSeconds += seconds;
    for (const [matchIndex, { name: happening, seat }] of happenings) {
      if (this.options.silent || !this.canvases.has(matchIndex)) continue;
      sound(happening);
      const isTauntDue = !this.#taunt || this.#taunt.ageSeconds > SECONDS_BETWEEN_TAUNTS;
      if (seat !== this.options.person && (happening === "goal" || (happening === "smash" && isTauntDue))) {
        this.#taunt = { seat, happening, tick, ageSeconds: 0 };
      }
    }
  }
}

/** Runs a playback while the component is shown, and renders the component again as the facts change. */
export function useRunning(playback: Playback): void {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => playback.run(redraw), [playback]);
  useEffect(() => playback.refresh(), [language]);
}
