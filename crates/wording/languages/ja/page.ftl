# The page's own words. Every id here starts with `page-`.

## The frame, and what every view shares

page-air-hockey = エアホッケー
page-tetris = テトリス
page-dash = ダッシュ
page-cases = ケース
page-runs = 実行記録
page-models = モデル
page-cost-unknown = 費用不明
page-not-found = このアドレスには何もありません。
page-back-to-start = 最初の画面へ
page-pager = { $total }件中 { $from }–{ $to }

## Cases

page-browse-cases = ケースを見る
page-show = 表示
page-player = プレイヤー
page-every-model = すべてのモデル
page-label = ラベル
page-any-label = すべてのラベル
page-matching-cases = 該当するケース：{ $total }件
page-search-text = 本文を検索
page-confidence = 確信度 { $share }
page-request-and-reply = リクエストと返答
page-first-rows = 先頭の行
page-logged-rows = 各行は記録されたリクエストで、ラベルか応答を含んでいます。
page-label-columns = 正解が入っている列
page-input-columns = モデルに見せる列
page-file-too-big = { $name } は { $size } MiB を超えています。`shotclock run` で実行してください。
page-file = ファイル
page-choose-file = ファイルを選ぶ
page-loading = 読み込み中…
page-or-drop-one-here = またはここにドロップ
page-file-formats = CSV、TSV、JSON、JSONL、Excel に対応（1行に1ケース、{ $size } MiB まで）。アップロードしたファイルはサーバーのメモリにだけ置かれます。
page-your-own-cases = 自分のケースで比べる
page-cases-lead = その判断を制限時間内に任せられるモデルを調べます。
page-needs-label = 正解の列を選ぶと見積もりが表示されます。
page-needs-input = モデルに見せる列を選んでください。答えが分かってしまう列は外してください。
page-conditions = 条件
page-deadline = 制限時間
page-deadline-hint = 例：400ms
page-number-of-cases = ケース数
page-all = すべて
page-spend-cap = 費用の上限（USD）
page-call-cap = 呼び出しの上限
page-instructions = モデルへの指示
page-until-decided = 決着まで：劣ると分かったモデルは呼び出しをやめる
page-keep-copies = 同じ内容の行も別のケースとして数える
page-answer-id = 回答 { $id }
page-answers = 回答数
page-more-cases = ケースを{ $count }件追加
page-some-of-all = { $all }件中{ $some }件
page-complete-models = 打ち切ったモデルも最後まで実行する
page-saved-cases = このファイルには全{ $all }件のうち{ $some }件のケースが入っています。すべてのケースとリクエスト、応答は実行ファイルにあります。
page-mark = { $mark ->
    [right] 正解
    [wrong] 不正解
    [late] 時間切れ
   *[failed] 失敗
}
page-shown = { $shown ->
    [all] すべて
    [any_wrong] いずれかが不正解
    [all_wrong] すべて不正解
    [confidently_wrong] 自信のある不正解
    [disagree] モデル間で不一致
   *[failed] 時間切れまたは失敗
}
page-newcomer-cases = 追加したプレイヤーだけに質問します。追いつくまでスコアは今のままです。

## Simulators

page-score = 得点
page-decisions = 判断
page-unfinished = この試合はまだ終わっていません。
page-timeline = タイムライン
page-previous = 前へ
page-next = 次へ
page-chosen-decision = 選択中の判断
page-final-state = 最終状態
page-answer = 回答
page-time = 時間
page-landed-on-tick = 反映されたティック
page-next-reward = 次の質問までの報酬
page-move-number = 判断 { $ask }
page-state = 状態
page-tick-number = ティック { $tick }
page-timeline-length = { $time } × { $ticks } ティック
page-score-so-far = ここまでのスコア
page-answer-in-force = 有効な回答
page-waiting-for-answer = 回答待ち
page-failures-are-red = 失敗した回答は赤です。
page-range = { $low } 〜 { $high }

## Reports

page-no-calls = この判断ではモデルを呼び出していません。
page-request-attempt = リクエスト（パート { $part }、試行 { $attempt }）
page-none-was-stored = 保存されていません。
page-show-exact-text = 原文のまま表示
page-light-charts = グラフを白背景にする
page-at-another-deadline = 条件を変えてみる
page-none = なし
page-regraded = 保存済みの回答を採点し直します。モデルは呼び出しません。
page-plan-number = 作戦 { $ask }
page-ask = 質問
page-simulated-time = { $time }（模擬）
page-not-played = 未実行
page-answered = 回答済み
page-regret = 損失
page-given-answer = { $name } の回答
page-best-answer = 最善の回答
page-regret-in = 損失（{ $unit }）
page-graded-answer = 採点対象の回答
page-drill-lead = この局面までは内蔵プレイヤーがプレイしました。{ $name } はここで1回だけ回答し、その回答だけが採点されます。
page-watch-lead-up = ここまでのプレイを見る
page-go-to-graded = 採点対象の回答へ
page-regret-note = 損失は、最善の回答と比べて期待得点がどれだけ低いかを表します。
page-verdict = 判定
page-explanations = 勝因と敗因
page-what-columns-mean = 各列の意味
page-match-id = 試合 { $id }
page-matches = 試合
page-more-seeds = シードを{ $count }個追加
page-newcomer-matches = 追加したプレイヤーの試合だけを行います。追いつくまで順位表は今のままです。
page-versus = {" "}対{" "}
page-seed-at-delay = { $seed }（遅延 { $delay }）
page-replays = リプレイ
page-match = 試合
page-players = プレイヤー
page-saved-replays = このファイルには全{ $all }件中{ $some }件のリプレイがあります。実行ファイルには全件あります。
page-back-to-report = レポートへ戻る
page-report-title = レポート：{ $title }
page-unplayable = このリプレイは再生できません：{ $why }

## Runs on the server

page-add-player = プレイヤーを追加
page-new-player = 追加するプレイヤー
page-estimate = 見積もり
page-needs-players = すべてのプレイヤーを入力すると、見積もりが表示されます。
page-start = 開始
page-free = 無料
page-cost = 費用
page-calls = 呼び出し
page-whole-run-cap = 実行全体の費用の上限（USD）
page-as-before = 前回と同じ
page-video-needs-ffmpeg = 動画には ffmpeg が必要です
page-download-video = 動画をダウンロード
page-making-video = 動画を作成中…
page-back-to-run = 実行記録へ戻る
page-waiting = この試合は順番を待っています。
page-next-match = 次の試合
page-stopped-because = 停止しました：{ $why }
page-keys-lead = 入力したキーはサーバーのメモリにだけ保持され、ページには戻りません。
page-keys = APIキー
page-present = 設定済み
page-no-key = キーなし
page-forget = 消去
page-save = 保存
page-check-model = モデルを確認
page-check-lead = 小さな呼び出し1回で、キー、モデル、構造化出力を試します。
page-game = ゲーム
page-any-game = プレイできる最初のゲーム
page-model = モデル
page-checking = 確認中…
page-check = 確認
page-answered-in = { $name } は { $time } で応答しました。
page-hockey-against = このモデルとエアホッケーで対戦
page-play-against-model = モデルと対戦
page-player-number = プレイヤー { $number }
page-new-tournament = 新しいトーナメント
page-new-run-lead = サーバーが進行し、呼び出しをすべて保存します。タブを閉じても何も失われません。
page-format = 形式
page-pace = ペース
page-delays = 遅延の一覧
page-at-least = { $number }以上
page-spent = 価格既知のモデルへの支出
page-playing-elsewhere = コマンドラインなど別のプロセスが実行中です。止めるにはそちらで操作してください。
page-stopping = 停止しています…
page-resume = 再開
page-drop-player = { $player } を外して再開
page-storing-calls = 送信済みの呼び出しを保存しています。
page-in-play = 試合中
page-watch = 観戦
page-unreadable-files = 読み込めないファイル
page-problem = 問題
page-no-runs = 実行記録はまだありません。内蔵プレイヤーだけならキーは不要です。
page-newest-first = 新しい順
page-changed = 更新日時
page-running = 実行中
page-complete = 完了
page-stopped = 停止中
page-no-server = サーバーが応答しません。`shotclock serve` を起動し直し、表示されたアドレスを開いてください。
page-first-seed = 最初のシード
page-task = タスク
page-format-option = { $format ->
    [run] 試合
    [decide] 試合（決着がつくまで）
    [drill] ドリル：判断を1つずつ採点
   *[sweep] スイープ：遅延ごとの成績
}
page-setting = { $key ->
    [goals] 先取点
    [max_hits] 打数の上限
    [max_seconds] 秒数の上限
    [difficulty] 難易度
    [decision_ticks] 判断の間隔（ティック）
    [level] レベル
    [pieces] ピース数
   *[other] { $key }
}

## The games

page-dash-lead = プレイヤーが考えている間も、ランナーは進み続けます。
page-delay = 遅延
page-difficulty = 難易度
page-seed = シード
page-top = 上側
page-bottom = 下側
page-style = スタイル
page-noise = ノイズ
page-hockey-lead = 1打ごとに5つの質問。パックは答えを待ちません。
page-clock = クロック
page-goals = 先取点
page-hockey-blurb = 1対1の対戦。1打ごとに5つの選択式の質問に答えます。
page-tetris-blurb = 各モデルが書いたボットを貼り付け、同じピースで競わせます。
page-dash-blurb = 考えている間も走り続ける、横スクロールアクション。
page-headline = 締め切りのある判断は、どのAIモデルに任せるべきか？
page-introduction = モデルが同じ条件で3つのゲームを競います。信頼区間つきの順位、応答の遅れによる損失、全試合のリプレイが手に入ります。
page-test-your-own-cases = 自分のケースで試す
page-set-up-tournament = トーナメントを組む
page-compare-tetris-bots = ボットを比べる
page-play-air-hockey = ホッケーで遊ぶ
page-offline = このページはオフラインで動きます。モデルを対戦させるには：
page-offline-cases = 自分のラベル付きケースで試すときも、次のコマンドが必要です：
page-demo-players = 内蔵プレイヤー同士の対戦。模擬の遅延：
page-pause = 一時停止
page-play = プレイ
page-play-again = もう一度
page-watch-replay = リプレイを見る
page-paste-reply-first = 先に返答を貼り付けてください。
page-run = 実行
page-run-seeds = { $seeds }シードで実行
page-tetris-lead = 各モデルがボットを書き、どのボットにも同じピースが配られます。
page-level = レベル
page-pieces = ピース数
page-bots-are-playing = { $total } ゲーム中 { $done } ゲームが終了
page-progress = 進行状況
page-stop = 停止
page-result-stale = 前回の結果のあとでボットが変更されました。もう一度実行してください。
page-result-not-saved = このブラウザには保存できないため、再読み込みすると結果が消えます。
page-step-paste = 2. 返答を貼り付ける
page-bots-not-saved = このブラウザには保存できないため、再読み込みするとボットが消えます。
page-step-run = 3. 1つのシード、または複数のシードで実行する
page-seeds = シード数
page-player-kind = { $kind ->
    [cpu] cpu：ソルバー
    [human] あなた
    [random] random：でたらめ
    [fixed] fixed：同じ答え
   *[silent] silent：無回答
}
page-clock-option = { $clock ->
    [paused] paused：判断のみ評価
    [charged] charged：速さも評価
    [live] live：実時間
   *[other] ゲームの既定
}

## The contest between bots

page-add-bot = ボットを追加
page-undo-removing = { $name } の削除を取り消す
page-examples-note = greedy、tidy、stacker は見本で、どのモデルの作でもありません。
page-bot-too-big = { $name } は1 MBを超えており、ボットには大きすぎます。
page-bot-number = ボット{ $number }
page-colour = 色
page-name = 名前
page-open = 開く…
page-remove = 削除
page-reply = 返答
page-reply-hint = 返答をまるごと貼り付けるか、ファイルをドロップしてください。
page-seed-number = シード { $seed }
page-line-number = { $line }行目
page-result = 結果
page-save-image = 画像として保存
page-save-as-text = テキストで保存
page-save-as-csv = CSVで保存
page-full-prompt = 英語（全ルールつき）
page-your-own = 自分で書く
page-step-prompt = 1. 各モデルに同じプロンプトを渡す
page-prompt = プロンプト
page-copied = コピーしました
page-copy-prompt = プロンプトをコピー
page-restore-original = 元の文面に戻す
page-prompt-text = プロンプトの本文
page-bots-need-names = 順位を表示するには、ボットごとに別の名前を付けてください。
page-first-seed-shown = 最初のシード
page-bot-unnamed = このボットに名前を付けてください。
page-bot-name-taken = 同じ名前のボットがほかにあります。
page-bot-is-example = { $name } には見本 { $example } のコードが入っています。
page-bots = ボット
page-no-sandbox = このブラウザではボット用のサンドボックスを起動できませんでした。
page-contest-conditions = シード { $seeds } · レベル { $level } · { $pieces }ピース
page-mean-scores = 平均得点と95%区間
page-bot-hung = 1手に{ $seconds }秒かかったため停止しました

## The viewer

page-field-of-play = ゲーム画面
page-strategy-time = 作戦タイム
page-by-hand = 手動
page-plan-pending = は作戦を考えています…
page-plan-failed = は作戦なし：{ $why }
page-plan-ready = の作戦は準備完了
page-canned-line = 定型文
page-ends-have-changed = エンドが入れ替わりました。
page-defend-bottom = あなたは下のゴールを守ります。
page-defend-top = あなたは上のゴールを守ります。
page-mallet-controls = マウス、指、または矢印キーでマレットを動かします。
page-runner-aim = 穴と敵を飛び越えて、旗を目指します。
page-runner-controls = 矢印キーで移動、Shiftで疾走、Spaceでジャンプ。
page-escape-pauses = Escキーで一時停止と再開ができます。
page-replay = 最初から再生
page-finished = 終了
page-previous-decision = 前の判断
page-next-decision = 次の判断
page-position = 位置
page-speed = 速度
page-catch-up = 最新へ
page-to-end = 最後へ
page-unmute = ミュート解除
page-mute = ミュート
page-thinking = 思考中
page-no-decision-yet = 判断はまだありません。
page-decided-by = { $name } が判断
page-what-it-saw = 観測した状態
page-reason = 理由：
page-latency = 遅延
page-simulated-delay = 模擬の遅延
page-no-usable-answer = 有効な回答なし：{ $why }
page-best = 最善
page-not-finished = 走行中
page-ended-at = { $ending }（{ $seconds }秒）
page-left = 左
page-walk = 歩く
page-sprint = 走る
page-jump = ジャンプ
page-top-score = 最高スコア
page-leads = 首位
page-taunt = { $line ->
    [goal-0] 時間どおり。
    [goal-1] まだ考え中？
    [goal-2] 読みどおり。
    [goal-3] チク、タク。
    [smash-0] 受けてみろ。
    [smash-1] 急いで考えな！
   *[smash-2] 間に合わないよ。
}
page-ending = { $ending ->
    [cleared] クリア
    [fell] 落下
    [hit_enemy] 敵に衝突
    [stalled] 停滞
    [out_of_time] 時間切れ
   *[other] 終了
}
page-sheet = シート
page-encoding = 文字コード
page-column-names = 列名
page-column-names-hint = ヘッダーがない場合：本文,正解
page-sheet-with-label = ラベルのあるシート
page-file-empty = このファイルにはケースがありません。ヘッダーと、1 ケースにつき 1 行が必要です。
page-deadline-slider = ほかの制限時間
page-objective = おすすめに求める条件
page-current-player = 現在使っているプレイヤー
page-margin = 許容差
page-requirements = 要件（1 行に 1 つ）
page-weights = 重み（1 行に 1 つ）
page-rate = 毎秒のケース数
page-full-report = 詳しいレポート
page-save-report = レポートを保存
page-use-learned = このラベルで無料で学習する分類器「learned」も試す（ケースが十分にある場合）
page-write-value = モデルが値を書く（選択肢は見せない）
page-compared-parts = 比較する部分
page-reference = 使用中の回答
page-agreement-mark = { $mark ->
    [right] 一致
    *[wrong] 不一致
    }
page-label-cases = ケースにラベルを付ける
page-label-lead = 正しい回答を選んでください。ラベルはすぐに保存され、どのモデルの回答かは表示されません。
page-label-all = 回答が分かれたものだけでなく、すべてのケース
page-label-left = 済み { $done } 件、残り { $left } 件
page-label-done = ラベルを付けるケースはもうありません。
page-label-other = ほかの回答（O）
page-label-save = 保存
page-label-skip = 飛ばす（S）
page-label-undo = 元に戻す（U）
page-see-all-wrong = すべてのモデルが間違えたケースを見る
page-see-confidently-wrong = 自信を持って間違えたケースを見る
page-any-answer = すべての回答
page-line = ファイルの行
page-least-sure = 確信度の下限（%）
page-most-sure = 確信度の上限（%）
page-order = 並び順
page-order-option = { $order ->
    [line] 行の順
    [most_sure] 確信度の高い順
    [least_sure] 確信度の低い順
    *[run] 質問した順
    }
page-clear-filters = 絞り込みを解除
page-not-a-number = 「{ $text }」は数値ではないため、絞り込みに使っていません。
page-simulator-command = このページからはシミュレーターを起動できません。続きの実行やプレイヤーの追加には `shotclock resume` を使ってください。
page-paste-your-bots = ボットを貼り付ける
page-bot-is-hanging = { $name } がゲームの途中で応答しなくなりました。無限ループかもしれません。そうしたゲームは、終了までに 1 回あたり約 5 秒かかります。
page-bot-given-up = { $name } は最初の 3 ゲームで得点せずに時間切れになったため、残りの { $count } ゲームは行わず、失格として数えています。
page-after-the-end = その前にエピソードが終了
page-option = { $id ->
    [GOAL_LEFT] ゴール左
    [GOAL_CENTER] ゴール中央
    [GOAL_RIGHT] ゴール右
    [BANK_LEFT] 左の壁
    [BANK_RIGHT] 右の壁
    [CLEAR] クリア
    [AWAY_FROM_OPPONENT] 相手の逆
    [STRAIGHT] 直線
    [CURVE_LEFT] 左カーブ
    [CURVE_RIGHT] 右カーブ
    [MOVE_RIGHT] 歩く
    [SPRINT] 走る
    [JUMP] ジャンプ
    [IDLE] 止まる
    *[other] { $id }
    }
