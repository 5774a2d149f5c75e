# Estimates, and the fields of the forms that they are made from.

estimate-free = { $seeds }の見積もり：呼び出しはなく、費用もかかりません。
estimate-totals = { $seeds }の見積もり：呼び出し約 { $calls }、{ $cost }、1 回 1 秒として { $time }。
estimate-unless-decided = 途中で決着しない場合の { $seeds }
estimate-calls = { $count } 回
estimate-calls-range = プレイの巧拙により { $fewest } 〜 { $most }
estimate-cost-unknown = 費用は不明
estimate-cost-tiny = $0.0001 未満
estimate-time = { $minutes ->
    [0] { $seconds } 秒
   *[other] { $minutes } 分
}
estimate-player = { $name }：{ $calls }、{ $cost }
estimate-no-cap = ローカルのプレイヤーには、{ -flag-max-calls } を指定しない限り上限はありません。
estimate-cap = 上限 { $caps } で、{ $seeds }のうち { $affordable } を実行できる見込みです。
estimate-cap-part-spent = { $cap }（うち { $spent } は使用済み）
estimate-short-timeout = { $players } の `timeout` は制限時間より短いため、間に合うはずの回答が打ち切られ、失敗として数えられることがあります。
estimate-live-again = ライブの試合は、処理が滞ったり停止したりすると最初からやり直しになり、呼び出しの費用も再びかかります。滞った試合は最大 { $takes } 回まで試します。
estimate-not-repeatable = このシミュレーターは再現性がないため、再開しても未完了のエピソードの応答は使い回せず、そのエピソードの費用が再びかかります。
estimate-cap-and-reasoning = { $cap }推論トークンの費用は、上限の範囲内で別途かかります。
price-rates = 100 万トークンあたり入力 ${ $input }・出力 ${ $output }
price-known = 単価は { $rates }（{ $source }）
price-dated = { $date } 時点の{ $source }
price-built-in = 組み込みの価格表
price-file = 価格ファイル
price-given = 指定された価格
price-billed = この実行の過去の請求額
price-assumed = 価格が不明なため、上限の計算では { $rates } と仮定します。`price_in=` と `price_out=` を指定するか、代わりに { -flag-max-calls } を使ってください
