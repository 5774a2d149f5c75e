# A match on screen. A person who plays in the page is named "you".

match-title = { $title } · シード { $seed } · { $clock }クロック
match-with-delay = { $title } · 遅延 { $delay }
match-with-pace = { $title } · ペース { $pace }×
match-with-speed = { $title } · { $speed } 倍速
match-turn = { $turn } 手目
player-name = { $name ->
    [you] あなた
    [lead-up] 内蔵プレイヤー
   *[other] { $name }
}

banner-winner = { $name ->
    [you] あなた
   *[other] { $name }{" "}
}の勝ち
banner-hit-limit = 打数の上限（{ $hits } 打）で終了
banner-time-limit = 時間の上限（{ $seconds } 秒）で終了
banner-lines = { $pieces } ピースで { $lines } ライン
banner-distance = { $seconds } 秒で { $percent }% 地点に到達
some-of-all = { $some } / { $all }
seconds = { $seconds } 秒
