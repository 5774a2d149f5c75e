# Bots and their contests.

bots-slow-engine = ボットの手は最大{ $moves }手あり、QuickJS では数分かかることがあります。{ $advice }
bots-choose-deno = `--engine deno` なら何倍も速くなります。
bots-install-deno = Deno なら何倍も速くなります。バージョン 2.8 以降が PATH にあれば自動で使われます。https://deno.com を参照するか、`pip install "shotclock[deno]"` を実行してください。
bots-forfeits = { $bot } は{ $games }ゲーム中{ $forfeits }ゲームで失格になりました（{ $causes }）。失格までの得点は有効です。
bots-no-champion = すべてのボットが全ゲームで得点する前に失格になったため、優勝者はいません。
bots-causes = { $first }、{ $next }
bots-cause = { $failure ->
    [illegal_move] 不正な手
    [threw] 例外
    [unplayable] 実行不能
    [step_limit] ステップ超過
    [time_limit] 時間超過
    [memory_limit] メモリ超過
    [stack_limit] スタック超過
   *[output_limit] 出力超過
}
