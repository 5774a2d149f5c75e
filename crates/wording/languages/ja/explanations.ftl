# Why each player won or lost.

heading-explanations = 勝因と敗因

why-record = { $rivals ->
    [models] モデル同士の対戦
   *[everyone] 全対戦
}では { $wins } 勝 { $losses } 敗 { $draws } 分でした。
why-best-scores = { $rivals ->
    [models] モデルの中
   *[everyone] 全プレイヤーの中
}で単独の最高スコアだったのは、{ $seeds } シード中 { $wins } 回です{ $draws ->
    [0] {""}
   *[other] （ほかに同点の首位が { $draws } 回）
}。
why-late = 回答の { $share } が時間切れでした。
why-unusable = 応答の { $share } は回答として使えませんでした。
why-shares = { $key ->
    [goals_conceded] 全試合での失点は { $total } で、主な原因は{ $parts }です。
    [runs_lost] クリアできなかったのは { $total } 回で、主な原因は{ $parts }です。
    [games_lost] 途中で終わったゲームは { $total } 回で、主な原因は{ $parts }です。
    [lines] 消したラインは { $total } 本で、主な内訳は{ $parts }です。
   *[other] `{ $key }` は { $total } 件で、主な内訳は { $parts }です。
}
why-none = { $key ->
    [goals_conceded] 失点はありませんでした。
    [runs_lost] すべてのステージをクリアしました。
    [games_lost] すべてのゲームを最後のピースまでプレイしました。
    [lines] ラインは 1 本も消せませんでした。
   *[other] `{ $key }` は 0 件でした。
}
why-in-common = その多くに共通していたのは、{ $parts }です。
why-habits = よく選んだのは、{ $parts }です。
why-led-throughout = 平均スコアは、ゲームの 1 割ごとのどの時点でも首位でした。
why-led-from = 平均スコアは、ゲームの { $step } の時点から首位を守りました。
why-led-until = 平均スコアはゲームの { $step } の時点では首位でしたが、最後まで守れませんでした。
why-regret = 損失の主な原因は、{ $parts }です。
why-no-clear-regret = 損失は、0 と区別できない大きさです。
part-with-share = { $part }（{ $share }）

# 内訳の項目のキーは、内訳のキーと項目名をハイフンでつないだものです。
part-name = { $key ->
    [goals_conceded-late] 回答の遅れ
    [goals_conceded-failed] 使えない応答
    [goals_conceded-own_goal] オウンゴール
    [goals_conceded-unstoppable] 防ぎようのないシュート
    [goals_conceded-out_of_reach] 届かない打点の選択
    [goals_conceded-mishit] 打ち損じ
    [runs_lost-late] 回答の遅れ
    [runs_lost-failed] 使えない応答
    [runs_lost-ran_into_gap] ジャンプせずに穴へ落ちたこと
    [runs_lost-jumped_into_gap] ジャンプして穴へ落ちたこと
    [runs_lost-ran_into_enemy] ジャンプせずに敵へぶつかったこと
    [runs_lost-jumped_into_enemy] ジャンプ中に敵へぶつかったこと
    [runs_lost-stuck_at_wall] 壁の前で進めなくなったこと
    [runs_lost-dawdled] 前に進まなかったこと
    [games_lost-late] 回答の遅れによる積み上がり
    [games_lost-failed] 使えない応答による積み上がり
    [games_lost-stacked_too_high] 積み上げすぎ
    [games_lost-forfeited] 失格
    [lines-singles] シングル
    [lines-doubles] ダブル
    [lines-triples] トリプル
    [lines-tetrises] テトリス
    [when_lost-slow_answer] ゲーム内で 267 ms を超えた回答
    [when_lost-hidden_enemy] 隠れていた敵
    [when_lost-sprinting] 歩きより速い移動
    [action-MOVE_RIGHT] 歩き
    [action-JUMP] ジャンプ
    [action-SPRINT] ダッシュ
    [action-IDLE] 停止
    [contact-C1] 最初の打点
    [contact-C2] 2 番目の打点
    [contact-C3] 3 番目の打点
    [contact-C4] 4 番目の打点
    [contact-C5] 5 番目の打点
    [contact-C6] 6 番目の打点
    [contact-C7] 7 番目の打点
    [contact-C8] 最後の打点
    [aim-GOAL_LEFT] ゴール左隅狙い
    [aim-GOAL_CENTER] ゴール中央狙い
    [aim-GOAL_RIGHT] ゴール右隅狙い
    [aim-BANK_LEFT] 左の壁を使うバンクショット
    [aim-BANK_RIGHT] 右の壁を使うバンクショット
    [aim-CLEAR] クリア
    [aim-AWAY_FROM_OPPONENT] 相手から遠い隅狙い
    [path-STRAIGHT] 直線の経路
    [path-CURVE_LEFT] 左に回り込む経路
    [path-CURVE_RIGHT] 右に回り込む経路
    [speed-S1] 最も遅い移動
    [speed-S2] 遅めの移動
    [speed-S3] 中くらいの速さの移動
    [speed-S4] 速めの移動
    [speed-S5] 最も速い移動
    [power-P1] 最も弱いスイング
    [power-P2] 弱めのスイング
    [power-P3] 強めのスイング
    [power-P4] 最も強いスイング
   *[other] `{ $part }`
}
heading-part = { $key ->
    [goals_conceded-late] 遅れ
    [goals_conceded-failed] 応答の失敗
    [goals_conceded-own_goal] オウンゴール
    [goals_conceded-unstoppable] 防御不能
    [goals_conceded-out_of_reach] 届かない打点
    [goals_conceded-mishit] 打ち損じ
    [runs_lost-late] 遅れ
    [runs_lost-failed] 応答の失敗
    [runs_lost-ran_into_gap] 跳ばずに落下
    [runs_lost-jumped_into_gap] 跳んで落下
    [runs_lost-ran_into_enemy] 跳ばずに衝突
    [runs_lost-jumped_into_enemy] 跳んで衝突
    [runs_lost-stuck_at_wall] 壁で停滞
    [runs_lost-dawdled] 進まず
    [games_lost-late] 遅れ
    [games_lost-failed] 応答の失敗
    [games_lost-stacked_too_high] 積み上げすぎ
    [games_lost-forfeited] 失格
    [lines-singles] シングル
    [lines-doubles] ダブル
    [lines-triples] トリプル
    [lines-tetrises] テトリス
   *[other] { $part }
}

table-breakdown = { $key ->
    [goals_conceded] 失点の原因
    [runs_lost] クリアできなかった原因
    [games_lost] 途中で終わった原因
    [lines] 消したラインの内訳
   *[other] { $key }
}

table-regret-sources = 損失の内訳
regret-source = { $source ->
    [late] 回答の遅れ
    [failed] 使えない応答
   *[other] 「{ $label }」の選択
}
heading-regret-source = { $source ->
    [late] 遅れ
    [failed] 応答の失敗
    [contact] 打点
    [aim] 狙い
    [path] 経路
    [speed] 移動速度
    [power] パワー
    [action] 行動
    [move] 置き方
   *[other] { $source }
}

table-highlights = 見どころの試合
column-reason = 理由
cell-reason = { $reason ->
    [closest] 上位 2 者の最も接戦だった試合
    [upset] 最大の番狂わせ
    [widest] 首位の最も大差の勝利
    [best] 首位の最高スコア
    [worst] 首位の最低スコア
    [rival_best] 2 位の最高スコア
   *[other] 最下位の典型的な試合
}
