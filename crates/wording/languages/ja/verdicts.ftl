# Verdicts.

verdict-champion = { $winners ->
    [1] 優勝
   *[other] 同点優勝
}は { $names } です（{ $seeds ->
    [1] このシードで
   *[other] 平均
} { $score } 点）。
verdict-ahead = { $leader } は { $others } を上回っています。
verdict-ahead-of-all = { $leader } はほかの全員を上回っています。
verdict-ahead-of-all-below = { $leader } は { $next } 以下の全員を上回っています。
verdict-level = { $leader } と { $trailer } の差はまだ判定できず、ほぼ互角に見えます。
verdict-needs-seeds = { $leader } と { $trailer } の差はまだ判定できません。この程度の差を確かめるには、あと約 { $more }が必要です。
verdict-one-player = 参加者が 1 人だけなので、比べる相手がいません。目安として `cpu` と `random` を加えてください。
