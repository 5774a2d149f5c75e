# What was measured, and with which prompt.

conditions-origin = { $date } に Shotclock { $version } で開始
difference-is-prompt = { $players } は同じモデル・同じオプションなので、違いはプロンプトによるものです。
difference-is-reason = { $players } は同じモデル・同じプロンプトなので、違いは先に理由を述べさせたことによるものです。
difference-is-day = { $players } は同じモデル・同じオプションを別の日に呼び出したものなので、偶然を超える違いはモデルの変化（ドリフト）です。
caution-different-days = 遅延の測定日がプレイヤーによって異なる（{ $days }）ため、混雑の条件は同じではありません。
newcomer-incomplete = { $player } は未完了です。{ $seeds }のうち { $finished } を終えており、追いつくと順位表に加わります。

table-measured = 測定の条件
table-incomplete = 未完了
column-asked-for = 指定したモデル
column-options = オプション
column-prompt = プロンプト
column-measured-on = 測定日
column-finished = 完了
cell-too-late = （時間切れ）
