# The page's own words. Every id here starts with `page-`.

## The frame, and what every view shares

page-air-hockey = Air hockey
page-tetris = Tetris
page-dash = Dash
page-cases = Cases
page-runs = Runs
page-models = Models
page-cost-unknown = cost unknown
page-not-found = There is nothing at this address.
page-back-to-start = Back to the start
page-pager = { $from }–{ $to } of { $total }

## Cases

page-browse-cases = Browse the cases
page-show = Show
page-player = Player
page-every-model = Every model
page-label = Label
page-any-label = Any label
page-matching-cases = Matching cases: { $total }
page-search-text = Search the text
page-confidence = { $share } sure
page-request-and-reply = Request and reply
page-first-rows = First rows
page-logged-rows = These rows are logged requests, which carry their own labels or responses.
page-label-columns = Columns with the right answers
page-input-columns = Columns that the models see
page-file-too-big = { $name } is over { $size } MiB. Give it to `shotclock run`.
page-file = File
page-choose-file = Choose a file
page-loading = Loading…
page-or-drop-one-here = or drop one here
page-file-formats = CSV, TSV, JSON, JSONL or Excel, with one case a row, up to { $size } MiB. The upload stays in the server's memory.
page-your-own-cases = Your own cases
page-cases-lead = Find out which model should make your decision, within your deadline.
page-needs-label = Tick the column with the right answers to see the estimate.
page-needs-input = Tick the columns for the models to see. Leave out any that could give the answer away.
page-conditions = Conditions
page-deadline = Deadline
page-deadline-hint = such as 400ms
page-number-of-cases = Number of cases
page-all = All
page-spend-cap = Spend cap, USD
page-call-cap = Call cap
page-instructions = Instructions for the models
page-until-decided = Until decided: stop calling a model once it is shown to be behind
page-keep-copies = Count identical rows as separate cases
page-answer-id = Answer { $id }
page-answers = Answers
page-more-cases = Add more cases: { $count }
page-some-of-all = { $some } of { $all }
page-complete-models = Complete the models that were cut short
page-saved-cases = This file holds { $some } of { $all } cases. The run file has them all, with every request and reply.
page-mark = { $mark ->
    [right] right
    [wrong] wrong
    [late] late
   *[failed] failed
}
page-shown = { $shown ->
    [all] All
    [any_wrong] Any wrong
    [all_wrong] All wrong
    [confidently_wrong] Confidently wrong
    [disagree] Models disagree
   *[failed] Late or failed
}
page-newcomer-cases = Only the new player is asked. The scores stay as they are until it catches up.

## Simulators

page-score = Score
page-decisions = Decisions
page-unfinished = This match has not been played to its end.
page-timeline = Timeline
page-previous = Previous
page-next = Next
page-chosen-decision = The chosen decision
page-final-state = Final state
page-answer = Answer
page-time = Time
page-landed-on-tick = Landed on tick
page-next-reward = Reward until the next ask
page-move-number = Move { $ask }
page-state = State
page-tick-number = tick { $tick }
page-timeline-length = { $ticks } ticks of { $time }
page-score-so-far = Score so far
page-answer-in-force = Answer in force
page-waiting-for-answer = Waiting for an answer
page-failures-are-red = A failed answer is red.
page-range = { $low } to { $high }

## Reports

page-no-calls = No model was called for this decision.
page-request-attempt = Request (part { $part }, attempt { $attempt })
page-none-was-stored = None was stored.
page-show-exact-text = Show the exact text
page-light-charts = Light charts
page-at-another-deadline = What if
page-none = none
page-regraded = The stored answers are graded again, with no call.
page-plan-number = Plan { $ask }
page-ask = Ask
page-simulated-time = { $time }, simulated
page-not-played = not played
page-answered = answered
page-regret = Regret
page-given-answer = { $name }'s answer
page-best-answer = The best answer
page-regret-in = Regret ({ $unit })
page-graded-answer = Graded answer
page-drill-lead = Built-in players led up to this position. { $name } then gave one answer, and only that is graded.
page-watch-lead-up = Watch the lead-up
page-go-to-graded = Go to the graded answer
page-regret-note = Regret is how much less the answer is expected to score than the best answer.
page-verdict = Verdict
page-explanations = Why they won or lost
page-what-columns-mean = What the columns mean
page-match-id = Match { $id }
page-matches = Matches
page-more-seeds = Add more seeds: { $count }
page-newcomer-matches = Only its own matches are played. The standings stay as they are until it catches up.
page-versus = {" "}v{" "}
page-seed-at-delay = { $seed }, at a delay of { $delay }
page-replays = Replays
page-match = Match
page-players = Players
page-saved-replays = This file holds { $some } of { $all } replays. The run file has them all.
page-back-to-report = Back to the report
page-report-title = Report: { $title }
page-unplayable = This replay cannot be played: { $why }

## Runs on the server

page-add-player = Add a player
page-new-player = New player
page-estimate = Estimate
page-needs-players = Name every player to see the estimate.
page-start = Start
page-free = Free
page-cost = Cost
page-calls = Calls
page-whole-run-cap = Spend cap for the whole run, USD
page-as-before = as before
page-video-needs-ffmpeg = Video needs ffmpeg
page-download-video = Download a video
page-making-video = Making the video…
page-back-to-run = Back to the run
page-waiting = This match is waiting for its turn.
page-next-match = Next match
page-stopped-because = It stopped: { $why }
page-keys-lead = A key entered here stays in the server's memory, and never returns to the page.
page-keys = Keys
page-present = present
page-no-key = no key
page-forget = Forget
page-save = Save
page-check-model = Check a model
page-check-lead = One small call tries the key, the model and its structured output.
page-game = Game
page-any-game = The first that it can play
page-model = Model
page-checking = Checking…
page-check = Check
page-answered-in = { $name } answered in { $time }.
page-hockey-against = Play air hockey against it
page-play-against-model = Play against a model
page-player-number = Player { $number }
page-new-tournament = New tournament
page-new-run-lead = The server plays it and stores every call, so closing this tab loses nothing.
page-format = Format
page-pace = Pace
page-delays = Delays
page-at-least = { $number } or more
page-spent = Spent on priced models
page-playing-elsewhere = Another process, such as the command line, is playing it. Stop it there.
page-stopping = Stopping…
page-resume = Resume
page-drop-player = Drop { $player } and resume
page-storing-calls = The calls that were already sent are being stored.
page-in-play = In play
page-watch = Watch
page-unreadable-files = Files that cannot be read
page-problem = Problem
page-no-runs = No runs yet. A tournament of built-in players needs no key.
page-newest-first = Newest first
page-changed = Changed
page-running = Running
page-complete = Complete
page-stopped = Stopped
page-no-server = The server does not answer. Start `shotclock serve` again, and open the address that it prints.
page-first-seed = First seed
page-task = Task
page-format-option = { $format ->
    [run] Matches
    [decide] Matches, until decided
    [drill] Drill: single decisions
   *[sweep] Sweep: result against delay
}
page-setting = { $key ->
    [goals] Goals
    [max_hits] Max hits
    [max_seconds] Max seconds
    [difficulty] Difficulty
    [decision_ticks] Decision ticks
    [level] Level
    [pieces] Pieces
   *[other] { $key }
}

## The games

page-dash-lead = The runner keeps going while its player thinks.
page-delay = Delay
page-difficulty = Difficulty
page-seed = Seed
page-top = Top
page-bottom = Bottom
page-style = Style
page-noise = Noise
page-hockey-lead = Five questions for every shot. The puck does not wait for the answers.
page-clock = Clock
page-goals = Goals
page-hockey-blurb = Head to head, with five multiple-choice questions for every shot.
page-tetris-blurb = Paste each model's bot, and race them on the same pieces.
page-dash-blurb = A platformer where every millisecond of thought is ground covered blind.
page-headline = Which AI model should make a decision that has a deadline?
page-introduction = Models play three games under identical conditions. You get a ranking with honest intervals, what latency cost each model, and a replay of every match.
page-test-your-own-cases = Test your own cases
page-set-up-tournament = Set up a tournament
page-compare-tetris-bots = Compare Tetris bots
page-play-air-hockey = Play air hockey
page-offline = This page works offline. To have models play, run:
page-offline-cases = Testing models on your own labelled cases also needs:
page-demo-players = Two built-ins, with simulated delays:
page-pause = Pause
page-play = Play
page-play-again = Play again
page-watch-replay = Watch the replay
page-paste-reply-first = Paste a reply first.
page-run = Run
page-run-seeds = Run { $seeds } seeds
page-tetris-lead = Each model writes a bot. Every bot gets the same pieces.
page-level = Level
page-pieces = Pieces
page-bots-are-playing = Games played: { $done } of { $total }
page-progress = Progress
page-stop = Stop
page-result-stale = The bots have changed since the last result. Run them again.
page-result-not-saved = This browser is not saving the result, so a reload will lose it.
page-step-paste = 2. Paste each reply
page-bots-not-saved = This browser is not saving the bots, so a reload will lose them.
page-step-run = 3. Run them on one seed, or on many
page-seeds = Seeds
page-player-kind = { $kind ->
    [cpu] cpu: the solver
    [human] You
    [random] random: any answer
    [fixed] fixed: one answer
   *[silent] silent: no answer
}
page-clock-option = { $clock ->
    [paused] paused: judgement alone
    [charged] charged: speed counts
    [live] live: the wall clock
   *[other] The game's default
}

## The contest between bots

page-add-bot = Add a bot
page-undo-removing = Undo removing { $name }
page-examples-note = greedy, tidy and stacker are examples, and stand for no model.
page-bot-too-big = { $name } is over 1 MB, which is too big for a bot.
page-bot-number = Bot { $number }
page-colour = Colour
page-name = Name
page-open = Open…
page-remove = Remove
page-reply = Reply
page-reply-hint = Paste the whole reply here, or drop a file.
page-seed-number = seed { $seed }
page-line-number = line { $line }
page-result = Result
page-save-image = Save as an image
page-save-as-text = Save as text
page-save-as-csv = Save as CSV
page-full-prompt = English, with every rule
page-your-own = Your own
page-step-prompt = 1. Give every model the same prompt
page-prompt = Prompt
page-copied = Copied
page-copy-prompt = Copy the prompt
page-restore-original = Restore the original
page-prompt-text = The prompt's text
page-bots-need-names = Give each bot a name of its own to see the ranking.
page-first-seed-shown = The first seed
page-bot-unnamed = Give this bot a name.
page-bot-name-taken = Another bot has this name.
page-bot-is-example = { $name } holds the code of the example { $example }.
page-bots = Bots
page-no-sandbox = This browser did not start the bots' sandbox.
page-contest-conditions = Seed { $seeds } · level { $level } · { $pieces } pieces
page-mean-scores = Mean scores, with 95% intervals
page-bot-hung = it was stopped after { $seconds } s on one move

## The viewer

page-field-of-play = The field of play
page-strategy-time = Strategy time
page-by-hand = by hand
page-plan-pending = is writing its playbook…
page-plan-failed = has no playbook: { $why }
page-plan-ready = has its playbook
page-canned-line = canned line
page-ends-have-changed = Ends have changed.
page-defend-bottom = You defend the bottom goal.
page-defend-top = You defend the top goal.
page-mallet-controls = Move your mallet with the mouse, a finger or the arrow keys.
page-runner-aim = Reach the flag. Jump over gaps and enemies.
page-runner-controls = Arrows move, Shift sprints, Space jumps.
page-escape-pauses = Escape pauses and resumes.
page-replay = Replay
page-finished = Finished
page-previous-decision = Previous decision
page-next-decision = Next decision
page-position = Position
page-speed = Speed
page-catch-up = Catch up
page-to-end = To the end
page-unmute = Unmute
page-mute = Mute
page-thinking = THINKING
page-no-decision-yet = No decision yet.
page-decided-by = Decided by { $name }
page-what-it-saw = What it saw
page-reason = Its reason:
page-latency = Latency
page-simulated-delay = Simulated delay
page-no-usable-answer = No usable answer: { $why }
page-best = best
page-not-finished = Not finished
page-ended-at = { $ending } at { $seconds } s
page-left = Left
page-walk = Walk
page-sprint = Sprint
page-jump = Jump
page-top-score = Top score
page-leads = Leads
page-taunt = { $line ->
    [goal-0] Right on time.
    [goal-1] Still thinking?
    [goal-2] Saw that coming.
    [goal-3] Tick, tock.
    [smash-0] Catch this.
    [smash-1] Think fast!
   *[smash-2] No time for that one.
}
page-ending = { $ending ->
    [cleared] Cleared
    [fell] Fell
    [hit_enemy] Hit an enemy
    [stalled] Stalled
    [out_of_time] Out of time
   *[other] Finished
}
page-sheet = Sheet
page-encoding = Encoding
page-column-names = Column names
page-column-names-hint = If it has no header: text,label
page-sheet-with-label = The one with the labels
page-file-empty = This file has no cases. It needs a header, and then a row for each case.
page-deadline-slider = Other deadlines
page-objective = What the pick must do
page-current-player = Player in use today
page-margin = Margin
page-requirements = Requirements, one a line
page-weights = Weights, one a line
page-rate = Cases a second
page-full-report = Full report
page-save-report = Save the report
page-use-learned = Also try “learned”, a classifier that is trained on these labels for free, if there are enough of them
page-write-value = The models write the value, and are shown no options
page-compared-parts = Parts to compare
page-reference = Answer in use
page-agreement-mark = { $mark ->
    [right] agrees
    *[wrong] differs
    }
page-label-cases = Label cases
page-label-lead = Choose the right answer. Each label is saved at once, and nothing shows which model said what.
page-label-all = Every case, and not only those that are disputed
page-label-left = Labelled: { $done }. Left: { $left }.
page-label-done = There is nothing more to label.
page-label-other = Another answer (O)
page-label-save = Save
page-label-skip = Skip (S)
page-label-undo = Undo (U)
page-see-all-wrong = See all that every model got wrong
page-see-confidently-wrong = See all the confident mistakes
page-any-answer = Any answer
page-line = Line in the file
page-least-sure = Confidence from, %
page-most-sure = Confidence up to, %
page-order = Order
page-order-option = { $order ->
    [line] By line
    [most_sure] Most sure first
    [least_sure] Least sure first
    *[run] As they were asked
    }
page-clear-filters = Clear the filters
page-not-a-number = “{ $text }” is not a number, so it is left out of the search.
page-simulator-command = The page cannot start a simulator. To go on with this run or add a player, use `shotclock resume`.
page-paste-your-bots = Paste your bots
page-bot-is-hanging = { $name } has stopped answering in a game, perhaps in an endless loop. Each such game takes about five seconds to end.
page-bot-given-up = { $name } ran out of time without scoring in its first three games, so its other { $count } were not played, and count as forfeits.
page-after-the-end = The episode ended first
page-option = { $id }
