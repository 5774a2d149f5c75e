# Conditions.

conditions-clock = { $title }: { $details } ({ $measures })
conditions-sample = { $details }; { $settings }
condition-clock = { $kind } clock
condition-think-time = think time { $time }
condition-deadline = deadline { $time }
condition-pace = pace { $pace }
condition-seeds = { $seeds } from { $first }
condition-unfinished = Unfinished: { $finished } of { $seeds } from { $first }
condition-until-decided = played until decided
condition-shard = shard { $shard }
condition-real-time = 99% of ticks were within { $time } of the wall clock; { $matches } played again
cases-conditions = { $file }: { $sample }. { $scoring }
cases-all = all { $count } cases, in shuffled order no. { $seed }
cases-some = { $used } of { $count } cases, in shuffled order no. { $seed }
cases-unfinished = unfinished, with { $used } of { $planned } cases, in shuffled order no. { $seed }
cases-options-shuffled = with each case's options shuffled
cases-scored = A case counts if every answer is right. There is no deadline.
cases-scored-in-time = A case counts if every answer is right within { $deadline }.
cases-question = { $id } ({ $options } options)
cases-sent = Players are sent { $columns }, and are asked for { $questions }.
cases-withheld = Withheld: { $columns }.
cases-withheld-leak = Withheld: { $column }, because it gives { $label } away. To send it, name it with { -flag-input }.
cases-unlabelled = Skipped { $count ->
    [one] 1 row with no label, on line
   *[other] { $count } rows with no label, on lines
} { $lines }.
cases-copies-left-out = Left out { $count ->
    [one] 1 copy of another row
   *[other] { $count } copies of other rows
}, so that each input counts once. If the file is a random sample of real traffic, give --keep-copies.
cases-copies-kept = Kept { $count ->
    [one] 1 copy of another row
   *[other] { $count } copies of other rows
}, which is right only for a random sample of real traffic.
cases-copies-conflict = { $count ->
    [one] The input on line { $lines } has copies
   *[other] { $count } inputs, on lines { $lines }, have copies
} whose labels differ.
conditions-dropped = Players that are not in the run made { $calls }, for at most { $cost } at known prices.
measures-judgement = judgement alone
measures-judgement-in-time = judgement in time
measures-judgement-and-speed = judgement and speed
measures-each-delay = each player at each delay
cases-options = The options of { $id } are { $options }.
cases-rarest-options = The rarest options of { $id } are { $options }.
cases-option-count = { $option } ({ $count })
cases-merged-spellings = The spellings `{ $spellings }` are taken for one label.
cases-open-question = { $id } (written, with no options)
cases-chat = Players are sent each logged chat request. An answer is its tool calls, or else its JSON or its text, and is compared whole.
cases-chat-parts = Players are sent each logged chat request. Of an answer, only `{ $parts }` is compared.
cases-agreement = Cases with no label: { $count }. So a score is agreement with what the model in use said, which may be wrong.
cases-asked-again = Cases with no logged answer, which the player in use is asked once more: { $count }.
cases-agreed = A case counts if its answer agrees. There is no deadline.
cases-agreed-in-time = A case counts if its answer agrees and comes within { $deadline }.
