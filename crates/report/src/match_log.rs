//! One match, ask by ask, with each call's request and raw reply.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use serde::Serialize;
use serde_json::Value;
use shotclock_core::{Channel, Error, Input, Replay, Result, Simulation, Tick};
use shotclock_record::{AskKey, CallRecord, Reading, RunFile, SeatRecord};
use shotclock_wording::{Language, Message, cost, figure, label, message, millis, number, one_line, with_commas};

use crate::figures::latency::in_millis;
use crate::sections::case_rows::CaseRow;

/// Writes a move's picks as a user would type them.
type MoveSpelling = fn(&[u8]) -> Option<String>;

/// The decisions of one match. Displaying it lists them.
#[derive(Debug, Serialize, ts_rs::TS)]
pub struct MatchLog {
    /// The match's id, which is 0 for the warm-up.
    pub id: u64,
    /// Its seed. The warm-up has none.
    pub seed: Option<u64>,
    pub seats: Vec<String>,
    /// Each seat's score once the match is finished, negated if lower is better.
    pub scores: Option<Vec<f64>>,
    /// Its decisions in order. Where one answer was graded, only that is listed, since the player made no other.
    pub decisions: Vec<LoggedDecision>,
    /// How much worse that graded answer is than the best one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub regret: Option<f64>,
    /// In a run of cases, the case with every player's answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub case: Option<CaseRow>,
    /// For a simulator's episode, its final state.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub end: Option<Observed>,
    /// How to write the moves of built-in players, whose words a run does not store.
    #[serde(skip)]
    pub spell_move: Option<MoveSpelling>,
    #[serde(skip)]
    pub language: Language,
}

/// One ask, and what came of it.
#[derive(Debug, Serialize, ts_rs::TS)]
pub struct LoggedDecision {
    #[serde(flatten)]
    pub key: AskKey,
    /// The tick on which its answer landed, or on which the match ended without it.
    pub tick: Option<Tick>,
    /// What the answer counted as. It is `None` if the match is unfinished.
    pub input: Option<Input>,
    /// Whether the match ended before the answer could land.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub is_unlanded: bool,
    /// How long the answer took.
    pub latency_ms: Option<f64>,
    /// For a simulator, what the player was shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub observed: Option<Observed>,
    /// How the reply was understood.
    #[serde(flatten)]
    pub reading: Reading,
    #[ts(type = "Array<CallRecord & Partial<CallReply>>")]
    pub calls: Vec<CallRecord>,
}

/// A state of a simulator.
#[derive(Debug, Serialize, ts_rs::TS)]
pub struct Observed {
    pub tick: Tick,
    #[ts(type = "unknown")]
    pub state: Value,
    /// The sum of the rewards from the state before to this one.
    pub reward: f64,
}

impl MatchLog {
    pub fn new(run: &RunFile, id: u64) -> Result<Self> {
        let setup = &run.setup;
        let scheduled = setup.scheduled_match(id);
        if id > 0 && scheduled.is_none() {
            let last = setup.seeds * setup.matches_per_seed();
            return Err(Error::Input(message!(
                "report-no-match",
                what = setup.source.match_noun(),
                id = id.to_string(),
                last = last.to_string()
            )));
        }
        let record = run.finished_match(id)?;
        let replay = run.replay(id)?;
        let mut decisions = read_decisions(run, id, replay.as_ref())?;
        let simulated = setup.source.simulation().zip(replay.as_ref());
        let end = simulated.and_then(|(simulation, replay)| add_observations(&mut decisions, simulation, replay));
        let mut regret = None;
        if let Some(record) = record
            .as_ref()
            .filter(|_| decisions.iter().any(LoggedDecision::is_graded))
        {
            decisions.retain(LoggedDecision::is_graded);
            decisions
                .iter_mut()
                .for_each(|decision| decision.complete_from(&record.seats[0]));
            regret = Some(setup.metric.score(record.seats[0].merit));
        }
        let players = scheduled
            .as_ref()
            .map_or_else(|| (0..setup.entrants.len()).collect(), |it| it.players.clone());
        let case = match scheduled.as_ref().filter(|_| setup.source.cases().is_some()) {
            Some(scheduled) => CaseRow::read(run, scheduled.seed..scheduled.seed + 1, None)?.pop(),
            None => None,
        };
        if let Some(own) = case
            .iter()
            .flat_map(|case| &case.answers)
            .find(|answer| answer.match_id == id)
        {
            decisions
                .iter_mut()
                .for_each(|decision| decision.reading.answer = own.answer.clone());
        }
        Ok(Self {
            id,
            case,
            end,
            seed: scheduled.map(|scheduled| scheduled.seed),
            seats: players
                .into_iter()
                .map(|player| setup.entrants[player].name().to_owned())
                .collect(),
            scores: record.map(|record| record.seats.iter().map(|seat| seat.merit).collect()),
            decisions,
            regret,
            spell_move: None,
            language: Language::default(),
        })
    }

    fn heading(&self) -> Message {
        let Some(seed) = self.seed else {
            return message!("log-warm-up");
        };
        let heading = if let Some(case) = &self.case {
            let labels = serde_json::json!(case.labels).to_string();
            message!("log-case", line = case.line.to_string(), labels, text = case.text())
        } else if let Some(regret) = self.regret {
            message!("log-position", regret = number(regret))
        } else {
            let written =
                |scores: &Vec<f64>| Message::verbatim(Vec::from_iter(scores.iter().copied().map(figure)).join("-"));
            message!(
                "log-match",
                scores = self.scores.as_ref().map_or(message!("log-unfinished"), written)
            )
        };
        let names = self.seats.iter().map(Message::verbatim);
        let players = names.reduce(|first, second| message!("cell-versus", first, second));
        heading
            .with("id", self.id.to_string())
            .with("seed", seed.to_string())
            .with("players", players.unwrap_or(Message::verbatim("")))
    }

    /// Writes a line, after a margin that holds its tick if it has one.
    fn write_line(&self, f: &mut fmt::Formatter, tick: Option<Tick>, line: Message) -> fmt::Result {
        let tick = tick.map(|tick| message!("log-tick", tick = tick.to_string()).in_language(self.language));
        writeln!(
            f,
            "{:<10} {}",
            tick.unwrap_or_default(),
            one_line(&line.in_language(self.language))
        )
    }

    fn write_state(&self, f: &mut fmt::Formatter, observed: Option<&Observed>) -> fmt::Result {
        let Some(Observed { tick, state, reward }) = observed else {
            return Ok(());
        };
        self.write_line(
            f,
            Some(*tick),
            message!("log-state", reward = number(*reward), state = state.to_string()),
        )
    }
}

/// Gives each decision its state, and its answer in words. Returns the final state.
fn add_observations(decisions: &mut [LoggedDecision], simulation: &Simulation, replay: &Replay) -> Option<Observed> {
    let mut observed = replay.observations.iter().map(|observation| Observed {
        tick: observation.tick,
        state: observation.state.clone(),
        reward: observation.reward,
    });
    for (decision, ask) in decisions.iter_mut().zip(simulation.asks(&replay.observations)) {
        decision.observed = observed.next();
        if let Some(Input::Answer(picks)) = &decision.input {
            decision.reading.answer = ask.option_ids(picks);
        }
    }
    observed.next()
}

/// The decisions in the replay, in its order, and then any that it does not hold.
fn read_decisions(run: &RunFile, id: u64, replay: Option<&Replay>) -> Result<Vec<LoggedDecision>> {
    let unplayed = |key| LoggedDecision {
        key,
        tick: None,
        is_unlanded: false,
        input: None,
        latency_ms: None,
        observed: None,
        reading: Reading::default(),
        calls: Vec::new(),
    };
    let mut by_key = BTreeMap::<AskKey, LoggedDecision>::new();
    for call in run.calls.of_match(id)? {
        by_key
            .entry(call.key)
            .or_insert_with_key(|&key| unplayed(key))
            .calls
            .push(call);
    }
    for (key, reading) in run.readings(id)? {
        by_key.entry(key).or_insert_with(|| unplayed(key)).reading = reading;
    }
    let events = replay.into_iter().flat_map(Replay::all_events);
    let mut asks_so_far = HashMap::new();
    let mut decisions = Vec::new();
    for event in events.filter(|event| !matches!(event.input, Input::Control { .. })) {
        let ask = *asks_so_far
            .entry((event.seat, event.channel))
            .and_modify(|number| *number += 1)
            .or_insert(1);
        let key = AskKey {
            match_id: id,
            seat: event.seat,
            channel: event.channel,
            ask,
        };
        decisions.push(LoggedDecision {
            tick: Some(event.tick),
            is_unlanded: replay.is_some_and(|replay| replay.unlanded.iter().any(|last| std::ptr::eq(last, event))),
            input: Some(event.input.clone()),
            latency_ms: Some(in_millis(event.latency)),
            ..by_key.remove(&key).unwrap_or_else(|| unplayed(key))
        });
    }
    decisions.extend(by_key.into_values());
    Ok(decisions)
}

impl fmt::Display for MatchLog {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", one_line(&self.heading().in_language(self.language)))?;
        for decision in &self.decisions {
            let player = self.seats.get(decision.key.seat).map_or("?", String::as_str);
            self.write_state(f, decision.observed.as_ref())?;
            let headline = |message| decision.headline(message, player, self.spell_move);
            match self.case {
                Some(_) => writeln!(
                    f,
                    "{}",
                    one_line(&headline(message!("log-answer")).in_language(self.language))
                )?,
                None => self.write_line(f, decision.tick, headline(message!("log-decision")))?,
            }
            for detail in self.language.lines(&decision.details()) {
                writeln!(f, "    {}", one_line(&detail))?;
            }
        }
        self.write_state(f, self.end.as_ref())
    }
}

impl LoggedDecision {
    fn is_graded(&self) -> bool {
        self.reading.graded_tick.is_some()
    }

    /// A game can end before a graded answer lands. Then the replay does not hold the answer, but its seat's record does.
    fn complete_from(&mut self, seat: &SeatRecord) {
        self.input = seat.failure().map(Input::Failed).or(self.input.take());
        self.latency_ms = Some(in_millis(seat.slowest_latency()));
    }

    fn headline(&self, headline: Message, player: &str, spell_move: Option<MoveSpelling>) -> Message {
        let outcome = match &self.input {
            None => message!("log-not-played"),
            Some(Input::Failed(failure)) => message!("log-failed", failure = label(failure.name())),
            Some(Input::Control { control }) => message!("log-control", control = format!("{control:?}")),
            Some(Input::Answer(picks)) if self.key.channel == Channel::Plan => {
                message!("log-plan", count = picks.len() as u64)
            }
            Some(Input::Answer(picks)) if self.reading.answer.is_empty() => {
                spell_move.and_then(|spell| spell(picks)).map_or_else(
                    || message!("log-picks", picks = format!("{picks:?}")),
                    Message::verbatim,
                )
            }
            Some(Input::Answer(_)) => Message::verbatim(serde_json::json!(self.reading.answer).to_string()),
        };
        let latency = self
            .latency_ms
            .filter(|&ms| ms > 0.0)
            .map_or(String::new(), |ms| format!(" ({})", millis(ms)));
        headline
            .with("player", player)
            .with("channel", label(self.key.channel.name()))
            .with("ask", self.key.ask.to_string())
            .with("latency", latency)
            .with("outcome", outcome)
    }

    fn details(&self) -> Vec<Message> {
        let best = || message!("log-best", answer = serde_json::json!(self.reading.best).to_string());
        let mut details = Vec::from_iter(self.is_graded().then(best));
        details.extend(self.reading.note().map(|note| message!("log-note", note)));
        details.extend(self.calls.iter().flat_map(|call| [request(call), reply(call)]));
        details
    }
}

/// A request with each encoded picture cut out. The JSON listing keeps them.
fn without_pictures(request: &str) -> String {
    const PNG_IN_BASE64: &str = "iVBORw0KGgo";
    let mut pieces = request.split(PNG_IN_BASE64);
    let before = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(before, |shown, piece| {
        shown + "(picture)" + &piece[piece.find('"').unwrap_or(0)..]
    })
}

fn request(call: &CallRecord) -> Message {
    message!(
        "log-request",
        part = call.part.to_string(),
        attempt = call.attempt.to_string(),
        request = without_pictures(&call.request)
    )
}

fn reply(call: &CallRecord) -> Message {
    let Some(reply) = &call.reply else {
        return message!("log-no-reply");
    };
    let mut facts = vec![
        Message::verbatim(serde_json::json!(reply.delivery).to_string().replace('"', "")),
        Message::verbatim(millis(reply.latency_us as f64 / 1e3)),
    ];
    facts.extend(reply.cost_usd.map(|usd| message!("verbatim", text = cost(usd))));
    facts.extend(reply.fault.as_ref().map(|_| message!("log-providers-failure")));
    message!("log-reply", facts = with_commas(facts), reply = &reply.reply)
}
