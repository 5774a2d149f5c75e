// What the engine takes and gives. crates/wasm is the other side.

export type Colour = number;
export type Point = [number, number];
export type Control = [number, number];

export type Paint =
  | { fill: Colour }
  | { stroke: { colour: Colour; width: number; dash: number } }
  | { fade: [Colour, Colour] }
  | { glow: Colour };

export type Font = { size: number; colour: Colour; bold: boolean; anchor: "left" | "center" | "right" };

export type Shape =
  | { rect: { area: [number, number, number, number]; radius: number; paint: Paint } }
  | { circle: { centre: Point; radius: number; paint: Paint } }
  | { path: { points: Point[]; paint: Paint } }
  | { text: { at: Point; text: string; font: Font } }
  | { inset: { at: Point; scale: number; scene: Scene } };

export type Scene = { width: number; height: number; background: Colour; shapes: Shape[] };

/** Picks, a failure's name, or a person's control. */
export type Input = number[] | string | { control: Control };
export type Event = [tick: number, seat: number, channel: "plan" | "move", input: Input, micros: number];
export type Replay = { game: string; rules: number; seed: number; events: Event[] };

export type Player = { name: string; colour: Colour; kind: string; timing: "measured" | "simulated" };
export type Pick = { question: string; wording: string; id: string; text: string; options: string[] };

export type Card = {
  player: Player;
  score: number;
  score_label: string;
  latency_ms: number | null;
  thinking: boolean;
  decision: "none_yet" | { answered: Pick[] } | { failed: string };
  ask: [number: number, state: Record<string, unknown>] | null;
  captions: [label: string, value: string][];
};

export type Hud = { clock: string; cards: Card[] };

export type Kind = "cpu" | "random" | "fixed" | "silent" | "human";
export type Entrant = { name: string; kind: Kind; style?: string; noise?: number; delay_ms?: number };
export type Fixture = { game: string; seed: number; set?: Record<string, number>; clock?: string; seats?: Entrant[] };
export type Summary = { replay: Replay; ticks: number; hash: string; scores: number[] };

export type Bill = {
  matches: [Replay, Player[]][];
  hosted?: [Fixture, Player[]];
  streamed?: boolean;
  until?: number;
};

export type Outline = {
  seats: number;
  turns: boolean;
  ticks_per_second: number;
  ticks: number | null;
  decisions: number[];
};

export type Shot = { seconds: number; speed: number; lanes: number[]; hud: boolean; calm: boolean; control?: Control };

export type Frame = {
  tick: number;
  over: boolean;
  fields: (Scene | null)[];
  hud: Hud | null;
  happenings: [lane: number, [name: string, seat: number]][];
};

export type News = { events: Event[]; tick: number; over: boolean };
export type Lapse = { failure: string; error: string; line: number | null };
export type Turn = { question: string } | { over: [Summary, Lapse | null] };
export type Standing = { bot: number; mean: { value: number; low: number; high: number }; beaten: boolean };
export type Setting = { key: string; default: number; min: number; max: number; help: string };
export type Game = { name: string; clock: string; styles: string[]; settings: Setting[] };

export type Catalogue = {
  games: Game[];
  colours: Colour[];
  prompts: [name: string, text: string][];
  examples: [name: string, code: string][];
  host: string;
};

/** Each request's argument and reply. */
export type Requests = {
  catalogue: [object, Catalogue];
  play: [Fixture, Summary];
  verify: [Replay, Summary];
  open: [Bill, Outline];
  frame: [Shot, Frame];
  seek: [number, number];
  stream: [News, null];
  recording: [object, Replay | null];
  bot: [string, string];
  referee: [Fixture, Turn];
  said: [string, Turn];
  standings: [number[][], Standing[]];
};
