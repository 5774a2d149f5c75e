# Names that games declare and run files store, and what a game's questions and options say.
# What a model is sent is never translated, but only what is shown of it.

label = { $key ->
    [hockey] エアホッケー
    [tetris] テトリス
    [dash] ダッシュ
    [points] 点
    [goals] ゴール
    [progress] 到達度
    [reward] 報酬
    [Regret] 損失
    [Right_and_in_time] 時間内の正解率
    [paused] 判断のみ
    [charged] 遅延込み
    [live] 実時間
    [late] 時間切れ
    [timeout] 応答なし
    [truncated] 途切れ
    [refused] 拒否
    [empty] 空の応答
    [unparsable] 形式違い
    [off_menu] 選択肢外
    [crashed] 異常終了
    [illegal_move] 不正な手
    [threw] 例外
    [unplayable] 実行不能
    [step_limit] ステップ超過
    [time_limit] 時間超過
    [memory_limit] メモリ超過
    [stack_limit] スタック超過
    [output_limit] 出力超過
    [person] 人間
    [program] プログラム
    [bot] ボット
    [built-in] 内蔵
    [built-in_solver] 内蔵ソルバー
    [built-in_control] 内蔵の対照群
    [JavaScript_bot] JavaScript ボット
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
   *[other] { $text }
}
failure = { label }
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
question-text = { $question ->
    [contact] いつ、どこでパックを打ちますか？
    [aim] パックをどこへ打ちますか？
    [path] 助走の開始位置まで、どの経路で動きますか？
    [speed] 助走の開始位置まで、どの速さで動きますか？
    [power] どの速さでパックを打ちますか？
    [move] ピースをどこに落としますか？ r は回転、x は左端の列です。
    [action] ランナーは次に何をしますか？
   *[other] { $text }
}
# An option has a number of $figures, which are $a to $d.
option-text = { $question ->
    [contact] { $a } ms 後に { $b } で、速度 { $c }
    [power] { $a } px/s、打球のぶれは最大 { $b } 度
    [move] { $figures ->
        [0] 天井を越える
       *[other] 消去 { $a }、穴 { $b }、高さ { $c }、段差 { $d }
    }
   *[other] { $option ->
        [GOAL_LEFT] 相手ゴールの左隅
        [GOAL_CENTER] 相手ゴールの中央
        [GOAL_RIGHT] 相手ゴールの右隅
        [BANK_LEFT] 左の壁に当てて相手ゴールへ
        [BANK_RIGHT] 右の壁に当てて相手ゴールへ
        [CLEAR] 相手のマレットから遠い、奥の側壁
        [AWAY_FROM_OPPONENT] 相手のマレットから遠いゴールの隅
        [STRAIGHT] 直線
        [CURVE_LEFT] 左に { $a } px ふくらむ曲線
        [CURVE_RIGHT] 右に { $a } px ふくらむ曲線
        [MOVE_RIGHT] 速さ { $a } で右へ歩く
        [SPRINT] 速さ { $a } で右へ走る
        [JUMP] 着地のたびに跳ぶ。速さは保つか、歩く速さまで上げる
        [IDLE] 減速して止まる
       *[other] { $text }
    }
}
