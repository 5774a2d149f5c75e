# Errors of players, their keys and their calls.
#
# The English of an unparsable or off-menu `reply-` note is quoted to a model that is asked for a plan again. Rewording
# it changes that request, and a resumed run would pay for it a second time.

player-form = a player is written [NAME=]KIND[:MODEL][,KEY=VALUE]..., such as `cpu`
wanted-switch = on or off
option-invalid = `{ $key }` takes { $wanted }, not `{ $text }`
option-twice = `{ $key }` is given twice; keep one
option-error = `{ $key }`: { $why }
player-error = player `{ $name }`: { $why }
time-invalid = `{ $text }` is not a time of up to 24h with a unit, such as 300ms or 1.5s
text-file-too-large = { $path } is over the limit of 1 MiB
text-file-unreadable = cannot read { $path }: { $why }
template-not-utf-8 = { $path } is not UTF-8; save it again in that encoding
stop-interrupted = interrupted
stop-cannot-write = cannot write the run file
old-price-unknown = this run was made by the first release, which did not store its price; give the price file again with --prices
trust-command = player `{ $name }` runs the command `{ $command }`
trust-value = the value of { $variables }
trust-text = the text of { $path }
trust-sending = player `{ $name }` sends { $things } to { $url }
secret-in-player = a player holds what looks like a key; players are stored in run files, so put it in a variable and name that with `key_env=`, or have your program read it
secret-as-variable = `{ $family }` takes the name of a variable, such as MY_API_KEY, and not the key itself
secret-in-header = `{ $option }` looks like a secret; players are stored in run files, so put it in a variable and name that with `header_env.{ $member }=`
secret-in-url = `url` holds a user, password or key; players are stored in run files, so put it in a variable and name that with `key_env=`
secret-in-body = `body` holds a key; players are stored in run files, so put it in a variable and name that with `key_env=`
secret-as-option = a key cannot be given as `{ $family }`; players are stored in run files, so put it in a variable and name that with `key_env=`
timeout-zero = `timeout` must be more than 0
wanted-concurrency = a whole number from 1 to 4096
player-cannot-see = it reads only the state and cannot see; remove `observe`, or use a chat model
function-missing = a run cannot store a Python function; pass it in `players` to `shotclock.run` or `shotclock.resume`
program-check-command = { $why }; check the command, and a script's #! line
lookalike = { $what } holds `{ $character }` (U+{ $code }); type it in plain ASCII
program-cannot-start = cannot start `{ $program }`: { $why }
program-stderr = { $what } Its stderr ends: { $stderr }
program-no-status = no exit status
program-ended = the program ended ({ $status }).
program-silent = Is the output flushed?
program-never-read = It never read the ask; `startup` allows longer.
function-no-thread = cannot start a thread: { $why }
advice-later = check the model's id and the server's log, or try again later
fault-unreachable = cannot reach { $server }: { $why }
fault-unreachable-here = { $reason }; is the server running?
fault-dropped = the connection to { $server } broke: { $why }
fault-interrupted = { $server } stopped the reply with `{ $why }`
fault-streamed = { $server } streamed its reply, although the request asked for a whole one
advice-streaming = turn streaming off in the server's settings
fault-foreign = { $server } sent a malformed reply for this kind of player: { $body }
fault-hollow = { $server } sent a malformed reply, with no answer in it:
advice-quota = the daily or longer quota is used up: raise it, or resume when it is renewed
advice-rate-limit = one call is over the account's limit of tokens a minute: lower `max_tokens`, or raise the limit
fault-with-advice = { $reason }; { $advice }
advice-fewer-questions = the request is too long: lower `max_questions` or `max_bytes`
advice-ollama-context = the prompt does not fit Ollama's context: start it with a larger OLLAMA_CONTEXT_LENGTH, or set `body.options.num_ctx`
advice-context = the ask and `max_tokens` do not fit: give the server a larger context, or lower `max_tokens`
advice-billing = this is about billing, not rate: add credit or raise the spend limit
advice-no-host = no host of this model takes every field: add `schema=off`, or remove `effort` or `temperature`
advice-schema = this server does not accept the answer's schema, so add `schema=off`
advice-effort = change or remove `effort`
advice-logprobs = remove `logprobs`
advice-cache = this server does not accept the mark for caching, so add `cache=off`
advice-temperature = remove `temperature`
advice-cap = change `max_tokens`, or name the field that this server takes with `token_field`
advice-image = this model cannot see, so remove `observe=image`
advice-version = add `header.anthropic-version=2023-06-01`
advice-grammar = check the player's options; if they are right, this model needs a smaller schema, so add `schema=off`
advice-redirect = redirects are never followed, so set `url` to the final address
advice-ollama-model = check the model's id against `ollama list`, and { $address }
advice-model = check the model's id, and { $address }
advice-log = look in the server's log, and check the player's options
advice-options = check the model's id and the player's options
advice-url-v1 = check `url`, which sent the request to { $url }; for most servers it must end in /v1
advice-url-v1beta = check `url`, which sent the request to { $url }; for some models and proxies it must end in /v1beta
advice-url = check `url`, which sent the request to { $url }
fault-inside-200 = HTTP 200 with an error
fault-parameter = { $status } (parameter `{ $name }`)
fault-words = { $status }: { $words }
model-writes-no-text = this is a decision model, which writes no text; use `{ $player }`
https-unavailable = cannot set up HTTPS: { $why }
connecting-too-slow = connecting took too long
lost-in-pause = no reply came after Shotclock was paused
wanted-effort = a level such as low
wanted-view = state or image
wanted-temperature = a number from 0 to 2
wanted-token-cap = a whole number from 1 to 200000
wanted-field = a field's name, such as max_tokens
model-id = the model's id
model-missing = name a model, as in `{ $kind }:MODEL`
model-id-invalid = this model's id may hold only letters, digits and -._@
url-invalid = `url` takes an http:// or https:// address, such as http://127.0.0.1:8080/v1
url-missing = give the address of your resource, such as `url=https://NAME.openai.azure.com`
key-not-sent = no key goes to a `url` of your own unless you name it: add `key_env={ $example }`
key-rejected = check the key in { $variable }, and that it may use this model
header-name-invalid = the header `{ $name }` has no valid name
header-reserved = the header `{ $name }` cannot be set; remove it
header-value-invalid = the header `{ $name }` must be one line of ASCII; look for a stray character in it
body-not-object = `body` takes a JSON object, such as {"{"}"seed":1{"}"}
body-reserved = `body` cannot set `{ $name }`, which Shotclock decides; the token cap is `max_tokens`
body-stream = `body` cannot set `stream`, because only whole replies are read; remove it
body-curly-quotes = `{ $key }` is not JSON, because it has curly quotes; type straight ones
body-not-json = `{ $key }` is not JSON: { $why }; put the player in single quotes, so that the shell keeps its double quotes
reply-bad-legend = the legend of `{ $id }` does not number its levels in the order asked
reply-stopped = the reply stopped with `{ $reason }`
effort-not-taken = this model takes no `effort`, and does not think unless asked; remove it
temperature-not-taken = the current API takes no `temperature`; remove it, or add `header.anthropic-version=2023-06-01`
reply-all-in-thinking = the whole reply is in `{ $name }`; turn thinking off, as with `effort=none`
reply-question = question `{ $id }`
effort-needs-budget = Gemini 2.5 takes no level as its `effort`; give a budget of tokens, such as `effort=1024`
reply-no-probability = `{ $id }` has no probability from 0 to 1
reply-no-score = `{ $id }` has no score among its levels
reply-all-zero = `{ $id }` gives every option a probability of 0
reply-bad-total = the probabilities for `{ $id }` do not add up to 1, and were dropped
reply-not-likeliest = the choice for `{ $id }` is not its likeliest option
reply-out-of-tokens = the reply ran out of tokens; raise `max_tokens` or lower `effort`
reply-refused = the model or its filter refused: { $why }
reply-empty = the reply has no answer in it
reply-only-thinking = the reply has thinking in it, but no answer
reply-broken-json = broken JSON: { $text }
reply-several-answers = more than one answer: { $text }
reply-no-json = no JSON answer: { $text }
reply-no-option = no option was given for `{ $question }`
reply-off-menu = `{ $question }` has no option `{ $id }`
reply-timed-out = no reply came within { $limit }; `timeout` sets the limit.
reply-oversized = the reply was over { $size } MiB
reply-rejected = the server rejected the model's output: { $why }
request-rejected = the server rejected the request: { $why }
reply-not-json = not JSON: { $body }
reply-row = row `{ $id }`: { $note }
reply-rows-missing = { $count } of { $total } rows are missing: { $ids }
player-writes-no-text = it answers questions and writes no text; use a chat model
task-has-no-picture = this task is not played from a picture; remove `observe=image`, or play dash or a simulator that renders
request-too-large = the request takes { $size } bytes; the limit is { $limit }
wanted-limit = a whole number from 1 up
question-options = question `{ $id }` has { $count } options, and this server takes { $least } to { $most } (`max_options`)
question-too-large = question `{ $id }` alone takes { $size } bytes, and `max_bytes` is { $limit }
price-not-a-heading = `{ $heading }` is not a heading; under a heading such as [openai], write "MODEL" = {"{"} input = 1.0, output = 5.0 {"}"}
price-twice = `{ $model }` is listed twice under [{ $heading }]; keep one
price-id-lookalike = the id `{ $model }` holds `{ $character }`; type it in plain ASCII
price-entry-invalid = `{ $model }`: { $why }; under a heading such as [openai], write "MODEL" = {"{"} input = 1.0, output = 5.0 {"}"}
price-negative = the prices of `{ $model }` must be numbers from 0 up
price-tiers-invalid = the tiers of `{ $model }` must be numbers above 0, which multiply its price
price-line = line { $number }
price-syntax = { $place }: { $why }; under a heading such as [openai], write "MODEL" = {"{"} input = 1.0, output = 5.0 {"}"}
price-file-invalid = price file { $path }: { $why }
wanted-price = USD per million tokens, such as 0.25
price-needs-both = this model has no listed price, so give both `price_in` and `price_out`
either = { $first } or { $next }
key-unset = { $names } is not set
key-line-unreadable = { $unset }, because { $why }
key-file-unreadable = { $unset }, and .env was skipped: { $why }
key-letter-case = { $unset }, although { $near } is; the letter case must match
key-missing = { $unset }; export it, or put it in .env
dotenv-unset = line { $line } of .env refers to a variable that is not set; if the $ is part of the value, put the value in single quotes
dotenv-value = line { $line } of .env has a value that cannot be read; put it in single quotes
dotenv-form = line { $line } of .env is not in the form { $name }=VALUE
two-sentences = { $first } { $second }
program-not-json = it wrote a line that is not a JSON object: { $line }
program-timed-out = it did not reply within its `timeout`.
program-too-long = its reply was too long
program-never-answered = it never gave an answer, so it cannot be rated: { $what }
cap-next-call = the next call could pass
cap-first-result = the warm-up and the first result would likely pass
cap-going-on = going on would likely pass
cap-overspent = ${ $spent_usd } is spent, which is over the cap of ${ $cap_usd }
cap-cost = { $what } the cap of ${ $cap_usd } (up to ${ $spent_usd } is spent)
cap-calls = { $what } the cap of { $cap } calls ({ $made } are made)
cap-unpriced-calls = { $what } the cap of { $cap } calls to models of unknown price
cap-overrun = the server of `{ $name }` ignored the token cap and billed up to ${ $billed } for one call, where the cap allows ${ $allowed }; { $why }
threads-cannot-start = cannot start { $count } threads: { $why }
stop-writer-failed = the run file's writer failed
cap-needs-price = it has no price, so { -flag-max-cost } cannot hold it; add `,price_in=USD,price_out=USD` (per million tokens, and 0 if it is free), or give { -flag-max-calls } too
stop-rejections = its server rejected { $count } requests in a row, the last with: { $body }
stop-tries = { $reason } (tried { $tries } times)
stop-long-wait = { $reason } (the provider asks for a wait of { $seconds } s)
call-retrying = retrying { $name }: { $reason }
fault-stopped-too = the program was stopped along with Shotclock
fault-not-ready = its model or program was not ready yet
plan-used = this plan has been used
plan-thread-failed = the run's thread failed
cap-keyword = { $why }, so `{ $keyword }` must be higher
environment-no-seeds = `seeds` is empty
environment-not-solo = { $game } is not a solo game
environment-one-each = { $given } { $things } were given for { $games } games
environment-no-ask = no ask is open; reset the environment
environment-bad-action = an action must be from 0 to { $last }, not { $action }
template-empty = { $name } writes nothing outside its `system` block
template-out-of-fuel = it runs for too long, or makes too much text
template-error = { $name }, line { $number }: { $what }, in `{ $line }`
template-undefined = { $why }; check the name, or guard it with `{"{"}% if NAME is defined %{"}"}`
template-bad-state = { $name } cannot be given this state: { $why }
learned-training = training the classifier
learned-embedding = embedding case { $done } of { $all }
learned-needs-cases = it learns from labels that are chosen among options, so it needs a file of such cases
learned-too-few = there are too few cases to learn from; it needs at least { $fewest } with known labels that differ in more than letter case, spacing, punctuation and digits, and does well from about 10 of each label
learned-file-changed = the cases that it was to learn from have changed; add it again under a new name
roster-learned-file = a file or a folder can be given to `learned` only on the command line
embedding-bad-name = that is neither a folder nor a model's name on Hugging Face, such as Xenova/all-MiniLM-L6-v2
embedding-not-found = Hugging Face has no public model of that name; check the name, or give a folder that holds the model
embedding-lacks-files = the model needs a tokenizer.json and an ONNX file such as onnx/model.onnx; try a converted one, such as Xenova/all-MiniLM-L6-v2
embedding-other-kind = that model does not turn a text into an embedding; try one that does, such as Xenova/all-MiniLM-L6-v2
embedding-cannot-run = the embedding model cannot be run ({ $why }); try another, such as Xenova/all-MiniLM-L6-v2
embedding-cannot-fetch = the embedding model could not be fetched ({ $why }); try again, or give a folder that holds it
embedding-changed = the run used revision { $wanted } of the embedding model, and this is { $found }; restore it, or add the player again under a new name
chat-cannot-translate = its API has nothing that means what `{ $what }` does in this request; take that out of the file, or leave this player out
chat-image = an image is sent only to servers of OpenAI's chat completions, since it would have to be translated; call this model through one, or leave it out
chat-late-system = its API takes system messages only before a conversation; move them there, or leave this player out
chat-needs-effort = its API has other levels than the logged `reasoning_effort`; give the player `effort=`
chat-needs-schema = its API cannot be asked for JSON without a schema; give the player `schema=off` to send the request without that
chat-needs-old-version = the current API takes no `{ $name }`, which this request has; give the player `header.anthropic-version=2023-06-01`
chat-own-prompt = a logged request is sent as it is, so leave out `prompt=` and `reason=`
chat-unknown-cost = this request uses `{ $what }`, whose cost no cap could cover; take that out of the file
player-needs-options = a decision model only chooses among options, so it cannot take a chat request or an open question; leave it out
reply-no-value = the reply gives nothing for `{ $question }`
