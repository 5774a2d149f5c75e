# Charts.

chart-ratings = レーティング：{ $title }（{ $clock }クロック）
chart-case-scores = スコア：{ $title }
chart-by-deadline = 制限時間とスコア
chart-head-to-head = 直接対決
chart-sweep = 回答の遅延と成績
chart-strength-latency = { $measure }と遅延
chart-strength-cost = { $measure }と費用
chart-latency = 遅延の分布
chart-failures = 失敗
chart-calibration = 確率の正確さ

caption-ratings = 点は推定値、棒は 95% 区間です。判定は同じ問題ごとに比べて行うため、棒が重なっていても差がつくことがあります。
caption-by-deadline = 各線は、保存した回答をそれぞれの制限時間で採点し直した結果です。お使いの制限時間で最も上にある線が、単独では最良の選択です。
caption-head-to-head = 各行のプレイヤーが、各列の相手から取った勝点の割合です。
caption-sweep = 各線は、回答がそれぞれの遅延で届くようにしたときの成績です。輪は、そのプレイヤー自身の遅延を示します。
caption-strength-latency = 上ほど良く、左ほど高速です。実測した遅延だけを示しています。
caption-strength-cost = 上ほど良く、左ほど安価です。単価が不明なモデルは除いています。
caption-latency = 点は中央値です。太い棒は 95 パーセンタイルまで、細い棒は 99 パーセンタイルまでを示します。
caption-failures = 各プレイヤーの判断のうち失敗した割合を、種類別に示しています。
caption-calibration = 選択肢に付けた確率と、それが実際に最善だった割合の関係です。破線に近いほど正確です。

axis-elo = Elo（全プレイヤーの平均が 0）
axis-lower-is-better = { $measure }（小さいほどよい）
axis-deadline = 制限時間
axis-delay = 回答の遅延
axis-latency = 遅延
axis-median-latency = 遅延の中央値
axis-cost = 判断 1,000 回の費用
axis-share-of-decisions = 判断に占める割合
axis-probability = 付けた確率
axis-share-best = 実際に最善だった割合

mark-deadline = 制限時間
mark-own-latency = { $time }（{ $kind ->
    [measured] 実測
   *[set] 設定値
}）
mark-off-the-scale = { $mark }、範囲外

chart-race = スコアの推移
caption-race = 各線は、ゲームの進行に伴う平均スコアです。途中で終わったゲームは、最後のスコアのまま数えます。
caption-breakdown = 各棒は、そのプレイヤーの合計を 100% とした内訳です。量ではなく構成を表します。
axis-share = 各プレイヤーの合計に占める割合
axis-share-played = ゲームの進行度
measure-strength = 強さ
measure-score = スコア
caption-pick = 各候補のスコアと 95% 区間。輪の付いた点がおすすめです。
caption-pick-trade-off = 上かつ左にあるほど良い候補です。輪の付いた点がおすすめです。
chart-pick-cost = スコアと費用
chart-pick-time = スコアと所要時間
axis-cost-per-1000 = 判断 1,000 回あたりの費用
axis-p95 = 回答の 95% が届くまでの時間
axis-held-out = { $measure }（検証用の半分）
