# A match on screen. A person who plays in the page is named "you".

match-title = { $title } · seed { $seed } · { $clock } clock
match-with-delay = { $title } · delay { $delay }
match-with-pace = { $title } · pace { $pace }×
match-with-speed = { $title } · speed { $speed }×
match-turn = turn { $turn }
player-name = { $name }

banner-winner = { $name } { $name ->
    [you] win
   *[other] wins
}
banner-hit-limit = Ended by the limit of { $hits } hits
banner-time-limit = Ended by the limit of { $seconds } s
banner-lines = { $lines } lines from { $pieces } pieces
banner-distance = { $percent }% of the way in { $seconds } s
some-of-all = { $some } of { $all }
seconds = { $seconds } s

banner-cleared = CLEARED
banner-fell = FELL
banner-hit-an-enemy = HIT AN ENEMY
banner-out-of-time = OUT OF TIME
banner-stalled = STALLED
dash-seen = seen
fact-progress = Progress
fact-coins = Coins
fact-time-left = Time left
fact-observation-age = Observation age
banner-survived = SURVIVED
banner-topped-out = TOPPED OUT
banner-forfeited = FORFEITED
fact-lines = Lines
fact-tetrises = Tetrises
fact-triples = Triples
fact-doubles = Doubles
fact-singles = Singles
fact-pieces = Pieces
fact-stack-height = Stack height
fact-holes = Holes
banner-goal = GOAL
banner-draw = a draw
mallet-by-hand = by hand
mallet-waiting = waiting
mallet-on-answer = on its answer
mallet-out-of-reach = out of reach
mallet-stand-in = playbook stands in
mallet-idle-puck = playbook, idle puck
adjustment-spot = spot
adjustment-wind-up = wind-up
adjustment-power = power
adjustment-path = path
adjustment-none = none
fact-mallet = Mallet
fact-adjustments = Adjustments
fact-saves = Saves
fact-playbook-moves = Playbook moves
honour-champion = RUN CHAMPION
honour-top-score = TOP SCORE
fact-latency = Latency
fact-simulated-delay = Simulated delay
card-decision = DECISION
card-thinking = THINKING
fact-failed-answers = Failed answers
