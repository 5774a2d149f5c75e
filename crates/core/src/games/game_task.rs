//! A game as a task.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use shotclock_wording::{Message, message};

use crate::decisions::ask::Ask;
use crate::decisions::builtin::{Builtin, Strategy};
use crate::decisions::clock::{Clock, ClockKind};
use crate::decisions::cue::{Channel, Cue, Seat, Tick};
use crate::decisions::input::{Control, Reply};
use crate::decisions::situation::Situation;
use crate::drills::drill_task::DrillTask;
use crate::games::game_match::Match;
use crate::games::playback::Playback;
use crate::games::rules::Rules;
use crate::tasks::episode_log::Played;
use crate::tasks::metric::Metric;
use crate::tasks::replay::Replay;
use crate::tasks::settings::Settings;
use crate::tasks::task::{
    AskVisitor, Episode, EpisodeSetup, LiveEpisode, Pending, SampleAsk, SampleAsks, StoredEpisode, Task, TaskInfo,
};

/// Far from any run's seeds, so a warm-up shows a model no position that it will be scored on.
const SAMPLE_SEEDS: Range<u64> = 1 << 60..(1 << 60) + 4;
/// How many asks of each sampled match are searched for a shape that has not been seen.
const ASKS_SEARCHED: u32 = 40;

/// A game with its settings. Each episode is a whole match.
#[derive(Clone)]
pub struct GameTask {
    rules: &'static Rules,
    info: TaskInfo,
}

impl GameTask {
    pub fn new(rules: &'static Rules, settings: Settings) -> Self {
        let highest = (rules.start)(&settings, 0).best_score();
        let metric = Metric {
            lowest: Some(0.0),
            highest: Some(highest),
            ..Metric::unbounded(rules.score_label)
        };
        let info = TaskInfo {
            version: rules.version,
            seats: rules.seats,
            settings,
            figures: rules.figures.to_vec(),
            cautions: rules.cautions.to_vec(),
            can_be_live: true,
            has_controls: rules.controls.is_some(),
            asks_for_plan: rules.asks_for_plan,
            breakdowns: (rules.breakdowns)(),
            pacing: rules.pacing,
            default_clock: rules.default_clock,
            default_think_time: rules.default_think_time,
            default_players: rules.default_players.iter().map(|&player| player.to_owned()).collect(),
            ..TaskInfo::solo(rules.name, rules.tempo, metric)
        };
        Self { rules, info }
    }

    fn new_match(&self, setup: &EpisodeSetup) -> Result<Match, Message> {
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
                game_match.coach(index)?;
            }
            if seat.is_person {
                game_match.seat_person(index)?;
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

    fn start(&self, setup: &EpisodeSetup) -> Result<Box<dyn Episode>, Message> {
        Ok(Box::new(self.new_match(setup)?))
    }

    fn cpu(&self, style: Option<&str>, noise: f64) -> Result<Strategy, Message> {
        Strategy::cpu(self.rules, style, noise)
    }

    fn fixed(&self, answer: Option<&str>) -> Result<Strategy, Message> {
        Strategy::fixed(self.rules, answer)
    }

    fn drill(&self, clock: Clock) -> Result<Arc<dyn Task>, Message> {
        Ok(Arc::new(DrillTask::new(Arc::new(self.clone()), self.rules, clock)?))
    }

    fn start_live(&self, setup: &EpisodeSetup) -> Result<Box<dyn LiveEpisode>, Message> {
        Ok(Box::new(self.new_match(setup)?))
    }

    fn play_again<'a>(&'a self, StoredEpisode { setup, replay, .. }: &'a StoredEpisode) -> Pending<'a, Played> {
        Box::pin(async move {
            if replay.seed != setup.seed || replay.settings != self.info.settings {
                return Err(message!("verify-other-seed"));
            }
            let clocks: Vec<Clock> = setup.seats.iter().map(|seat| seat.clock).collect();
            replay.play_with_clocks(self.rules, &clocks)
        })
    }

    fn each_ask<'a>(&'a self, stored: &'a StoredEpisode, visit: AskVisitor<'a>) -> Pending<'a, ()> {
        Box::pin(async move {
            let mut playback = Playback::new(self.rules, &stored.replay)?;
            // A drill's replay stops before its game is over.
            while !playback.stepper().game().is_over() && playback.stepper().game().tick() <= stored.ticks {
                playback.step(|game_match, cue| visit(cue, Situation::Game(game_match.game())));
            }
            Ok(())
        })
    }
}

impl Episode for Match {
    fn next(&mut self) -> Pending<'_, Vec<Cue>> {
        Box::pin(std::future::ready(Ok(self.run_to_cues())))
    }

    fn situation(&self) -> Situation<'_> {
        Situation::Game(self.game())
    }

    fn reply(&mut self, cue: &Cue, reply: Reply) {
        Match::reply(self, cue, reply);
    }

    fn finish(self: Box<Self>) -> Played {
        Match::finish(*self)
    }

    fn so_far(&self) -> Option<(&Replay, Tick)> {
        Some((self.replay(), self.game().tick()))
    }
}

impl LiveEpisode for Match {
    fn tick(&self) -> Tick {
        self.game().tick()
    }

    fn is_over(&self) -> bool {
        self.game().is_over()
    }

    fn settle(&mut self) -> Result<Vec<Cue>, Message> {
        Ok(Match::settle(self))
    }

    fn step(&mut self) -> Result<(), Message> {
        Match::step(self);
        Ok(())
    }

    fn is_open(&self, cue: &Cue) -> bool {
        self.game().open_asks().get(cue.seat, cue.channel) == Some(cue.number)
    }

    fn expire(&mut self, cue: &Cue, waited: Duration) {
        Match::expire(self, cue, waited);
    }

    fn goals(&self) -> Option<u32> {
        Match::goals(self)
    }

    fn control(&mut self, seat: Seat, control: Control) {
        Match::control(self, seat, control);
    }
}
