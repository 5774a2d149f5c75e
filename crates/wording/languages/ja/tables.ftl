# Tables.

heading-conditions = 条件
heading-charts = グラフ

table-standings = 順位表
table-references = 基準プレイヤーと対照群
table-authors = 書いたモデル別の成績
table-play = プレイ内容
table-failures = 失敗
table-hybrids = ハイブリッド
table-speed = 速度
table-shard-latency = シャード別の遅延
table-spend = 費用
table-bot-times = 1 手あたりの時間（{ $engine }）
table-bot-errors = エラー
table-calibration = 確率の正確さ
table-worst-decisions = 最も悪かった判断
table-sweep = 回答の遅延別の成績
table-comparisons = 2 者ずつの比較
table-confusions = 多かった取り違え
table-conflicts = ラベルが食い違う重複
table-suspects = 確認したいラベル

column-place = #
column-player = プレイヤー
column-model = モデル
column-programs = プログラム数
column-interval = 95% 区間
column-elo = Elo
column-record = 勝-敗-分
column-points = 勝点率
column-spread = ばらつき
column-failed = 失敗率
column-latency = 遅延
column-set-delay = 設定した遅延
column-endings = 終わり方
column-decisions = 判断の数
column-moves-decided = 下した判断の数
column-p50 = 中央値
column-p95 = 95 パーセンタイル
column-p99 = 99 パーセンタイル
column-mean = 平均
column-server-time = サーバー側の中央値
column-within-deadline = 制限時間内
column-mean-with-retries = 再試行込みの平均
column-concurrency = 同時呼び出し数
column-shard = シャード
column-calls = 呼び出し数
column-retried = 再試行率
column-tokens-in = 入力トークン
column-cached = キャッシュ
column-other-labels = ほかのラベル
column-tokens-out = 出力トークン
column-reasoning = 推論トークン
column-cost = 費用
column-answered-by = 応答したモデル
column-hosts = ホスト別の呼び出し数
column-bot = ボット
column-slowest = 最長
column-file = ファイル
column-games = ゲーム数
column-first-seed = 最初のシード
column-cause = 原因
column-brier = ブライアスコア
column-match = 試合
column-regret = 損失
column-answer = 回答
column-best = 最善の回答
column-own-latency = 自身の遅延
column-result-there = その遅延での成績
column-accuracy = 正解率
column-macro-f1 = マクロ F1
column-cases = ケース数
column-cost-per-1000 = 1,000 回の費用
column-leader = 上位
column-trailer = 下位
column-lead = 差（ポイント）
column-decided = 偶然を超える差
column-question = 質問
column-label = ラベル
column-line = 行
column-case = ケース

cell-yes = あり
cell-not-yet = 未確定
cell-answered-by-some = { $answer }（{ $all } モデル中 { $some }）
cell-answered-surely = { $answer }（{ $player }、確信度 { $confidence }）
cell-failed = （失敗）
cell-set-delay = { $time }（設定値）

note-unbilled = 使用量の報告がなかった { $calls }は、かかり得た最大の額で費用に含めています。
note-commonest-errors = 各ボットで多かった上位 { $count } 件です。すべて見るには --json を使います。
note-conflicts = これらのケースには、最も多くの行に付いたラベル（同数なら最初のもの）を使います。
cell-rival-label = { $label }（{ $rows ->
    [1] { $line } 行目
   *[other] { $line } 行目ほか計 { $rows } 行
}）
note-suspects = すべてのモデルが間違えたケースは { $all } 件、いずれかが自信を持って間違えたケースは { $confident } 件です。こうしたケースは、ラベルのほうが誤っていることがよくあります。
note-sweep = 指標は「{ $measure }」で、95% 区間を添えています。

table-matches = 試合結果
column-among-models = モデル間の勝-敗-分
column-overall = 全体の勝-敗-分
column-total = 合計
column-seed = シード
column-players = プレイヤー
column-score = スコア
cell-range = { $low }〜{ $high }
cell-versus = { $first } 対 { $second }
note-more-matches = 全 { $count } 試合は `shotclock report RUN --matches` で表示できます。
column-totals = { $unit ->
    [goals] 得点-失点
   *[other] { $label }
}
cell-tally = { $what } { $times }
table-answers = 回答の一覧
column-answer-id = 回答
table-choices = 候補
table-by-label = ラベル別
column-advice = 判定
column-held-out = 検証用の半分
column-no-answer = 時間内の回答なし
column-recall = 再現率
column-precision = 適合率
cell-pick = おすすめ
cell-cheaper = より安価
cell-current = 使用中
cell-fails-requirement = 要件未達
note-held-out = 実行していないハイブリッドはケースの半分で選んだものなので、残りの半分（検証用）で比べてください。
note-confidence = 確信度とは、最有力の選択肢の確率から次点の確率を引いた値です。チャットモデルでは、回答のトークンの確率です。
note-by-label = モデルごとに、見逃しの多い { $count } ラベルを示しています。JSON にはすべて含まれます。
note-full = すべての表は `shotclock report RUN --full`、各列の意味は `--definitions` で表示できます。
