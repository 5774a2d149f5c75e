-- Rows are only ever added, except that the caps, the prices and the numbers of seeds and players may change, that
-- `resume` with --complete or --add enters some seeds again, and that --drop removes a player's matches. A call is never
-- removed. JSON columns are described in docs/reference/runs.md.

CREATE TABLE run (
    setup   TEXT NOT NULL, -- JSON
    caps    TEXT NOT NULL, -- JSON
    program TEXT NOT NULL, -- the version of Shotclock that made it
    created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    prices  TEXT           -- JSON: each player's price by name; null if the run has not been played since format 1
) STRICT;

-- In a run of labelled cases, every case of the file, by the seed that stands for it.
CREATE TABLE cases (
    seed      INTEGER PRIMARY KEY,
    line      INTEGER NOT NULL, -- where it starts in its file
    labels    BLOB NOT NULL,    -- for each question, the value of the right option, or 255 if it is not asked
    state     TEXT NOT NULL,    -- JSON
    questions TEXT,             -- JSON: a logged request's own wording
    logged    TEXT              -- JSON, if it is open or has no label: its `label` and its logged `response`
) STRICT;

-- The labels that were given after the run began, in order. A case's last one counts, and null takes one back.
CREATE TABLE given_labels (
    seed  INTEGER NOT NULL,
    label TEXT -- JSON
) STRICT;

-- A seed is entered once all of its matches are.
CREATE TABLE seeds (
    seed    INTEGER PRIMARY KEY,
    skipped TEXT NOT NULL, -- JSON: the ids of matches that --until-decided did not need
    players INTEGER        -- how many entrants the run had then; null in format 1, for those that it began with
) STRICT;

CREATE TABLE matches (
    id     INTEGER PRIMARY KEY,
    seed   INTEGER NOT NULL,
    ticks  INTEGER NOT NULL,
    hash   TEXT NOT NULL, -- empty for a case, which has no replay and is graded when it is read
    seats  TEXT NOT NULL, -- JSON: each seat's result, or the answer to a case
    timing TEXT           -- JSON, under the live clock
) STRICT;

CREATE TABLE replays (
    match  INTEGER PRIMARY KEY,
    replay TEXT NOT NULL -- JSON
) STRICT;

-- How each reply of a model was read. Ask 2 of a case is the answer that stands in for a logged one.
CREATE TABLE readings (
    match   INTEGER NOT NULL,
    seat    INTEGER NOT NULL,
    channel TEXT NOT NULL,
    ask     INTEGER NOT NULL,
    reading TEXT NOT NULL, -- JSON
    reading_base INTEGER,
    PRIMARY KEY (match, seat, channel, ask)
) STRICT;

-- Committed before the call is sent. Match 0 is the warm-up, where the seat is the player. Ask 1001 of match 0 holds
-- the calls of matches that the run no longer has, each with its old match as its part.
CREATE TABLE requests (
    id           INTEGER PRIMARY KEY,
    match        INTEGER NOT NULL,
    seat         INTEGER NOT NULL,
    channel      TEXT NOT NULL,
    ask          INTEGER NOT NULL,
    part         INTEGER NOT NULL,
    attempt      INTEGER NOT NULL,
    player       INTEGER NOT NULL, -- who pays, as an index into the setup's entrants, or -1 if it was dropped
    called       INTEGER NOT NULL, -- whose model it is: the same, or a half of a hybrid
    reserved_usd REAL,             -- the most it can cost; null if the price is unknown
    in_flight    INTEGER NOT NULL, -- calls under way to this provider, this one included
    backoff_us   INTEGER NOT NULL, -- the wait since the attempt before
    sent         TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
    request      TEXT NOT NULL,
    assumed_usd  REAL,             -- if the price is unknown, the most it can cost at the assumed price
    request_base INTEGER,
    UNIQUE (match, seat, channel, ask, part, attempt)
) STRICT;

-- Committed before the reply is used.
CREATE TABLE replies (
    id               INTEGER PRIMARY KEY, -- the request's
    delivery         TEXT NOT NULL,       -- JSON: an HTTP status, or how it ended without one
    latency_us       INTEGER NOT NULL,
    fault            TEXT,                -- set when the provider failed, and not the model
    model            TEXT,
    input_tokens     INTEGER,
    output_tokens    INTEGER,
    reasoning_tokens INTEGER,
    cost_usd         REAL,
    reply            TEXT NOT NULL,
    host             TEXT,                -- the host that a gateway passed the call on to
    server_us        INTEGER,             -- how long the server says that it worked on the call
    cached_tokens    INTEGER,             -- how many of the input tokens were read from the provider's cache
    lag_us           INTEGER,             -- how late this machine was waking Shotclock at the time, on average
    reply_base       INTEGER
) STRICT;

-- The texts that others are stored as pieces of. If a column X has an X_base, it holds a JSON array of strings and of
-- [START, LENGTH] pairs, which stand for bytes of that text. The view `calls` gives each request and reply whole.
-- The cases of a `train=` file are here too, as JSON.
CREATE TABLE texts (
    id   INTEGER PRIMARY KEY,
    text TEXT NOT NULL
) STRICT;
