# What each column means, and the headings of the tasks' own figures.

defined = { $headings }: { $definition }
note-definitions = `shotclock report RUN --definitions` says what each column means.

definition = { $column ->
    [column-place] The place in this table. Equal results share one.
    [column-player] The player's name in this run.
    [column-players] Who played, in the order of their seats.
    [column-model] The model that wrote the programs.
    [column-programs] How many of its programs played.
    [column-interval] The range in which the true value of the column before it probably lies. The pick's is wider, since a winner has usually been lucky.
    [column-elo] Strength from all of its matches, with the mean of all players at 0. A lead of 100 takes 64% of the points.
    [column-record] Wins, losses and draws against all players. In a solo game, a win is the best score on a seed.
    [column-among-models] Wins, losses and draws against the other models alone. In a solo game, a win is the best model's score on a seed.
    [column-overall] Wins, losses and draws with the reference players and controls included.
    [column-points] The share of the points in that record, with 1 for a win and a half for a draw.
    [column-totals] Its own total score and its opponents', in the same matches.
    [mean-score] The mean score of a match.
    [named-score] The mean over all answers. Regret is how much worse an answer is than the best one, so lower is better.
    [label] The share of cases with every answer right, and in time if there is a deadline.
    [column-spread] The standard deviation of the score between seeds.
    [column-failed] The share of decisions with no usable answer in time.
    [column-latency] The median time from sending an ask to having its answer.
    [column-set-delay] The simulated latency that a built-in player was given.
    [column-endings] How many of its matches ended in each way.
    [column-total] How many there were in all. The other columns are shares of this.
    [column-decisions] How many decisions it was asked for.
    [column-moves-decided] How many decisions each half of the hybrid made.
    [column-p50] Half of its decisions took this long or less.
    [column-p95] 95% of its decisions took this long or less.
    [column-p99] 99% of its decisions took this long or less.
    [column-mean] The mean time that a decision took.
    [column-server-time] The median time that the server says it spent working. The rest is the network and queues.
    [column-within-deadline] The share of decisions that met the deadline.
    [column-mean-with-retries] The mean latency, with the provider's failed attempts and the waits between them added.
    [column-concurrency] The most calls that were in flight to that provider.
    [column-shard] The part of the run that one machine played.
    [column-calls] How many requests were sent, with the warm-up and retries.
    [column-retried] The share of calls that the provider failed.
    [column-tokens-in] The input tokens that the provider reported.
    [column-tokens-out] The output tokens that the provider reported.
    [column-reasoning] The reasoning tokens that the provider reported.
    [column-cached] The share of the tokens read that came from the provider's cache.
    [column-other-labels] The other labels that rows with the same input have.
    [column-cost] The reported usage at the run's prices, in US dollars.
    [column-answered-by] The model ids that the replies gave.
    [column-asked-for] The kind of player, and the model or command that it was given.
    [column-options] The options that it was given.
    [column-prompt] Its own template, with a hash of the template's text.
    [column-measured-on] The days of its scored calls, in UTC.
    [column-finished] How many it has finished, of those that the standings rest on.
    [column-hosts] How many calls a gateway passed to each host.
    [column-bot] The bot's name in this run.
    [column-slowest] The longest that a move took.
    [column-file] The file that the bot was read from.
    [column-games] How many games this error ended.
    [column-first-seed] The seed of the first of those games.
    [column-cause] The error, after its file and line.
    [column-brier] The squared error of its probabilities, from 0 to 2. Lower is better.
    [column-answer-id] The id that `shotclock report RUN --match ID` takes.
    [column-match] The id that `shotclock report RUN --match ID` takes, as `video` does for a whole match.
    [column-seed] The number from which all of a match's chance comes.
    [column-score] The final score of each player.
    [column-reason] What makes the match worth watching.
    [column-regret] How much worse the answer is than the best one, in the game's score.
    [column-answer] The answer that was given.
    [column-best] The answer that did best in rollouts.
    [column-own-latency] The player's median latency, or the delay that it was given.
    [column-result-there] Its result at that latency, read off its curve.
    [column-accuracy] The share of cases that it got right, however long it took.
    [column-macro-f1] The mean of each label's F1 score, so that rare labels count as much as common ones.
    [column-cases] How many cases the row covers.
    [column-cost-per-1000] What 1,000 decisions cost, in US dollars.
    [column-agreement] The share of cases on which it gave the answer of the model in use, in time if there is a deadline. That answer may be wrong.
    [column-reference] What the model in use said.
    [column-tool] The tool that the label, or else the model in use, calls.
    [column-field] The part of the answer that differs. `name` means that the tool was not called.
    [column-advice] What the verdict makes of it.
    [column-held-out] The score on the half of the cases that did not help to choose any hybrid.
    [column-no-answer] The share of decisions with no usable answer by the deadline.
    [column-recall] The share of the cases with this label to which the player gave it in time.
    [column-precision] The share of the cases to which the player gave this label that really have it.
    [column-leader] The model with the higher score.
    [column-trailer] The model with the lower score.
    [column-lead] The gap in percentage points, on the cases that both answered.
    [column-decided] Whether the lead is more than chance, allowing for every comparison.
    [column-question] The question that was asked.
    [column-label] The right answer, as the file gives it.
    [column-line] The line of the file on which the case starts.
    [column-case] The start of the case's text.
   *[other] {""}
}
definition-delay = The result with every answer made to land after this delay, and its 95% interval.
definition-player-score = That player's score on the seed.
definition-regret-source = { $source ->
    [late] The part of the mean regret that came from late answers.
    [failed] The part of the mean regret that came from unusable replies.
   *[other] The part of the mean regret that this question cost, when the best answer is changed into the given one a question at a time.
}
definition-part = { $key ->
    [goals_conceded-late] No answer landed in time, or it landed too late for a save that `cpu` makes at 125 ms.
    [goals_conceded-failed] The reply came in time but could not be used.
    [goals_conceded-own_goal] The puck was not heading for the goal until the player's mallet touched it.
    [goals_conceded-unstoppable] `cpu`'s own answer would have let it in too.
    [goals_conceded-out_of_reach] `cpu` would have saved it, but the mallet could not make the hit that was chosen.
    [goals_conceded-mishit] The hit was within reach, and the puck still went in.
    [runs_lost-late] The last answer before the end was late, or none ever landed.
    [runs_lost-failed] The last reply before the end could not be used.
    [runs_lost-ran_into_gap] The runner went over an edge without jumping.
    [runs_lost-jumped_into_gap] The runner jumped, and came down in a gap.
    [runs_lost-ran_into_enemy] The runner hit an enemy without having jumped.
    [runs_lost-jumped_into_enemy] The runner hit an enemy during a jump.
    [runs_lost-stuck_at_wall] The run stalled with the runner pushing at a wall.
    [runs_lost-dawdled] The run stalled or ran out of time in any other way.
    [games_lost-late] The stack topped out within five pieces of a late answer.
    [games_lost-failed] The stack topped out within five pieces of an unusable reply.
    [games_lost-stacked_too_high] The player's own placements topped out.
    [games_lost-forfeited] A bot broke a rule or a limit.
   *[other] The share that the task counted as `{ $part }`.
}

heading-failure = { $kind ->
    [late] Late
    [timeout] Timed out
    [truncated] Cut off
    [refused] Refused
    [empty] Empty
    [unparsable] Unparsable
    [off_menu] Not an option
    [crashed] Crashed
    [illegal_move] Illegal move
    [threw] Threw
    [unplayable] Unplayable
    [step_limit] Step limit
    [time_limit] Time limit
    [memory_limit] Memory limit
    [stack_limit] Stack limit
    [output_limit] Output limit
   *[other] { $kind }
}
definition-failure = { $kind ->
    [late] The share of decisions that were slower than the deadline, or came once they could no longer be used (`late`).
    [timeout] The share of decisions that got no reply within the player's `timeout` (`timeout`).
    [truncated] The share of decisions that were cut off by a limit on tokens or size (`truncated`).
    [refused] The share of decisions that the model declined to answer (`refused`).
    [empty] The share of decisions that got a reply with nothing in it (`empty`).
    [unparsable] The share of decisions that got a reply that was not in the required form (`unparsable`).
    [off_menu] The share of decisions that got an answer that was not among the options (`off_menu`).
    [crashed] The share of decisions that ended the player's program or raised an error in it (`crashed`).
    [illegal_move] The share of moves that were missing or did not fit (`illegal_move`).
    [threw] The share of moves that threw an exception (`threw`).
    [unplayable] The share of moves that met a syntax error or a missing function (`unplayable`).
    [step_limit] The share of moves that ran more steps than are allowed (`step_limit`).
    [time_limit] The share of moves that ran for longer than is allowed (`time_limit`).
    [memory_limit] The share of moves that used more memory than is allowed (`memory_limit`).
    [stack_limit] The share of moves that nested calls more deeply than is allowed (`stack_limit`).
    [output_limit] The share of moves that printed more than is allowed (`output_limit`).
   *[other] The share of decisions that failed as `{ $kind }`.
}

# A task gives each of its figures an English heading.
heading-figure = { $label }
definition-figure = { $key ->
    [save_rate] Saves, as a share of saves and goals conceded.
    [unreachable_rate] The share of answers whose hit the mallet could not make.
    [prediction_error_px] How far the puck was from the chosen contact when it was hit, or from the mallet if it was missed.
    [aim_error_deg] The angle between a shot and its aim, for hits that were within reach.
    [clamps] How often the motor had to alter an answer in order to play it.
    [playbook_stand_ins] How many playbook moves were made in place of an unusable reply.
    [playbook_lingering] How many playbook moves were made on a puck that stayed in the half.
    [playbook_rows] How many of the playbook's 20 rows were complete.
    [touch_error_deg] The angle between a shot and its aim, for every touch, blocks included.
    [clear_rate] The share of runs that reached the goal.
    [clear_time_s] The mean game time of the runs that reached the goal.
    [coins_mean] The mean number of coins taken in a run. They do not score.
    [observation_age_ms] The mean game time from an ask to the landing of its answer.
    [fall_rate] The share of runs that ended in a gap.
    [enemy_rate] The share of runs that ended at an enemy.
    [stall_rate] The share of runs that stalled or ran out of time.
    [stomps_mean] The mean number of enemies stomped in a run.
    [survival_rate] The share of games in which every piece was placed.
    [pieces_mean] The mean number of pieces placed in a game.
    [lines_mean] The mean number of lines cleared in a game.
    [singles] The mean number of one-line clears in a game.
    [doubles] The mean number of two-line clears in a game.
    [triples] The mean number of three-line clears in a game.
    [tetrises] The mean number of four-line clears in a game.
    [tetris_rate] The share of lines that were cleared four at a time.
    [best_rate] The share of answers with no regret.
    [list_place] Where its picks stood among the shuffled options, from 0 to 1. With no bias it is near 0.5.
    [first_listed] How often it picked the first option, over how often chance would. With no bias it is near 1.
   *[other] The task's own figure `{ $key }`.
}
definition-failed-with-bots = The share of decisions with no usable answer in time. For a bot, the share of games that it forfeited.
