//! A run as the page shows it, whether it is served or saved as an HTML report.

use serde::Serialize;
use shotclock_arena::report::{Chart, Report, Table};
use shotclock_arena::store::{AskKey, Reading, RunFile};
use shotclock_arena::{Entrant, Error, Result, Role, Setup};
use shotclock_broadcast::{MOST_FIELDS, Player, Timing};
use shotclock_core::{Badge, Failure, Tick, palette};

#[derive(Serialize)]
pub struct Dossier {
    title: String,
    /// Without its matches, which can be many.
    pub report: Report,
    conditions: Vec<String>,
    tables: Vec<Table>,
    charts: Vec<Chart>,
    matches_total: usize,
}

/// What the viewer needs to play one match. It needs no rules, so it serves a run of any age.
#[derive(Serialize)]
pub struct Viewing {
    id: u64,
    seed: u64,
    title: String,
    players: Vec<Player>,
    /// `None` until the match has begun.
    pub replay: Option<serde_json::Value>,
    ticks: Tick,
    scores: Vec<f64>,
    hash: String,
    drill: Option<DrillMark>,
    pub readings: Vec<KeyedReading>,
}

#[derive(Serialize)]
struct DrillMark {
    tick: Tick,
    player: Player,
    /// Option ids. The answer is empty if the player failed.
    answer: String,
    failure: Option<Failure>,
    best: String,
    regret: f64,
    latency_ms: f64,
    score_label: String,
}

#[derive(Serialize)]
pub struct KeyedReading {
    #[serde(flatten)]
    key: AskKey,
    #[serde(flatten)]
    reading: Reading,
}

impl Dossier {
    pub fn new(run: &RunFile) -> Result<Self> {
        let mut report = Report::new(run)?;
        let (conditions, tables, charts) = (report.conditions(), report.tables(), report.charts());
        let matches_total = std::mem::take(&mut report.matches).len();
        Ok(Self { title: run.setup.title(), report, conditions, tables, charts, matches_total })
    }
}

impl Viewing {
    /// A match that is yet to be filled in.
    pub fn blank(setup: &Setup, id: u64) -> Result<Self> {
        let (seed, entrants) = setup.lineup(id).ok_or_else(|| Error::Input(format!("there is no match {id}")))?;
        Ok(Self {
            id,
            seed,
            title: title(setup, seed),
            players: cast(setup, &entrants),
            replay: None,
            ticks: 0,
            scores: Vec::new(),
            hash: String::new(),
            drill: None,
            readings: Vec::new(),
        })
    }

    pub fn stored(run: &RunFile, id: u64) -> Result<Self> {
        let mut viewing = Self::blank(&run.setup, id)?;
        let replay = run.replay_json(id)?.map(|json| serde_json::from_str(&json)).transpose();
        viewing.replay = replay.map_err(|why| Error::Input(format!("the replay of match {id} is damaged: {why}")))?;
        let mut first_seat = None;
        run.each_match(id..id + 1, |record| {
            first_seat = record.seats.first().cloned();
            viewing.scores = record.seats.iter().map(|seat| seat.score).collect();
            (viewing.ticks, viewing.hash) = (record.ticks, record.hash);
        })?;
        run.each_reading(id..id + 1, |key, reading| {
            let ids = |answer: &serde_json::Map<String, serde_json::Value>| {
                answer.values().filter_map(|id| id.as_str()).collect::<Vec<_>>().join(" ")
            };
            viewing.drill = reading.drilled_tick.zip(first_seat.as_ref()).map(|(tick, seat)| DrillMark {
                tick,
                player: viewing.players[0].clone(),
                answer: if seat.failures.is_empty() { ids(&reading.answer) } else { String::new() },
                failure: seat.failures.keys().next().copied(),
                best: ids(&reading.best),
                regret: 0.0 - seat.score,
                latency_ms: seat.latencies.first().map_or(0.0, |&(micros, _)| micros as f64 / 1e3),
                score_label: run.setup.score_label.clone(),
            });
            viewing.readings.push((key, reading).into());
        })?;
        if viewing.drill.is_some() {
            // `cpu` played every seat up to the position. The seat that is drilled has the player's colour.
            let cpu = |colour| Player {
                badge: Badge { name: "cpu".into(), colour },
                kind: "built-in solver".into(),
                timing: Timing::Simulated,
            };
            viewing.players = vec![cpu(viewing.players[0].badge.colour)];
            viewing
                .players
                .resize(shotclock_games::find(&run.setup.game).map_or(1, |rules| rules.seats), cpu(palette::MUTED));
        }
        Ok(viewing)
    }
}

impl From<(AskKey, Reading)> for KeyedReading {
    fn from((key, reading): (AskKey, Reading)) -> Self {
        Self { key, reading }
    }
}

pub fn title(setup: &Setup, seed: u64) -> String {
    let pace = if setup.clock.pace == 1.0 { String::new() } else { format!(" · pace {}×", setup.clock.pace) };
    format!("{} · seed {seed} · {} clock{pace}", setup.title(), setup.clock.kind.name())
}

/// The entrants who share a screen.
pub fn cast(setup: &Setup, entrants: &[usize]) -> Vec<Player> {
    let mut players: Vec<Player> = entrants.iter().map(|&index| player(index, &setup.entrants[index])).collect();
    // Colours repeat in a large run, and two players on one screen must not share one.
    let mut used = Vec::new();
    for badge in players.iter_mut().map(|player| &mut player.badge) {
        let free = [badge.colour].into_iter().chain((0..MOST_FIELDS).map(palette::player)).find(|c| !used.contains(c));
        badge.colour = free.unwrap_or(badge.colour);
        used.push(badge.colour);
    }
    players
}

fn player(index: usize, entrant: &Entrant) -> Player {
    let spec = &entrant.spec;
    let timing = if entrant.role == Role::Model { Timing::Measured } else { Timing::Simulated };
    let kind = match (entrant.role, spec.kind.as_str()) {
        _ if entrant.is_person() => "person".to_owned(),
        (Role::Reference, _) if !entrant.is_hybrid() => "built-in solver".to_owned(),
        (Role::Control, _) => "built-in control".to_owned(),
        // Paths on the user's machine do not belong in a video.
        (_, "exec" | "python") => "program".to_owned(),
        _ if entrant.bot.is_some() => "JavaScript bot".to_owned(),
        (_, kind) => format!("{kind}:{}", spec.model.as_deref().unwrap_or_default()),
    };
    Player { badge: Badge { name: entrant.name().to_owned(), colour: palette::player(index) }, kind, timing }
}
