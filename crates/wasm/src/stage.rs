//! What the viewer shows: replays that can be sought through, or a match that is still in play.

use serde::{Deserialize, Serialize};
use shotclock_broadcast::{Hud, Player, Show};
use shotclock_core::{Channel, Control, Event, Input, Replay, Scene, Tempo, Tick};

use crate::Result;
use crate::fixture::{Fixture, Table};

const MOST_BOOKMARKS: usize = 32;
/// Each bookmark holds a copy of the events, so long matches get fewer.
const BOOKMARKED_EVENTS: usize = 400_000;

#[derive(Deserialize)]
pub struct Bill {
    /// One match of a head-to-head game, or several of a solo one.
    matches: Vec<(Replay, Vec<Player>)>,
    /// A match that a person plays here and now. It comes before the others.
    hosted: Option<(Fixture, Vec<Player>)>,
    /// Whether the first match goes on in [`News`].
    #[serde(default)]
    streamed: bool,
    /// Where a replay that is only part of a match stops.
    until: Option<Tick>,
}

/// More of a streamed match. Every event before `tick` is in, or all of them once it is `over`.
#[derive(Deserialize)]
pub struct News {
    events: Vec<Event>,
    tick: Tick,
    over: bool,
}

#[derive(Deserialize)]
pub struct Shot {
    seconds: f64,
    speed: f64,
    /// The matches to draw.
    lanes: Vec<usize>,
    hud: bool,
    calm: bool,
    /// A person is playing.
    control: Option<Control>,
}

#[derive(Serialize)]
pub struct Frame {
    tick: Tick,
    over: bool,
    fields: Vec<Option<Scene>>,
    hud: Option<Hud>,
    happenings: Vec<(usize, (&'static str, usize))>,
}

#[derive(Serialize)]
pub struct Outline {
    seats: usize,
    turns: bool,
    ticks_per_second: f64,
    /// `None` while the match is in play.
    ticks: Option<Tick>,
    /// The ticks on which an answer landed.
    decisions: Vec<Tick>,
}

pub struct Stage {
    show: Show,
    source: Source,
    outline: Outline,
}

enum Source {
    Stored {
        bookmarks: Vec<Show>,
        end: Tick,
    },
    /// With the last tick whose events are all in.
    Streamed {
        known: Tick,
    },
    Hosted(Box<Table>),
}

impl Stage {
    pub fn new(Bill { mut matches, hosted, streamed, until }: Bill) -> Result<Self> {
        let mut table = None;
        if let Some((fixture, players)) = hosted {
            matches.insert(0, (table.insert(fixture.table()?).replay().clone(), players));
        }
        let rules = shotclock_games::find(&matches.first().ok_or("there is no match to show")?.0.game)?;
        if matches.iter().any(|(_, players)| players.len() != rules.seats) {
            return Err(format!("{} has {} seats", rules.name, rules.seats));
        }
        let events = || matches.iter().flat_map(|(replay, _)| &replay.events);
        let is_decision =
            |event: &&Event| event.channel == Channel::Move && !matches!(event.input, Input::Control { .. });
        let mut decisions: Vec<Tick> = events().filter(is_decision).map(|event| event.tick).collect();
        decisions.sort_unstable();
        decisions.dedup();
        let count = (BOOKMARKED_EVENTS / events().count().max(1)).clamp(1, MOST_BOOKMARKS);
        let spacing = (events().map(|event| event.tick).max().unwrap_or(0) / count as Tick).max(240);

        let show = Show::new(rules, String::new(), matches).map_err(|why| why.to_string())?;
        let source = match table {
            Some(table) => Source::Hosted(Box::new(table)),
            None if streamed => Source::Streamed { known: 0 },
            None => survey(show.clone(), spacing, until.unwrap_or(Tick::MAX)),
        };
        let outline = Outline {
            seats: rules.seats,
            turns: matches!(rules.tempo, Tempo::Turns(_)),
            ticks_per_second: show.ticks_per_second(),
            ticks: if let Source::Stored { end, .. } = source { Some(end) } else { None },
            decisions,
        };
        Ok(Self { show, source, outline })
    }

    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    pub fn frame(&mut self, shot: &Shot) -> Frame {
        let Self { show, source, .. } = self;
        show.follow(shot.seconds, shot.speed, |tick| match source {
            Source::Stored { end, .. } | Source::Streamed { known: end } => (tick <= *end).then(Vec::new),
            Source::Hosted(table) => Some(table.step(shot.control).to_vec()),
        });
        // The server's clock does not wait at a goal, so neither may the picture that a person plays by.
        if shot.control.is_some() && matches!(source, Source::Streamed { .. }) {
            show.release();
        }
        if shot.calm {
            show.calm();
        }
        let over = match source {
            Source::Stored { end, .. } if show.is_playing() => show.tick() >= *end,
            // A person does not wait for the ghosts to finish.
            Source::Hosted(_) => show.is_first_over(),
            _ => show.is_over(),
        };
        Frame {
            tick: show.tick(),
            over,
            fields: shot.lanes.iter().map(|&lane| show.field(lane)).collect(),
            hud: shot.hud.then(|| show.hud()),
            happenings: show
                .happenings()
                .iter()
                .map(|&(lane, happening)| (lane, (happening.name, happening.seat)))
                .collect(),
        }
    }

    /// Returns the tick that it reached. A streamed match can only skip ahead, and a hosted one not at all.
    pub fn seek(&mut self, tick: Tick) -> Tick {
        match &mut self.source {
            Source::Stored { bookmarks, end } => {
                self.show = bookmarks[bookmarks.partition_point(|mark| mark.tick() <= tick) - 1].clone();
                self.show.skip_to(tick.min(*end));
            }
            Source::Streamed { known } => self.show.skip_to(tick.min(*known)),
            Source::Hosted(_) => {}
        }
        self.show.tick()
    }

    pub fn hear(&mut self, News { events, tick, over }: News) -> Result<()> {
        self.source = Source::Streamed { known: if over { Tick::MAX } else { tick.saturating_sub(1) } };
        self.show.extend(&events).map_err(|why| why.to_string())
    }

    pub fn recording(&self) -> Option<&Replay> {
        if let Source::Hosted(table) = &self.source { Some(table.replay()) } else { None }
    }
}

/// Plays it all once, to find its end and leave bookmarks.
fn survey(mut show: Show, spacing: Tick, until: Tick) -> Source {
    let mut bookmarks = vec![show.clone()];
    while show.is_playing() && show.tick() < until {
        show.skip_to(until.min(show.tick() + spacing));
        if bookmarks.len() <= MOST_BOOKMARKS {
            bookmarks.push(show.clone());
        }
    }
    Source::Stored { bookmarks, end: show.tick() }
}
