# One match, ask by ask.

log-warm-up = ウォームアップ
log-case = 回答 { $id }（{ $players }）、{ $line } 行目のケース、正解は { $labels }：{ $text }
log-position = 回答 { $id }、局面 { $seed }：{ $players } の損失は { $regret } です。この局面までは内蔵プレイヤーがプレイしました。
log-match = 試合 { $id }、シード { $seed }：{ $players }、{ $scores }
log-unfinished = 未完了
log-best = 最善の回答：{ $answer }
log-note = 注記：{ $note }
log-not-played = 未実行
log-failed = 失敗：{ $failure }
log-control = 操作 { $control }
log-plan = { $count } 個の選択
log-picks = 選択 { $picks }
log-tick = ティック { $tick }
log-decision = { $player }、{ $channel } { $ask }{ $latency }：{ $outcome }
log-state = 報酬 { $reward }、状態 { $state }
log-request = リクエスト（パート { $part }、試行 { $attempt }）：{ $request }
log-reply = 応答（{ $facts }）：{ $reply }
log-no-reply = 応答：保存されていません
log-providers-failure = プロバイダー側の失敗
log-answer = { $player }{ $latency }：{ $outcome }
