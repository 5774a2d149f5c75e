# Errors of players, their keys and their calls.

player-form = プレイヤーは `cpu` のように、[NAME=]KIND[:MODEL][,KEY=VALUE]... の形で書いてください
wanted-switch = on か off
option-invalid = `{ $key }` には { $wanted } を指定してください。`{ $text }` は使えません
option-twice = `{ $key }` が 2 回指定されています。1 つにしてください
option-error = `{ $key }`: { $why }
player-error = プレイヤー `{ $name }`: { $why }
time-invalid = `{ $text }` は単位付きの時間（300ms や 1.5s など、24h まで）ではありません
text-file-too-large = { $path } は上限の 1 MiB を超えています
text-file-unreadable = { $path } を読み込めません: { $why }
template-not-utf-8 = { $path } は UTF-8 ではありません。UTF-8 で保存し直してください
stop-interrupted = 中断されました
stop-cannot-write = 実行ファイルに書き込めません
old-price-unknown = この実行は最初のリリースで作られたため、価格が保存されていません。--prices で価格ファイルをもう一度指定してください
trust-command = プレイヤー `{ $name }` はコマンド `{ $command }` を実行します
trust-value = { $variables } の値
trust-text = { $path } の内容
trust-sending = プレイヤー `{ $name }` は { $things } を { $url } へ送ります
secret-in-player = プレイヤーにキーらしき文字列が含まれています。プレイヤーは実行ファイルに保存されるため、変数に入れて、その名前を `key_env=` で指定するか、プログラム側で読み込んでください
secret-as-variable = `{ $family }` にはキーそのものではなく、MY_API_KEY のような変数名を指定してください
secret-in-header = `{ $option }` は秘密の値のようです。プレイヤーは実行ファイルに保存されるため、変数に入れて、その名前を `header_env.{ $member }=` で指定してください
secret-in-url = `url` にユーザー名、パスワード、またはキーが含まれています。プレイヤーは実行ファイルに保存されるため、変数に入れて、その名前を `key_env=` で指定してください
secret-in-body = `body` にキーが含まれています。プレイヤーは実行ファイルに保存されるため、変数に入れて、その名前を `key_env=` で指定してください
secret-as-option = キーを `{ $family }` として指定することはできません。プレイヤーは実行ファイルに保存されるため、変数に入れて、その名前を `key_env=` で指定してください
timeout-zero = `timeout` は 0 より大きくしてください
wanted-concurrency = 1 から 4096 までの整数
player-cannot-see = 状態だけを読み、画像は見られません。`observe` を外すか、チャットモデルを使ってください
function-missing = Python の関数は実行ファイルに保存できません。`shotclock.run` か `shotclock.resume` の `players` に渡してください
program-check-command = { $why }。コマンドと、スクリプトの #! 行を確認してください
lookalike = { $what } に `{ $character }`（U+{ $code }）が含まれています。半角で入力してください
program-cannot-start = `{ $program }` を起動できません: { $why }
program-stderr = { $what }標準エラー出力の末尾: { $stderr }
program-no-status = 終了ステータスなし
program-ended = プログラムが終了しました（{ $status }）。
program-silent = 出力をフラッシュしていますか？
program-never-read = 質問を読み込みませんでした。`startup` で待ち時間を延ばせます。
function-no-thread = スレッドを開始できません: { $why }
advice-later = モデル ID とサーバーのログを確認するか、後でもう一度試してください
fault-unreachable = { $server } に接続できません: { $why }
fault-unreachable-here = { $reason }。サーバーは起動していますか？
fault-dropped = { $server } との接続が切れました: { $why }
fault-interrupted = { $server } が `{ $why }` で応答を打ち切りました
fault-streamed = { $server } は、まとめて返すよう求めたのに応答をストリーミングしました
advice-streaming = サーバーの設定でストリーミングを切ってください
fault-foreign = { $server } の応答は、この種類のプレイヤーの形式ではありません: { $body }
fault-hollow = { $server } の応答は形式が正しくなく、回答がありません：
advice-quota = 1 日以上の単位の割り当てを使い切りました。引き上げるか、回復してから再開してください
advice-rate-limit = 1 回の呼び出しがアカウントの毎分トークン上限を超えています。`max_tokens` を下げるか、上限を上げてください
fault-with-advice = { $reason }。{ $advice }
advice-fewer-questions = リクエストが長すぎます。`max_questions` か `max_bytes` を下げてください
advice-ollama-context = プロンプトが Ollama のコンテキストに収まりません。OLLAMA_CONTEXT_LENGTH を大きくして起動するか、`body.options.num_ctx` を指定してください
advice-context = 質問と `max_tokens` が収まりません。サーバーのコンテキストを大きくするか、`max_tokens` を下げてください
advice-billing = レート制限ではなく課金の問題です。残高を追加するか、利用上限を上げてください
advice-no-host = すべてのフィールドを受け付けるホストがありません。`schema=off` を付けるか、`effort` か `temperature` を外してください
advice-schema = このサーバーは回答のスキーマを受け付けないため、`schema=off` を付けてください
advice-effort = `effort` を変えるか、外してください
advice-logprobs = `logprobs` を外してください
advice-cache = このサーバーはキャッシュの指定を受け付けません。`cache=off` を付けてください
advice-temperature = `temperature` を外してください
advice-cap = `max_tokens` を変えるか、このサーバーのフィールド名を `token_field` で指定してください
advice-image = このモデルは画像を見られないため、`observe=image` を外してください
advice-version = `header.anthropic-version=2023-06-01` を付けてください
advice-grammar = プレイヤーのオプションを確認してください。正しければ、このモデルにはスキーマが大きすぎるため `schema=off` を付けてください
advice-redirect = リダイレクトは追わないため、`url` には最終的なアドレスを指定してください
advice-ollama-model = モデル ID を `ollama list` と照合し、{ $address }
advice-model = モデル ID を確認し、{ $address }
advice-log = サーバーのログと、プレイヤーのオプションを確認してください
advice-options = モデル ID とプレイヤーのオプションを確認してください
advice-url-v1 = `url` を確認してください（送信先は { $url } でした）。多くのサーバーでは末尾に /v1 が必要です
advice-url-v1beta = `url` を確認してください（送信先は { $url } でした）。モデルやプロキシによっては末尾に /v1beta が必要です
advice-url = `url` を確認してください（送信先は { $url } でした）
fault-inside-200 = エラーを含む HTTP 200
fault-parameter = { $status }（パラメーター `{ $name }`）
fault-words = { $status }: { $words }
model-writes-no-text = これは文章を書かない判断モデルです。`{ $player }` を使ってください
https-unavailable = HTTPS を準備できません: { $why }
connecting-too-slow = 接続に時間がかかりすぎました
lost-in-pause = Shotclock の一時停止の後、応答がありませんでした
wanted-effort = low などのレベル
wanted-view = state か image
wanted-temperature = 0 から 2 までの数
wanted-token-cap = 1 から 200000 までの整数
wanted-field = max_tokens などのフィールド名
model-id = モデル ID
model-missing = `{ $kind }:MODEL` のようにモデルを指定してください
model-id-invalid = このモデルの ID に使えるのは、英数字と -._@ だけです
url-invalid = `url` には、http://127.0.0.1:8080/v1 のような http:// か https:// のアドレスを指定してください
url-missing = `url=https://NAME.openai.azure.com` のように、リソースのアドレスを指定してください
key-not-sent = 独自の `url` には、指定しない限りキーを送りません。`key_env={ $example }` を付けてください
key-rejected = { $variable } のキーと、そのキーでこのモデルを使えるかを確認してください
header-name-invalid = ヘッダー `{ $name }` は名前が正しくありません
header-reserved = ヘッダー `{ $name }` は指定できません。外してください
header-value-invalid = ヘッダー `{ $name }` は半角の 1 行にしてください。余計な文字がないか確認してください
body-not-object = `body` には {"{"}"seed":1{"}"} のような JSON オブジェクトを指定してください
body-reserved = `{ $name }` は Shotclock が決めるため、`body` では指定できません。トークンの上限は `max_tokens` です
body-stream = 応答は全体をまとめて読むため、`body` で `stream` は指定できません。外してください
body-curly-quotes = `{ $key }` は全角の引用符があるため JSON ではありません。半角で入力してください
body-not-json = `{ $key }` は JSON ではありません: { $why }。シェルがダブルクォートを残すよう、プレイヤー全体をシングルクォートで囲んでください
reply-bad-legend = `{ $id }` の凡例の番号が、尋ねた順になっていません
reply-stopped = 応答が `{ $reason }` で止まりました
effort-not-taken = このモデルは `effort` を受け付けず、頼まない限り思考しません。外してください
temperature-not-taken = 現在の API は `temperature` を受け付けません。外すか、`header.anthropic-version=2023-06-01` を付けてください
reply-all-in-thinking = 応答がすべて `{ $name }` に入っています。`effort=none` などで思考を切ってください
reply-question = 質問 `{ $id }`
effort-needs-budget = Gemini 2.5 の `effort` にレベルは使えません。`effort=1024` のようにトークン数を指定してください
reply-no-probability = `{ $id }` に 0 から 1 までの確率がありません
reply-no-score = `{ $id }` に、段階の範囲内のスコアがありません
reply-all-zero = `{ $id }` は、すべての選択肢の確率が 0 です
reply-bad-total = `{ $id }` の確率は合計が 1 にならないため、使いませんでした
reply-not-likeliest = `{ $id }` の回答は、最も確率の高い選択肢ではありません
reply-out-of-tokens = 応答のトークンが尽きました。`max_tokens` を上げるか、`effort` を下げてください
reply-refused = モデルかそのフィルターが拒否しました: { $why }
reply-empty = 応答に回答がありません
reply-only-thinking = 応答には思考だけがあり、回答がありません
reply-broken-json = JSON が壊れています: { $text }
reply-several-answers = 回答が複数あります: { $text }
reply-no-json = JSON の回答がありません: { $text }
reply-no-option = `{ $question }` の選択肢が答えられていません
reply-off-menu = `{ $question }` に `{ $id }` という選択肢はありません
reply-timed-out = { $limit } 以内に応答がありませんでした。制限時間は `timeout` で設定できます。
reply-oversized = 応答が { $size } MiB を超えました
reply-rejected = サーバーがモデルの出力を拒否しました: { $why }
request-rejected = サーバーがリクエストを拒否しました: { $why }
reply-not-json = JSON ではありません：{ $body }
reply-row = 行 `{ $id }`: { $note }
reply-rows-missing = { $count } 行（全 { $total } 行）が欠けています: { $ids }
player-writes-no-text = 質問に答えるだけで、文章は書きません。チャットモデルを使ってください
task-has-no-picture = このタスクは画像では遊べません。`observe=image` を外すか、ダッシュか描画できるシミュレーターを選んでください
request-too-large = リクエストが { $size } バイトあります。上限は { $limit } です
wanted-limit = 1 以上の整数
question-options = 質問 `{ $id }` の選択肢は { $count } 個ですが、このサーバーが受け付けるのは { $least } 〜 { $most } 個です（`max_options`）
question-too-large = 質問 `{ $id }` だけで { $size } バイトあり、`max_bytes` は { $limit } です
price-not-a-heading = `{ $heading }` は見出しではありません。[openai] のような見出しの下に、"MODEL" = {"{"} input = 1.0, output = 5.0 {"}"} の形で書いてください
price-twice = `{ $model }` が [{ $heading }] の下に 2 回あります。1 つにしてください
price-id-lookalike = ID `{ $model }` に `{ $character }` が含まれています。半角で入力してください
price-entry-invalid = `{ $model }`: { $why }。[openai] のような見出しの下に、"MODEL" = {"{"} input = 1.0, output = 5.0 {"}"} の形で書いてください
price-negative = `{ $model }` の価格は 0 以上の数にしてください
price-tiers-invalid = `{ $model }` の tiers は、価格に掛ける 0 より大きい数にしてください
price-line = { $number } 行目
price-syntax = { $place }: { $why }。[openai] のような見出しの下に、"MODEL" = {"{"} input = 1.0, output = 5.0 {"}"} の形で書いてください
price-file-invalid = 価格ファイル { $path }: { $why }
wanted-price = 100 万トークンあたりの米ドル（0.25 など）
price-needs-both = このモデルは価格表にないため、`price_in` と `price_out` の両方を指定してください
either = { $first } または { $next }
key-unset = { $names } が設定されていません
key-line-unreadable = { $unset }。{ $why }
key-file-unreadable = { $unset }。.env は読み込めませんでした: { $why }
key-letter-case = { $unset }。{ $near } はありますが、大文字と小文字を一致させてください
key-missing = { $unset }。環境変数か .env に設定してください
dotenv-unset = .env の { $line } 行目が、設定されていない変数を参照しています。$ が値の一部なら、値をシングルクォートで囲んでください
dotenv-value = .env の { $line } 行目の値を読み取れません。シングルクォートで囲んでください
dotenv-form = .env の { $line } 行目が { $name }=VALUE の形になっていません
two-sentences = { $first }{ $second }
program-not-json = JSON オブジェクトではない行を書きました: { $line }
program-timed-out = `timeout` 以内に応答がありませんでした。
program-too-long = 応答が長すぎました
program-never-answered = 一度も回答しなかったため、評価できません: { $what }
cap-next-call = 次の呼び出しで上限を超えるおそれがあります
cap-first-result = ウォームアップと最初の結果だけで上限を超える見込みです
cap-going-on = 続けると上限を超える見込みです
cap-overspent = 使用額 ${ $spent_usd } が上限 ${ $cap_usd } を超えました
cap-cost = { $what }（上限 ${ $cap_usd }、使用額は最大 ${ $spent_usd }）
cap-calls = { $what }（上限 { $cap } 回、呼び出し済み { $made } 回）
cap-unpriced-calls = { $what }（価格が不明なモデルの上限 { $cap } 回）
cap-overrun = `{ $name }` のサーバーはトークンの上限を無視し、上限では ${ $allowed } のところ、1 回の呼び出しに最大 ${ $billed } を請求しました。{ $why }
threads-cannot-start = { $count } 個のスレッドを開始できません: { $why }
stop-writer-failed = 実行ファイルの書き込み処理が失敗しました
cap-needs-price = 価格がないため、{ -flag-max-cost } では抑えられません。`,price_in=USD,price_out=USD`（100 万トークンあたり、無料なら 0）を付けるか、{ -flag-max-calls } も指定してください
stop-rejections = サーバーがリクエストを { $count } 回続けて拒否しました。最後の応答: { $body }
stop-tries = { $reason }（{ $tries } 回試しました）
stop-long-wait = { $reason }（プロバイダーは { $seconds } 秒の待機を求めています）
call-retrying = { $name } を再試行中: { $reason }
fault-stopped-too = プログラムは Shotclock と一緒に停止されました
fault-not-ready = モデルかプログラムの準備がまだできていませんでした
plan-used = この計画は使用済みです
plan-thread-failed = 実行のスレッドが失敗しました
cap-keyword = { $why }。`{ $keyword }` を上げてください
environment-no-seeds = `seeds` が空です
environment-not-solo = { $game } は 1 人用のゲームではありません
environment-one-each = { $games } 個のゲームに対して、{ $things } が { $given } 個指定されました
environment-no-ask = 未回答の質問がありません。環境をリセットしてください
environment-bad-action = 行動は 0 から { $last } までにしてください。{ $action } は使えません
template-empty = { $name } は `system` ブロックの外に何も書きません
template-out-of-fuel = 実行が長すぎるか、出力が多すぎます
template-error = { $name } の { $number } 行目（`{ $line }`）: { $what }
template-undefined = { $why }。名前を確認するか、`{"{"}% if NAME is defined %{"}"}` で囲んでください
template-bad-state = { $name } にこの状態は渡せません: { $why }
learned-training = 分類器を学習しています
learned-embedding = 埋め込みを計算しています（{ $done } / { $all }）
learned-needs-cases = 選択肢から選ぶラベルで学習するため、そのようなケースのファイルが必要です
learned-too-few = 学習するにはケースが足りません。大文字小文字・空白・句読点・数字以外の違いがあり、ラベルが選択肢にあるケースが { $fewest } 件以上必要です。ラベルごとに 10 件ほどあるとよく働きます
learned-file-changed = 学習に使うはずだったケースが変わっています。新しい名前で追加し直してください
roster-learned-file = `learned` にファイルやフォルダーを渡せるのは、コマンドラインだけです
embedding-bad-name = フォルダーでも、Hugging Face のモデル名（例: Xenova/all-MiniLM-L6-v2）でもありません
embedding-not-found = Hugging Face にその名前の公開モデルはありません。名前を確かめるか、モデルの入ったフォルダーを指定してください
embedding-lacks-files = モデルには tokenizer.json と、onnx/model.onnx などの ONNX ファイルが必要です。Xenova/all-MiniLM-L6-v2 などの変換済みモデルを試してください
embedding-other-kind = このモデルは文を埋め込みに変換するものではありません。Xenova/all-MiniLM-L6-v2 などを試してください
embedding-cannot-run = 埋め込みモデルを実行できません（{ $why }）。Xenova/all-MiniLM-L6-v2 など、別のモデルを試してください
embedding-cannot-fetch = 埋め込みモデルを取得できませんでした（{ $why }）。やり直すか、モデルのあるフォルダーを指定してください
embedding-changed = この実行は埋め込みモデルのリビジョン { $wanted } を使いましたが、今あるのは { $found } です。元に戻すか、新しい名前でプレイヤーを追加し直してください
chat-cannot-translate = このリクエストの `{ $what }` に当たるものが、この API にはありません。ファイルから取り除くか、このプレイヤーを外してください
chat-image = 画像は変換が必要になるため、OpenAI の Chat Completions 形式のサーバーにしか送れません。その形式でこのモデルを呼ぶか、外してください
chat-late-system = この API では、システムメッセージは会話の前にしか置けません。先頭に移すか、このプレイヤーを外してください
chat-needs-effort = 記録された `reasoning_effort` とは段階が異なる API です。プレイヤーに `effort=` を指定してください
chat-needs-schema = この API には、スキーマなしで JSON を要求できません。その指定なしで送るには、プレイヤーに `schema=off` を付けてください
chat-needs-old-version = このリクエストの `{ $name }` を現在の API は受け付けません。プレイヤーに `header.anthropic-version=2023-06-01` を付けてください
chat-own-prompt = 記録されたリクエストはそのまま送られるため、`prompt=` と `reason=` は外してください
chat-unknown-cost = このリクエストは `{ $what }` を使っており、その費用は上限で管理できません。ファイルから取り除いてください
player-needs-options = 判断モデルは選択肢から選ぶだけなので、チャットのリクエストや自由回答の質問は扱えません。このプレイヤーを外してください
reply-no-value = 応答に `{ $question }` の値がありません
