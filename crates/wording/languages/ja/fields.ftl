# What the page says in place of the command line's flags.

-flag-clock-paused = クロック「paused」
-flag-clock-charged = クロック「charged」
-flag-clock = 「クロック」
-flag-deadline = 「制限時間」
-flag-delays = 「遅延の一覧」
-flag-limit = 「ケース数」
-flag-max-calls = 「呼び出しの上限」
-flag-max-cost = 「費用の上限」
-flag-pace = 「ペース」
-flag-seeds = 「シード数」
-flag-seed = 「最初のシード」
-flag-until-decided = 「決着がつくまで」
-flag-label = 「正解が入っている列」
-flag-open = 「モデルが値を書く」
-flag-current = 「現在使用中のプレイヤー」
-flag-parts = 「比較する部分」
-flag-input = 「モデルに見せる列」
-flag-keep-copies = 「同じ内容の行も別のケースとして数える」
-flag-complete = 「打ち切ったモデルも最後まで実行する」
-flag-clock-paused-quoted = { -flag-clock-paused }
-flag-clock-charged-quoted = { -flag-clock-charged }
-flag-deadline-quoted = { -flag-deadline }
-flag-pace-quoted = { -flag-pace }

flag-name = { $flag ->
    [limit] { -flag-limit }
    [max-calls] { -flag-max-calls }
    [max-cost] { -flag-max-cost }
   *[seeds] { -flag-seeds }
}
flag-invalid = { $option ->
    [deadline] { -flag-deadline }
    [delays] { -flag-delays }
    [limit] { -flag-limit }
    [max-calls] { -flag-max-calls }
    [max-cost] { -flag-max-cost }
    [pace] { -flag-pace }
    [rate] { -flag-rate }
    [margin] 「許容差」
    [require] 「要件」
    [weight] 「重み」
    [seeds] { -flag-seeds }
    [seed] { -flag-seed }
   *[other] `{ $option }`
}: { $why }

# The page refuses a key for an address of the user's own, so it must not advise one.
key-not-sent = 独自の `url` には、指定しない限りキーを送りません。（コマンドラインでのみ）`key_env={ $example }` を付けてください
-flag-columns = 「列名」
-flag-sheet = 「シート」
-flag-encoding = 「文字コード」
-flag-rate = 「毎秒のケース数」
key-missing = { $unset }。このページの上にある「モデル」で入力してください
