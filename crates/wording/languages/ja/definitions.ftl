# 各列の定義と、タスク固有の指標の見出し。

defined = { $headings }：{ $definition }
note-definitions = 各列の意味は `shotclock report RUN --definitions` で表示できます。

definition = { $column ->
    [column-place] この表での順位。同じ成績なら同順位。
    [column-player] この実行でのプレイヤーの名前。
    [column-players] 試合のプレイヤー（席順）。
    [column-model] プログラムを書いたモデル。
    [column-programs] そのモデルが書いたプログラムのうち、出場した数。
    [column-interval] 左の列の真の値が、95% の確からしさで含まれる範囲。おすすめの区間は、勝者が運に恵まれがちな分だけ広くしています。
    [column-elo] 全試合から求めた強さ。全プレイヤーの平均が 0 で、100 の差は勝点率 64% に当たる。
    [column-record] 全プレイヤーに対する勝ち・負け・引き分け。1 人用ゲームでは、そのシードの最高スコアを勝ちとする。
    [column-among-models] ほかのモデルだけを相手にした勝ち・負け・引き分け。1 人用ゲームでは、そのシードでモデル中の最高スコアを勝ちとする。
    [column-overall] 基準プレイヤーと対照群との試合も含めた勝ち・負け・引き分け。
    [column-points] 左の成績での勝点率。勝ちを 1、引き分けを 0.5 と数える。
    [column-totals] 同じ試合での総得点と総失点。
    [mean-score] 1 試合あたりの平均スコア。
    [named-score] 全回答の平均。損失は最善の回答と比べた得点の低さで、小さいほどよい。
    [label] すべての質問に正解し、制限時間があればそれにも間に合ったケースの割合。
    [column-spread] シード間でのスコアの標準偏差。
    [column-failed] 使える回答が時間内に得られなかった判断の割合。
    [column-latency] 質問を送ってから回答を得るまでの時間の中央値。
    [column-set-delay] 内蔵プレイヤーに設定した、模擬の遅延。
    [column-endings] 終わり方ごとの試合数。
    [column-total] 合計。ほかの列は、これに対する割合。
    [column-decisions] 回答を求められた判断の数。
    [column-moves-decided] ハイブリッドを構成する各プレイヤーが下した判断の数。
    [column-p50] 半数の判断が、この時間以内だった。
    [column-p95] 95% の判断が、この時間以内だった。
    [column-p99] 99% の判断が、この時間以内だった。
    [column-mean] 1 回の判断にかかった時間の平均。
    [column-server-time] サーバーが申告した処理時間の中央値。残りは通信と待ち行列の時間。
    [column-within-deadline] 制限時間に間に合った判断の割合。
    [column-mean-with-retries] プロバイダー側の失敗と再試行の待ち時間を含めた、遅延の平均。
    [column-concurrency] そのプロバイダーへ同時に送っていた呼び出しの最大数。
    [column-shard] 1 台のマシンが受け持った、実行の一部分。
    [column-calls] 送ったリクエストの数。ウォームアップと再試行を含む。
    [column-retried] プロバイダー側の原因で失敗した呼び出しの割合。
    [column-tokens-in] プロバイダーが報告した入力トークン数。
    [column-tokens-out] プロバイダーが報告した出力トークン数。
    [column-reasoning] プロバイダーが報告した推論トークン数。
    [column-cached] 入力トークンのうち、プロバイダーのキャッシュから読まれた割合。
    [column-other-labels] 同じ入力の行に付いている、ほかのラベル。
    [column-cost] 報告された使用量に、この実行の単価を掛けた費用（米ドル）。
    [column-answered-by] 応答に記されていたモデル ID。
    [column-asked-for] プレイヤーの種類と、指定したモデルまたはコマンド。
    [column-options] 指定したオプション。
    [column-prompt] 独自のテンプレートと、その内容のハッシュ。
    [column-measured-on] 採点対象の呼び出しを行った日（UTC）。
    [column-finished] 順位表の対象のうち、終えた数。
    [column-hosts] ゲートウェイが各ホストへ振り分けた呼び出しの数。
    [column-bot] この実行でのボットの名前。
    [column-slowest] 最も時間のかかった 1 手。
    [column-file] ボットを読み込んだファイル。
    [column-games] このエラーで終わったゲームの数。
    [column-first-seed] そのうち最初のゲームのシード。
    [column-cause] ファイル名と行番号、およびエラーの内容。
    [column-brier] 示した確率の二乗誤差。0 から 2 までで、小さいほどよい。
    [column-answer-id] `shotclock report RUN --match ID` に渡す ID。
    [column-match] `shotclock report RUN --match ID` に渡す ID。試合全体なら `video` にも使える。
    [column-seed] 試合中の偶然をすべて決める数。
    [column-score] 各プレイヤーの最終スコア。
    [column-reason] この試合を勧める理由。
    [column-regret] 最善の回答と比べた損失。単位はゲームのスコア。
    [column-answer] 実際の回答。
    [column-best] ロールアウトで最も成績のよかった回答。
    [column-own-latency] そのプレイヤーの遅延の中央値、または設定した遅延。
    [column-result-there] その遅延での成績を、曲線から読み取った値。
    [column-accuracy] かかった時間を問わない正解率。
    [column-macro-f1] ラベルごとの F1 スコアの平均。少数のラベルも同じ重みで数える。
    [column-cases] この行に該当するケースの数。
    [column-cost-per-1000] 判断 1,000 回あたりの費用（米ドル）。
    [column-agreement] 使用中のモデルと同じ回答を、制限時間があればその時間内に返したケースの割合。その回答が正しいとは限りません。
    [column-reference] 使用中のモデルの回答。
    [column-tool] ラベル、なければ使用中のモデルが呼び出すツール。
    [column-field] 回答のうち食い違った部分。`name` は、そのツールが呼ばれなかったことを表します。
    [column-advice] 判定での位置づけ。
    [column-held-out] ハイブリッドの選定に使わなかった、半分のケースでのスコア。
    [column-no-answer] 制限時間までに使える回答がなかった判断の割合。
    [column-recall] このラベルのケースのうち、時間内にそのラベルを答えた割合。
    [column-precision] このラベルを答えたケースのうち、実際にそのラベルだった割合。
    [column-leader] スコアが高いほうのモデル。
    [column-trailer] スコアが低いほうのモデル。
    [column-lead] 両方が回答したケースでの差（パーセントポイント）。
    [column-decided] 比較の数を考慮しても、差が偶然を超えているかどうか。
    [column-question] 対象の質問。
    [column-label] ファイルに記された正解。
    [column-line] ファイル内で、そのケースが始まる行。
    [column-case] ケース本文の冒頭。
   *[other] {""}
}
definition-delay = すべての回答がこの遅延で届くようにしたときの成績と、その 95% 区間。
definition-player-score = そのシードでの、各プレイヤーのスコア。
definition-regret-source = { $source ->
    [late] 平均損失のうち、時間切れの回答による分。
    [failed] 平均損失のうち、使えない応答による分。
   *[other] 平均損失のうち、この質問による分。最善の回答を 1 問ずつ実際の回答に置き換えて求める。
}
definition-part = { $key ->
    [goals_conceded-late] 回答が間に合わなかったか、125 ms なら `cpu` が防げる球に対して遅すぎた失点。
    [goals_conceded-failed] 応答は間に合ったものの、回答として使えなかった失点。
    [goals_conceded-own_goal] ゴールに向かっていなかったパックが、自分のマレットに当たって入った失点。
    [goals_conceded-unstoppable] `cpu` が答えていても防げなかった失点。
    [goals_conceded-out_of_reach] `cpu` なら防げた球なのに、マレットが届かない打ち方を選んだ失点。
    [goals_conceded-mishit] 届く打点を選んだのに、パックが入ってしまった失点。
    [runs_lost-late] 終了直前の回答が時間切れだったか、回答が一度も届かなかった。
    [runs_lost-failed] 終了直前の応答が、回答として使えなかった。
    [runs_lost-ran_into_gap] ジャンプせずに足場の端から落ちた。
    [runs_lost-jumped_into_gap] ジャンプしたが、穴に落ちた。
    [runs_lost-ran_into_enemy] ジャンプせずに敵にぶつかった。
    [runs_lost-jumped_into_enemy] ジャンプ中に敵にぶつかった。
    [runs_lost-stuck_at_wall] 壁に突き当たったまま進めなくなった。
    [runs_lost-dawdled] それ以外の理由で、停滞するか制限時間を過ぎた。
    [games_lost-late] 時間切れの回答から 5 ピース以内に、天井まで積み上がった。
    [games_lost-failed] 使えない応答から 5 ピース以内に、天井まで積み上がった。
    [games_lost-stacked_too_high] 自分で選んだ置き方で、天井まで積み上がった。
    [games_lost-forfeited] ボットがルールか制限に違反した。
   *[other] タスクが `{ $part }` として数えた割合。
}

heading-failure = { $kind ->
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
   *[other] { $kind }
}
definition-failure = { $kind ->
    [late] 制限時間を過ぎたか、もう使えなくなった後に届いた判断の割合（`late`）。
    [timeout] プレイヤーの `timeout` までに応答がなかった判断の割合（`timeout`）。
    [truncated] トークン数やサイズの上限で応答が途切れた判断の割合（`truncated`）。
    [refused] モデルが回答を拒んだ判断の割合（`refused`）。
    [empty] 応答が空だった判断の割合（`empty`）。
    [unparsable] 応答が指定の形式でなかった判断の割合（`unparsable`）。
    [off_menu] 選択肢にない回答だった判断の割合（`off_menu`）。
    [crashed] プログラムが終了するかエラーを出した判断の割合（`crashed`）。
    [illegal_move] 手を返さないか、置けない手を返した手の割合（`illegal_move`）。
    [threw] 例外が発生した手の割合（`threw`）。
    [unplayable] 構文エラーがあるか、関数が見つからなかった手の割合（`unplayable`）。
    [step_limit] 実行ステップ数の上限を超えた手の割合（`step_limit`）。
    [time_limit] 実行時間の上限を超えた手の割合（`time_limit`）。
    [memory_limit] メモリの上限を超えた手の割合（`memory_limit`）。
    [stack_limit] 呼び出しの深さの上限を超えた手の割合（`stack_limit`）。
    [output_limit] 出力量の上限を超えた手の割合（`output_limit`）。
   *[other] `{ $kind }` で失敗した判断の割合。
}

heading-figure = { $key ->
    [save_rate] セーブ率
    [unreachable_rate] 届かない打点
    [prediction_error_px] 予測誤差 (px)
    [aim_error_deg] 狙い誤差 (度)
    [clamps] 補正回数
    [playbook_stand_ins] 作戦での代打
    [playbook_lingering] 滞留球の処理
    [playbook_rows] 作戦の行数
    [touch_error_deg] 接触誤差 (度)
    [clear_rate] クリア率
    [clear_time_s] クリア時間 (秒)
    [coins_mean] コイン
    [observation_age_ms] 観測の古さ (ms)
    [fall_rate] 落下
    [enemy_rate] 敵に衝突
    [stall_rate] 停滞
    [stomps_mean] 踏んだ敵
    [survival_rate] 完走率
    [pieces_mean] ピース数
    [lines_mean] ライン数
    [singles] シングル
    [doubles] ダブル
    [triples] トリプル
    [tetrises] テトリス
    [tetris_rate] テトリス率
    [best_rate] 最善の回答
    [list_place] 選択肢の位置
    [first_listed] 先頭を選ぶ傾向
   *[other] { $label }
}
definition-figure = { $key ->
    [save_rate] セーブ数と失点の合計に占める、セーブの割合。
    [unreachable_rate] マレットが届かない打ち方を選んだ回答の割合。
    [prediction_error_px] 打ったときは選んだ打点とパックの距離、空振りのときはマレットとパックの距離。
    [aim_error_deg] 届く打点を選んだときの、打球の向きと狙いの角度差。
    [clamps] 回答をそのまま実行できず、動きを補正した回数。
    [playbook_stand_ins] 使えない応答の代わりに、作戦の手を打った回数。
    [playbook_lingering] 自陣にとどまったパックに、作戦の手を打った回数。
    [playbook_rows] 作戦の 20 行のうち、すべて埋まっていた行の数。
    [touch_error_deg] ブロックを含むすべての接触での、打球の向きと狙いの角度差。
    [clear_rate] ゴールに着いた割合。
    [clear_time_s] ゴールに着いたときの、ゲーム内時間の平均。
    [coins_mean] 1 回あたりに取ったコインの平均枚数。スコアには入らない。
    [observation_age_ms] 質問から回答が反映されるまでの、ゲーム内時間の平均。
    [fall_rate] 穴に落ちて終わった割合。
    [enemy_rate] 敵にぶつかって終わった割合。
    [stall_rate] 停滞するか、制限時間を過ぎて終わった割合。
    [stomps_mean] 1 回あたりに踏んだ敵の平均数。
    [survival_rate] すべてのピースを置ききったゲームの割合。
    [pieces_mean] 1 ゲームで置いたピースの平均数。
    [lines_mean] 1 ゲームで消したラインの平均数。
    [singles] 1 ライン消しの、1 ゲームあたりの平均回数。
    [doubles] 2 ライン消しの、1 ゲームあたりの平均回数。
    [triples] 3 ライン消しの、1 ゲームあたりの平均回数。
    [tetrises] 4 ライン消しの、1 ゲームあたりの平均回数。
    [tetris_rate] 消したラインのうち、4 ライン消しによるものの割合。
    [best_rate] 損失のなかった回答の割合。
    [list_place] 並べ替えた選択肢のどこを選んだかを 0 から 1 で表した値。偏りがなければ約 0.5。
    [first_listed] 先頭の選択肢を選んだ頻度を、偶然の場合と比べた倍率。偏りがなければ約 1。
   *[other] タスク固有の指標 `{ $key }`。
}
definition-failed-with-bots = 使える回答が時間内に得られなかった判断の割合。ボットでは、失格になったゲームの割合。
