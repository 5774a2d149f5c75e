// The JSON that the engine takes and gives. crates/wasm/src/protocol.rs is the other side.

/** A colour as `0xRRGGBBAA`. */
export type Colour = number;
/** A position `[x, y]` in px, with y downwards. */
export type Point = [number, number];
/** What a person is holding down or pointing at. The game's `Controls` say what the numbers mean. */
export type Control = [number, number];

/** How a shape is painted. */
export type Paint =
  | { fill: Colour }
  | { stroke: { colour: Colour; width: number; dash: number } }
  | { fade: [Colour, Colour] }
  | { glow: Colour };

/** How text is set. */
export type Font = { size: number; colour: Colour; bold: boolean; anchor: "left" | "center" | "right" };

/** One thing to paint. */
export type Shape =
  | { rect: { area: [number, number, number, number]; radius: number; paint: Paint } }
  | { circle: { centre: Point; radius: number; paint: Paint } }
  | { path: { points: Point[]; paint: Paint } }
  | { text: { at: Point; text: string; font: Font } }
  | { inset: { at: Point; scale: number; scene: Scene } };

/** A picture, as shapes on an opaque background. */
export type Scene = { width: number; height: number; background: Colour; shapes: Shape[] };

/** What lands in a game: an answer's picks, a failure's name, or a person's control. */
export type Input = number[] | string | { control: Control };
/** An input, and where it landed. */
export type Event = [tick: number, seat: number, channel: "plan" | "move", input: Input, micros: number];
/** All that is needed to play a match again. */
export type Replay = { game: string; rules: number; seed: number; events: Event[] };

/** Who is in a seat. */
export type Player = { name: string; colour: Colour; kind: string; timing: "measured" | "simulated" };
/** One question's answer, in the ask's own words. */
export type Pick = { question: string; wording: string; id: string; text: string; options: string[] };

/** How far a player is through a match of known length. */
export type Progress = { label: string; done: number; total: number };

/** What is shown about one player. */
export type Card = {
  player: Player;
  score: number;
  score_label: string;
  progress: Progress | null;
  latency_ms: number | null;
  thinking: boolean;
  decision: "none_yet" | { answered: Pick[] } | { failed: string };
  ask: [number: number, state: Record<string, unknown>] | null;
  captions: [label: string, value: string][];
};

/** The facts that are shown around the fields. */
export type Hud = { clock: string; cards: Card[] };

/** The players that need no server. */
export type PlayerKind = "cpu" | "random" | "fixed" | "silent" | "human";
/** A built-in player or a person. */
export type SeatSetup = { name: string; kind: PlayerKind; style?: string; noise?: number; delay_ms?: number };
/** A match to play in the page. */
export type MatchSetup = {
  game: string;
  seed: number;
  set?: Record<string, number>;
  clock?: string;
  seats?: SeatSetup[];
};
/** A finished match. */
export type MatchSummary = { replay: Replay; ticks: number; hash: string; scores: number[] };

/** What the viewer should show. A person plays the `hosted` match here, and the server plays a `streamed` one. */
export type OpenRequest = {
  matches: [Replay, Player[]][];
  hosted?: [MatchSetup, Player[]];
  streamed?: boolean;
  until?: number;
};

/** How the viewer arranges a game's fields and players. */
export type Layout = "head_to_head" | "side_by_side" | "race";

/** How a person plays a game. */
export type Controls = "pointer" | "run_and_jump";

/** What the page needs to know about the matches that it has opened. */
export type MatchInfo = {
  seats: number;
  layout: Layout;
  controls: Controls | null;
  asks_for_plan: boolean;
  ticks_per_second: number;
  ticks: number | null;
  decisions: number[];
};

/** How far to move on, and what to draw. `lanes` holds the indexes of matches, and `calm` reduces motion. */
export type FrameRequest = {
  seconds: number;
  speed: number;
  lanes: number[];
  hud: boolean;
  calm: boolean;
  control?: Control;
};

/** One frame of the viewer. */
export type Frame = {
  tick: number;
  over: boolean;
  fields: (Scene | null)[];
  hud: Hud | null;
  happenings: [lane: number, [name: string, seat: number]][];
};

/** More of a match that the server is playing. */
export type StreamUpdate = { events: Event[]; tick: number; over: boolean };
/** How a bot lost its game by breaking a rule or a limit. */
export type Forfeit = { failure: string; error: string; line: number | null };
/** What comes next in a bot's game. */
export type Turn = { question: string } | { over: [MatchSummary, Forfeit | null] };
/** A bot's place in a contest. */
export type Standing = { bot: number; mean: { value: number; low: number; high: number }; beaten: boolean };
/** A whole number that users may set in a game. */
export type Setting = { key: string; default: number; min: number; max: number; help: string };
/** What the page's forms offer for a game. */
export type Game = { name: string; clock: string; controls: Controls | null; styles: string[]; settings: Setting[] };

/** Everything that the page's forms offer. */
export type Catalogue = {
  games: Game[];
  colours: Colour[];
  prompts: [name: string, text: string][];
  examples: [name: string, code: string][];
  host: string;
};

/** The argument and the reply of each request. */
export type Requests = {
  catalogue: [object, Catalogue];
  play: [MatchSetup, MatchSummary];
  verify: [Replay, MatchSummary];
  open: [OpenRequest, MatchInfo];
  frame: [FrameRequest, Frame];
  seek: [number, number];
  stream: [StreamUpdate, null];
  recording: [object, Replay | null];
  bot: [string, string];
  referee: [MatchSetup, Turn];
  said: [string, Turn];
  standings: [number[][], Standing[]];
};
