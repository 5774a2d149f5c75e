// Generated from Rust by `cargo xtask types`. Do not edit.

/**
 * Which part of a text lies at its x position.
 */
export type Anchor = "left" | "center" | "right";

export type Argument = string | number | Message;

/**
 * What a report would say under one deadline.
 */
export type AtDeadline = { deadline_ms: number,
/**
 * The sentences that say what to use.
 */
verdict: Array<string>,
/**
 * The name or the spec of what to use.
 */
pick: string | null,
/**
 * The candidates, with the pick among them.
 */
table: Table, };

/**
 * One point of a reliability chart.
 */
export type Bin = {
/**
 * The mean probability that was stated.
 */
stated: number,
/**
 * This share of those forecasts came true.
 */
observed: number, forecasts: number, };

/**
 * A decision with a large regret.
 */
export type Blunder = {
/**
 * The id under which it is stored.
 */
match: number, name: string,
/**
 * How much worse its answer is than the best one.
 */
regret: number,
/**
 * The option ids of its answer, which are empty if it gave none that could be used.
 */
answer: string,
/**
 * Why it was graded as no move, if it was.
 */
failure: Failure | null,
/**
 * The option ids of the best answer.
 */
best: string, };

export type BotError = { ending: string,
/**
 * The error, after its file and line.
 */
error: Worded,
/**
 * How many matches it ended.
 */
games: number, first_seed: number, };

/**
 * One bot's times and errors.
 */
export type BotStanding = { file: string,
/**
 * The mean time that its own code took over a move. This is never part of a result.
 */
move_ms: number | null,
/**
 * The longest such time.
 */
slowest_move_ms: number | null,
/**
 * Its errors, the commonest first.
 */
errors: Array<BotError>, };

/**
 * How well a player's probabilities foretell the best answer to each question.
 */
export type Calibrated = { name: string,
/**
 * The mean squared error of its probabilities, from 0 to 2.
 */
brier: number,
/**
 * How often it was right, by the probability that it gave.
 */
bins: Array<Bin>, };

/**
 * One attempt at a call, as it is stored.
 */
export type CallRecord = { part: number,
/**
 * Which attempt at that call it is, counting from 1.
 */
attempt: number,
/**
 * The entrant that pays.
 */
player: number,
/**
 * The entrant whose model was called. For a hybrid, that is one of its halves.
 */
called: number,
/**
 * The most that it can cost, if the price is known.
 */
reserved_usd: number | null,
/**
 * If the price is unknown, the most that it can cost at the assumed price.
 */
assumed_usd: number | null,
/**
 * How many calls to its server were in flight, itself included.
 */
in_flight: number,
/**
 * The wait since the attempt before, in microseconds.
 */
backoff_us: number,
/**
 * When it was sent, in UTC.
 */
sent: string,
/**
 * The request's body. It is empty where the reader left the texts out.
 */
request: string,
/**
 * The match's id, which is 0 for the warm-up.
 */
match: number,
/**
 * The seat that was asked. In the warm-up, it is the player's place among the entrants.
 */
seat: number, channel: Channel, ask: number, };

/**
 * What came of an attempt.
 */
export type CallReply = {
/**
 * The HTTP status, or how the attempt ended without one.
 */
delivery: Delivery,
/**
 * How long it took, in microseconds.
 */
latency_us: number,
/**
 * What went wrong, if that was not the model's doing.
 */
fault: string | null,
/**
 * The id of the model that replied.
 */
model: string | null, input_tokens: number | null,
/**
 * How many of those came from the provider's cache.
 */
cached_tokens: number | null,
/**
 * How many tokens were written, reasoning included.
 */
output_tokens: number | null, reasoning_tokens: number | null,
/**
 * What it cost, if the price is known and the reply says what was used.
 */
cost_usd: number | null,
/**
 * The raw reply. It is empty where the reader left the texts out.
 */
reply: string,
/**
 * The host that a gateway passed the call on to.
 */
host: string | null,
/**
 * How long the server says that it worked on the call, in microseconds.
 */
server_us: number | null,
/**
 * How late this machine was waking Shotclock at the time, on average and in microseconds.
 */
lag_us: number | null, };

export type Candidate = {
/**
 * A player's name, or a hybrid's spec as `run` takes it.
 */
player: string,
/**
 * Its mean merit. For a hybrid that was worked out, this and `late` cover only the held-out half of the cases,
 * since the other half chose it. Only the pick's own interval is widened.
 */
score: Interval,
/**
 * How many cases `score` covers.
 */
cases: number,
/**
 * Its mean merit over every case that it answered. A real run reproduces this.
 */
score_on_all_cases: number, score_on_held_out_cases: Interval | null,
/**
 * The share of cases with no usable answer by the deadline.
 */
late: number, latency_p95_ms: number,
/**
 * What 1,000 decisions cost in US dollars, if that is known.
 */
cost_per_1000_usd: number | null,
/**
 * For a hybrid that was worked out, the share of cases on which it uses its slow half's answer.
 */
slow_share: number | null, hybrid: Halves | null, requirements: Array<CheckedRequirement>, };

export type CaseAnswer = {
/**
 * The id of the match that holds its request and reply.
 */
match: number, player: string, role: Role,
/**
 * The id of the option that it picked for each question. It is empty if there was no usable answer.
 */
answer: { [key in string]: JsonValue },
/**
 * Why the answer did not count, if it was late or unusable.
 */
failure: Failure | null,
/**
 * Whether every pick is right, in time or not.
 */
is_right: boolean,
/**
 * How long it took.
 */
latency_ms: number,
/**
 * How sure the player was, from 0 to 1, if it gave probabilities.
 */
confidence: number | null, };

/**
 * What a run of cases found.
 */
export type CaseFindings = {
/**
 * It is `agreement` until every case has a label.
 */
graded_by: "labels" | "agreement",
/**
 * How many of the file's labels were replaced after the run began.
 */
changed_labels: number,
/**
 * By agreement, how far the labelling has come.
 */
labelling: Labelling | null,
/**
 * Where answers are open, the tools and fields that each player got wrong.
 */
mistakes: Array<Mistake>,
/**
 * How often each player but the controls gave each answer to each label, right answers included.
 */
confusions: Array<ConfusionCount>,
/**
 * How well calibrated each player is that gave probabilities.
 */
calibration: Array<Calibrated>,
/**
 * How many cases every model got wrong.
 */
all_wrong: number,
/**
 * How many cases a model got wrong with high confidence.
 */
confidently_wrong: number,
/**
 * The likeliest bad labels among those two kinds of case.
 */
suspects: Array<SuspectCase>,
/**
 * The file's name, without its folder.
 */
file: string,
/**
 * There are this many cases, which are the rows that have labels, less any copies that were left out.
 */
count: number,
/**
 * A hash of those rows, so that two runs can be shown to have the same cases.
 */
hash: string,
/**
 * This tells a model what the cases are for.
 */
brief: string,
/**
 * There is one question for each label. Its options are every value that the label can have.
 */
questions: Array<CaseQuestion>,
/**
 * The answer that gives each question its commonest label.
 */
commonest: Array<number>,
/**
 * For each question, how many cases have each of its options as their label. Releases up to 0.2.0 did not count.
 */
label_counts: Array<Array<number>>,
/**
 * The first few sets of spellings that were taken for one label.
 */
merged_spellings: Array<Array<string>>,
/**
 * These columns are sent to the players.
 */
sent: Array<string>,
/**
 * These columns are neither sent nor labels.
 */
withheld: Array<WithheldColumn>,
/**
 * This many rows were skipped because they have no label.
 */
unlabelled: number,
/**
 * The line numbers of the first few of those.
 */
unlabelled_lines: Array<number>,
/**
 * Releases up to 0.2.0 did not look for copies, and their runs have none of this.
 */
copies: Copies | null,
/**
 * Whether each case is a logged chat request.
 */
is_chat: boolean,
/**
 * The paths of the only parts of its answer that are compared, if any were named.
 */
compared: Array<string>,
/**
 * How many cases have no label. If there are any, a score is agreement with what the player in use said.
 */
without_label: number,
/**
 * How many of those have no logged answer either, so that the player in use must be asked for one.
 */
without_answer: number, };

export type CaseOption = {
/**
 * The label as it is written.
 */
id: string, text: string,
/**
 * Its place among the options of the [`CaseSet`]'s question.
 */
value: number, };

export type CaseOrder = "run" | "line" | "most_sure" | "least_sure";

/**
 * Some of the cases that pass a filter.
 */
export type CasePage = { total: number, cases: Array<CaseRow>, };

export type CaseQuestion = { id: string,
/**
 * What sort of options it has.
 */
kind: QuestionKind, text: string,
/**
 * Its options, in the order in which they are shown.
 */
options: Array<CaseOption>, };

export type CaseRow = { seed: number,
/**
 * The line of its file that it starts on.
 */
line: number,
/**
 * What the players saw. For a chat request, it is its messages as text, and the names of the tools.
 */
state: JsonValue,
/**
 * The right answer to each question. It is empty if the case has no label.
 */
labels: { [key in string]: JsonValue },
/**
 * If scores are agreement, the answer that they agree with.
 */
reference: { [key in string]: JsonValue },
/**
 * The answer of each player that has given one, in the setup's order.
 */
answers: Array<CaseAnswer>, };

/**
 * What a file of labelled cases asks, and what was made of its rows and columns.
 */
export type CaseSet = {
/**
 * The file's name, without its folder.
 */
file: string,
/**
 * There are this many cases, which are the rows that have labels, less any copies that were left out.
 */
count: number,
/**
 * A hash of those rows, so that two runs can be shown to have the same cases.
 */
hash: string,
/**
 * This tells a model what the cases are for.
 */
brief: string,
/**
 * There is one question for each label. Its options are every value that the label can have.
 */
questions: Array<CaseQuestion>,
/**
 * The answer that gives each question its commonest label.
 */
commonest: Array<number>,
/**
 * For each question, how many cases have each of its options as their label. Releases up to 0.2.0 did not count.
 */
label_counts: Array<Array<number>>,
/**
 * The first few sets of spellings that were taken for one label.
 */
merged_spellings: Array<Array<string>>,
/**
 * These columns are sent to the players.
 */
sent: Array<string>,
/**
 * These columns are neither sent nor labels.
 */
withheld: Array<WithheldColumn>,
/**
 * This many rows were skipped because they have no label.
 */
unlabelled: number,
/**
 * The line numbers of the first few of those.
 */
unlabelled_lines: Array<number>,
/**
 * Releases up to 0.2.0 did not look for copies, and their runs have none of this.
 */
copies: Copies | null,
/**
 * Whether each case is a logged chat request.
 */
is_chat: boolean,
/**
 * The paths of the only parts of its answer that are compared, if any were named.
 */
compared: Array<string>,
/**
 * How many cases have no label. If there are any, a score is agreement with what the player in use said.
 */
without_label: number,
/**
 * How many of those have no logged answer either, so that the player in use must be asked for one.
 */
without_answer: number, };

/**
 * The kind of decision that an ask is for. A seat has at most one open ask on each channel.
 */
export type Channel = "plan" | "move";

export type Chart = {
/**
 * An id that stays the same in every language and release, and that is fit for a file name.
 */
id: string, caption: string, scene: Scene, };

export type CheckForm = { players: Array<string>, game?: string, };

export type CheckReply = { players: Array<CheckResult>, };

/**
 * What checking one player or simulator found.
 */
export type CheckResult = { name: string,
/**
 * Why it cannot play, and how to fix that.
 */
problem: Worded | null,
/**
 * The id of the model that replied.
 */
model: string | null,
/**
 * The game whose asks it was sent.
 */
game: string | null,
/**
 * How long it took over its last ask, which is a move if it got that far.
 */
latency_ms: number | null, cost_usd: number | null,
/**
 * For a simulator, whether one seed and the same actions gave the same episode.
 */
repeatable?: boolean,
/**
 * What else its user should know.
 */
advice: Array<Worded>, };

export type CheckedRequirement = { term: string,
/**
 * It is `None` if no case bears on it, as with the precision of a label that was never given.
 */
measured: Interval | null, is_met: boolean,
/**
 * Whether its whole interval meets it too.
 */
is_shown: boolean, };

/**
 * How a player's latency affects the tick on which its answer lands.
 */
export type ClockKind = "paused" | "charged" | "live";

/**
 * A colour as `0xRRGGBBAA`, not premultiplied.
 */
export type Colour = number;

/**
 * How two contenders compare.
 */
export type Comparison = { leader: string, trailer: string,
/**
 * The size of the lead, in the rating's unit.
 */
gap: number,
/**
 * Whether the lead is more than chance, at an error rate of 5% over all the comparisons together.
 */
decided: boolean,
/**
 * About how many more seeds would show a true gap of this size, four times in five. It is `None` once the lead is
 * decided, and where the two are too close, or their programs too varied, for seeds to settle it.
 */
more_seeds: number | null, };

/**
 * One input whose rows have different labels.
 */
export type Conflict = {
/**
 * Each of those labels, commonest first. The first is the case's, unless copies are kept.
 */
labels: Array<RivalLabel>, };

/**
 * How often one player gave one answer where the label was one option.
 */
export type ConfusionCount = { player: string, question: string,
/**
 * The right option.
 */
label: string,
/**
 * The option that it picked, late or not. It is `None` for an unusable reply.
 */
answer: string | null,
/**
 * How many times that happened.
 */
count: number, };

/**
 * What a verdict is about: a player, or a model with all the programs that it wrote.
 */
export type Contender = {
/**
 * The player's name, or the group's.
 */
name: string, role: Role,
/**
 * Its Elo head to head, and otherwise its mean merit.
 */
rating: Interval, players: Array<string>, };

export type ControlMessage = { "control": [number, number] } | { "paused": boolean };

/**
 * The rows whose input is identical to an earlier row's.
 */
export type Copies = { count: number, are_kept: boolean,
/**
 * How many inputs have rows whose labels differ.
 */
conflict_count: number,
/**
 * The first thousand of those.
 */
conflicts: Array<Conflict>, };

/**
 * A slow player is ahead of a fast one, at the fast one's own latency, only if it answers by a deadline.
 */
export type Crossing = { slow: string, fast: string, deadline_ms: number,
/**
 * Whether the slow player's lead at the fast one's latency is more than chance.
 */
decided: boolean, };

/**
 * One player's results at each delay.
 */
export type Curve = { name: string,
/**
 * A model's median latency, or a built-in player's set delay.
 */
own_latency_ms: number,
/**
 * Whether that latency was measured, and not set.
 */
latency_is_measured: boolean,
/**
 * Its result at each delay, shortest first.
 */
points: Array<CurvePoint>,
/**
 * Its result at its own latency, read off the curve. Past either end, the nearest point stands in.
 */
at_own_latency: number,
/**
 * How far it is behind `cpu` at the shortest delay, or behind the best player if the task has no `cpu`.
 */
lost_to_judgement: number,
/**
 * How far it falls from the shortest delay to its own latency.
 */
lost_to_slowness: number,
/**
 * How much delay it can take. It is known if the sweep has `random`, and this player is shown to beat it.
 */
tolerance?: Tolerance, };

/**
 * One player's result at one delay.
 */
export type CurvePoint = { delay_ms: number, result: Interval, };

/**
 * How an attempt ended.
 */
export type Delivery = "line" | "timed_out" | "oversized" | "unreachable" | "dropped" | "exited" | number;

export type Dispute = { case: number, state: JsonValue,
/**
 * Each different answer, as it would be typed, in alphabetical order. Any label is among them.
 */
answers: Array<string>, };

/**
 * The next few of them, in the run's order, which is random.
 */
export type Disputes = { total: number, cases: Array<Dispute>, };

/**
 * What only a drill shows.
 */
export type DrillFindings = {
/**
 * How well calibrated each player is that gave probabilities.
 */
calibration: Array<Calibrated>,
/**
 * The models' worst decisions, or everyone's if there is no model.
 */
worst: Array<Blunder>, };

/**
 * The calls of players that were dropped from a run, or failed to join it.
 */
export type DroppedCalls = { calls: number,
/**
 * The most that those with a known price can have cost.
 */
cost_usd: number, };

/**
 * What a saved report holds beside the page.
 */
export type EmbeddedRun = { dossier: ReportView, japanese: ReportView,
/**
 * The page opens in this language, or else in its reader's.
 */
language: Language | null, matches: Array<MatchLine>, viewings: Array<MatchView>, cases: Array<SavedCase>, };

export type EnteredKey = { variable: string, value: string, };

export type EstimateReply = { text: string, seeds: number, matches: number,
/**
 * The part of each player that makes calls.
 */
players: Array<PlayerEstimate>, calls: number,
/**
 * Their cost. It is `None` if any model's price is unknown.
 */
cost_usd: number | null,
/**
 * How long they would take at one second each.
 */
seconds: number,
/**
 * The cap in dollars.
 */
max_cost: number,
/**
 * How much of that cap a resumed run has used.
 */
spent_usd: number, max_calls: number | null,
/**
 * How many of the seeds the caps should buy.
 */
affordable_seeds: number,
/**
 * For a file of cases, which of its rows and columns are used.
 */
cases?: CaseSet,
/**
 * What the user should know before paying.
 */
cautions: Array<Message>, };

/**
 * An input, and where it landed. It is stored as `[tick, seat, channel, input, latency in microseconds]`.
 */
export type Event = [tick: number, seat: number, channel: Channel, input: Input, micros: number];

export type Experiment = "tournament" | "until_decided" | "drill" | "cases" | "cases_until_decided" | { "sweep": { delays: Array<{ secs: number, nanos: number }>, } };

/**
 * Why one player won or lost.
 */
export type Explanation = { player: string, sentences: Array<string>,
/**
 * The same sentences as data.
 */
findings: Array<Message>, };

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
 * The one answer that a drill's player gave.
 */
export type GradedAnswer = { tick: number, player: Player,
/**
 * The ids of its options. It is empty if the player failed.
 */
answer: string, failure: Failure | null, best: string, regret: number, latency_ms: number, score_label: string, };

/**
 * What a hybrid is made of.
 */
export type Halves = { fast: string, slow: string,
/**
 * It is `None` for a race.
 */
below: number | null, after_ms: number | null, };

/**
 * One player's results against another.
 */
export type HeadToHead = { players: [string, string], seeds: number,
/**
 * The first player's share of the points.
 */
points: number,
/**
 * The first player's lead, from these matches alone.
 */
elo: Interval, };

export type Heading = {
/**
 * An id that stays the same in every language and release.
 */
id: string, label: string,
/**
 * What its cells mean, in a sentence.
 */
definition: string,
/**
 * Whether its cells are figures, which are aligned on the right.
 */
numeric: boolean, };

/**
 * A match that is worth watching.
 */
export type Highlight = { match: number,
/**
 * Why: `closest`, `upset` or `widest` head to head, and otherwise `best`, `worst`, `rival_best` or `typical_last`.
 */
reason: string, };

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

export type KeyStatus = { variable: string,
/**
 * The kinds of player that use it.
 */
kinds: Array<string>, present: boolean, };

export type KeyedReading = {
/**
 * The match's id, which is 0 for the warm-up.
 */
match: number,
/**
 * The seat that was asked. In the warm-up, it is the player's place among the entrants.
 */
seat: number, channel: Channel, ask: number,
/**
 * The option that was picked for each question.
 */
answer?: { [key in string]: JsonValue },
/**
 * For each question, the probability given to each option.
 */
probabilities?: { [key in string]: { [key in string]: number } },
/**
 * How sure a chat model was, by its logprobs.
 */
confidence?: number,
/**
 * The reason that a chat model gave.
 */
reason?: string,
/**
 * The ticks that the ask told the player to expect, if any. A replay does not show them.
 */
expected_delay?: number,
/**
 * What was wrong or odd about the reply.
 */
note?: string,
/**
 * The same note for any language, which formats 1 and 2 lack.
 */
note_message?: Message,
/**
 * The half of a hybrid whose answer this is.
 */
by?: string,
/**
 * For an answer that was graded against a best one, the tick of its ask.
 */
drilled_tick?: number, best?: { [key in string]: string }, };

/**
 * How a player did on one label. A late answer is a miss.
 */
export type LabelResult = { cases: number,
/**
 * The share of the cases with this label to which it gave it.
 */
recall: number | null,
/**
 * The share of the cases to which it gave this label that have it.
 */
precision: number | null, };

/**
 * How far the labelling of the cases on which models differ has come.
 */
export type Labelling = { disputed: number, labelled: number,
/**
 * How many have no label, although a later one has.
 */
skipped: number, };

/**
 * A language that messages can be worded in.
 */
export type Language = "en" | "ja";

/**
 * Latencies in milliseconds, which are `None` if nothing was timed. A percentile is the lowest measured value that has
 * that share of the samples at or below it.
 */
export type Latency = { mean: number | null, p50: number | null,
/**
 * The 95th percentile.
 */
p95: number | null,
/**
 * The 99th percentile.
 */
p99: number | null, max: number | null, };

export type LiveMessage = { viewing: MatchView, } | { events: Array<Event>, readings: Array<KeyedReading>, tick: number, paused: boolean, over: boolean, };

/**
 * One ask, and what came of it.
 */
export type LoggedDecision = {
/**
 * The tick on which its answer landed, or on which the match ended without it.
 */
tick: number | null,
/**
 * What the answer counted as. It is `None` if the match is unfinished.
 */
input: Input | null,
/**
 * Whether the match ended before the answer could land.
 */
is_unlanded?: boolean,
/**
 * How long the answer took.
 */
latency_ms: number | null,
/**
 * For a simulator, what the player was shown.
 */
observed?: Observed, calls: Array<CallRecord & Partial<CallReply>>,
/**
 * The match's id, which is 0 for the warm-up.
 */
match: number,
/**
 * The seat that was asked. In the warm-up, it is the player's place among the entrants.
 */
seat: number, channel: Channel, ask: number,
/**
 * The option that was picked for each question.
 */
answer?: { [key in string]: JsonValue },
/**
 * For each question, the probability given to each option.
 */
probabilities?: { [key in string]: { [key in string]: number } },
/**
 * How sure a chat model was, by its logprobs.
 */
confidence?: number,
/**
 * The reason that a chat model gave.
 */
reason?: string,
/**
 * The ticks that the ask told the player to expect, if any. A replay does not show them.
 */
expected_delay?: number,
/**
 * What was wrong or odd about the reply.
 */
note?: string,
/**
 * The same note for any language, which formats 1 and 2 lack.
 */
note_message?: Message,
/**
 * The half of a hybrid whose answer this is.
 */
by?: string,
/**
 * For an answer that was graded against a best one, the tick of its ask.
 */
drilled_tick?: number, best?: { [key in string]: string }, };

export type MatchInPlay = { id: number, seed: number, seats: Array<string>, person: number | null, };

export type MatchLine = { id: number, seed: number,
/**
 * In a sweep, the delay at which it was played.
 */
delay_ms?: number,
/**
 * The name of the player in each seat. Lines share these, since there can be millions.
 */
seats: Array<string>,
/**
 * Each seat's score, negated if lower is better.
 */
scores: Array<number>, ticks: number, hash: string,
/**
 * Under the live clock, how well it kept real time.
 */
timing?: MatchTiming, };

/**
 * The decisions of one match. Displaying it lists them.
 */
export type MatchLog = {
/**
 * The match's id, which is 0 for the warm-up.
 */
id: number,
/**
 * Its seed. The warm-up has none.
 */
seed: number | null, seats: Array<string>,
/**
 * Each seat's score once the match is finished, negated if lower is better.
 */
scores: Array<number> | null,
/**
 * Its decisions in order. Where one answer was graded, only that is listed, since the player made no other.
 */
decisions: Array<LoggedDecision>,
/**
 * How much worse that graded answer is than the best one.
 */
regret?: number,
/**
 * In a run of cases, the case with every player's answer.
 */
case?: CaseRow,
/**
 * For a simulator's episode, its final state.
 */
end?: Observed, };

export type MatchPage = { total: number, matches: Array<MatchLine>, };

/**
 * How well a live match kept to the wall clock.
 */
export type MatchTiming = {
/**
 * Which try this was. It is 1 unless earlier tries did not keep real time.
 */
take: number,
/**
 * How late the 99th percentile of ticks was.
 */
lateness_p99_ms: number,
/**
 * How late the latest tick was.
 */
lateness_max_ms: number,
/**
 * How far behind its schedule the last tick was, as a share of the match's length.
 */
drift: number,
/**
 * The longest that an answer landed after its latency had passed.
 */
answer_held_up_ms: number,
/**
 * How long the clock stood still, for plans, retries and Shotclock's own queue.
 */
stopped_ms: number,
/**
 * How much of that was for a simulator whose ticks took longer than they last.
 */
simulator_lag_ms: number, };

/**
 * A player's results against some of the others.
 */
export type MatchTotals = {
/**
 * How many matches it won.
 */
wins: number, losses: number, draws: number, score_total: number,
/**
 * The sum of its opponents' scores, head to head.
 */
score_against: number, };

/**
 * What the viewer needs to play one match.
 */
export type MatchView = { id: number, seed: number, title: Translations, players: Array<Player>,
/**
 * The replay, which is `None` until the match has begun.
 */
replay: Replay | null, ticks: number, scores: Array<number>, hash: string, drill: GradedAnswer | null,
/**
 * For a simulator's episode, how its time passes. Such an episode has a `log` in place of a replay.
 */
simulated?: SimulatedTime, readings: Array<KeyedReading>,
/**
 * Every decision with its calls, which a saved report has only for a simulator.
 */
log?: MatchLog, };

/**
 * A cheaper candidate that looks to be within the margin, and is not yet shown to be.
 */
export type MaybeCheaper = {
/**
 * About how many more cases would show it, four times in five.
 */
more_cases: number,
/**
 * A player's name, or a hybrid's spec as `run` takes it.
 */
player: string,
/**
 * Its mean merit. For a hybrid that was worked out, this and `late` cover only the held-out half of the cases,
 * since the other half chose it. Only the pick's own interval is widened.
 */
score: Interval,
/**
 * How many cases `score` covers.
 */
cases: number,
/**
 * Its mean merit over every case that it answered. A real run reproduces this.
 */
score_on_all_cases: number, score_on_held_out_cases: Interval | null,
/**
 * The share of cases with no usable answer by the deadline.
 */
late: number, latency_p95_ms: number,
/**
 * What 1,000 decisions cost in US dollars, if that is known.
 */
cost_per_1000_usd: number | null,
/**
 * For a hybrid that was worked out, the share of cases on which it uses its slow half's answer.
 */
slow_share: number | null, hybrid: Halves | null, requirements: Array<CheckedRequirement>, };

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

/**
 * How often one player's answer differed from the right one in one place.
 */
export type Mistake = { player: string,
/**
 * The tools that the right answer calls, if any.
 */
tool: string,
/**
 * A path such as `arguments.amount`. It is empty if the answers differ as wholes.
 */
field: string, count: number, };

/**
 * A player that was added to a run, and has yet to catch up.
 */
export type Newcomer = { name: string, seeds: number,
/**
 * How many attempts it made, retries included.
 */
calls: number,
/**
 * What they cost, if the price is known. A call that left no bill counts at the most that it can have cost.
 */
cost_usd: number | null,
/**
 * How many calls timed out, were cut off or reported no usage, and may have been billed.
 */
unbilled_calls: number,
/**
 * The share of its calls that the provider failed.
 */
retry_rate: number | null,
/**
 * The latency of its moves, with their failed attempts and the waits between them.
 */
latency_with_retries_ms: Latency,
/**
 * The most calls that were in flight to its server at once.
 */
concurrency: number | null,
/**
 * For cases, how many it was asked each second while it was being called.
 */
rate_reached?: number, input_tokens: number,
/**
 * How many of those came from the provider's cache.
 */
cached_tokens: number,
/**
 * How many tokens it wrote, reasoning included.
 */
output_tokens: number, reasoning_tokens: number,
/**
 * The ids of the models that replied.
 */
models: Array<string>,
/**
 * How many calls cost more than their token cap allows, because the server ignored it.
 */
calls_over_token_cap: number,
/**
 * How many calls each host served, where a gateway says which one it used.
 */
hosts?: { [key in string]: number },
/**
 * The part of a move's latency that the server says it spent working. The rest is the network and queues.
 */
server_time_ms?: Latency,
/**
 * How late this machine was waking Shotclock during its moves, on average.
 */
machine_lag_ms?: number,
/**
 * The model that was asked for, or the command.
 */
model: string | null,
/**
 * Its options, as they were given. Of a path, only the file's name is kept.
 */
options: { [key in string]: string }, prompt_hash: string | null,
/**
 * The version of its embedding model.
 */
revision?: string,
/**
 * The day of its first scored call, in UTC.
 */
measured_from: string | null,
/**
 * The day of its last one.
 */
measured_to: string | null, };

/**
 * Whatever is `None` was not given.
 */
export type Objective = {
/**
 * The name of the player in use today.
 */
current: string | null,
/**
 * The loss of score that does not matter, from 0 to 1.
 */
margin: number | null, require: Array<string> | null,
/**
 * How many times a case with each of these labels counts.
 */
weight: { [key in string]: number } | null, };

/**
 * A state of a simulator.
 */
export type Observed = { tick: number, state: unknown,
/**
 * The sum of the rewards from the state before to this one.
 */
reward: number, };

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
 * What to use, and how sure that is.
 */
export type Pick = {
/**
 * The cheapest candidate that is shown to be within the margin of it.
 */
cheaper: Candidate | null, maybe_cheaper: MaybeCheaper | null,
/**
 * What changes from the player in use today.
 */
current: Switch | null,
/**
 * The best single model that could be picked, or else the best of all.
 */
best_single: string, is_hybrid: boolean,
/**
 * The single models that could be picked, and that the pick cannot be told apart from.
 */
level_with: Array<string>,
/**
 * The models that answered fewer cases than another did.
 */
cut_short: Array<string>,
/**
 * The models that cost too much, or whose cost is unknown, where there is a ceiling. One may still be a hybrid's
 * slow half.
 */
over_ceiling: Array<string>, candidates: Array<Candidate>,
/**
 * A player's name, or a hybrid's spec as `run` takes it.
 */
player: string,
/**
 * Its mean merit. For a hybrid that was worked out, this and `late` cover only the held-out half of the cases,
 * since the other half chose it. Only the pick's own interval is widened.
 */
score: Interval,
/**
 * How many cases `score` covers.
 */
cases: number,
/**
 * Its mean merit over every case that it answered. A real run reproduces this.
 */
score_on_all_cases: number, score_on_held_out_cases: Interval | null,
/**
 * The share of cases with no usable answer by the deadline.
 */
late: number, latency_p95_ms: number,
/**
 * What 1,000 decisions cost in US dollars, if that is known.
 */
cost_per_1000_usd: number | null,
/**
 * For a hybrid that was worked out, the share of cases on which it uses its slow half's answer.
 */
slow_share: number | null, hybrid: Halves | null, requirements: Array<CheckedRequirement>, };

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
 * One player's part of an [`Estimate`].
 */
export type PlayerEstimate = { name: string, calls: number,
/**
 * Its calls if it plays badly, and if it plays well.
 */
calls_range: [number, number],
/**
 * Its cost, if its price is known.
 */
cost_usd: number | null,
/**
 * What its calls are counted at. A hybrid has none, since its calls are counted at its halves' prices.
 */
price: Quote | null, };

/**
 * The start of a file of cases.
 */
export type Preview = { columns: Array<string>,
/**
 * Its first rows, with long cells cut short.
 */
rows: Array<Array<string>>,
/**
 * The column that is the label unless another is chosen.
 */
label: string | null,
/**
 * Whether its rows are logged requests, which need no column to be chosen.
 */
is_logged: boolean,
/**
 * Whether those are chat requests.
 */
is_chat: boolean,
/**
 * A workbook's visible sheets.
 */
sheets: Array<string>,
/**
 * Why a workbook with several sheets has no rows to show, which another choice of sheet may put right.
 */
problem: string | null, };

/**
 * US dollars for each million tokens.
 */
export type Price = { input: number,
/**
 * Reasoning is billed at this rate too.
 */
output: number,
/**
 * The rate for input that the provider had cached. Without it, such input costs the same as any other.
 */
cache_read?: number,
/**
 * The rate for input that the provider put in its cache.
 */
cache_write?: number, };

export type PriceSource = "built_in" | "file" | "player" | "earlier_calls" | "assumed";

/**
 * What sort of options a question has.
 */
export type QuestionKind = "choice" | "score" | "yes_no" | "open";

/**
 * A price and where it came from. A run stores one for each player.
 */
export type Quote = {
/**
 * The price of the service tier that the player asks for.
 */
price: Price, source: PriceSource,
/**
 * The date of the list that the price came from, such as `2027-01-02`.
 */
date: string | null, };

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
 * What a run shows. It is the object that `--json` prints.
 */
export type Report = {
/**
 * The verdict in plain sentences: who is ahead of whom, and what is still open.
 */
verdict: Array<string>,
/**
 * The same sentences as data.
 */
findings: Array<Message>,
/**
 * For cases, how many of those sentences the short report opens with.
 */
opening_length: number,
/**
 * Whether there are requirements that no candidate meets.
 */
fails_requirements: boolean,
/**
 * In a tournament of several models, the one with the best result among them, or those that share it.
 */
champions: Array<string>,
/**
 * Why each player won or lost.
 */
explanations: Array<Explanation>,
/**
 * The matches that are worth watching.
 */
highlights: Array<Highlight>,
/**
 * The heading and the definition of every column of the report's tables.
 */
columns: Array<Heading>,
/**
 * For cases and drills, what to use, if anything is worth using.
 */
pick: Pick | null,
/**
 * What a run of cases found.
 */
cases?: CaseFindings, drill?: DrillFindings, sweep?: Sweep, game: string, clock: ClockKind,
/**
 * Whether every seed is finished.
 */
complete: boolean,
/**
 * The path of the run file.
 */
run: string,
/**
 * The day on which the run was begun, in UTC.
 */
date: string,
/**
 * The version of Shotclock that began it.
 */
version: string,
/**
 * What was played on each seed.
 */
format: Experiment,
/**
 * The version of the task's rules.
 */
rules: number, settings: Settings,
/**
 * Under the paused clock, how long after its ask each answer landed.
 */
think_time_ms: number | null,
/**
 * The time past which an answer was late.
 */
deadline_ms: number | null,
/**
 * The speed of the world while a player thought.
 */
pace: number,
/**
 * The JavaScript engine that ran the bots, if there are any.
 */
engine: string | null,
/**
 * For a simulator, whether one seed and the same actions gave the same episode when that was tried.
 */
repeatable?: boolean, first_seed: number,
/**
 * How many seeds the standings rest on.
 */
seeds: number, seeds_planned: number,
/**
 * The part of the whole run that this is, if it is only a part.
 */
shard?: Shard,
/**
 * The players, best first.
 */
players: Array<Standing>,
/**
 * The players that were added later, and are left out of the standings until they catch up.
 */
incomplete?: Array<Newcomer>,
/**
 * The calls of players that are no longer in the run.
 */
dropped?: DroppedCalls,
/**
 * The matches that the standings rest on. It is empty for a run of cases that has over 100,000.
 */
matches: Array<MatchLine>, matches_total: number,
/**
 * The most that the pick may cost for 1,000 decisions, if there is such a limit.
 */
max_usd_per_1000?: number,
/**
 * For cases, what the user wants of the pick.
 */
objective: Objective,
/**
 * If cases arrived at random times, how many were to do so each second for each player.
 */
rate: number | null,
/**
 * What the verdict compares, best first.
 */
contenders: Array<Contender>,
/**
 * Each pair of contenders that is worth a verdict.
 */
comparisons: Array<Comparison>,
/**
 * Each pair of players that has met.
 */
head_to_head: Array<HeadToHead>, };

export type ReportView = { title: string,
/**
 * The report, without its matches, which can be many.
 */
report: Report, conditions: Array<string>, tables: Array<Table>, charts: Array<Chart>,
/**
 * The same charts on white.
 */
light_charts: Array<Scene>,
/**
 * The same charts laid out for a phone, and those on white.
 */
narrow_charts: Array<Scene>, light_narrow_charts: Array<Scene>, matches_total: number,
/**
 * For cases and drills, the stops of a slider of deadlines.
 */
deadline_stops_ms: Array<number>,
/**
 * The verdict at each of those, in a saved report, which has no server to ask.
 */
by_deadline: Array<AtDeadline>, };

/**
 * One of the labels that an input was given.
 */
export type RivalLabel = {
/**
 * The label, or with several questions their labels joined by commas.
 */
label: string,
/**
 * The line of the first row that has it.
 */
line: number, rows: number, };

export type Role = "model" | "reference" | "control";

export type RunLine = { name: string, title: Translations, clock: ClockKind, players: Array<string>, seeds: number, seeds_planned: number, complete: boolean, running: boolean, modified_ms: number, };

export type RunList = {
/**
 * The runs, newest first.
 */
runs: Array<RunLine>,
/**
 * The files that look like runs and cannot be read.
 */
unreadable: Array<UnreadableRun>, };

export type RunStatus = { running: boolean,
/**
 * Whether it is only waiting for its calls in flight before it stops.
 */
stopping: boolean,
/**
 * Whether it is another process that is playing it, such as the command line, which alone can stop it.
 */
elsewhere: boolean, playing: Array<MatchInPlay>,
/**
 * What the user should hear at once, such as that a model is too slow to compete.
 */
advice: Array<string>,
/**
 * Why it stopped early, if this server was playing it and it did.
 */
stopped: string | null,
/**
 * How many matches have been finished or skipped.
 */
matches_done: number, matches: number,
/**
 * How many calls have been made.
 */
calls: number,
/**
 * The most that can have been spent.
 */
spent_usd: number,
/**
 * A provider's failure that is being retried.
 */
trouble: Worded | null,
/**
 * What is being done before any match can be played.
 */
activity: Worded | null, };

/**
 * A case, and the filters that list it. They are worked out here so that the page needs no copy of their rules.
 */
export type SavedCase = {
/**
 * The filters that it passes when all the models are judged.
 */
shown: Array<Shown>,
/**
 * The filters that it passes when one player is judged.
 */
shown_by_player: { [key in string]: Array<Shown> }, seed: number,
/**
 * The line of its file that it starts on.
 */
line: number,
/**
 * What the players saw. For a chat request, it is its messages as text, and the names of the tools.
 */
state: JsonValue,
/**
 * The right answer to each question. It is empty if the case has no label.
 */
labels: { [key in string]: JsonValue },
/**
 * If scores are agreement, the answer that they agree with.
 */
reference: { [key in string]: JsonValue },
/**
 * The answer of each player that has given one, in the setup's order.
 */
answers: Array<CaseAnswer>, };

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

export type ServedReport = { status: RunStatus, title: string,
/**
 * The report, without its matches, which can be many.
 */
report: Report, conditions: Array<string>, tables: Array<Table>, charts: Array<Chart>,
/**
 * The same charts on white.
 */
light_charts: Array<Scene>,
/**
 * The same charts laid out for a phone, and those on white.
 */
narrow_charts: Array<Scene>, light_narrow_charts: Array<Scene>, matches_total: number,
/**
 * For cases and drills, the stops of a slider of deadlines.
 */
deadline_stops_ms: Array<number>,
/**
 * The verdict at each of those, in a saved report, which has no server to ask.
 */
by_deadline: Array<AtDeadline>, };

export type ServerInfo = { version: string, folder: string, video: boolean, keys: Array<KeyStatus>,
/**
 * The players to suggest.
 */
models: Array<string>, max_upload_bytes: number, };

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

/**
 * Every `count`th seed, starting with the `index`th.
 */
export type Shard = {
/**
 * Which part this is, counting from 1.
 */
index: number, count: number, };

/**
 * What a case's answers must be like for it to be listed.
 */
export type Shown = "all" | "any_wrong" | "all_wrong" | "confidently_wrong" | "disagree" | "failed";

export type SimulatedTime = { tick_ms: number,
/**
 * Whether an action stays in force until the next one lands.
 */
holds_actions: boolean, };

/**
 * One player's results over the seeds that count. Its scores are negated if lower is better, as in a drill.
 */
export type Standing = { name: string,
/**
 * Its kind, such as `cpu` or `openai`.
 */
kind: string, role: Role, matches: number,
/**
 * How many it won. In a solo task, a win is the best score on a seed.
 */
wins: number, losses: number,
/**
 * How many it drew. In a solo task, a draw is a share of the best score.
 */
draws: number,
/**
 * Its share of the points on offer: 1 for a win, and a half for a draw.
 */
points: number | null, score_mean: number | null,
/**
 * The standard deviation of its scores.
 */
score_sd: number | null, score_total: number,
/**
 * The sum of its opponents' scores, head to head.
 */
score_against: number,
/**
 * For one of several models, its results with every other kind of player left out.
 */
among_models?: MatchTotals,
/**
 * Its Elo head to head, and otherwise its mean score. A sweep has none.
 */
rating: Interval | null,
/**
 * How many moves it was asked for.
 */
decisions: number,
/**
 * How many of them failed in each way.
 */
failures: { [key in string]: number },
/**
 * How long its moves took.
 */
latency_ms: Latency,
/**
 * The same for each shard of a merged run, since each one called from a machine of its own.
 */
latency_by_shard_ms?: Array<Latency>,
/**
 * The share of its moves that met the deadline, if there is one.
 */
within_deadline: number | null,
/**
 * For cases and drills, what 1,000 of its scored answers cost, if its price is known.
 */
cost_per_1000_usd: number | null,
/**
 * For cases, how it did on each label.
 */
by_label?: { [key in string]: LabelResult },
/**
 * For a hybrid, how many moves each half decided.
 */
decided_by?: { [key in string]: number },
/**
 * How many of its matches ended in each way.
 */
endings: { [key in string]: number },
/**
 * For a bot, its times and errors.
 */
bot?: BotStanding,
/**
 * The task's own figures. One with no samples is null.
 */
stats: { [key in string]: JsonValue },
/**
 * For each of the task's breakdowns, the total of each part.
 */
breakdowns?: { [key in string]: { [key in string]: number } },
/**
 * How many attempts it made, retries included.
 */
calls: number,
/**
 * What they cost, if the price is known. A call that left no bill counts at the most that it can have cost.
 */
cost_usd: number | null,
/**
 * How many calls timed out, were cut off or reported no usage, and may have been billed.
 */
unbilled_calls: number,
/**
 * The share of its calls that the provider failed.
 */
retry_rate: number | null,
/**
 * The latency of its moves, with their failed attempts and the waits between them.
 */
latency_with_retries_ms: Latency,
/**
 * The most calls that were in flight to its server at once.
 */
concurrency: number | null,
/**
 * For cases, how many it was asked each second while it was being called.
 */
rate_reached?: number, input_tokens: number,
/**
 * How many of those came from the provider's cache.
 */
cached_tokens: number,
/**
 * How many tokens it wrote, reasoning included.
 */
output_tokens: number, reasoning_tokens: number,
/**
 * The ids of the models that replied.
 */
models: Array<string>,
/**
 * How many calls cost more than their token cap allows, because the server ignored it.
 */
calls_over_token_cap: number,
/**
 * How many calls each host served, where a gateway says which one it used.
 */
hosts?: { [key in string]: number },
/**
 * The part of a move's latency that the server says it spent working. The rest is the network and queues.
 */
server_time_ms?: Latency,
/**
 * How late this machine was waking Shotclock during its moves, on average.
 */
machine_lag_ms?: number,
/**
 * The model that was asked for, or the command.
 */
model: string | null,
/**
 * Its options, as they were given. Of a path, only the file's name is kept.
 */
options: { [key in string]: string }, prompt_hash: string | null,
/**
 * The version of its embedding model.
 */
revision?: string,
/**
 * The day of its first scored call, in UTC.
 */
measured_from: string | null,
/**
 * The day of its last one.
 */
measured_to: string | null, };

export type StartReply = { name: string, };

/**
 * A case whose label may be wrong.
 */
export type SuspectCase = {
/**
 * Whether every model got it wrong. Otherwise, one got it wrong with high confidence.
 */
all_wrong: boolean, seed: number,
/**
 * The line of its file that it starts on.
 */
line: number,
/**
 * What the players saw. For a chat request, it is its messages as text, and the names of the tools.
 */
state: JsonValue,
/**
 * The right answer to each question. It is empty if the case has no label.
 */
labels: { [key in string]: JsonValue },
/**
 * If scores are agreement, the answer that they agree with.
 */
reference: { [key in string]: JsonValue },
/**
 * The answer of each player that has given one, in the setup's order.
 */
answers: Array<CaseAnswer>, };

/**
 * What a sweep found. Its results are negated if lower is better.
 */
export type Sweep = {
/**
 * What a result is: the percentage of points against the opponent, or else the task's score.
 */
measure: string,
/**
 * One curve for each player, best first by the result at its own latency.
 */
curves: Array<Curve>,
/**
 * The delays at which two players change places.
 */
crossings: Array<Crossing>, };

/**
 * The player in use today, and what replacing it with the pick would do to the score.
 */
export type Switch = { score_change: Interval,
/**
 * A player's name, or a hybrid's spec as `run` takes it.
 */
player: string,
/**
 * Its mean merit. For a hybrid that was worked out, this and `late` cover only the held-out half of the cases,
 * since the other half chose it. Only the pick's own interval is widened.
 */
score: Interval,
/**
 * How many cases `score` covers.
 */
cases: number,
/**
 * Its mean merit over every case that it answered. A real run reproduces this.
 */
score_on_all_cases: number, score_on_held_out_cases: Interval | null,
/**
 * The share of cases with no usable answer by the deadline.
 */
late: number, latency_p95_ms: number,
/**
 * What 1,000 decisions cost in US dollars, if that is known.
 */
cost_per_1000_usd: number | null,
/**
 * For a hybrid that was worked out, the share of cases on which it uses its slow half's answer.
 */
slow_share: number | null, hybrid: Halves | null, requirements: Array<CheckedRequirement>, };

export type Table = {
/**
 * An id that stays the same in every language and release.
 */
id: string, title: string,
/**
 * Whether it ranks players by their results, which makes it one of the tables to show first.
 */
is_ranking: boolean, columns: Array<Heading>, rows: Array<Array<string>>,
/**
 * A remark to go below it.
 */
note: string | null, };

/**
 * Where a player's latencies come from.
 */
export type Timing = "measured" | "simulated";

/**
 * How much delay a player can take. Its lead is its result less that of `random`, both at the shortest delay.
 */
export type Tolerance = {
/**
 * The share of that lead that counts as keeping it.
 */
kept_share: number,
/**
 * The longest delay that was tried up to which it keeps that share.
 */
delay_ms: number,
/**
 * The next delay that was tried, at which it does not. There is none if it keeps it at every delay.
 */
lost_at_ms: number | null,
/**
 * The longest delay up to which it is shown to keep it by more than chance.
 */
low_ms: number,
/**
 * The longest delay up to which it is not shown to lose it.
 */
high_ms: number, };

/**
 * One message in every language, for a reader who can switch between them.
 */
export type Translations = { en: string, ja: string, };

export type UnreadableRun = { name: string, problem: string, };

export type UploadReply = { id: number, name: string, preview: Preview, };

/**
 * A column that players do not see.
 */
export type WithheldColumn = { column: string,
/**
 * This names a label, if the column was withheld because its values map one-to-one onto that label's.
 */
reveals: string | null, };

/**
 * A message that JSON gives as its English text.
 */
export type Worded = string;
