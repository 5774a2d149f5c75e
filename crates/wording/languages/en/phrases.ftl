# Parts of sentences.

verbatim = { $text }
list-next = { $first }, { $next }
list-and-last = { $first } and { $last }
list-and-more = { $first } and { $count } more
seeds = { $count } { $noun ->
    [case] { $count ->
        [one] case
       *[other] cases
    }
    [position] { $count ->
        [one] position
       *[other] positions
    }
   *[seed] { $count ->
        [one] seed
       *[other] seeds
    }
}
more-seeds = { $count } more { $noun ->
    [case] { $count ->
        [one] case
       *[other] cases
    }
    [position] { $count ->
        [one] position
       *[other] positions
    }
   *[seed] { $count ->
        [one] seed
       *[other] seeds
    }
}
matches = { $count ->
    [one] 1 match
   *[other] { $count } matches
}
calls = { $count ->
    [one] 1 call
   *[other] { $count } calls
}
mean-score = Mean { $unit }
named-score = { $label }, in { $unit }
unknown = unknown
less-than = under { $amount }
