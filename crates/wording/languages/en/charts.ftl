# Charts.

chart-ratings = Ratings: { $title }, { $clock } clock
chart-case-scores = Scores: { $title }
chart-by-deadline = Score against deadline
chart-head-to-head = Head to head
chart-sweep = Result against answer delay
chart-strength-latency = { $measure } against latency
chart-strength-cost = { $measure } against cost
chart-latency = Latency spread
chart-failures = Failures
chart-calibration = Calibration

caption-ratings = Each dot is an estimate, and its bar the 95% interval. Two bars can overlap and the verdict still tell the players apart, since it compares them on the same problems.
caption-by-deadline = Each line is one player's stored answers, graded against each deadline. The highest line at your deadline is the best single choice.
caption-head-to-head = The share of points that each row took from each column.
caption-sweep = Each line is one player with its answers made to land after each delay. The ring marks its own latency.
caption-strength-latency = Up is better and left is faster. Only measured latencies are shown.
caption-strength-cost = Up is better and left is cheaper. Models of unknown price are left out.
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

chart-race = Score race
caption-race = Each line is one player's mean score as the game goes on. A game that ended early keeps its last score.
caption-breakdown = Each bar divides one player's own total, so it shows the mix and not the amount.
axis-share = Share of the player's total
axis-share-played = Share of a complete game
measure-strength = Strength
measure-score = Score
caption-pick = Each choice's score, with its 95% interval. The pick has a ring.
caption-pick-trade-off = Higher and further left is better. The pick has a ring.
chart-pick-cost = What a higher score costs
chart-pick-time = How long a higher score takes
axis-cost-per-1000 = Cost of 1,000 decisions
axis-p95 = Time within which 95% of answers come
axis-held-out = { $measure }, on the held-out half
