// Generated from Rust by `cargo xtask types`. Do not edit.

/**
 * Which part of a text lies at its x position.
 */
export type Anchor = "left" | "center" | "right";

export type Argument = string | number | Message;

export type BotGame = { replay: Replay, score: number, forfeit: Forfeit | null, };

export type BotScores = {
/**
 * No other bot may have this name.
 */
name: string, scores: Array<number>,
/**
 * The cause of each game that it forfeited.
 */
forfeits: Array<Failure>, };

/**
 * What is shown about one player.
 */
export type Card = { player: Player, score: number, score_label: string,
/**
 * How far the player is through its match, if the match has a known length.
 */
progress: Progress | null,
/**
 * How the player's match ended, once it has.
 */
ending: Ending | null,
/**
 * The last reply took this long. [`Player::timing`] says whether that was measured.
 */
latency_ms: number | null,
/**
 * Whether the player has an open ask for a move.
 */
thinking: boolean, decision: LastMove,
/**
 * The number of the ask that `decision` answers, and the state that the ask showed.
 */
ask: [number, Record<string, unknown>] | null,
/**
 * Further facts, each as a label and its value.
 */
captions: Array<[string, string]>, };

/**
 * The games, the players' colours and what the Tetris bot contest needs.
 */
export type Catalogue = { games: Array<Game>, colours: Array<Colour>,
/**
 * The name and text of each prompt that asks a model for a bot.
 */
prompts: Array<[string, string]>,
/**
 * The name and code of each example bot.
 */
examples: Array<[string, string]>,
/**
 * The script that runs a bot.
 */
host: string, };

/**
 * The kind of decision that an ask is for. A seat has at most one open ask on each channel.
 */
export type Channel = "plan" | "move";

/**
 * How a player's latency affects the tick on which its answer lands.
 */
export type ClockKind = "paused" | "charged" | "live";

/**
 * A colour as `0xRRGGBBAA`, not premultiplied.
 */
export type Colour = number;

/**
 * What the two numbers of a person's [`Control`](crate::Control) mean.
 */
export type Controls = "pointer" | "run_and_jump";

export type Ending = {
/**
 * The game's name for it, such as `cleared`.
 */
name: string, tick: number, };

/**
 * An input, and where it landed. It is stored as `[tick, seat, channel, input, latency in microseconds]`.
 */
export type Event = [tick: number, seat: number, channel: Channel, input: Input, micros: number];

/**
 * A way of not answering that is the player's own fault. A provider's faults are retried and never reach a game.
 */
export type Failure = "late" | "timeout" | "truncated" | "refused" | "empty" | "unparsable" | "off_menu" | "crashed" | "illegal_move" | "threw" | "unplayable" | "step_limit" | "time_limit" | "memory_limit" | "stack_limit" | "output_limit";

export type Font = {
/**
 * One em is this many px.
 */
size: number, colour: Colour, bold: boolean, anchor: Anchor, };

/**
 * How a bot lost its match by breaking a rule or a limit.
 */
export type Forfeit = { failure: Failure, error: Message,
/**
 * It happened on this line of the bot's file, if that is known.
 */
line: number | null, };

export type Frame = { tick: number, over: boolean, fields: Array<Scene | null>, hud: Hud | null,
/**
 * Each has the index of its match.
 */
happenings: Array<[number, Happening]>, };

/**
 * How far to move on, and what to draw.
 */
export type FrameRequest = { seconds: number, speed: number,
/**
 * The matches with these indexes are drawn.
 */
matches: Array<number>, wants_hud: boolean, reduces_motion: boolean,
/**
 * Whether to leave out what a game draws beside its field.
 */
is_narrow: boolean,
/**
 * Set while a person is playing.
 */
control?: [number, number], language: Language, };

export type Game = { name: string, controls: Controls | null, styles: Array<string>, settings: Array<Setting>, };

/**
 * Something that a spectator might hear.
 */
export type Happening = {
/**
 * The viewer chooses a sound by this name, such as `goal`.
 */
name: string, seat: number, };

/**
 * The heads-up display: everything that is shown around the fields at one moment.
 */
export type Hud = {
/**
 * The game and its conditions.
 */
title: string,
/**
 * The time or the turn, as text.
 */
clock: string,
/**
 * There is one card for each seat of each match.
 */
cards: Array<Card>, };

/**
 * What lands in a game: the reply to an ask, or a person's direct control.
 */
export type Input = Array<number> | Failure | { control: [number, number], };

/**
 * A value with its 95% interval.
 */
export type Interval = { value: number,
/**
 * The interval's lower end.
 */
low: number,
/**
 * The interval's upper end.
 */
high: number, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

/**
 * A language that messages can be worded in.
 */
export type Language = "en" | "ja";

/**
 * The last input that landed for a seat.
 */
export type LastMove = "none_yet" | { "answered": Array<Pick> } | { "failed": Failure };

/**
 * How a viewer arranges a game's fields and players.
 */
export type Layout = "head_to_head" | "side_by_side" | "race";

/**
 * What the page needs to know about the matches that it has opened.
 */
export type MatchInfo = { layout: Layout, controls: Controls | null, asks_for_plan: boolean, ticks_per_second: number,
/**
 * The last tick, or `None` while the match is still being played.
 */
ticks: number | null,
/**
 * For each match, the ticks on which an answer landed.
 */
decisions: Array<Array<number>>, };

export type MatchSetup = { game: string, seed: number,
/**
 * The settings that differ from the defaults.
 */
set?: { [key in string]: number }, clock?: ClockKind, seats?: Array<SeatSetup>, };

/**
 * A stable id and its arguments. Displaying it gives its English wording.
 */
export type Message = {
/**
 * The id that the files in `languages/` word.
 */
id: string,
/**
 * The values that the wording refers to, by name.
 */
arguments: { [key in string]: Argument }, };

export type OpenRequest = {
/**
 * One match of a head-to-head game, or several of a solo game, each with its players.
 */
matches: Array<[Replay, Array<Player>]>,
/**
 * A person plays this match in the page. It comes before the others.
 */
hosted?: [MatchSetup, Array<Player>],
/**
 * If this is true, the rest of the first match will arrive as [`StreamUpdate`]s.
 */
streamed?: boolean,
/**
 * A replay that is only part of a match stops on this tick.
 */
until?: number, };

export type Paint = { "fill": Colour } | { "stroke": { colour: Colour,
/**
 * The line is this many px wide.
 */
width: number,
/**
 * Each dash and each gap is this long. The line is solid if this is 0.
 */
dash: number, } } | { "fade": [Colour, Colour] } | { "glow": Colour };

/**
 * One question's answer, in the ask's own words.
 */
export type Pick = { question: string,
/**
 * The question's id, as a heading.
 */
heading: string, wording: string,
/**
 * The chosen option's id.
 */
id: string,
/**
 * The chosen option's text.
 */
text: string, options: Array<string>, };

export type Player = {
/**
 * What is playing, such as a model's id.
 */
kind: string,
/**
 * Whether its latencies are real.
 */
timing: Timing, name: string, colour: Colour, };

/**
 * The players that need no server.
 */
export type PlayerKind = "cpu" | "random" | "fixed" | "silent" | "human";

/**
 * How far a seat is through a match of known length.
 */
export type Progress = {
/**
 * What is counted, such as "Pieces".
 */
label: Message, done: number,
/**
 * A complete match has this much.
 */
total: number, };

/**
 * A finished contest between bots.
 */
export type RankRequest = { game: string,
/**
 * The settings that differ from the defaults.
 */
set: { [key in string]: number }, bots: Array<BotScores>, language: Language, };

export type RankedBots = {
/**
 * The bots, best first.
 */
standings: Array<Standing>,
/**
 * The verdict's sentences. A bot that played alone has none, unless it forfeited.
 */
verdict: Array<string>, };

/**
 * All that is needed to play a match again, with no player and no clock.
 */
export type Replay = { game: string,
/**
 * The match was played under this [`Rules::version`](crate::Rules::version).
 */
rules: number, settings: Settings,
/**
 * All of the game's chance comes from this seed.
 */
seed: number, coached?: Array<number>,
/**
 * A person controlled each of these seats.
 */
people?: Array<number>,
/**
 * For these seats, a failed move was no move at all: no plan played in its place.
 */
unaided?: Array<number>,
/**
 * There is one event for each ask that was answered or closed, and for each change of a control, in order.
 */
events: Array<Event>,
/**
 * Moves that were still pending when the match ended. They count as decisions, but are not in the hash.
 */
unlanded?: Array<Event>, };

/**
 * The reply to each request.
 */
export type Replies = { catalogue: Catalogue, play: Replay, verify: string, open: MatchInfo, frame: Frame, seek: number, stream: null, recording: Replay | null, deal: JsonValue, referee: BotGame, rank: RankedBots, say: string, label: Message, figure: string, millis: string, percent: string, cost: Argument, };

export type Request = { "catalogue": Record<symbol, never> } | { "play": MatchSetup } | { "verify": Replay } | { "open": OpenRequest } | { "frame": FrameRequest } | { "seek": number } | { "stream": StreamUpdate } | { "recording": Record<symbol, never> } | { "deal": MatchSetup } | { "referee": [MatchSetup, Array<string>] } | { "rank": RankRequest } | { "say": [Language, Argument] } | { "label": string } | { "figure": number } | { "millis": number } | { "percent": number } | { "cost": number };

/**
 * Shapes on an opaque background.
 */
export type Scene = {
/**
 * The scene is this many px wide.
 */
width: number,
/**
 * The scene is this many px high.
 */
height: number, background: Colour,
/**
 * In the order of painting. Put those that rarely change first, so that a painter can cache them.
 */
shapes: Array<Shape>, };

/**
 * A built-in player or a person.
 */
export type SeatSetup = { name: string, kind: PlayerKind, style?: string, noise?: number, delay_ms?: number, };

/**
 * A whole number that users may set in a game.
 */
export type Setting = { key: string, default: number,
/**
 * Whether raising another setting raises the default.
 */
grows: boolean, min: number, max: number, };

/**
 * A value for every one of a game's settings. Index it with a [`Setting`].
 */
export type Settings = { [key in string]: number };

export type Shape = { "rect": { area: [number, number, number, number],
/**
 * Its corners are rounded to this radius.
 */
radius: number, paint: Paint, } } | { "circle": { centre: [number, number], radius: number, paint: Paint, } } | { "path": { points: Array<[number, number]>, paint: Paint, } } | { "text": {
/**
 * A point on its baseline.
 */
at: [number, number], text: string, font: Font, } } | { "inset": {
/**
 * Its top left corner is here.
 */
at: [number, number], scale: number, scene: Scene, } };

export type Standing = { name: string, mean: Interval, };

/**
 * More of a match that the server is playing.
 */
export type StreamUpdate = { events: Array<Event>,
/**
 * Every event before this tick has now been sent.
 */
tick: number,
/**
 * Whether every event has been sent.
 */
over: boolean, };

/**
 * Where a player's latencies come from.
 */
export type Timing = "measured" | "simulated";
