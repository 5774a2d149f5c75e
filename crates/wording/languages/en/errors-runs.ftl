# Errors of requests, runs and run files.

flag-invalid = `{ $option }`: { $why }
option-not-whole = `{ $text }` is not a whole number from { $low } to { $high }
option-not-a-number = `{ $text }` is not a number from { $low } to { $high }
a-simulator = a simulator
add-until-decided = a run that was played { -flag-until-decided } chose its matches by the players that it had, so none can be added; start a new run
add-twin = `{ $twin }` is in the run already. To play it afresh, give it a new name.
check-no-call = It makes no call of its own, and needs no key.
check-reasoning = It spent { $reasoning_tokens } tokens on reasoning; a lower `effort=` is faster and cheaper.
check-slow = At this speed it needs { -flag-clock-paused-quoted } or a lower { -flag-pace-quoted }.
check-no-price = Its price is unknown; add `price_in=` and `price_out=` so that its cost can be counted.
check-easy-question = It works, but got an easy question wrong.
export-would-wait = its task would have to wait
export-cannot-replay = match { $id } cannot be played again: { $why }
export-damaged = match { $id } is damaged; `shotclock verify` says how
export-prompt-unused = a prompt is for the chat format alone; leave it out
export-cannot-write = cannot write the export: { $why }
option-not-a-switch = `{ $text }` is neither true nor false
option-not-a-setting = write `{ $text }` as KEY=VALUE
option-delay-count = give 2 to { $max_delays } times, such as 0ms,100ms,200ms,300ms,500ms,1s
hybrid-bad-halves = write `{ $kind }:FAST+SLOW` with the names of two other players, each a model or a built-in player, as in `a=cpu b=cpu { $kind }:a+b`
hybrid-race-needs-deadline = a race ends at the deadline, so give { -flag-deadline } to a run or a drill
hybrid-no-playbook = { $task } has no playbook for a coach to write; try `cascade:`
hybrid-no-confidence = `{ $fast_half }` reports no confidence; the fast half must be `cpu`, `jev`, `decisions`, a program that gives probabilities, or a chat model with `logprobs=on` whose server gives them
live-no-thread = cannot start the live clock's thread: { $why }
live-thread-failed = the live clock's thread failed
live-too-slow = match { $id } could not keep real time in { $live_takes } tries: a tick or an answer was held up for { $worst_ms } ms by this machine or by a provider's failure; free the machine, or run with { -flag-clock-charged-quoted }
setup-until-decided-unused = `until-decided` is for `run` alone; leave it out
setup-bot-other-game = a bot plays only { $game }; for { $task_name }, use `exec:COMMAND`
setup-bot-no-game = a bot cannot play { $task_name }; use `exec:COMMAND`
setup-no-controls = { $name } has no controls for a person; leave out `human`
setup-one-person = one `human` at most can play, and only under the live clock
setup-no-players = there are no players; add one
setup-needs-two = { $name } needs two players or more; add one, such as `cpu`
setup-too-many-pairs = { $players } players are over { $name }'s limit of { $max_head_to_head_players }; try `shotclock drill`
sweep-opponent-varies = --against takes a built-in player, such as `cpu,noise=0.5`, so that it never varies
decided-no-shards = { -flag-until-decided } needs every result in one place; leave out --shard
decided-needs-models = { -flag-until-decided } looks for the best of two models or more; add another
decided-needs-players = one player leaves nothing to decide; add another
decided-needs-range = { -flag-until-decided } needs scores that have a lowest and a highest value, which a simulator gives as `score_range`; add that, or give { -flag-seeds } instead
resume-complete-unused = { -flag-complete } is for cases that were run with { -flag-until-decided }; leave it out
plan-largest-case = for the largest case, { $why }
plan-other-settings = { $path } was played with other settings; choose another `out`
plan-person-needs-page = `human` plays at the arena page; start it with `shotclock serve`
setup-no-bots = no task here can be played by a bot
builtin-takes-no-model = a built-in player takes no model; put keys after a comma, as in `cpu,delay=300ms`
drop-complete = the run is complete, so no player holds it up; leave out --drop
drop-until-decided = a run that was played { -flag-until-decided } chose its matches by the players that it had, so none can be dropped; start a new run
drop-control = the others are measured against `{ $player }`, so it cannot be dropped
drop-half = the hybrid `{ $hybrid }` would lose a half; drop it too
drop-too-many = too few players would be left; start a new run
clock-think-time-unused = a think time applies only to a real-time game under { -flag-clock-paused-quoted }; leave it out or change the clock
clock-not-live = { $task } cannot be played under the live clock; use { -flag-clock-charged-quoted }
toml-invalid = line { $line } is not valid TOML: { $why }
toml-key-twice = `{ $key }` is given twice; keep one
toml-bad-questions = write one [questions.COLUMN] table for each label
toml-two-tasks = it names both a game and cases; keep one
toml-in-question = question `{ $id }`: { $why }
roster-too-many = { $count } players are over the limit of { $max_players }
roster-prompt-file = `prompt=` names a file, which only the command line and Python may do
roster-bad-name = a name is one line of up to { $max_name_chars } characters, not { $name }
roster-same-name = two players are named `{ $name }`; rename one
bot-needs-a-game = a bot can play only a game
cases-no-sweep = cases need no sweep; `run` them once, and `report --deadline` grades them against any deadline
cases-no-clock = nothing moves while a case is being answered; leave out { -flag-clock } and { -flag-pace }, and use { -flag-deadline } to count speed
only-cases-limit = { -flag-limit } is for a file of cases; for { $name }, use { -flag-seeds }
only-cases-copies = { -flag-keep-copies } is for a file of cases; leave it out for { $name }
only-cases-columns = labels, inputs and wording are for a file of cases; leave them out for { $name }
request-no-task = name a game or a file of cases
drill-is-paused = a drill gives everyone the same positions, so it is paused; use { -flag-deadline } to count speed
run-other-method = this { $title } was made with method version { $stored }, and this build has version { $version }, which chooses other { $noun }s; `report` still reads it, and the rest needs the Shotclock that made it
run-bad-settings = the run's settings are damaged
run-other-rules = this run was played under { $task } rules version { $stored }, and this build has version { $version }; `report` still reads it, and the rest needs the Shotclock that made it
trust-pass-flag = { $facts }; pass --trust if you mean to allow that
trust-in-file = in { $path }, { $facts }
check-repeatable = It is repeatable: one seed and the same actions gave the same { $ticks } { $ticks ->
    [one] tick
   *[other] ticks
} three times.
check-not-repeatable = It is not repeatable: one seed and the same actions gave another episode by tick { $tick }. It can still be run, but players will not meet the same luck. Draw all chance from the seed that `reset` gives.
check-steps-differ = A step of several ticks differs from as many steps of one, so results depend on the clock. Make sure that `step` holds the action for all of its `ticks`, and adds up their rewards.
check-slow-ticks = It takes { $time } over a tick of { $tick }, so it cannot keep real time under `--clock live`.
check-no-range = It gives no `score_range`, which { -flag-until-decided } needs.
simulator-holds-key = the simulator's command holds what looks like a key, and a run stores it; have the simulator read it from a variable
sweep-no-opponent = { $task } is played alone; leave out --against
sweep-of-turns = delay changes nothing in a game of turns until a turn is missed; use `run` with { -flag-deadline }
sweep-no-clock = a sweep sets each delay itself, whatever the latency; leave out { -flag-clock }
template-ignores-state = The template of `{ $name }` never uses `state`, so that player will not see what it decides on.
verify-missing = it is missing from a finished seed
verify-failed = match { $id } does not verify: { $why }
verify-no-replay = it has no replay
verify-other-clock = it was not played under the run's clock
verify-other-hash = its replay gives hash { $replayed }, and the run has { $stored }
verify-other-result = its stored result is not the one that its replay gives
verify-other-seed = its replay has another seed or other settings than the run
builtin-cannot-play = it cannot play { $task }; try `random`
drill-no-solver = { $task } has no solver to grade answers with; use `run`
verify-other-answers = its replay is not of this seed and its stored answers
verify-too-few-inputs = its replay has too few inputs
damage-unknown-player = a call is by no known player
damage-answer = match { $id } has no answer that fits its case
merge-failed = cannot merge into { $path }: { $why }
run-cannot-lock = cannot write beside { $path }: { $why }
run-is-locked = another process is writing { $path }; wait for it or stop it (`shotclock report` works meanwhile)
merge-nothing = give the shards to merge
merge-spare = Ignored the results of { $path }, another copy of shard { $shard }. Any calls of its own count in the spend.
merge-missing = missing shards: { $shards }; run each with --shard, and merge them all
merge-unfinished = Some shards are unfinished; `shotclock resume { $path }` plays the rest.
merge-other-run = { $path } and { $first } differ in `{ $key }`; merge only shards of one command
cannot-write = cannot write { $path }: { $why }
run-is-a-journal = { $path } is the journal of `shotclock write`, and not a run; give that command again to go on
damage-seats = its players do not fill its seats
damage-shard = its shard is not valid
damage-players = match { $id } has the wrong players
damage-replay = the replay of match { $id } is damaged: { $why }
damage-labels = the case on line { $line } has the wrong labels
damage-missing-case = it lacks the case of seed { $seed }
resume-shorter = { $flag } is the run's whole length, and it has { $length } already
shard-invalid = write `{ $text }` as I/N, with I from 1 to N and N up to { $max_shards }, such as 1/4
run-cannot-create = cannot create { $path }: { $why }
run-exists = { $path } exists and is never overwritten; choose another --out, or continue a run with `shotclock resume`
run-cannot-write = cannot write { $path }: { $why }; fix that first
report-not-cases = this is not a run of labelled cases
report-no-match = there is no { $what } { $id }; they go from 1 to { $last }, and 0 is the warm-up
report-old-drill = an earlier release made this drill, and did not store what another deadline or a pick needs; run the drill again
report-cannot-regrade = in a match each answer changes what is asked next, so only cases and drills can be graded against another deadline or cost
unknown-but-near = unknown { $what } `{ $given }`; did you mean `{ $name }`?
unknown-of-none = unknown { $what } `{ $given }`; there are none to give
unknown-among = unknown { $what } `{ $given }`; choose from { $names }
unknown-what = { $what }
in-file = { $path }: { $why }
and-also = { $first }, and { $next }
run-is-not-one = { $path } is not a Shotclock run; give a file that `shotclock run` wrote, such as one in runs/
run-cannot-read = { $path } cannot be read: { $why }
run-is-newer = { $path } is in run format { $version }, which needs a newer Shotclock
run-is-damaged = { $path } is damaged: { $why }
option-not-dollars = `{ $text }` is not a number of dollars, such as 0.5
check-large-ask = it answers a small ask, but for a { $task } { $what }, { $why }
check-playbook = playbook
check-move = move
check-failed = its reply failed as `{ $failure }`
check-failed-because = its reply failed as `{ $failure }`: { $note }
wanted-confidence = a confidence from 0 to 1
wanted-share = a number from 0 to 1
verify-off-schedule = it is not on the run's schedule
toml-bad-players = write `players = ["cpu", "random"]`, or one [[players]] table each
toml-no-task = it names no game; put the line `game = "NAME"` or `cases = "FILE"` at the top
toml-bad-options = write `options = {"{"} LABEL = "description" {"}"}`, or a list of labels
toml-no-kind = a [[players]] table needs a `kind`, such as `kind = "cpu"`, or a `bot`
trust-pass-argument = { $facts }; pass trust=True if you mean to allow that
objective-bad-margin = `{ $text }` is not a margin of 0% to 50%; write two points as 2%
objective-bad-weight = write `{ $text }` as LABEL=N, with N from 0.001 to 1,000,000, such as fraud=20
objective-bad-requirement = `{ $text }` is not a requirement; write score>=90%, late<=1%, recall(LABEL)>=95% or precision(LABEL)>=80%, and in a shell put it in quotes
objective-too-many = give at most { $most } requirements
only-cases-objective = a current player, a margin, requirements and weights are for a file of cases; leave them out
only-cases-rate = { -flag-rate } is for a file of cases; leave it out for { $name }
decided-no-rate = a queue takes time to build, and { -flag-until-decided } would empty it after every few cases; with { -flag-rate }, use { -flag-limit } instead
hybrid-old-rule = { $name } was played under an earlier release's rule for hybrids, so it keeps its results and gets no more. To play it under today's rule, add it under a new name.
call-failed-before = the provider failed this call before the run was resumed
option-not-whole-from = `{ $text }` is not a whole number of { $low } or more
decided-needs-current = with no labels, { -flag-until-decided } compares each model with the one in use; name that with { -flag-current }
drop-current = the cases are graded by the answers of { $player }, so it cannot be dropped
objective-needs-options = open answers have no labels such as `{ $name }` to weigh or to require; require score or late instead
