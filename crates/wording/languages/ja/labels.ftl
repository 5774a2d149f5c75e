# Labels that games declare and run files store. A key is the English label, with hyphens between its words
# and N for each figure. The figures are $a to $d. What a model is sent is never translated, but only what is shown of it.

label = { $key ->
    [hockey] エアホッケー
    [tetris] テトリス
    [dash] ダッシュ
    [points] 点
    [goals] ゴール
    [progress] 到達度
    [reward] 報酬
    [Regret] 損失
    [Right-and-in-time] 時間内の正解率
    [paused] 一時停止
    [charged] 遅延込み
    [live] 実時間
    [late] 時間切れ
    [timeout] 応答なし
    [truncated] 途切れ
    [refused] 拒否
    [empty] 空の応答
    [unparsable] 形式違い
    [off-menu] 選択肢外
    [crashed] 異常終了
    [illegal-move] 不正な手
    [threw] 例外
    [unplayable] 実行不能
    [step-limit] ステップ超過
    [time-limit] 時間超過
    [memory-limit] メモリ超過
    [stack-limit] スタック超過
    [output-limit] 出力超過
    [person] 人間
    [program] プログラム
    [bot] ボット
    [built-in] 内蔵
    [built-in-solver] 内蔵ソルバー
    [built-in-control] 内蔵の対照群
    [JavaScript-bot] JavaScript ボット
    [contact] 打点
    [aim] 狙い
    [path] 経路
    [speed] 移動速度
    [power] パワー
    [action] 行動
    [move] 手
    [plan] 作戦
    [balanced] バランス
    [direct] 直線
    [banks] 壁当て
    [counter] カウンター
    [patient] 慎重
    [Goals] 先取点
    [Max-hits] 打数の上限
    [Max-seconds] 秒数の上限
    [Difficulty] 難易度
    [Decision-ticks] 判断の間隔（ティック）
    [Level] レベル
    [Latency] 遅延
    [Simulated-delay] 模擬の遅延
    [DECISION] 判断
    [THINKING] 思考中
    [Failed-answers] 失敗した回答
    [RUN-CHAMPION] 総合優勝
    [TOP-SCORE] 最高スコア
    [Progress] 進み具合
    [GOAL] ゴール
    [a-draw] 引き分け
    [Mallet] マレット
    [waiting] 待機
    [by-hand] 手動
    [on-its-answer] 回答を実行中
    [out-of-reach] 届かない
    [playbook-stands-in] 作戦で代打
    [playbook-idle-puck] 滞留球を作戦で処理
    [Adjustments] 補正
    [Clamps] 補正
    [none] なし
    [spot] 位置
    [wind-up] 助走
    [Saves] セーブ
    [Playbook-moves] 作戦の手
    [SURVIVED] 完走
    [TOPPED-OUT] ゲームオーバー
    [FORFEITED] 失格
    [Lines] ライン
    [Tetrises] テトリス
    [Triples] トリプル
    [Doubles] ダブル
    [Singles] シングル
    [Pieces] ピース数
    [Stack-height] 高さ
    [Holes] 穴
    [CLEARED] クリア
    [FELL] 落下
    [HIT-AN-ENEMY] 敵に衝突
    [OUT-OF-TIME] 時間切れ
    [STALLED] 停滞
    [seen] 観測位置
    [Coins] コイン
    [Time-left] 残り時間
    [Observation-age] 観測の古さ
    [When-and-where-does-your-mallet-hit-the-puck] いつ、どこでパックを打ちますか？
    [Where-do-you-send-the-puck] パックをどこへ打ちますか？
    [Which-way-does-your-mallet-travel-to-its-wind-up-spot] 助走の開始位置まで、どの経路で動きますか？
    [How-fast-does-your-mallet-travel-to-its-wind-up-spot] 助走の開始位置まで、どの速さで動きますか？
    [How-fast-may-your-mallet-swing-at-the-puck] どの速さでパックを打ちますか？
    [in-N-ms-at-N-velocity-N] { $a } ms 後に { $b } で、速度 { $c }
    [the-left-corner-of-the-opponents-goal] 相手ゴールの左隅
    [the-middle-of-the-opponents-goal] 相手ゴールの中央
    [the-right-corner-of-the-opponents-goal] 相手ゴールの右隅
    [off-the-left-wall-at-the-opponents-goal] 左の壁に当てて相手ゴールへ
    [off-the-right-wall-at-the-opponents-goal] 右の壁に当てて相手ゴールへ
    [a-side-wall-near-the-far-end-away-from-the-opponents-mallet] 相手のマレットから遠い、奥の側壁
    [the-corner-of-the-opponents-goal-away-from-their-mallet] 相手のマレットから遠いゴールの隅
    [a-straight-line] 直線
    [a-curve-that-bulges-N-px-to-the-left] 左に { $a } px ふくらむ曲線
    [a-curve-that-bulges-N-px-to-the-right] 右に { $a } px ふくらむ曲線
    [N-pxs-the-shot-strays-by-up-to-N-deg] { $a } px/s、打球のぶれは最大 { $b } 度
    [Where-do-you-drop-the-piece-r-is-its-rotation-and-x] ピースをどこに落としますか？ r は回転、x は左端の列です。
    [rests-above-the-top] 天井を越える
    [clears-N-holes-N-height-N-steps-N] 消去 { $a }、穴 { $b }、高さ { $c }、段差 { $d }
    [What-does-the-runner-do-next] ランナーは次に何をしますか？
    [walk-right-at-speed-N] 速さ { $a } で右へ歩く
    [run-right-at-speed-N] 速さ { $a } で右へ走る
    [slow-to-a-stop] 減速して止まる
    [jump-and-again-on-each-landing-keeps-its-speed-or-speeds-up] 着地のたびに跳ぶ。速さは保つか、歩く速さまで上げる
   *[other] { $text }
}
ending = { $ending ->
    [cleared] クリア
    [fell] 落下
    [hit_enemy] 敵に衝突
    [stalled] 停滞
    [out_of_time] 時間切れ
    [survived] 完走
    [topped_out] ゲームオーバー
    [goals] 先取点に到達
    [max_hits] 打数の上限
    [max_seconds] 秒数の上限
    [done] 終了
    [max_ticks] ティック数の上限
    [graded] 採点済み
    [unfinished] 未完了
   *[other] { $label }
}
title-drill = { $task }のドリル
title-sweep = { $task }のスイープ
