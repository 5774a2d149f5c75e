// Generated from Rust by `cargo xtask types`. Do not edit.

/**
 * Which part of a text lies at its x position.
 */
export type Anchor = "left" | "center" | "right";

/**
 * How a bot's game went.
 */
export type BotGame = { summary: MatchSummary, forfeit: Forfeit | null, };

/**
 * One bot's score on each seed.
 */
export type BotScores = {
/**
 * No other bot may have this name.
 */
name: string, scores: Array<number>,
/**
 * This has the cause of each game that it forfeited.
 */
forfeits: Array<Failure>, };

/**
 * What is shown about one player.
 */
export type Card = {
/**
 * This says who the player is.
 */
player: Player,
/**
 * The player has this score so far.
 */
score: number,
/**
 * This says what the score counts.
 */
score_label: string,
/**
 * This says how far the player is through its match, if the match has a known length.
 */
progress: Progress | null,
/**
 * This says how the player's match ended, once it has.
 */
ending: Ending | null,
/**
 * The last reply took this long. [`Player::timing`] says whether that was measured.
 */
latency_ms: number | null,
/**
 * This is true while the player has an open ask for a move.
 */
thinking: boolean,
/**
 * This is the player's last decision.
 */
decision: Decision,
/**
 * This is the number of the ask that `decision` answers, and the state that the ask showed.
 */
ask: [number, Record<string, unknown>] | null,
/**
 * These are further facts, each as a label and its value.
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

/**
 * The last input that landed for a seat.
 */
export type Decision = "none_yet" | { "answered": Array<Pick> } | { "failed": Failure };

/**
 * How and when a match ended.
 */
export type Ending = {
/**
 * This is the game's name for it, such as `cleared`.
 */
name: string,
/**
 * This is the match's last tick.
 */
tick: number, };

/**
 * An input, and where it landed. It is stored as `[tick, seat, channel, input, latency in microseconds]`.
 */
export type Event = [tick: number, seat: number, channel: Channel, input: Input, micros: number];

/**
 * A way of not answering that is the player's own fault. A provider's faults are retried and never reach a game.
 */
export type Failure = "late" | "timeout" | "truncated" | "refused" | "empty" | "unparsable" | "off_menu" | "crashed" | "illegal_move" | "threw" | "unplayable" | "step_limit" | "time_limit" | "memory_limit" | "stack_limit" | "output_limit";

/**
 * How text is set.
 */
export type Font = {
/**
 * One em is this many px.
 */
size: number,
/**
 * The letters have this colour.
 */
colour: Colour,
/**
 * This is true for the bold weight.
 */
bold: boolean,
/**
 * This says how the text is aligned.
 */
anchor: Anchor, };

/**
 * How a bot lost its match by breaking a rule or a limit.
 */
export type Forfeit = {
/**
 * This is the kind of failure.
 */
failure: Failure,
/**
 * This describes it to the bot's author.
 */
error: string,
/**
 * It happened on this line of the bot's file, if that is known.
 */
line: number | null, };

/**
 * One frame of the viewer.
 */
export type Frame = {
/**
 * Engines up to version 0.1.0 leave this out, and know only English.
 */
language?: Language, tick: number, over: boolean, fields: Array<Scene | null>, hud: Hud | null,
/**
 * Each is `[match index, [name, seat]]`.
 */
happenings: Array<[number, [string, number]]>, };

/**
 * How far to move on, and what to draw.
 */
export type FrameRequest = { seconds: number, speed: number,
/**
 * The matches with these indexes are drawn.
 */
lanes: Array<number>, hud: boolean, calm: boolean,
/**
 * This is set while a person is playing.
 */
control?: [number, number], language: Language, };

/**
 * What the page's forms offer for a game.
 */
export type Game = { name: string, clock: ClockKind, controls: Controls | null, styles: Array<string>, settings: Array<Setting>, };

/**
 * The heads-up display: everything that is shown around the fields at one moment.
 */
export type Hud = {
/**
 * This names the game and its conditions.
 */
title: string,
/**
 * This is the time or the turn, as text.
 */
clock: string,
/**
 * There is one card for each seat of each match.
 */
cards: Array<Card>, };

/**
 * What lands in a game: the reply to an ask, or a person's direct control.
 */
export type Input = Array<number> | Failure | {
/**
 * This is the new control.
 */
control: [number, number], };

/**
 * A value with its 95% interval.
 */
export type Interval = {
/**
 * This is the measured value.
 */
value: number,
/**
 * This is the interval's lower end.
 */
low: number,
/**
 * This is the interval's upper end.
 */
high: number, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

/**
 * A language that messages can be worded in.
 */
export type Language = "en" | "ja";

/**
 * How a viewer arranges a game's fields and players.
 */
export type Layout = "head_to_head" | "side_by_side" | "race";

/**
 * What the page needs to know about the matches that it has opened.
 */
export type MatchInfo = { seats: number,
/**
 * This is true if one tick is one turn.
 */
turns: boolean, layout: Layout, controls: Controls | null, asks_for_plan: boolean, ticks_per_second: number,
/**
 * This is the last tick, or `None` while the match is still being played.
 */
ticks: number | null,
/**
 * An answer landed on each of these ticks.
 */
decisions: Array<number>,
/**
 * These are the same ticks, for each match by itself. Engines up to version 0.1.0 leave them out.
 */
decisions_by_match?: Array<Array<number>>, };

/**
 * A match to play in the page.
 */
export type MatchSetup = { game: string, seed: number,
/**
 * These settings differ from the defaults.
 */
set?: { [key in string]: number }, clock?: ClockKind, seats?: Array<SeatSetup>, };

/**
 * A finished match.
 */
export type MatchSummary = { replay: Replay, ticks: number, hash: string, scores: Array<number>, };

/**
 * What the viewer should show.
 */
export type OpenRequest = {
/**
 * This is one match of a head-to-head game, or several of a solo game, each with its players.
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

/**
 * How a shape is painted.
 */
export type Paint = { "fill": Colour } | { "stroke": {
/**
 * The line has this colour.
 */
colour: Colour,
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
export type Pick = {
/**
 * This is the question's id.
 */
question: string,
/**
 * This is the question's text.
 */
wording: string,
/**
 * This is the chosen option's id.
 */
id: string,
/**
 * This is the chosen option's text.
 */
text: string,
/**
 * These are the ids of all the options.
 */
options: Array<string>, };

/**
 * Who is in a seat.
 */
export type Player = {
/**
 * This says what is playing, such as a model's id.
 */
kind: string,
/**
 * This says whether its latencies are real.
 */
timing: Timing,
/**
 * The player goes by this name.
 */
name: string,
/**
 * The player is drawn in this colour.
 */
colour: Colour, };

/**
 * The players that need no server.
 */
export type PlayerKind = "cpu" | "random" | "fixed" | "silent" | "human";

/**
 * How far a seat is through a match of known length.
 */
export type Progress = {
/**
 * This says what is counted, such as "Pieces".
 */
label: string,
/**
 * This much is done.
 */
done: number,
/**
 * A complete match has this much.
 */
total: number, };

/**
 * A finished contest between bots.
 */
export type RankRequest = { game: string,
/**
 * These settings differ from the defaults.
 */
set: { [key in string]: number }, bots: Array<BotScores>,
/**
 * The verdict is worded in this language.
 */
language: Language, };

/**
 * How a contest came out.
 */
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
export type Replay = {
/**
 * This is the name of the game.
 */
game: string,
/**
 * The match was played under this [`Rules::version`](crate::Rules::version).
 */
rules: number,
/**
 * The match had these settings.
 */
settings: Settings,
/**
 * All of the game's chance comes from this seed.
 */
seed: number,
/**
 * These seats had a coach.
 */
coached?: Array<number>,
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
 * These moves were still pending when the match ended. They count as decisions, but are not in the hash.
 */
unlanded?: Array<Event>, };

/**
 * The reply to each request.
 */
export type Replies = { catalogue: Catalogue, play: MatchSummary, verify: MatchSummary, open: MatchInfo, frame: Frame, seek: number, stream: null, recording: Replay | null, deal: JsonValue, referee: BotGame, rank: RankedBots, word: string, word_error: string, };

/**
 * What the page can ask of the engine.
 */
export type Request = { "catalogue": Record<symbol, never> } | { "play": MatchSetup } | { "verify": Replay } | { "open": OpenRequest } | { "frame": FrameRequest } | { "seek": number } | { "stream": StreamUpdate } | { "recording": Record<symbol, never> } | { "deal": MatchSetup } | { "referee": [MatchSetup, Array<string>] } | { "rank": RankRequest } | { "word": [Language, string] } | { "word_error": [Language, string] };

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
height: number,
/**
 * This colour lies behind every shape.
 */
background: Colour,
/**
 * These are painted in order. Put those that rarely change first, so that a painter can cache them.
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
 * This is true if raising another setting raises the default.
 */
grows: boolean, min: number, max: number, help: string, };

/**
 * A value for every one of a game's settings. Index it with a [`Setting`].
 */
export type Settings = { [key in string]: number };

/**
 * One thing to paint.
 */
export type Shape = { "rect": {
/**
 * It covers this area.
 */
area: [number, number, number, number],
/**
 * Its corners are rounded to this radius.
 */
radius: number,
/**
 * It is painted in this way.
 */
paint: Paint, } } | { "circle": {
/**
 * Its centre is here.
 */
centre: [number, number],
/**
 * It has this radius.
 */
radius: number,
/**
 * It is painted in this way.
 */
paint: Paint, } } | { "path": {
/**
 * It passes through these points.
 */
points: Array<[number, number]>,
/**
 * It is painted in this way.
 */
paint: Paint, } } | { "text": {
/**
 * This point lies on its baseline.
 */
at: [number, number],
/**
 * It says this.
 */
text: string,
/**
 * It is set in this font.
 */
font: Font, } } | { "inset": {
/**
 * Its top left corner is here.
 */
at: [number, number],
/**
 * Its lengths are multiplied by this.
 */
scale: number,
/**
 * It shows this scene.
 */
scene: Scene, } };

/**
 * One bot's mean score.
 */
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
 * If this is true, every event has been sent.
 */
over: boolean, };

/**
 * Where a player's latencies come from.
 */
export type Timing = "measured" | "simulated";
