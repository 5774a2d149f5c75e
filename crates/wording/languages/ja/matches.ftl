# A match on screen. A person who plays in the page is named "you".

match-title = { $title } · シード { $seed } · { $clock }クロック
match-with-delay = { $title } · 遅延 { $delay }
match-with-pace = { $title } · ペース { $pace }×
match-with-speed = { $title } · { $speed } 倍速
match-turn = { $turn } 手目
player-name = { $name ->
    [you] あなた
    [lead-up] 内蔵プレイヤー
   *[other] { $name }
}

banner-winner = { $name ->
    [you] あなた
   *[other] { $name }{" "}
}の勝ち
banner-hit-limit = 打数の上限（{ $hits } 打）で終了
banner-time-limit = 時間の上限（{ $seconds } 秒）で終了
banner-lines = { $pieces } ピースで { $lines } ライン
banner-distance = { $seconds } 秒で { $percent }% 地点に到達
some-of-all = { $some } / { $all }
seconds = { $seconds } 秒

banner-cleared = クリア
banner-fell = 落下
banner-hit-an-enemy = 敵に衝突
banner-out-of-time = 時間切れ
banner-stalled = 停滞
dash-seen = 観測位置
fact-progress = 進み具合
fact-coins = コイン
fact-time-left = 残り時間
fact-observation-age = 観測の古さ
banner-survived = 完走
banner-topped-out = ゲームオーバー
banner-forfeited = 失格
fact-lines = ライン
fact-tetrises = テトリス
fact-triples = トリプル
fact-doubles = ダブル
fact-singles = シングル
fact-pieces = ピース数
fact-stack-height = 高さ
fact-holes = 穴
banner-goal = ゴール
banner-draw = 引き分け
mallet-by-hand = 手動
mallet-waiting = 待機
mallet-on-answer = 回答を実行中
mallet-out-of-reach = 届かない
mallet-stand-in = 作戦で代打
mallet-idle-puck = 滞留球を作戦で処理
adjustment-spot = 位置
adjustment-wind-up = 助走
adjustment-power = パワー
adjustment-path = 経路
adjustment-none = なし
fact-mallet = マレット
fact-adjustments = 補正
fact-saves = セーブ
fact-playbook-moves = 作戦の手
honour-champion = 総合優勝
honour-top-score = 最高スコア
fact-latency = 遅延
fact-simulated-delay = 模擬の遅延
card-decision = 判断
card-thinking = 思考中
fact-failed-answers = 失敗した回答
