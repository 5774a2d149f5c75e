//! The state behind the page's viewer: replays that can be sought through, or a match that is still being played.

use shotclock_broadcast::{MatchHappening, Show};
use shotclock_core::{Channel, Event, Input, Replay, Tempo, Tick};

use crate::local_match::{LocalMatch, require_full_seats};
use crate::protocol::{Frame, FrameRequest, MatchInfo, OpenRequest, StreamUpdate};

const MAX_BOOKMARKS: usize = 32;
/// Each bookmark holds a copy of the events, so a long match gets fewer bookmarks.
const MAX_BOOKMARKED_EVENTS: usize = 400_000;
const MIN_TICKS_BETWEEN_BOOKMARKS: Tick = 240;

/// The matches that are open in the viewer.
pub struct Viewer {
    show: Show,
    source: Source,
    info: MatchInfo,
}

/// Where the first match's events come from.
enum Source {
    /// They are all in its replay.
    Stored { bookmarks: Vec<Show>, end: Tick },
    /// The server sends them, and has sent all of those up to and including the tick `known`.
    Streamed { known: Tick },
    /// The match is being played in the page.
    Hosted(Box<LocalMatch>),
}

impl Viewer {
    /// Opens matches at their first tick.
    pub fn new(request: OpenRequest) -> Result<Self, String> {
        let OpenRequest {
            mut matches,
            hosted,
            streamed,
            until,
        } = request;
        let mut local_match = None;
        if let Some((setup, players)) = hosted {
            let local = LocalMatch::new(&setup)?;
            matches.insert(0, (local.replay().clone(), players));
            local_match = Some(local);
        }
        let (first_replay, _) = matches.first().ok_or("there is no match to show")?;
        let rules = shotclock_games::find(&first_replay.game)?;
        for (_, players) in &matches {
            require_full_seats(rules, players.len())?;
        }
        let events: Vec<&Event> = matches.iter().flat_map(|(replay, _)| &replay.events).collect();
        let decisions = decision_ticks(events.iter().copied());
        let decisions_by_match = matches
            .iter()
            .map(|(replay, _)| decision_ticks(replay.events.iter()))
            .collect();
        let spacing = bookmark_spacing(&events);

        let show = Show::new(rules, String::new(), matches).map_err(|why| why.to_string())?;
        let source = match local_match {
            Some(local) => Source::Hosted(Box::new(local)),
            None if streamed => Source::Streamed { known: 0 },
            None => bookmark(show.clone(), spacing, until.unwrap_or(Tick::MAX)),
        };
        let info = MatchInfo {
            seats: rules.seats,
            turns: matches!(rules.tempo, Tempo::Turns(_)),
            layout: rules.layout,
            controls: rules.controls,
            asks_for_plan: rules.asks_for_plan,
            ticks_per_second: show.ticks_per_second(),
            ticks: if let Source::Stored { end, .. } = source {
                Some(end)
            } else {
                None
            },
            decisions,
            decisions_by_match,
        };
        Ok(Self { show, source, info })
    }

    /// Describes the open matches.
    pub fn info(&self) -> &MatchInfo {
        &self.info
    }

    /// Moves on by one frame, and draws it.
    pub fn frame(&mut self, request: &FrameRequest) -> Frame {
        let Self { show, source, .. } = self;
        show.language = request.language;
        show.follow(request.seconds, request.speed, |tick| match source {
            Source::Stored { end, .. } | Source::Streamed { known: end } => (tick <= *end).then(Vec::new),
            Source::Hosted(local) => Some(local.step(request.control).to_vec()),
        });
        // The server's clock does not pause on a score, so the picture that a person plays by must not either.
        if request.control.is_some() && matches!(source, Source::Streamed { .. }) {
            show.end_score_pause();
        }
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
        let as_json = |&MatchHappening { index, happening }: &MatchHappening| (index, (happening.name, happening.seat));
        Frame {
            language: show.language,
            tick: show.tick(),
            over,
            fields: request.matches.iter().map(|&index| show.field(index)).collect(),
            hud: request.wants_hud.then(|| show.hud()),
            happenings: show.happenings().iter().map(as_json).collect(),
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

    /// Takes more of a streamed match.
    pub fn receive(&mut self, update: &StreamUpdate) -> Result<(), String> {
        let known = if update.over {
            Tick::MAX
        } else {
            update.tick.saturating_sub(1)
        };
        self.source = Source::Streamed { known };
        self.show.extend(&update.events).map_err(|why| why.to_string())
    }

    /// Returns the replay of a hosted match so far.
    pub fn recording(&self) -> Option<&Replay> {
        if let Source::Hosted(local) = &self.source {
            Some(local.replay())
        } else {
            None
        }
    }
}

fn decision_ticks<'a>(events: impl Iterator<Item = &'a Event>) -> Vec<Tick> {
    let moves = events.filter(|event| event.channel == Channel::Move);
    let decisions = moves.filter(|event| !matches!(event.input, Input::Control { .. }));
    let mut ticks: Vec<Tick> = decisions.map(|event| event.tick).collect();
    ticks.sort_unstable();
    ticks.dedup();
    ticks
}

fn bookmark_spacing(events: &[&Event]) -> Tick {
    let count = (MAX_BOOKMARKED_EVENTS / events.len().max(1)).clamp(1, MAX_BOOKMARKS);
    let last_tick = events.iter().map(|event| event.tick).max().unwrap_or(0);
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
