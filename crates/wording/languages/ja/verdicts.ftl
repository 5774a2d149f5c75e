# Verdicts.

verdict-nothing-finished = 完了したものがないため、判定はありません。
verdict-champion = { $winners ->
    [1] 優勝
   *[other] 同点優勝
}は { $names } です（{ $seeds ->
    [1] このシードで
   *[other] 平均
} { $score } 点）。
verdict-ahead = { $leader } は { $others } を上回っています。
verdict-ahead-of-all = { $leader } はほかの全員を上回っています。
verdict-ahead-of-all-below = { $leader } は { $next } 以下の全員を上回っています。
verdict-level = { $doubt }。ほぼ互角に見えます。
verdict-needs-samples = { $doubt }。同じモデルでもプログラムごとに差があるため、シードに加えてサンプルも増やす必要があります。
verdict-needs-seeds = { $doubt }。この程度の差を確かめるには、あと約 { $more }が必要です。
verdict-needs-paid-seeds = { $doubt }。この程度の差を確かめるには、あと約 { $more }（{ $price }）が必要です。
verdict-one-player = プレイヤーが 1 人だけなので、比べる相手がいません。目安として `random` などを加えてください。
verdict-worse-than-control = { $player } は対照群の { $control } を下回っています。
verdict-unproven-against-control = { $player } が対照群の { $control } を上回るとは、まだ言えません。
verdict-no-better-than-control = { $player } は対照群の { $control } を上回っていません。

verdict-no-model = 回答したのは対照群だけです。`anthropic:claude-haiku-4-5` などのモデルか、自作のプログラムを加えてください。

pick-use = { $player } をおすすめします。{ $result }。
pick-no-better = まだどれもおすすめできません。最良の { $player } でも、対照群の { $control } を上回っていません。{ $result }。
pick-unproven = 今のところ最良は { $player } ですが、対照群の { $control } より明らかによいとは言えません。{ $result }。
pick-none = おすすめはありません。常に最多のラベルを答えるだけで正解率は { $score } になり、それを上回ると確かめられた{ $any_model }はありません。
pick-any-model = モデル
pick-any-model-under = 、判断 1,000 回あたり { $ceiling } 以下のモデル
pick-right = 正解率は { $score }（95% 区間 { $low }〜{ $high }）です
pick-right-in-time = { $deadline } 以内に正解した割合は { $score }（95% 区間 { $low }〜{ $high }）です
pick-score = 「{ $measure }」は { $score }（95% 区間 { $low }〜{ $high }）です
pick-hybrid = 保存した回答から計算したもので、選定に使わなかった { $cases } ケースで採点しています。単独で最良なのは { $single } です。
pick-cheaper = { $player } はより安価で（判断 1,000 回あたり、{ $against } に対して { $cost }）、{ $closeness }であることが確かめられています。
pick-level = { $pick } が { $players } よりよいとは、まだ言えません。
pick-over-ceiling = 判断 1,000 回あたり { $ceiling } という上限により、費用がそれを超えるか不明な { $players } は除いています。
pick-none-affordable = 判断 1,000 回あたり { $ceiling } 以下だと分かっているモデルはありません。
pick-timeouts = まだ間に合う可能性があったのに、`timeout` が { $shares }を打ち切りました。これらは不正解として数えているため、`timeout` を延ばすとおすすめが変わるかもしれません。
pick-share-of-answers = { $player } の回答の { $share }{ " " }
rare-label = ラベルが { $label } のケースは { $cases } 件中 { $count } 件しかなく、正解率にはほとんど表れません。そのうち見つけられた割合は、{ $finds }です。
rare-label-found = { $player } が { $share }（誤検出 { $false_alarms } 件）
pick-cut-short = { $players } の呼び出しは途中で打ち切ったため、ほかの制限時間やハイブリッドの数値は、少ないケースに基づいています。`shotclock resume RUN --complete` で補えます。

caution-same-model = { $players } は別々のモデルを指定しましたが、応答したのは同じモデル（{ $model }）でした。比べる前に、サーバーが読み込んでいるモデルを確認してください。
caution-failures = { $player } は判断の { $share } に失敗しました。最も多かったのは「{ $label }」（`{ $kind }`）です。
caution-refused-cases = { $player } またはそのサーバーが { $count } ケース（{ $lines } 行目）を拒否しました。これらは不正解として数えます（{ $why }）。
caution-earlier-copies = この実行は以前のリリースで作られ、重複する { $count } ケースをそのまま数えているため、結果が実際より確かに見えるおそれがあります。各ケースを 1 回ずつ数えるには、実行し直してください。
caution-busy-made-late = { $player } の計測中、このマシンは混雑しており、Shotclock の処理が平均 { $lag } 遅れました。回答の約 { $share } は、それだけが原因で遅延と判定された可能性があります。空いているマシンで実行し直してください。
caution-busy = { $player } の計測中、このマシンは混雑しており、Shotclock の処理が平均 { $lag } 遅れました。この遅れはすべての遅延に上乗せされます。空いているマシンで実行し直してください。
caution-several-hosts = { $player } は複数のホスト（{ $hosts }）で処理されたため、遅延はそれらが混ざった値です。1 つに固定するには、プレイヤーに `body.provider.only=["HOST"]` を加えてください。
caution-token-cap = { $player } のサーバーはトークン数の上限を無視し、許可したより長い応答に課金しました。
caution-moves-made-for-it = { $player } の手の { $share } は、その場の回答ではなく{ $id ->
    [playbook_moves] 事前の作戦
   *[other] 「{ $source }」
}によるものです。
caution-drill-stand-ins = このドリルは以前のリリースで採点されました。作戦のあるゲームでは、失敗した回答の代わりに cpu の作戦が使われたため、{ $players } の成績は実際よりよく見えます。公平に採点するには、ドリルをやり直してください。
caution-sweep-deadline = このスイープは以前のリリースで制限時間付きで実行されたため、遅さが判断の悪さとして数えられています。正しく切り分けるには、スイープをやり直してください。

sweep-crossing = { $slow } と { $fast } の順位は約 { $deadline } で入れ替わります。{ $slow } はそれまでに回答できれば上位になりますが、実際には { $latency } かかっています。
sweep-losses = { $player } は判断で { $judgement }、遅さで { $slowness } を失っています。
sweep-losses-beyond = { $player } は判断で { $judgement }、遅さで { $slowness } 以上を失っています（試した最長の遅延より遅いためです）。
sweep-no-losses = 判断でも、自身の遅延による遅さでも、成績を落としているプレイヤーはいません。
sweep-estimates = これらは「{ $measure }」で測った推定値です。区間は表にあります。
sweep-share-of-points = { $opponent } に対する勝点率（%）

verdict-champion-by-matches = { $winners ->
    [1] 優勝
   *[other] 同点優勝
}は { $names } です（モデル同士の対戦での勝点率 { $share }）。
doubt-of-order = { $leader } と { $trailer } の差はまだ判定できません
doubt-of-title = 今回の勝者は { $leader } ですが、{ $trailer } との差は偶然かもしれません
caution-too-slow = { $player } は回答に約 { $latency } かかりますが、このペースでは { $limit } を超えると勝負になりません。`{ -flag-pace } { $pace }` か { -flag-clock-paused-quoted } なら競えます。
caution-misses-deadline = { $player } は回答に約 { $latency } かかるため、どのペースでも制限時間の { $deadline } に間に合いません。{ -flag-deadline-quoted } を延ばせば競えます。
advice-live-again = 試合 { $id } は実時間を保てなかったため、呼び出しをやり直して再試合します。
caution-before-paying = { $advice }その費用を払いたくない場合は、今すぐ Ctrl-C を押してください。
pick-cascade-in-words = つまり、まず { $fast } に尋ね、{ $when }場合は { $slow } にも尋ねます。先に届いた確かな回答を使い、なければ制限時間までに届いた回答を使います。
pick-race-in-words = つまり、{ $fast } と { $slow } に同時に尋ね、{ $slow } が間に合えばその回答を使います。
pick-when-failed = 失敗した
pick-when-slow = 失敗したか、{ $after } 経っても回答がない
pick-when-unsure = 失敗したか、確信度が { $below } 未満の
pick-when-unsure-or-slow = 失敗したか、確信度が { $below } 未満か、{ $after } 経っても回答がない
pick-late-and-cost = 時間内に回答がない割合は { $late }、1,000 回あたりの費用は { $cost } です。
pick-maybe-cheaper = { $player } の費用は判断 1,000 回あたり、{ $against } に対して { $cost } で、{ $closeness }かもしれません。確かめるには、およそ{ $more }が必要です。
pick-within-points = おすすめとの差が { $margin } ポイント以内
pick-about-as-good = おすすめとほぼ同等
pick-is-current = 現在使っているプレイヤーなので、変更は不要です。
pick-switch = { $current } から切り替えると、スコアは { $change } ポイント（95% 区間 { $low }〜{ $high }）、間に合わない割合は { $old_late } から { $new_late } に、1,000 回あたりの費用は { $old_cost } から { $new_cost } に変わります。
pick-none-meets = おすすめはありません。すべての要件を満たす候補がありません。
pick-requirement-unmet = { $player } は { $terms } を満たしていません。
pick-requirement-unshown = 測定値では { $terms } を満たしていますが、区間全体ではまだ満たしていないため、ケースを増やすと覆る可能性があります。
requirement-measured = `{ $term }`（{ $value }、95% 区間 { $low }〜{ $high }）
requirement-unmeasured = `{ $term }`（該当するケースなし）
pick-weighted = スコア、間に合わない割合、適合率は、ラベルの重み（{ $weights }）に従って数えています。
load-rate-of = { $player } は { $rate }
load-measured = ケースは毎秒 { $rate } 件の設定でランダムに到着させました。実際の毎秒の件数は、{ $reached } でした。
load-not-measured = 負荷は測定していません。毎秒送ったケース数は、成り行きで { $reached } でした。実際の通信量で試すには { -flag-rate } を指定してください。
load-no-deadline = 制限時間がないため、遅い回答も速い回答と同じに数えています。{ -flag-deadline } を指定すれば、費用をかけずに変更できます。
caution-hybrid-regraded = { $players } の数値は実行時の制限時間で動かしたハイブリッドのものなので、この制限時間では候補にしていません。
learned-is-free-to-add = このラベルで学習する分類器 `learned` は無料で追加できます（`shotclock resume RUN --add learned`）。
learned-is-free = このラベルで学習する分類器 `learned` は、新しい実行に無料で追加できます。
learned-assumes = { $players } は、各ケースにもその類似ケースにも触れずに回答しました。このスコアは、今後のケースがこれらに似ていることを前提とします。
learned-from-sample = ケースが `learned` の上限より多いため、{ $all } 件のうち無作為の { $some } 件で学習しました。
learned-rare-labels = { $labels } のケースは 1〜2 件しかなく、`learned` が学習するには足りません。
pick-agrees = 使用中の回答との一致率は { $score }（95% 区間 { $low }〜{ $high }）です
pick-agrees-in-time = { $deadline } 以内に使用中の回答と一致した割合は { $score }（95% 区間 { $low }〜{ $high }）です
pick-needs-current = スコアが一致率にすぎないため、おすすめはありません。使用中のモデルをプレイヤーに加えて { -flag-current } で指定するか、`shotclock label RUN --all` ですべてのケースにラベルを付けてください。
pick-by-labels = ラベルから { $current } より優れているとわかったため、これを選びました。
pick-by-agreement = 一致率が { $current } から { $margin } ポイント以内だと示された候補のうち、最も安価です。
pick-by-default = 一致率がその { $margin } ポイント以内だと示された、より安価な候補はありません。
pick-within-points-of-current = 使用中のプレイヤーから { $margin } ポイント以内
pick-switch-time = 回答の 95% が届くまでの時間は { $old } から { $new } になります。
agreement-with-itself = { $player } が自身の別の回答と一致した割合は { $share } です。ほかのモデルの一致率も、おおよそこれが上限です。
agreement-lead = ラベルによれば、{ $leader } は { $trailer } を約 { $points } ポイント上回っています。
agreement-labelled = モデル間で回答が分かれたケースは { $disputed } 件で、うち { $labelled } 件にラベルがあります。
agreement-needs-labels = モデル間で回答が分かれたケースは { $disputed } 件で、うち { $labelled } 件にラベルがあります。どのモデルが優れているかは、`shotclock label RUN` か画面でその一部にラベルを付けるとわかります。
agreement-skipped = ラベル付けで飛ばされたケースが { $count } 件あります。それが難しいケースであれば、比較に偏りが出ます。
agreement-sample = 最初の { $count } 件にはすべてラベルがあります。そのうち時間内に正解した割合は、{ $scores }です。
agreement-score-of = { $player } が { $score }（95% 区間 { $low }〜{ $high }）
caution-changed-labels = 実行後に変更されたラベルが { $count } 件あります。意見が分かれたラベルだけを直すと、モデルと同じ誤りは残るため、モデルに有利になります。
caution-no-reference = 使用中のプレイヤーが基準となる回答を返さなかったケースが { $count } 件あります。これらは全プレイヤーの不一致として数えます。
