# Errors of games, their settings and their replays.

png-not-png = PNG ファイルではありません
png-too-large = 1 辺が上限の { $longest_side } ピクセルを超えています
game-lacks = { $game } { $capability ->
    [Solver] にはソルバーがないため、`cpu` はプレイできず、ドリルもありません
    [Rollouts] は局面を評価できないため、ドリルがありません
    [Drawing] には画面がないため、観戦も動画の作成もできません
    [HumanControl] には操作方法がないため、人はプレイできません
   *[Coaching] にはコーチが見直す作戦がありません
}
setting-out-of-range = `{ $key }`（{ $key ->
    [difficulty] ステージの難しさ
    [decision_ticks] 質問の最短間隔のティック数
    [goals] 勝利に必要なゴール数
    [max_hits] 試合が終わる打数
    [max_seconds] 試合が終わるまでの秒数
    [pieces] 1 ゲームのピース数
    [level] 得点の倍率になるレベル
    [shuffle] ケースごとに選択肢を並べ替えるか
   *[other] { $help }
}）には { $min } から { $max } までの整数を指定してください。`{ $text }` は使えません
replay-other-rules = { $game } のルールのバージョン { $stored } でプレイされましたが、このビルドのバージョンは { $current } です
replay-diverged = { $input } 番目以降の入力がゲームと合いません
replay-wrong-clock = { $input } 番目以降の入力が、この実行のクロックどおりのタイミングで反映されていません
tetris-bad-move = `{ $answer }` は r0x0 から r3x9 までの手ではありません
hockey-answered-twice = `{ $earlier }` と `{ $id }` は同じ質問への回答です。どちらか一方にしてください
viewer-no-match = 表示する試合がありません
viewer-wrong-seats = { $game } は { $seats } 人用ですが、{ $players } 人が指定されました
video-no-ffmpeg = 動画には ffmpeg が必要ですが、起動できませんでした（{ $why }）。インストールしてください（apt install ffmpeg、brew install ffmpeg、winget install ffmpeg）。.png には不要です
video-no-encoder = PATH 上の ffmpeg には { $encoder } エンコーダーがありません。完全版をインストールしてください
video-ffmpeg-failed = ffmpeg が失敗しました（{ $status }）：{ $why }
video-no-reason = 理由は示されませんでした
video-bad-extension = { $path } の拡張子は .mp4、.gif、.png のいずれかにしてください
video-cannot-write = { $out } に書き込めません：{ $why }
video-stopped = { $why }。{ $out } は書き込まれませんでした
colours-bad-file = { $file }: { $why }。各行は "NAME" = "#d97757" の形で書いてください
colours-bad-colour = `{ $hex }` は色ではありません
video-no-font = 日本語の画像には日本語フォントが必要ですが、このシステムにはありません。Noto Sans CJK（Debian では fonts-noto-cjk）などをインストールするか、--lang en を指定してください
video-bad-simulator = 動画には、描画ができて再現性のあるシミュレーターが必要です。--record を外してください
video-no-matches = ドリルとケースは 1 回ごとの判断で、動画にする試合がありません。`shotclock serve` か `report --html` で見てください
video-unfinished = { $why }。実行記録は無事です。残りの動画は `{ $again }` で作れます
video-no-match = この実行に、終了した試合 { $id } はありません。`{ $listing }` で一覧を見られます
video-bad-folder = フォルダー { $folder } に書き込めません：{ $why }
video-exists = { $out } はすでにあります。別の --out を指定してください
video-not-solo = 並べられるのは 1 人用の試合だけです。{ $task } の試合を 1 つ指定してください
video-other-seeds = 試合 { $first } と { $other } はシードが異なります。同じシードの試合を指定してください
video-too-many = 並べられる試合は { $most_fields } つまでです。{ $first } から { $last } の中から選んでください
video-no-goal = { $number } 番目のゴールはありません。この試合のゴールは { $goals } 個で、1 から数えます
video-png-to = .png は 1 フレームです。--at で選び、--to は外してください
video-too-late = 動画全体は { $seconds } 秒です。それより前から始めてください
video-backwards = --to は --from より後にしてください
video-bad-time = 2.5s や 1m30s のように時間を指定してください
video-bad-speed = 0.05 から 1000 までの数を指定してください
video-bad-episode = 試合 { $id } は表示できません：{ $why }
video-no-replay = リプレイがありません
video-unscheduled = 実行の予定にない試合です
