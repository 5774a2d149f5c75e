# Simulators.

condition-tick = 1 ティック { $time }
caution-not-repeatable = このシミュレーターには再現性がありません。同じシードと同じ行動でも、エピソードが変わりました。そのため同じシードでもプレイヤーごとに運が異なり、差を見分けるにはより多くのシードが必要です。`resume` は途中のエピソードを最初からやり直して再び課金され、`verify` と `video` はエピソードを再現できません。
caution-slow-simulator = シミュレーターが実時間に追いつけず、全体の { $share } の間はクロックを止めました。これはどのプレイヤーの不利にもなっていません。
caution-sweep-timeouts = { $player } の回答の一部がタイムアウトしました。これはどの遅延でも結果を下げるため、判断の悪さとして数えられます。公平に分けるには `timeout=` を長くしてください。

sweep-keeps-up-to = { $player } は遅延 { $delay } までは random に対するリードの { $share } を保ちますが、{ $lost } では保てません。
sweep-keeps-throughout = { $player } は、試したすべての遅延（最長 { $delay }）で random に対するリードの { $share } を保ちます。
sweep-limit-uncertain = このシード数では、{ $player } の限界は { $low } から { $high } の間としか言えません。
sweep-no-lead = { $player } は最短の遅延でも random を上回ると確認できず、保つべきリードがありません。
