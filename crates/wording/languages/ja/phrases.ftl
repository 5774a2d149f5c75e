# Parts of sentences.

verbatim = { $text }
list-next = { $first }、{ $next }
list-and-last = { $first }、{ $last }
list-and-more = { $first } ほか { $count } 件
seeds = { $count } { $noun ->
    [case] ケース
    [position] 局面
   *[seed] シード
}
more-seeds = { $count } { $noun ->
    [case] ケース
    [position] 局面
   *[seed] シード
}
matches = { $count } 試合
calls = { $count } 回の呼び出し
mean-score = { $unit ->
    [points] 平均得点
    [goals] 平均ゴール数
    [progress] 平均到達度
    [reward] 平均報酬
   *[other] 平均 { $unit }
}
named-score = { $label }（{ $unit }）
unknown = 不明
less-than = { $amount } 未満
