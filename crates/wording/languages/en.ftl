# The English wording of reports, in Fluent's syntax. An id never changes its meaning, since scripts may rely on it.

## Parts of sentences

verbatim = { $text }
list-next = { $first }, { $next }
list-and-last = { $first } and { $last }
list-and-more = { $first } and { $count } more
seeds = { $count } { $noun ->
    [case] { $count ->
        [one] case
       *[other] cases
    }
    [position] { $count ->
        [one] position
       *[other] positions
    }
   *[seed] { $count ->
        [one] seed
       *[other] seeds
    }
}
more-seeds = { $count } more { $noun ->
    [case] { $count ->
        [one] case
       *[other] cases
    }
    [position] { $count ->
        [one] position
       *[other] positions
    }
   *[seed] { $count ->
        [one] seed
       *[other] seeds
    }
}
matches = { $count ->
    [one] 1 match
   *[other] { $count } matches
}
calls = { $count ->
    [one] 1 call
   *[other] { $count } calls
}
mean-score = Mean { $unit }
named-score = { $label }, in { $unit }
unknown = unknown

## Verdicts

verdict-nothing-finished = No seed is finished, so there is no verdict.
verdict-champion = { $winners ->
    [one] Champion
   *[other] Joint champions
} by { $unit }: { $names }, with { $score } { $seeds ->
    [one] on this one seed
   *[other] on average
}.
verdict-ahead = { $leader } is ahead of { $others }.
verdict-ahead-of-all = { $leader } is ahead of all the others.
verdict-ahead-of-all-below = { $leader } is ahead of { $next } and all below.
verdict-level = { $leader } and { $trailer } cannot be told apart yet, and look level.
verdict-needs-samples = { $leader } and { $trailer } cannot be told apart yet: a model's programs differ, so it takes more samples as well as seeds.
verdict-needs-seeds = { $leader } and { $trailer } cannot be told apart yet: a gap of this size takes about { $more }.
verdict-needs-paid-seeds = { $leader } and { $trailer } cannot be told apart yet: a gap of this size takes about { $more } ({ $price }).
verdict-one-player = One player has nobody to be compared with; add `cpu` and `random` for a scale.
verdict-worse-than-control = { $player } does worse than the control { $control }.
verdict-unproven-against-control = { $player } is not yet shown to do better than the control { $control }.
verdict-no-better-than-control = { $player } does no better than the control { $control }.

verdict-no-model = Only the controls answered. Add a model, such as `anthropic:claude-haiku-4-5`, or a program of your own.

pick-use = Use { $player }: { $result }.
pick-no-better = Use none of these yet. The best is { $player }, which does no better than the control { $control }: { $result }.
pick-unproven = The best so far is { $player }, but it is not clearly better than the control { $control }: { $result }.
pick-right = it is right on { $score } of cases (95% interval { $low } to { $high })
pick-right-in-time = it is right within { $deadline } on { $score } of cases (95% interval { $low } to { $high })
pick-score = it scores { $score } (95% interval { $low } to { $high }), measured as { $measure }
pick-hybrid = That hybrid is worked out from the stored answers, and beats the best single model, { $single }, by more than chance.
pick-cheaper = { $player } cannot be told apart from it, and is cheaper: { $cost } against { $against } for 1,000 decisions.
pick-no-charge = no charge
pick-level = It is not yet shown that { $pick } is better than { $players }.
pick-over-ceiling = The ceiling of { $ceiling } for 1,000 decisions leaves out { $players }, for a cost that is higher or unknown.
pick-none-affordable = No model is known to cost { $ceiling } or less for 1,000 decisions.
pick-cut-short = The run stopped calling { $players } early, so figures for other deadlines and for hybrids rest on fewer cases. `shotclock resume RUN --complete` fills them in.

caution-race-regraded = The figures of { $players } are for a race that ended at the run's own deadline, and not at this one.
caution-same-model = { $players } asked for different models, but the same model answered them: { $model }. Check which models the server has loaded before you compare them.
caution-failures = { $player } failed { $share } of its decisions, most often as `{ $kind }`.
caution-several-hosts = { $player } was served by several hosts ({ $hosts }), so its latency is a mixture. To pin one, add `body.provider.only=["HOST"]` to the player.
caution-token-cap = The server of { $player } ignored the token cap, and billed for longer replies than were allowed.
caution-moves-made-for-it = { $player } owes { $share } of its moves to { $source }.
caution-drill-stand-ins = An earlier release graded this drill. In a game with a playbook, it let cpu's playbook play in place of a failed answer, which flatters { $players }. Run the drill again for a fair grade.
caution-sweep-deadline = An earlier release played this sweep under a deadline, so it counts slowness as poor judgement. Run the sweep again for a fair split.

sweep-crossing = { $slow } and { $fast } change places at about { $deadline }: { $slow } leads if it answers by then, and it takes { $latency }.
sweep-losses = { $player } loses { $judgement } to judgement and { $slowness } to slowness.
sweep-losses-beyond = { $player } loses { $judgement } to judgement and { $slowness } to slowness or more, since it is slower than the longest delay.
sweep-no-losses = Nobody loses anything to judgement, or to slowness at its own latency.
sweep-estimates = These are estimates, measured as { $measure }. The table has their intervals.
sweep-share-of-points = % of points against { $opponent }

## Conditions

conditions-clock = { $title }: { $details } ({ $measures })
conditions-sample = { $details }; { $settings }
condition-clock = { $kind } clock
condition-think-time = think time { $time }
condition-deadline = deadline { $time }
condition-pace = pace { $pace }
condition-seeds = { $seeds } from { $first }
condition-unfinished = Unfinished: { $finished } of { $seeds } from { $first }
condition-until-decided = played until decided
condition-shard = shard { $shard }
condition-real-time = 99% of ticks were within { $time } of the wall clock; { $matches } played again
cases-conditions = { $file }: { $sample }. { $scoring }
cases-all = all { $count } cases, shuffled by seed { $seed }
cases-some = { $used } of { $count } cases, shuffled by seed { $seed }
cases-unfinished = unfinished, with { $used } of { $planned } cases, shuffled by seed { $seed }
cases-options-shuffled = with each case's options shuffled
cases-scored = A case counts if every answer is right. There is no deadline.
cases-scored-in-time = A case counts if every answer is right within { $deadline }.
cases-question = { $id } ({ $options } options)
cases-sent = Players are sent { $columns }, and are asked for { $questions }.
cases-withheld = Withheld: { $columns }.
cases-withheld-leak = Withheld: { $column }, because it gives { $label } away. To send it, name it with --input.
cases-unlabelled = Skipped { $count ->
    [one] 1 row with no label, on line
   *[other] { $count } rows with no label, on lines
} { $lines }.
measures-judgement = judgement alone
measures-judgement-in-time = judgement in time
measures-judgement-and-speed = judgement and speed
measures-each-delay = each player at each delay

## Tables

heading-conditions = Conditions
heading-charts = Charts

table-standings = Standings
table-references = Reference and controls
table-authors = By the model that wrote them
table-play = Play
table-failures = Failures
table-hybrids = Hybrids
table-speed = Speed
table-shard-latency = Latency by shard
table-spend = Spend
table-bot-times = Time per move on { $engine }
table-bot-errors = Errors
table-calibration = Calibration
table-worst-decisions = Worst decisions
table-sweep = Result by answer delay
table-possible-hybrids = Hybrids that the answers allow
table-comparisons = Paired comparisons
table-confusions = Commonest confusions
table-suspects = Labels to check

column-place = #
column-player = Player
column-model = Model
column-programs = Programs
column-interval = 95% interval
column-elo = Elo
column-record = W-L-D
column-points = Points
column-spread = Spread
column-failed = Failed
column-latency = Latency
column-set-delay = Set delay
column-endings = Endings
column-decisions = Decisions
column-moves-decided = Moves decided
column-p50 = p50
column-p95 = p95
column-p99 = p99
column-mean = Mean
column-server-time = Server's own p50
column-within-deadline = Within deadline
column-mean-with-retries = Mean with retries
column-concurrency = Calls at once
column-shard = Shard
column-calls = Calls
column-retried = Retried
column-tokens-in = Tokens in
column-tokens-out = Tokens out
column-reasoning = Reasoning
column-cost = Cost
column-answered-by = Answered by
column-hosts = Calls by host
column-bot = Bot
column-slowest = Slowest
column-file = File
column-games = Games
column-first-seed = First seed
column-cause = Cause
column-brier = Brier score
column-match = Match
column-regret = Regret
column-answer = Answer
column-best = Best
column-own-latency = Own latency
column-result-there = Result there
column-accuracy = Accuracy
column-macro-f1 = Macro-F1
column-cases = Cases
column-cost-per-1000 = Cost of 1,000
column-slow-share = Slow half used
column-leader = Ahead
column-trailer = Behind
column-lead = Lead in points
column-decided = More than chance
column-question = Question
column-label = Label
column-line = Line
column-case = Case

cell-yes = yes
cell-not-yet = not yet
cell-answered-by-some = { $answer } ({ $some } of { $all })
cell-answered-surely = { $answer } ({ $player }, confidence { $confidence })
cell-failed = (failed)
cell-set-delay = { $time } (set)

note-unbilled = Cost counts { $calls } that left no bill at the most each can have cost.
note-commonest-errors = These are each bot's { $count } commonest; --json has them all.
note-possible-hybrids = These were not played. Each is scored on other cases than those that chose it.
note-suspects = Cases that every model got wrong: { $all }. Cases that one got confidently wrong: { $confident }. Such cases often have bad labels.
note-sweep = Measured as { $measure }, with 95% intervals.

## Charts

chart-ratings = Ratings: { $title }, { $clock } clock
chart-case-scores = Scores: { $title }
chart-by-deadline = Score against deadline
chart-head-to-head = Head to head
chart-sweep = Result against answer delay
chart-strength-latency = Strength against latency
chart-strength-cost = Strength against cost
chart-latency = Latency spread
chart-failures = Failures
chart-calibration = Calibration

caption-ratings = Each dot is an estimate, and its bar the 95% interval. Two bars can overlap and the verdict still tell the players apart, since it compares them seed by seed.
caption-by-deadline = Each line is one player's stored answers, graded against each deadline. The highest line at your deadline is the best single choice.
caption-head-to-head = The share of points that each row took from each column.
caption-sweep = Each line is one player with its answers made to land after each delay. The ring marks its own latency.
caption-strength-latency = Up is stronger and left is faster. Only measured latencies are shown.
caption-strength-cost = Up is stronger and left is cheaper. Models of unknown price are left out.
caption-latency = The dot is the median, the thick bar reaches the 95th percentile and the thin one the 99th.
caption-failures = The share of each player's decisions that failed, by kind.
caption-calibration = How often an option was the best answer, against the probability given to it. The dashed line is perfect.

axis-elo = Elo, with the field's mean at 0
axis-lower-is-better = { $measure } (lower is better)
axis-deadline = Deadline
axis-delay = Answer delay
axis-latency = Latency
axis-median-latency = Median latency
axis-cost = Cost of 1,000 decisions
axis-share-of-decisions = Share of decisions
axis-probability = Probability given
axis-share-best = Share that were the best answer

mark-deadline = deadline
mark-own-latency = { $time } { $kind ->
    [measured] measured
   *[set] set
}
mark-off-the-scale = { $mark }, off the scale
