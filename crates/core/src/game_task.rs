//! A game as a task.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;
use std::time::Duration;

use crate::ask::Ask;
use crate::builtin::{Builtin, Strategy};
use crate::clock::{Clock, ClockKind};
use crate::cue::{Channel, Cue, Tick};
use crate::episode_log::Played;
use crate::game::Game;
use crate::game_match::Match;
use crate::input::Reply;
use crate::metric::Metric;
use crate::rules::Rules;
use crate::settings::Settings;
use crate::task::{
    Episode, EpisodeSetup, LiveEpisode, Pending, SampleAsk, SampleAsks, Snapshot, StoredEpisode, Task, TaskInfo,
};

/// These are far from any run's seeds, so a warm-up shows a model no position that it will be scored on.
const SAMPLE_SEEDS: Range<u64> = 1 << 60..(1 << 60) + 4;
/// How many asks of each sampled match are searched for a shape that has not been seen.
const ASKS_SEARCHED: u32 = 40;

/// A game with its settings. Each episode is a whole match.
pub struct GameTask {
    rules: &'static Rules,
    info: TaskInfo,
}

impl GameTask {
    /// Makes the task.
    pub fn new(rules: &'static Rules, settings: Settings) -> Self {
        let highest = (rules.start)(&settings, 0).best_score();
        let info = TaskInfo {
            name: rules.name.to_owned(),
            version: rules.version,
            seats: rules.seats,
            tempo: rules.tempo,
            metric: Metric {
                lowest: Some(0.0),
                highest: Some(highest),
                ..Metric::unbounded(rules.score_label)
            },
            settings,
            figures: rules.figures.to_vec(),
            cautions: rules.cautions.to_vec(),
            can_be_live: true,
            times_failed_attempts: false,
            breakdowns: (rules.breakdowns)(),
            pacing: rules.pacing,
            default_clock: rules.default_clock,
            default_think_time: rules.default_think_time,
            default_players: rules.default_players.iter().map(|&player| player.to_owned()).collect(),
        };
        Self { rules, info }
    }

    fn new_match(&self, setup: &EpisodeSetup) -> Result<Match, String> {
        let usual_latency: Vec<Duration> = setup.seats.iter().map(|seat| seat.usual_latency).collect();
        let mut game_match = Match::new(
            self.rules,
            &self.info.settings,
            setup.seed,
            setup.seats[0].clock,
            &usual_latency,
        );
        for (index, seat) in setup.seats.iter().enumerate() {
            game_match.set_clock(index, seat.clock);
            if seat.is_coached {
                game_match.coach(index).map_err(|why| why.to_string())?;
            }
            if seat.is_person {
                game_match.seat_person(index).map_err(|why| why.to_string())?;
            }
        }
        Ok(game_match)
    }

    /// Plays the sample seeds with `player` in the first seat. Returns that seat's mean asks on each channel.
    fn sample_matches(&self, player: &Builtin, opponent: &Builtin, clock: Clock, found: &mut FoundAsks) -> [f64; 2] {
        let mut asks_by_channel = [0.0; 2];
        for seed in SAMPLE_SEEDS {
            let mut seats = [player.seat("model", seed), opponent.seat("opponent", seed)];
            let mut game_match = Match::new(self.rules, &self.info.settings, seed, clock, &[]);
            while let cues @ [_, ..] = &game_match.run_to_cues()[..] {
                for cue in cues {
                    if cue.seat == 0 {
                        asks_by_channel[cue.channel as usize] += 1.0 / SAMPLE_SEEDS.count() as f64;
                    }
                    if cue.seat == 0 && cue.number <= ASKS_SEARCHED {
                        found.add(cue.channel, game_match.game().ask(cue));
                    }
                    let reply = seats[cue.seat].reply(game_match.game(), cue);
                    game_match.reply(cue, reply);
                }
            }
        }
        asks_by_channel
    }
}

/// The first ask of each shape, and the last two moves that had no new shape.
#[derive(Default)]
struct FoundAsks {
    shapes: HashSet<Vec<(String, Vec<String>)>>,
    distinct: Vec<(Channel, Ask)>,
    last_repeat: Option<Ask>,
    repeat_before_last: Option<Ask>,
}

impl FoundAsks {
    fn add(&mut self, channel: Channel, ask: Ask) {
        if self.shapes.insert(ask.shape()) {
            self.distinct.push((channel, ask));
        } else if channel == Channel::Move {
            self.repeat_before_last = self.last_repeat.replace(ask);
        }
    }
}

impl Task for GameTask {
    fn info(&self) -> &TaskInfo {
        &self.info
    }

    fn sample_asks(&self, clock: Clock) -> SampleAsks {
        // With no delay at all, built-in players would rally for far longer than any model can.
        let clock = if clock.kind == ClockKind::Paused {
            clock
        } else {
            self.rules.clock(ClockKind::Paused)
        };
        let weak = Builtin::from(Strategy::Random);
        let strong = Builtin::from(Strategy::cpu(self.rules, None, 0.0).unwrap_or(Strategy::Random));
        let mut found = FoundAsks::default();
        let weak_asks = self.sample_matches(&weak, &strong, clock, &mut found);
        let strong_asks = self.sample_matches(&strong, &strong, clock, &mut found);

        let mut asks = found.distinct;
        asks.extend(found.last_repeat.map(|ask| (Channel::Move, ask)));
        let sample = |(channel, ask): &(Channel, Ask)| {
            let alike = asks.iter().filter(|(other, _)| other == channel).count() as f64;
            SampleAsk {
                channel: *channel,
                ask: ask.clone(),
                times_if_weak: weak_asks[*channel as usize] / alike,
                times_if_strong: strong_asks[*channel as usize] / alike,
            }
        };
        SampleAsks {
            samples: asks.iter().map(sample).collect(),
            spare: found.repeat_before_last,
            largest: None,
        }
    }

    fn start(&self, setup: &EpisodeSetup) -> Result<Box<dyn Episode>, String> {
        Ok(Box::new(self.new_match(setup)?))
    }

    fn rules(&self) -> Option<&'static Rules> {
        Some(self.rules)
    }

    fn start_live(&self, setup: &EpisodeSetup) -> Result<Box<dyn LiveEpisode>, String> {
        Ok(Box::new(self.new_match(setup)?))
    }

    fn start_match(&self, setup: &EpisodeSetup) -> Option<Result<Match, String>> {
        Some(self.new_match(setup))
    }

    fn play_again<'a>(&'a self, setup: &'a EpisodeSetup, stored: StoredEpisode<'a>) -> Pending<'a, Played> {
        Box::pin(async move {
            if stored.replay.seed != setup.seed || stored.replay.settings != self.info.settings {
                return Err("its replay has another seed or other settings than the run".into());
            }
            let clocks: Vec<Clock> = setup.seats.iter().map(|seat| seat.clock).collect();
            stored
                .replay
                .play_with_clocks(self.rules, &clocks)
                .map_err(|why| why.to_string())
        })
    }
}

impl Episode for Match {
    fn next(&mut self) -> Pending<'_, Vec<Cue>> {
        Box::pin(std::future::ready(Ok(self.run_to_cues())))
    }

    fn ask(&self, cue: &Cue) -> Cow<'_, Ask> {
        Cow::Owned(Match::game(self).ask(cue))
    }

    fn reply(&mut self, cue: &Cue, reply: Reply) {
        Match::reply(self, cue, reply);
    }

    fn finish(self: Box<Self>) -> Played {
        Match::finish(*self)
    }

    fn game(&self) -> Option<&dyn Game> {
        Some(Match::game(self))
    }

    fn as_match(&self) -> Option<&Match> {
        Some(self)
    }
}

impl LiveEpisode for Match {
    fn tick(&self) -> Tick {
        Match::game(self).tick()
    }

    fn is_over(&self) -> bool {
        Match::game(self).is_over()
    }

    fn settle(&mut self) -> Result<Vec<Cue>, String> {
        Ok(Match::settle(self))
    }

    fn step(&mut self) -> Result<(), String> {
        Match::step(self);
        Ok(())
    }

    fn is_open(&self, cue: &Cue) -> bool {
        Match::game(self).open_asks().get(cue.seat, cue.channel) == Some(cue.number)
    }

    fn expire(&mut self, cue: &Cue, waited: Duration) {
        Match::expire(self, cue, waited);
    }

    fn snapshot(&self, _cue: &Cue) -> Snapshot {
        Snapshot::Game(dyn_clone::clone_box(Match::game(self)))
    }

    fn as_match_mut(&mut self) -> Option<&mut Match> {
        Some(self)
    }
}
