//! The state behind the page's viewer: replays that can be sought through, or a match that is still being played.

use shotclock_broadcast::Show;
use shotclock_core::{Channel, Event, Input, Replay, Tick};
use shotclock_wording::{Message, message};

use crate::local_match::{LocalMatch, require_full_seats};
use crate::protocol::{Frame, FrameRequest, MatchInfo, OpenRequest, StreamUpdate};

const MAX_BOOKMARKS: usize = 32;
/// Each bookmark holds a copy of the events, so a long match gets fewer bookmarks.
const MAX_BOOKMARKED_EVENTS: usize = 400_000;
const MIN_TICKS_BETWEEN_BOOKMARKS: Tick = 240;

pub struct Viewer {
    show: Show,
    source: Source,
    pub info: MatchInfo,
}

/// Where the first match's events come from.
enum Source {
    Stored {
        bookmarks: Vec<Show>,
        end: Tick,
    },
    /// The server sends them, and has sent all of those up to and including the tick `known`.
    Streamed {
        known: Tick,
    },
    /// The match is being played in the page.
    Hosted(Box<LocalMatch>),
}

impl Viewer {
    pub fn new(request: OpenRequest) -> Result<Self, Message> {
        let mut matches = request.matches;
        let mut local_match = None;
        if let Some((setup, players)) = request.hosted {
            let local = LocalMatch::new(&setup)?;
            matches.insert(0, (local.replay().clone(), players));
            local_match = Some(local);
        }
        let (first_replay, _) = matches.first().ok_or_else(|| message!("viewer-no-match"))?;
        let rules = shotclock_games::find(&first_replay.game)?;
        for (_, players) in &matches {
            require_full_seats(rules, players.len())?;
        }
        let decisions = matches.iter().map(|(replay, _)| decision_ticks(replay)).collect();
        let spacing = bookmark_spacing(matches.iter().flat_map(|(replay, _)| &replay.events));
        let show = Show::new(rules, String::new(), matches)?;
        let source = match local_match {
            Some(local) => Source::Hosted(Box::new(local)),
            None if request.streamed => Source::Streamed { known: 0 },
            None => bookmark(show.clone(), spacing, request.until.unwrap_or(Tick::MAX)),
        };
        let info = MatchInfo {
            layout: rules.layout,
            controls: rules.controls,
            asks_for_plan: rules.asks_for_plan,
            ticks_per_second: show.ticks_per_second(),
            ticks: match source {
                Source::Stored { end, .. } => Some(end),
                _ => None,
            },
            decisions,
        };
        Ok(Self { show, source, info })
    }

    pub fn frame(&mut self, request: &FrameRequest) -> Frame {
        let Self { show, source, .. } = self;
        show.language = request.language;
        let pace = if let Source::Hosted(local) = source {
            local.speed()
        } else {
            1.0
        };
        show.follow(request.seconds, request.speed * pace, |tick| match source {
            Source::Stored { end, .. } | Source::Streamed { known: end } => (tick <= *end).then(Vec::new),
            Source::Hosted(local) => Some(local.step(request.control).to_vec()),
        });

        if request.reduces_motion {
            show.clear_effects();
        }
        let over = match source {
            Source::Stored { end, .. } if show.is_playing() => show.tick() >= *end,
            // A person does not wait for the ghosts to finish, but is shown how they did.
            Source::Hosted(_) if show.is_first_over() => {
                show.skip_to(Tick::MAX);
                true
            }
            _ => show.is_over(),
        };
        Frame {
            tick: show.tick(),
            over,
            fields: request
                .matches
                .iter()
                .map(|&index| show.field(index, request.is_narrow))
                .collect(),
            hud: request.wants_hud.then(|| show.hud()),
            happenings: show.happenings().to_vec(),
        }
    }

    /// Goes to a tick, and returns the tick that it reached. A streamed match can only skip ahead, and a hosted match
    /// cannot seek at all.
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

    pub fn receive(&mut self, update: &StreamUpdate) -> Result<(), Message> {
        let known = if update.over {
            Tick::MAX
        } else {
            update.tick.saturating_sub(1)
        };
        self.source = Source::Streamed { known };
        self.show.extend(&update.events)
    }

    /// Returns the replay of a hosted match so far.
    pub fn recording(&self) -> Option<&Replay> {
        let Source::Hosted(local) = &self.source else {
            return None;
        };
        Some(local.replay())
    }
}

fn decision_ticks(replay: &Replay) -> Vec<Tick> {
    let moves = replay.events.iter().filter(|event| event.channel == Channel::Move);
    let decisions = moves.filter(|event| !matches!(event.input, Input::Control { .. }));
    decisions.map(|event| event.tick).collect()
}

fn bookmark_spacing<'a>(events: impl Iterator<Item = &'a Event> + Clone) -> Tick {
    let count = (MAX_BOOKMARKED_EVENTS / events.clone().count().max(1)).clamp(1, MAX_BOOKMARKS);
    let last_tick = events.map(|event| event.tick).max().unwrap_or(0);
    (last_tick / count as Tick).max(MIN_TICKS_BETWEEN_BOOKMARKS)
}

/// Plays the show once, to find its end and to leave bookmarks that make seeking fast.
fn bookmark(mut show: Show, spacing: Tick, until: Tick) -> Source {
    let mut bookmarks = vec![show.clone()];
    while show.is_playing() && show.tick() < until {
        show.skip_to(until.min(show.tick() + spacing));
        if bookmarks.len() <= MAX_BOOKMARKS {
            bookmarks.push(show.clone());
        }
    }
    Source::Stored {
        bookmarks,
        end: show.tick(),
    }
}
