//! One match, as the page's viewer needs it.

use std::time::Duration;

use serde::Serialize;
use shotclock_broadcast::{Player, Timing};
use shotclock_core::{Badge, Drill, Error, Failure, Input, Played, Replay, Reply, Result, Tick, palette};
use shotclock_record::{AskKey, Reading, RunFile, SeatRecord, Setup};
use shotclock_report::MatchLog;
use shotclock_wording::{Translations, message};

use super::cast::{match_title, players_on_screen};
use crate::look::fixed_colours;

/// What the viewer needs to play one match.
#[derive(Serialize, ts_rs::TS)]
pub struct MatchView {
    id: u64,
    seed: u64,
    title: Translations,
    players: Vec<Player>,
    /// The replay, which is `None` until the match has begun.
    pub replay: Option<Replay>,
    ticks: Tick,
    scores: Vec<f64>,
    hash: String,
    drill: Option<GradedAnswer>,
    /// For a simulator's episode, how its time passes. Such an episode has a `log` in place of a replay.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    simulated: Option<SimulatedTime>,
    pub readings: Vec<KeyedReading>,
    /// Every decision with its calls, which a saved report has only for a simulator.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub log: Option<MatchLog>,
}

#[derive(Serialize, ts_rs::TS)]
struct SimulatedTime {
    tick_ms: f64,
    /// Whether an action stays in force until the next one lands.
    holds_actions: bool,
}

/// The one answer that a drill's player gave.
#[derive(Serialize, ts_rs::TS)]
struct GradedAnswer {
    tick: Tick,
    player: Player,
    /// The ids of its options. It is empty if the player failed.
    answer: String,
    failure: Option<Failure>,
    best: String,
    regret: f64,
    latency_ms: f64,
    score_label: String,
}

#[derive(Serialize, ts_rs::TS)]
pub struct KeyedReading {
    #[serde(flatten)]
    pub key: AskKey,
    #[serde(flatten)]
    pub reading: Reading,
}

impl MatchView {
    /// Describes a match that has yet to be played.
    pub fn unplayed(setup: &Setup, id: u64) -> Result<Self> {
        let scheduled = setup
            .scheduled_match(id)
            .ok_or_else(|| Error::Input(message!("server-no-match", id = id.to_string())))?;
        Ok(Self {
            id,
            seed: scheduled.seed,
            title: match_title(setup, id).into(),
            players: players_on_screen(setup, &scheduled.players, &fixed_colours()?),
            replay: None,
            ticks: 0,
            scores: Vec::new(),
            hash: String::new(),
            drill: None,
            simulated: setup.source.simulation().map(|simulator| SimulatedTime {
                tick_ms: simulator.description.tick_ms,
                holds_actions: simulator.description.hold,
            }),
            readings: Vec::new(),
            log: None,
        })
    }

    /// Describes a stored match. A drill's answer is graded against the deadline, if one is given.
    pub fn stored(run: &RunFile, id: u64, deadline: Option<Duration>) -> Result<Self> {
        let mut view = Self::unplayed(&run.setup, id)?;
        let Some(record) = run.match_under(id, deadline)? else {
            return Ok(view);
        };
        view.scores = record.seats.iter().map(|seat| seat.merit).collect();
        view.ticks = record.ticks;
        view.hash = record.hash;
        if view.simulated.is_some() {
            view.log = Some(match_log(run, id)?);
            return Ok(view);
        }
        view.replay = run.replay(id)?;
        run.each_reading(id..id + 1, |key, reading| {
            view.readings.push(KeyedReading { key, reading })
        })?;

        let graded =
            |keyed: &KeyedReading| GradedAnswer::new(&run.setup, &view.players[0], &record.seats[0], &keyed.reading);
        view.drill = view.readings.iter().find_map(graded);
        if view.drill.is_some() {
            view.show_built_ins_in_every_seat(&run.setup);
        }
        let seat = &record.seats[0];
        let was_regraded = run
            .finished_match(id)?
            .is_some_and(|stored| stored.seats[0].failures != seat.failures);
        if let Some(graded) = seat.graded.as_ref().filter(|_| was_regraded) {
            let reply = Reply {
                input: seat.failure().map_or(graded.input.clone(), Input::Failed),
                latency: seat.slowest_latency(),
            };
            let played = play_position(&run.setup, view.seed, reply)?;
            view.replay = Some(played.replay);
            view.ticks = played.ticks;
            view.hash = played.hash;
        }
        Ok(view)
    }

    /// Built-in players played every seat up to a drill's position. The graded seat keeps the player's colour.
    fn show_built_ins_in_every_seat(&mut self, setup: &Setup) {
        let built_in = |colour| Player {
            badge: Badge {
                name: "lead-up".into(),
                colour,
            },
            kind: "built-in".into(),
            timing: Timing::Simulated,
        };
        let seats = shotclock_games::find(&setup.task).map_or(1, |rules| rules.seats);
        self.players = vec![built_in(self.players[0].badge.colour)];
        self.players.resize(seats, built_in(palette::MUTED));
    }
}

impl GradedAnswer {
    fn new(setup: &Setup, player: &Player, seat: &SeatRecord, reading: &Reading) -> Option<Self> {
        let failure = seat.failure();
        Some(Self {
            tick: reading.graded_tick?,
            player: player.clone(),
            answer: if failure.is_none() {
                reading.answer_ids()
            } else {
                String::new()
            },
            failure,
            best: reading.best_ids(),
            regret: setup.metric.score(seat.merit),
            latency_ms: seat.slowest_latency().as_micros() as f64 / 1e3,
            score_label: setup.metric.unit.clone(),
        })
    }
}

/// A drill stores only the replay that its own deadline gave, so one with another reply has to be played.
fn play_position(setup: &Setup, seed: u64, reply: Reply) -> Result<Played> {
    let rules = shotclock_games::find(&setup.task).map_err(Error::Failed)?;
    if (rules.version, Drill::VERSION) != (setup.task_version, setup.method_version) {
        return Err(Error::Failed(message!("html-other-positions")));
    }
    let settings = rules.configure(setup.settings.iter()).map_err(Error::Input)?;
    let position = Drill::new(rules, &settings, seed, setup.clock).map_err(Error::Failed)?;
    Ok(position.grade(reply).played)
}

/// Lists a match's decisions, with the moves of built-in players in the game's own words.
pub fn match_log(run: &RunFile, id: u64) -> Result<MatchLog> {
    let rules = shotclock_games::find(&run.setup.task)
        .ok()
        .filter(|rules| rules.version == run.setup.task_version && !run.setup.source.runs_a_program());
    Ok(MatchLog {
        spell_move: rules.map(|rules| rules.spell),
        ..MatchLog::new(run, id)?
    })
}
