//! The JSON that the page and the engine exchange. The page's types are generated from these.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shotclock_broadcast::{Hud, Player};
use shotclock_core::{ClockKind, Control, Controls, Event, Failure, Happening, Layout, Replay, Scene, Tick};
use shotclock_wording::{Argument, Language};

#[derive(Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Catalogue {},
    /// Plays a match between built-in players to its end.
    Play(MatchSetup),
    /// Plays a replay to its end, and returns its hash.
    Verify(Replay),
    Open(OpenRequest),
    Frame(FrameRequest),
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
    Say(Language, Argument),
    Label(String),
    Figure(f64),
    Millis(f64),
    Percent(f64),
    Cost(f64),
}

/// A finished contest between bots.
#[derive(Deserialize, ts_rs::TS)]
pub struct RankRequest {
    pub game: String,
    /// The settings that differ from the defaults.
    pub set: BTreeMap<String, u32>,
    pub bots: Vec<BotScores>,
    pub language: Language,
}

#[derive(Deserialize, ts_rs::TS)]
pub struct BotScores {
    /// No other bot may have this name.
    pub name: String,
    pub scores: Vec<f64>,
    /// The cause of each game that it forfeited.
    pub forfeits: Vec<Failure>,
}

#[derive(Deserialize, ts_rs::TS)]
pub struct MatchSetup {
    pub game: String,
    pub seed: u64,
    /// The settings that differ from the defaults.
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

#[derive(Deserialize, ts_rs::TS)]
pub struct OpenRequest {
    /// One match of a head-to-head game, or several of a solo game, each with its players.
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
    pub layout: Layout,
    pub controls: Option<Controls>,
    pub asks_for_plan: bool,
    pub ticks_per_second: f64,
    /// The last tick, or `None` while the match is still being played.
    pub ticks: Option<Tick>,
    /// For each match, the ticks on which an answer landed.
    pub decisions: Vec<Vec<Tick>>,
}

/// More of a match that the server is playing.
#[derive(Deserialize, ts_rs::TS)]
pub struct StreamUpdate {
    pub events: Vec<Event>,
    /// Every event before this tick has now been sent.
    pub tick: Tick,
    /// Whether every event has been sent.
    pub over: bool,
}

/// How far to move on, and what to draw.
#[derive(Deserialize, ts_rs::TS)]
pub struct FrameRequest {
    pub seconds: f64,
    pub speed: f64,
    /// The matches with these indexes are drawn.
    pub matches: Vec<usize>,
    pub wants_hud: bool,
    pub reduces_motion: bool,
    /// Whether to leave out what a game draws beside its field.
    pub is_narrow: bool,
    /// Set while a person is playing.
    #[ts(optional)]
    pub control: Option<Control>,
    pub language: Language,
}

#[derive(Serialize, ts_rs::TS)]
pub struct Frame {
    pub tick: Tick,
    pub over: bool,
    pub fields: Vec<Option<Scene>>,
    pub hud: Option<Hud>,
    /// Each has the index of its match.
    pub happenings: Vec<(usize, Happening)>,
}
