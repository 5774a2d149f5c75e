# Why each player won or lost.

heading-explanations = Why they won or lost

why-record = { $rivals ->
    [models] Among the models
   *[everyone] Among all the players
}, it won { $wins }, lost { $losses } and drew { $draws }.
why-best-scores = { $rivals ->
    [models] Among the models
   *[everyone] Among all the players
}, it had the best score on { $wins } of { $seeds } { $seeds ->
    [one] seed
   *[other] seeds
}{ $draws ->
    [0] {""}
   *[other] , and shared it on { $draws }
}.
why-late = { $share } of its answers were late.
why-unusable = { $share } of its replies could not be used.
why-shares = { $key ->
    [goals_conceded] In all its matches it conceded { $total } { $total ->
        [one] goal
       *[other] goals
    }, to { $parts }.
    [runs_lost] It lost { $total } { $total ->
        [one] run
       *[other] runs
    }, by { $parts }.
    [games_lost] It lost { $total } { $total ->
        [one] game
       *[other] games
    } before the last piece, by { $parts }.
    [lines] It cleared { $total } { $total ->
        [one] line
       *[other] lines
    }, in { $parts }.
   *[other] Of its { $total } in `{ $key }`, the largest share went to { $parts }.
}
why-none = { $key ->
    [goals_conceded] It conceded no goal.
    [runs_lost] It cleared every level.
    [games_lost] It played every game to the last piece.
    [lines] It cleared no line.
   *[other] It had nothing in `{ $key }`.
}
why-in-common = Most of those losses involved { $parts }.
why-habits = Its answers favoured { $parts }.
why-led-throughout = Its mean score led at every tenth of the game.
why-led-from = Its mean score led from { $step } of the way through the game.
why-led-until = Its mean score led { $step } of the way through the game, but not at the end.
why-regret = Its regret came from { $parts }.
why-no-clear-regret = Its regret cannot be told from zero.
part-with-share = { $part } ({ $share })

# A part's key is its breakdown's key, a hyphen, and its own.
part-name = { $key ->
    [goals_conceded-late] slow answers
    [goals_conceded-failed] unusable replies
    [goals_conceded-own_goal] own goals
    [goals_conceded-unstoppable] unstoppable shots
    [goals_conceded-out_of_reach] choosing a hit out of reach
    [goals_conceded-mishit] mishits
    [runs_lost-late] answering late
    [runs_lost-failed] giving unusable replies
    [runs_lost-ran_into_gap] running into a gap without jumping
    [runs_lost-jumped_into_gap] jumping into a gap
    [runs_lost-ran_into_enemy] running into an enemy without jumping
    [runs_lost-jumped_into_enemy] jumping into an enemy
    [runs_lost-stuck_at_wall] getting stuck at a wall
    [runs_lost-dawdled] making too little progress
    [games_lost-late] topping out after late answers
    [games_lost-failed] topping out after unusable replies
    [games_lost-stacked_too_high] stacking too high
    [games_lost-forfeited] forfeiting
    [lines-singles] singles
    [lines-doubles] doubles
    [lines-triples] triples
    [lines-tetrises] tetrises
    [when_lost-slow_answer] an answer that took over 267 ms of game time
    [when_lost-hidden_enemy] an enemy that had been hidden
    [when_lost-sprinting] running faster than a walk
    [action-MOVE_RIGHT] walking
    [action-JUMP] jumping
    [action-SPRINT] sprinting
    [action-IDLE] standing still
    [contact-C1] the first contact
    [contact-C2] the second contact
    [contact-C3] the third contact
    [contact-C4] the fourth contact
    [contact-C5] the fifth contact
    [contact-C6] the sixth contact
    [contact-C7] the seventh contact
    [contact-C8] the last contact
    [aim-GOAL_LEFT] aiming at the left corner
    [aim-GOAL_CENTER] aiming at the centre
    [aim-GOAL_RIGHT] aiming at the right corner
    [aim-BANK_LEFT] banking off the left wall
    [aim-BANK_RIGHT] banking off the right wall
    [aim-CLEAR] clearing the puck
    [aim-AWAY_FROM_OPPONENT] aiming away from the opponent
    [path-STRAIGHT] a straight path
    [path-CURVE_LEFT] a curve to the left
    [path-CURVE_RIGHT] a curve to the right
    [speed-S1] the slowest approach
    [speed-S2] a slow approach
    [speed-S3] an approach at medium speed
    [speed-S4] a fast approach
    [speed-S5] the fastest approach
    [power-P1] the softest swing
    [power-P2] a soft swing
    [power-P3] a hard swing
    [power-P4] the hardest swing
   *[other] `{ $part }`
}
heading-part = { $key ->
    [goals_conceded-late] Too slow
    [goals_conceded-failed] Failed
    [goals_conceded-own_goal] Own goal
    [goals_conceded-unstoppable] Unstoppable
    [goals_conceded-out_of_reach] Out of reach
    [goals_conceded-mishit] Mishit
    [runs_lost-late] Late
    [runs_lost-failed] Failed
    [runs_lost-ran_into_gap] Ran into gap
    [runs_lost-jumped_into_gap] Jumped into gap
    [runs_lost-ran_into_enemy] Ran into enemy
    [runs_lost-jumped_into_enemy] Jumped into enemy
    [runs_lost-stuck_at_wall] Stuck at wall
    [runs_lost-dawdled] No progress
    [games_lost-late] Late
    [games_lost-failed] Failed
    [games_lost-stacked_too_high] Stacked too high
    [games_lost-forfeited] Forfeited
    [lines-singles] Singles
    [lines-doubles] Doubles
    [lines-triples] Triples
    [lines-tetrises] Tetrises
   *[other] { $part }
}

table-breakdown = { $key ->
    [goals_conceded] Goals conceded, by cause
    [runs_lost] Runs lost, by cause
    [games_lost] Games that ended early, by cause
    [lines] Lines, by size of clear
   *[other] { $key }
}

table-regret-sources = Regret, by source
regret-source = { $source ->
    [late] late answers
    [failed] unusable replies
   *[other] its choice of `{ $source }`
}
heading-regret-source = { $source ->
    [late] Late
    [failed] Failed
    [contact] Contact
    [aim] Aim
    [path] Path
    [speed] Speed
    [power] Power
    [action] Action
    [move] Move
   *[other] { $source }
}

table-highlights = Worth watching
column-reason = Why
cell-reason = { $reason ->
    [closest] The closest match between the top two
    [upset] The biggest upset
    [widest] The leader's widest win
    [best] The leader's best
    [worst] The leader's worst
    [rival_best] The runner-up's best
   *[other] A typical match of the last-placed player
}
