# Estimates, and the fields of the forms that they are made from.

estimate-free = Estimate for { $seeds }: no calls, and nothing to pay.
estimate-totals = Estimate for { $seeds }: about { $calls }, { $cost }, and { $time } at 1 s a call.
estimate-unless-decided = { $seeds }, if nothing is decided sooner
estimate-calls = { $count } { $count ->
    [one] call
   *[other] calls
}
estimate-calls-range = { $fewest } to { $most }, by how well it plays
estimate-cost-unknown = cost unknown
estimate-cost-tiny = under $0.0001
estimate-time = { $written }
estimate-player = { $name }: { $calls }; { $cost }
estimate-no-cap = No cap applies to local players unless you give { -flag-max-calls }.
estimate-cap = The cap of { $caps } should buy { $affordable } of { $seeds }.
estimate-cap-part-spent = { $cap } (of which { $spent } is spent)
estimate-short-timeout = The `timeout` of { $players } is under the deadline, so answers that would be in time may be cut off and counted as failures.
estimate-live-again = A live match that stalls or is stopped is played again from its start, and its calls are paid for again. A stalled match gets up to { $takes } tries.
estimate-not-repeatable = The simulator is not repeatable, so `resume` cannot reuse the replies of an unfinished episode, and pays for that episode again.
estimate-cap-and-reasoning = { $cap } Reasoning tokens cost extra, within the cap.
price-rates = ${ $input } in and ${ $output } out per million tokens
price-known = at { $rates } ({ $source })
price-dated = { $source } of { $date }
price-built-in = built-in prices
price-file = your price file
price-given = as you gave them
price-billed = as the run's earlier calls were billed
price-assumed = with no known price, the cap assumes { $rates }; give `price_in=` and `price_out=`, or use { -flag-max-calls } in place of the cap
