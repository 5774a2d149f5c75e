# Verdicts. A person who plays in the page is named "you", which takes other verbs.

verdict-nothing-finished = Nothing is finished, so there is no verdict.
verdict-champion = { $winners ->
    [one] Champion
   *[other] Joint champions
} by { $unit }: { $names }, with { $score } { $seeds ->
    [one] on this one seed
   *[other] on average
}.
verdict-ahead = { $leader } { $leader ->
    [you] are
   *[other] is
} ahead of { $others }.
verdict-ahead-of-all = { $leader } { $leader ->
    [you] are
   *[other] is
} ahead of all the others.
verdict-ahead-of-all-below = { $leader } { $leader ->
    [you] are
   *[other] is
} ahead of { $next } and all below.
verdict-level = { $doubt }, and they look level.
verdict-needs-samples = { $doubt }: a model's programs differ, so it takes more samples as well as seeds.
verdict-needs-seeds = { $doubt }: a gap of this size takes about { $more }.
verdict-needs-paid-seeds = { $doubt }: a gap of this size takes about { $more } ({ $price }).
verdict-one-player = One player has nobody to be compared with; add another, such as `random`, for a scale.
verdict-worse-than-control = { $player } { $player ->
    [you] do
   *[other] does
} worse than the control { $control }.
verdict-unproven-against-control = { $player } { $player ->
    [you] are
   *[other] is
} not yet shown to do better than the control { $control }.
verdict-no-better-than-control = { $player } { $player ->
    [you] do
   *[other] does
} no better than the control { $control }.

verdict-no-model = Only the controls answered. Add a model, such as `anthropic:claude-haiku-4-5`, or a program of your own.

pick-use = Use { $player }: { $result }.
pick-no-better = Use none of these yet. The best is { $player }, which does no better than the control { $control }: { $result }.
pick-unproven = The best so far is { $player }, but it is not clearly better than the control { $control }: { $result }.
pick-none = There is no pick: { $any_model } is shown to do better than always giving the commonest label, which is right on { $score } of cases.
pick-any-model = no model
pick-any-model-under = no model that costs { $ceiling } or less for 1,000 decisions
pick-right = it is right on { $score } of cases (95% interval { $low } to { $high })
pick-right-in-time = it is right within { $deadline } on { $score } of cases (95% interval { $low } to { $high })
pick-score = it scores { $score } (95% interval { $low } to { $high }), measured as { $measure }
pick-hybrid = It was worked out from the stored answers, and is scored on the { $cases } cases that did not help to choose it. The best single model is { $single }.
pick-cheaper = { $player } is cheaper, at { $cost } against { $against } for 1,000 decisions, and is shown to be { $closeness }.
pick-level = It is not yet shown that { $pick } is better than { $players }.
pick-over-ceiling = The ceiling of { $ceiling } for 1,000 decisions leaves out { $players }, for a cost that is higher or unknown.
pick-none-affordable = No model is known to cost { $ceiling } or less for 1,000 decisions.
pick-timeouts = A `timeout` cut off { $shares } while they could still have counted. They score as wrong, so the pick may differ with a longer `timeout`.
pick-share-of-answers = { $share } of the answers of { $player }
rare-label = Only { $count } of { $cases } cases { $count ->
    [one] is
   *[other] are
} labelled { $label }, so a score says little about { $count ->
    [one] it
   *[other] them
}: { $finds }.
rare-label-found = { $player } finds { $share } (with { $false_alarms } false { $false_alarms ->
    [one] alarm
   *[other] alarms
})
pick-cut-short = The run stopped calling { $players } early, so figures for other deadlines and for hybrids rest on fewer cases. `shotclock resume RUN --complete` fills them in.

caution-same-model = { $players } asked for different models, but the same model answered them: { $model }. Check which models the server has loaded before you compare them.
caution-failures = { $player } failed { $share } of its decisions, most often as `{ $kind }`.
caution-refused-cases = { $player } or its server refused { $count ->
    [one] 1 case, which scores as wrong: line
   *[other] { $count } cases, which score as wrong: lines
} { $lines } ({ $why }).
caution-earlier-copies = An earlier release made this run, and kept { $count ->
    [one] 1 copy of another case
   *[other] { $count } copies of other cases
}, so its results may look surer than they are. Run it again to count each case once.
caution-busy-made-late = This machine was busy while it timed { $player }, and woke Shotclock { $lag } late on average. About { $share } of the answers may be late for that reason alone, so run it again on an idle machine.
caution-busy = This machine was busy while it timed { $player }, and woke Shotclock { $lag } late on average, which adds to every latency. Run it again on an idle machine.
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

verdict-champion-by-matches = { $winners ->
    [one] Champion
   *[other] Joint champions
} by points: { $names }, with { $share } of the points against the other models.
doubt-of-order = { $leader } and { $trailer } cannot be told apart yet
doubt-of-title = { $leader } won this contest, but its lead over { $trailer } may be luck
caution-too-slow = { $player } takes about { $latency } to answer, and no player that takes over { $limit } can compete at this pace. It could at `{ -flag-pace } { $pace }`, or under { -flag-clock-paused-quoted }.
caution-misses-deadline = { $player } takes about { $latency } to answer, so it misses the deadline of { $deadline } at any pace. It could compete with a longer { -flag-deadline-quoted }.
advice-live-again = Match { $id } did not keep real time, so it is being played again, with new calls.
caution-before-paying = { $advice } Press Ctrl-C now if you do not want to pay for that.
pick-cascade-in-words = That means: ask { $fast } first, and ask { $slow } too if { $when }. Use the first sure answer, or else whatever has come by the deadline.
pick-race-in-words = That means: ask { $fast } and { $slow } at once, and use the answer of { $slow } if it comes in time.
pick-when-failed = it fails
pick-when-slow = it fails or has not answered after { $after }
pick-when-unsure = it fails or its confidence is under { $below }
pick-when-unsure-or-slow = it fails, its confidence is under { $below }, or it has not answered after { $after }
pick-late-and-cost = It gives no answer in time for { $late } of decisions, and the cost of 1,000 is { $cost }.
pick-maybe-cheaper = { $player } costs { $cost } against { $against } for 1,000 decisions, and may be { $closeness }. Showing that takes about { $more }.
pick-within-points = within { $margin } points of the pick
pick-about-as-good = about as good as the pick
pick-is-current = It is the player in use today, so nothing needs to change.
pick-switch = Switching from { $current } changes the score by { $change } points (95% interval { $low } to { $high }), late answers from { $old_late } to { $new_late }, and the cost of 1,000 from { $old_cost } to { $new_cost }.
pick-none-meets = There is no pick: no candidate meets every requirement.
pick-requirement-unmet = { $player } does not meet { $terms }.
pick-requirement-unshown = It meets { $terms } as measured, but not yet across the interval, so more cases could overturn that.
requirement-measured = `{ $term }` (at { $value }, 95% interval { $low } to { $high })
requirement-unmeasured = `{ $term }` (no case bears on it)
pick-weighted = Scores, late shares and precision count each case by the weight of its label: { $weights }.
load-rate-of = { $rate } for { $player }
load-measured = Cases arrived at random times, with { $rate } a second asked for. The rate reached was { $reached }.
load-not-measured = Load was not measured: the cases sent each second happened to be { $reached }. Give { -flag-rate } to test your real traffic.
load-no-deadline = There is no deadline, so a slow answer counts like a fast one. Give { -flag-deadline } to change that, which costs nothing.
caution-hybrid-regraded = The figures of { $players } are for hybrids that were played under the run's own deadline, so they are no candidates at this one.
learned-is-free-to-add = Adding `learned`, a classifier trained on these labels, is free: `shotclock resume RUN --add learned`.
learned-is-free = Adding `learned`, a classifier trained on these labels, to a new run is free.
learned-assumes = { $players } answered each case without having seen it or a near copy of it. That score assumes that future cases resemble these.
learned-from-sample = There are more cases than `learned` takes, so it learned from a random { $some } of the { $all }.
learned-rare-labels = There are only one or two cases of { $labels }, which is too few for `learned` to learn from.
pick-agrees = it agrees with the answers in use on { $score } of cases (95% interval { $low } to { $high })
pick-agrees-in-time = it agrees with the answers in use, within { $deadline }, on { $score } of cases (95% interval { $low } to { $high })
pick-needs-current = There is no pick, because the scores are only agreement. Enter the model in use as a player and name it with { -flag-current }, or label every case with `shotclock label RUN --all`.
pick-by-labels = It is picked because your labels show it to be better than { $current }.
pick-by-agreement = It is the cheapest choice whose agreement is shown to be within { $margin } points of that of { $current }.
pick-by-default = No cheaper choice is shown to be within { $margin } points of its agreement.
pick-within-points-of-current = within { $margin } points of the player in use
pick-switch-time = The time within which 95% of answers come goes from { $old } to { $new }.
agreement-with-itself = { $player } agrees with its own other answer on { $share } of cases, which is about the most that another model can.
agreement-lead = By the labels, { $leader } is ahead of { $trailer }, by about { $points } points.
agreement-labelled = Cases on which the models differ: { $disputed }, with labels on { $labelled }.
agreement-needs-labels = Cases on which the models differ: { $disputed }, with labels on { $labelled }. To learn which model is better, label some of them with `shotclock label RUN`, or in the page.
agreement-skipped = Cases that were skipped in labelling: { $count }. If they were the hard ones, the comparison is biased.
agreement-sample = The first { $count } cases all have labels. The share of those that is right and in time is { $scores }.
agreement-score-of = { $score } for { $player } (95% interval { $low } to { $high })
caution-changed-labels = Labels that were changed after the run: { $count }. Correcting only disputed labels favours the models, since a wrong label that they share stays.
caution-no-reference = Cases on which the player in use gave no usable answer to agree with: { $count }. They count against every player.
