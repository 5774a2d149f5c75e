# Errors of requests, runs and run files.

flag-invalid = `{ $option }`: { $why }
option-not-whole = `{ $text }` は { $low } から { $high } までの整数ではありません
option-not-a-number = `{ $text }` は { $low } から { $high } までの数ではありません
a-simulator = シミュレーター
add-until-decided = { -flag-until-decided } の実行は当時の参加者に合わせて試合を選んでいるため、追加できません。新しく実行してください
add-twin = `{ $twin }` はすでに実行に入っています。改めて実行するには、新しい名前を付けてください。
check-no-call = 自分では呼び出しを行わないため、キーは不要です。
check-reasoning = 推論に { $reasoning_tokens } トークンを使いました。`effort=` を下げると速く安くなります。
check-slow = この速さでは、{ -flag-clock-paused-quoted } にするか、{ -flag-pace-quoted } を下げる必要があります。
check-no-price = 価格が不明です。費用を数えられるよう、`price_in=` と `price_out=` を付けてください。
check-easy-question = 動作しますが、簡単な質問を間違えました。
export-would-wait = タスクの待機が必要になります
export-cannot-replay = 試合 { $id } を再生できません: { $why }
export-damaged = 試合 { $id } は壊れています。詳しくは `shotclock verify` で確認してください
export-prompt-unused = プロンプトは chat 形式でだけ使えます。外してください
export-cannot-write = エクスポートを書き込めません: { $why }
option-not-a-switch = `{ $text }` は true でも false でもありません
option-not-a-setting = `{ $text }` は KEY=VALUE の形で書いてください
option-delay-count = 0ms,100ms,200ms,300ms,500ms,1s のように、2 〜 { $max_delays } 個の時間を指定してください
hybrid-bad-halves = `a=cpu b=cpu { $kind }:a+b` のように、ほかの 2 人（モデルか組み込みプレイヤー）の名前で `{ $kind }:FAST+SLOW` と書いてください
hybrid-race-needs-deadline = レースは制限時間で終わるため、{ -flag-deadline } を指定してください
hybrid-no-playbook = { $task } にはコーチが書く作戦表がありません。`cascade:` を試してください
hybrid-no-confidence = `{ $fast_half }` は確信度を返しません。速い側には `cpu`、`jev`、`decisions`、確率を返すプログラム、または `logprobs=on` に対応したチャットモデルを指定してください
live-no-thread = ライブクロックのスレッドを開始できません: { $why }
live-thread-failed = ライブクロックのスレッドが異常終了しました
live-too-slow = 試合 { $id } は { $live_takes } 回試しても実時間を保てませんでした。このマシンかプロバイダーの障害で、ティックか回答が { $worst_ms } ms 遅れました。マシンの負荷を下げるか、{ -flag-clock-charged-quoted } で実行してください
setup-until-decided-unused = { -flag-until-decided } は試合にだけ使えます。外してください
setup-bot-other-game = ボットが遊べるのは { $game } だけです。{ $task_name } では、コマンドラインで `exec:COMMAND` を使ってください
setup-bot-no-game = ボットは { $task_name } をプレイできません。`exec:COMMAND` を使ってください
setup-no-controls = { $name } は人が操作できません。`human` を外してください
setup-one-person = `human` は 1 人まで、live のクロックでだけ参加できます
setup-no-players = プレイヤーがいません。1 人加えてください
setup-needs-two = { $name } には 2 人以上が必要です。`cpu` などを加えてください
setup-too-many-pairs = { $players } 人のプレイヤーは { $name } の上限 { $max_head_to_head_players } 人を超えています。`shotclock drill` をお試しください
sweep-opponent-varies = 対戦相手は、結果がぶれないよう `cpu,noise=0.5` などの組み込みプレイヤーにしてください
decided-no-shards = { -flag-until-decided } には、すべての結果が 1 か所に必要です。--shard を外してください
decided-needs-models = { -flag-until-decided } は 2 つ以上のモデルから最良のものを探します。もう 1 つ加えてください
decided-needs-players = 1 人では決着をつけられません。もう 1 人加えてください
decided-needs-range = { -flag-until-decided } には最小値と最大値のあるスコアが必要です。シミュレーターに `score_range` を加えるか、代わりに { -flag-seeds } を指定してください
resume-complete-unused = { -flag-complete } は { -flag-until-decided } で実行したケースにだけ使えます。外してください
plan-largest-case = 最大のケースについて、{ $why }
plan-other-settings = { $path } は別の設定で実行されています。別の `out` を選んでください
plan-person-needs-page = `human` はアリーナのページでプレイします。`shotclock serve` で起動してください
setup-no-bots = ここにはボットがプレイできるタスクがありません
builtin-takes-no-model = 組み込みプレイヤーにモデルは指定できません。`cpu,delay=300ms` のように、キーはカンマの後に書いてください
drop-complete = この実行は完了しているため、外す必要のあるプレイヤーはいません。--drop を外してください
drop-until-decided = { -flag-until-decided } の実行は、その時点のプレイヤーに応じて試合を選んでいるため、プレイヤーを外せません。新しい実行を始めてください
drop-control = `{ $player }` は比較の基準なので外せません
drop-half = ハイブリッド `{ $hybrid }` の片方がなくなります。これも一緒に外してください
drop-too-many = 残るプレイヤーが少なすぎます。新しい実行を始めてください
clock-think-time-unused = 思考時間は、{ -flag-clock-paused-quoted } のリアルタイムゲームにだけ使えます。外すか、クロックを変えてください
clock-not-live = { $task } は live のクロックでは遊べません。{ -flag-clock-charged-quoted } を使ってください
toml-invalid = { $line } 行目は正しい TOML ではありません: { $why }
toml-key-twice = `{ $key }` が 2 回指定されています。1 つにしてください
toml-bad-questions = ラベルごとに [questions.COLUMN] テーブルを 1 つ書いてください
toml-two-tasks = ゲームとケースの両方が指定されています。どちらか一方にしてください
toml-in-question = 質問 `{ $id }`: { $why }
roster-too-many = { $count } 人は上限の { $max_players } 人を超えています
roster-prompt-file = `prompt=` はファイルを指定するため、コマンドラインと Python でのみ使えます
roster-bad-name = 名前は { $max_name_chars } 文字までの 1 行にしてください。{ $name } は使えません
roster-same-name = `{ $name }` という名前のプレイヤーが 2 人います。片方の名前を変えてください
bot-needs-a-game = ボットがプレイできるのはゲームだけです
cases-no-sweep = ケースにスイープは不要です。1 回実行すれば、どの制限時間でも採点できます
cases-no-clock = ケースへの回答中に動くものはありません。{ -flag-clock } と { -flag-pace } を外し、速さは { -flag-deadline } で評価してください
only-cases-limit = { -flag-limit } はケースのファイル用です。{ $name } では { -flag-seeds } を使ってください
only-cases-copies = { -flag-keep-copies } はケースのファイル用です。{ $name } では外してください
only-cases-columns = ラベル・入力・文言はケースのファイル用です。{ $name } では外してください
request-no-task = ゲームかケースのファイルを指定してください
drill-is-paused = ドリルは全員に同じ局面を出すため、クロックは止まっています。速さは { -flag-deadline } で評価してください
run-other-method = この { $title } は方式の第 { $stored } 版で作られましたが、このビルドは第 { $version } 版で、選ぶ{ $noun }が異なります。レポートは読めますが、それ以外には当時の Shotclock が必要です
run-bad-settings = 実行の設定が壊れています
run-other-rules = この実行は { $task } のルール第 { $stored } 版で行われましたが、このビルドは第 { $version } 版です。レポートは読めますが、それ以外には当時の Shotclock が必要です
trust-pass-flag = { $facts }。許可する場合は --trust を付けてください
trust-in-file = { $path } で、{ $facts }
check-repeatable = 再現できます。同じシードと同じ行動で、同じ { $ticks } ティックが 3 回得られました。
check-not-repeatable = 再現できません。同じシードと同じ行動でも、ティック { $tick } までに別のエピソードになりました。実行はできますが、プレイヤーごとに運が異なります。乱数はすべて `reset` が渡すシードから作ってください。
check-steps-differ = 複数ティックの 1 ステップと、1 ティックずつのステップとで結果が異なるため、結果がクロックに左右されます。`step` が `ticks` の間ずっと行動を保ち、報酬を合計するようにしてください。
check-slow-ticks = { $tick } の 1 ティックに { $time } かかるため、`--clock live` では実時間を保てません。
check-no-range = { -flag-until-decided } に必要な `score_range` がありません。
simulator-holds-key = シミュレーターのコマンドにキーらしき文字列があり、実行ファイルに保存されてしまいます。シミュレーターが環境変数から読むようにしてください
sweep-no-opponent = { $task } は 1 人用です。対戦相手を外してください
sweep-of-turns = ターン制のゲームでは、手番を逃すまで遅延は影響しません。{ -flag-deadline } を付けた試合で比べてください
sweep-no-clock = スイープはレイテンシに関係なく遅延を自分で決めます。{ -flag-clock } を外してください
template-ignores-state = `{ $name }` のテンプレートは `state` を使っていないため、このプレイヤーには判断の対象が見えません。
verify-missing = 完了したシードから欠けています
verify-failed = 試合 { $id } を検証できません: { $why }
verify-no-replay = リプレイがありません
verify-other-clock = この実行のクロックでプレイされていません
verify-other-hash = リプレイのハッシュは { $replayed } ですが、実行ファイルには { $stored } とあります
verify-other-result = 保存された結果がリプレイの結果と一致しません
verify-other-seed = リプレイのシードまたは設定が実行と異なります
builtin-cannot-play = { $task } は遊べません。`random` を試してください
drill-no-solver = { $task } には回答を採点するソルバーがありません。試合で比べてください
verify-other-answers = リプレイがこのシードと保存された回答に一致しません
verify-too-few-inputs = リプレイの入力が足りません
damage-unknown-player = 不明なプレイヤーの呼び出しがあります
damage-answer = 試合 { $id } には、ケースに合う回答がありません
merge-failed = { $path } に統合できません: { $why }
run-cannot-lock = { $path } のフォルダーに書き込めません: { $why }
run-is-locked = 別のプロセスが { $path } に書き込み中です。終わるのを待つか、止めてください
merge-nothing = 統合するシャードを指定してください
merge-spare = { $path } はシャード { $shard } の別のコピーなので、結果は使いませんでした。その呼び出しは費用に含めます。
merge-missing = シャードが足りません: { $shards }。それぞれを --shard で実行してから、すべてを統合してください
merge-unfinished = 未完了のシャードがあります。残りは `shotclock resume { $path }` で実行できます。
merge-other-run = { $path } と { $first } は `{ $key }` が異なります。同じコマンドのシャードだけを統合してください
cannot-write = { $path } に書き込めません: { $why }
run-is-a-journal = { $path } は `shotclock write` の記録で、実行ファイルではありません
damage-seats = プレイヤーの数が足りません
damage-shard = シャードが正しくありません
damage-players = 試合 { $id } のプレイヤーが正しくありません
damage-replay = 試合 { $id } のリプレイが壊れています: { $why }
damage-labels = { $line } 行目のケースのラベルが正しくありません
damage-missing-case = シード { $seed } のケースがありません
resume-shorter = { $flag } は実行全体の長さで、すでに { $length } あります
shard-invalid = `{ $text }` は I/N の形（I は 1 から N、N は { $max_shards } まで。例: 1/4）で書いてください
run-cannot-create = { $path } を作成できません: { $why }
run-exists = { $path } はすでにあり、上書きはしません。別の --out を選ぶか、`shotclock resume` で実行を続けてください
run-cannot-write = { $path } に書き込めません: { $why }。先にそれを直してください
report-not-cases = ラベル付きケースの実行ではありません
report-no-match = 番号 { $id } の記録はありません。番号は 1 から { $last } までで、0 はウォームアップです
report-old-drill = このドリルは以前のリリースで作られており、別の制限時間や推奨に必要な情報が保存されていません。ドリルを実行し直してください
report-cannot-regrade = 試合では回答のたびに次の質問が変わるため、別の制限時間や費用で採点し直せるのはケースとドリルだけです
unknown-but-near = { $what } `{ $given }` は見つかりません。`{ $name }` のことですか？
unknown-of-none = { $what } `{ $given }` は見つかりません。指定できるものはありません
unknown-among = { $what } `{ $given }` は見つかりません。次から選んでください: { $names }
unknown-what = { $what ->
    [player] プレイヤー
    [option] オプション
    [game] ゲーム
    [clock] クロック
    [label] ラベル
    [key] キー
    [engine] エンジン
    [gateway] ゲートウェイ
    [provider] プロバイダー
    [format] 形式
    [kind] 種類
    [prompt] プロンプト
    [sheet] シート
   *[other] { $what }
}
in-file = { $path }: { $why }
and-also = { $first }、また { $next }
run-is-not-one = { $path } は Shotclock の実行ファイルではありません。runs/ にあるものなど、`shotclock run` が書いたファイルを指定してください
run-cannot-read = { $path } を読み込めません: { $why }
run-is-newer = { $path } は実行ファイル形式 { $version } のため、新しい Shotclock が必要です
run-is-damaged = { $path } は壊れています: { $why }
option-not-dollars = `{ $text }` はドルの金額（例: 0.5）ではありません
check-large-ask = 小さな質問には答えますが、{ $task } の{ $what }では、{ $why }
check-playbook = 作戦表
check-move = {" "}1 手
check-failed = 応答は `{ $failure }` として失敗しました
check-failed-because = 応答は `{ $failure }` として失敗しました: { $note }
wanted-confidence = 0 から 1 までの確信度
wanted-share = 0 から 1 までの数
verify-off-schedule = 実行の予定にありません
toml-bad-players = `players = ["cpu", "random"]` と書くか、1 人ずつ [[players]] テーブルを書いてください
toml-no-task = ゲームが指定されていません。先頭に `game = "NAME"` か `cases = "FILE"` の行を書いてください
toml-bad-options = `options = {"{"} LABEL = "description" {"}"}` と書くか、ラベルのリストを書いてください
toml-no-kind = [[players]] テーブルには、`kind = "cpu"` のような `kind` か、`bot` が必要です
trust-pass-argument = { $facts }。許可する場合は trust=True を渡してください
objective-bad-margin = `{ $text }` は 0%〜50% の許容差ではありません。2 ポイントなら 2% と書いてください
objective-bad-weight = `{ $text }` は「ラベル=N」の形で書いてください。N は 0.001〜1,000,000 です（例: fraud=20）
objective-bad-requirement = `{ $text }` は要件として読めません。score>=90%、late<=1%、recall(ラベル)>=95%、precision(ラベル)>=80% の形で書き、シェルでは引用符で囲んでください
objective-too-many = 要件は { $most } 個までです
only-cases-objective = 使用中のプレイヤー、許容差、要件、重みはケースのファイル専用です。指定を外してください
only-cases-rate = { -flag-rate } はケースのファイル専用です。{ $name } では外してください
decided-no-rate = 待ち行列ができるには時間がかかりますが、{ -flag-until-decided } では数ケースごとに空になります。{ -flag-rate } と併用するなら { -flag-limit } を使ってください
hybrid-old-rule = { $name } は以前のリリースのハイブリッドの規則で実行されたため、結果はそのまま残し、続きは実行しません。現在の規則で実行するには、新しい名前で追加してください。
call-failed-before = 再開の前に、プロバイダーがこの呼び出しに失敗しました
option-not-whole-from = `{ $text }` は { $low } 以上の整数ではありません
decided-needs-current = ラベルがない場合、{ -flag-until-decided } は各モデルを使用中のものと比べます。{ -flag-current } で指定してください
drop-current = ケースは { $player } の回答で採点されているため、これは外せません
objective-needs-options = 自由回答には、重みや要件の対象になる `{ $name }` のようなラベルはありません。要件には score か late を使ってください
