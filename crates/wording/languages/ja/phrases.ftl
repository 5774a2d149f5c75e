# Parts of sentences.

list-next = { $first }、{ $next }
list-and-last = { $first }、{ $last }
list-and-more = { $first } ほか { $count } 件
more-seeds = { $count } { $noun ->
    [position] 局面
   *[seed] シード
}
