//! The JSON that the page and the engine exchange. The page's types are generated from these.
//!
//! A run keeps the engine that made it, and later pages must drive that engine. So `open`, `frame` and `seek` may gain
//! fields, and any other change to them needs a new export.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shotclock_broadcast::{Hud, Player};
use shotclock_core::{ClockKind, Control, Controls, Event, Failure, Layout, Played, Replay, Scene, Seat, Tick};
use shotclock_wording::Language;

/// What the page can ask of the engine.
#[derive(Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// Lists the games and their settings.
    Catalogue {},
    /// Plays a match between built-in players to its end.
    Play(MatchSetup),
    /// Plays a replay to its end.
    Verify(Replay),
    /// Opens matches in the viewer.
    Open(OpenRequest),
    /// Moves the viewer on by one frame.
    Frame(FrameRequest),
    /// Moves the viewer to a tick.
    Seek(Tick),
    /// Gives the viewer more of a match that the server is playing.
    Stream(StreamUpdate),
    /// Returns the replay of the match that a person has played in the viewer.
    Recording {},
    /// Returns what a bot's host needs to play a game.
    Deal(MatchSetup),
    /// Plays a bot's game, from the lines that its host wrote.
    Referee(MatchSetup, Vec<String>),
    /// Ranks bots by their scores on each seed.
    Rank(RankRequest),
    /// Words a label that is given in English, or a text that a released engine drew.
    Word(Language, String),
    /// Translates why a bot forfeited, or what was wrong with a reply.
    WordError(Language, String),
}

/// A finished contest between bots.
#[derive(Deserialize, ts_rs::TS)]
pub struct RankRequest {
    pub game: String,
    /// These settings differ from the defaults.
    pub set: BTreeMap<String, u32>,
    pub bots: Vec<BotScores>,
    /// The verdict is worded in this language.
    pub language: Language,
}

/// One bot's score on each seed.
#[derive(Deserialize, ts_rs::TS)]
pub struct BotScores {
    /// No other bot may have this name.
    pub name: String,
    pub scores: Vec<f64>,
    /// This has the cause of each game that it forfeited.
    pub forfeits: Vec<Failure>,
}

/// A match to play in the page.
#[derive(Deserialize, ts_rs::TS)]
pub struct MatchSetup {
    pub game: String,
    pub seed: u64,
    /// These settings differ from the defaults.
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    pub set: BTreeMap<String, u32>,
    #[ts(optional)]
    pub clock: Option<ClockKind>,
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    pub seats: Vec<SeatSetup>,
}

/// A built-in player or a person.
#[derive(Deserialize, ts_rs::TS)]
pub struct SeatSetup {
    pub name: String,
    pub kind: PlayerKind,
    #[ts(optional)]
    pub style: Option<String>,
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    pub noise: f64,
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    pub delay_ms: u64,
}

/// The players that need no server.
#[derive(Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum PlayerKind {
    Cpu,
    Random,
    Fixed,
    Silent,
    Human,
}

/// A finished match.
#[derive(Serialize, ts_rs::TS)]
pub struct MatchSummary {
    replay: Replay,
    ticks: Tick,
    hash: String,
    scores: Vec<f64>,
}

impl From<Played> for MatchSummary {
    fn from(
        Played {
            replay,
            ticks,
            hash,
            outcomes,
            ..
        }: Played,
    ) -> Self {
        Self {
            replay,
            ticks,
            hash,
            scores: outcomes.iter().map(|outcome| outcome.score).collect(),
        }
    }
}

/// What the viewer should show.
#[derive(Deserialize, ts_rs::TS)]
pub struct OpenRequest {
    /// This is one match of a head-to-head game, or several of a solo game, each with its players.
    pub matches: Vec<(Replay, Vec<Player>)>,
    /// A person plays this match in the page. It comes before the others.
    #[ts(optional)]
    pub hosted: Option<(MatchSetup, Vec<Player>)>,
    /// If this is true, the rest of the first match will arrive as [`StreamUpdate`]s.
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    pub streamed: bool,
    /// A replay that is only part of a match stops on this tick.
    #[ts(optional)]
    pub until: Option<Tick>,
}

/// What the page needs to know about the matches that it has opened.
#[derive(Serialize, ts_rs::TS)]
pub struct MatchInfo {
    pub seats: usize,
    /// This is true if one tick is one turn.
    pub turns: bool,
    pub layout: Layout,
    pub controls: Option<Controls>,
    pub asks_for_plan: bool,
    pub ticks_per_second: f64,
    /// This is the last tick, or `None` while the match is still being played.
    pub ticks: Option<Tick>,
    /// An answer landed on each of these ticks.
    pub decisions: Vec<Tick>,
    /// These are the same ticks, for each match by itself. Engines up to version 0.1.0 leave them out.
    #[ts(as = "Option<_>", optional)]
    pub decisions_by_match: Vec<Vec<Tick>>,
}

/// More of a match that the server is playing.
#[derive(Deserialize, ts_rs::TS)]
pub struct StreamUpdate {
    pub events: Vec<Event>,
    /// Every event before this tick has now been sent.
    pub tick: Tick,
    /// If this is true, every event has been sent.
    pub over: bool,
}

/// How far to move on, and what to draw.
#[derive(Deserialize, ts_rs::TS)]
pub struct FrameRequest {
    pub seconds: f64,
    pub speed: f64,
    /// The matches with these indexes are drawn.
    #[serde(rename = "lanes")]
    pub matches: Vec<usize>,
    #[serde(rename = "hud")]
    pub wants_hud: bool,
    #[serde(rename = "calm")]
    pub reduces_motion: bool,
    /// This is set while a person is playing.
    #[ts(optional)]
    pub control: Option<Control>,
    #[serde(default)]
    pub language: Language,
}

/// One frame of the viewer.
#[derive(Serialize, ts_rs::TS)]
pub struct Frame {
    /// Engines up to version 0.1.0 leave this out, and know only English.
    #[ts(as = "Option<_>", optional)]
    pub language: Language,
    pub tick: Tick,
    pub over: bool,
    pub fields: Vec<Option<Scene>>,
    pub hud: Option<Hud>,
    /// Each is `[match index, [name, seat]]`.
    pub happenings: Vec<(usize, (&'static str, Seat))>,
}
