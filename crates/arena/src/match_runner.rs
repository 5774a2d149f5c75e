//! Plays one match, from its place in the schedule to its entry in the run file.

use std::collections::BTreeMap;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::time::Instant;

use futures_util::future::join_all;
use shotclock_bots::BotRunner;
use shotclock_calls::Account;
use shotclock_calls::Arrival;
use shotclock_calls::{Caller, Halt, Stop};
use shotclock_core::{
    Builtin, Channel, Clock, ClockKind, Cue, Episode, EpisodeSetup, ExpectedLatency, Input, Match, Played, Replay, Rng,
    SeatSetup, Strategy, Task,
};
use shotclock_core::{CASE_CUE, NamedAnswer};
use shotclock_record::Hybrid;
use shotclock_record::{AskKey, REFERENCE_ASK, Reading};
use shotclock_record::{MatchRecord, ScheduledMatch, Setup, Timing};
use shotclock_wording::{Message, message};
use tokio::sync::OnceCell;

use crate::hybrid::{SeatedHalf, SeatedHybrid, SeatedPlayer};
use crate::learner::TrainedLearner;
use crate::live_clock;
use crate::live_matches::{Listing, LiveMatches};
use crate::match_seats::MatchSeats;
use crate::player::Player;
use crate::reading::Answer;
use crate::reading::{Readings, confidence_in, expected_delay};
use crate::seat::SinglePlayer;

/// A live match that does not keep real time is played this many times in all.
pub(crate) const LIVE_TAKES: u32 = 3;

/// A model that is warmed up, and can take a seat in any number of matches.
pub(crate) struct WarmModel {
    pub caller: Arc<Caller>,
    pub usual_latency: Duration,
    /// What its calls in the warm-up cost.
    pub usual_usd: f64,
}

/// What every match of a run shares.
pub(crate) struct MatchRunner {
    pub task: Arc<dyn Task>,
    pub setup: Setup,
    pub players: Vec<Player>,
    /// By place, those that have a match left to play.
    pub warm_models: BTreeMap<usize, WarmModel>,
    pub learned: BTreeMap<usize, Arc<TrainedLearner>>,
    pub bots: Arc<BotRunner>,
    pub halt: Halt,
    pub live_matches: Option<LiveMatches>,
    /// What the user should hear while the run goes on.
    pub advice: Arc<Mutex<Vec<Message>>>,
    /// By their seeds, the reference answers that were asked for before their matches.
    pub early_references: Mutex<HashMap<u64, Option<(AskKey, Reading)>>>,
}

/// The task as it has been prepared for one seed. The first of the seed's matches to start fills it in.
pub(crate) type SeedTask = OnceCell<Arc<dyn Task>>;

/// A match that is ready to be stored.
pub(crate) struct FinishedMatch {
    pub record: MatchRecord,
    pub played: Played,
    pub readings: Readings,
}

impl MatchRunner {
    /// Plays a match. While a model thinks, it holds no thread.
    pub async fn play(
        &self,
        scheduled: &ScheduledMatch,
        seed_task: &SeedTask,
        arrival: Option<Instant>,
    ) -> Result<FinishedMatch, Stop> {
        let prepare = async || {
            self.task
                .prepare(scheduled.seed)
                .map(|prepared| prepared.unwrap_or_else(|| self.task.clone()))
        };
        let task = seed_task.get_or_try_init(prepare).await.map_err(Stop::Fault)?;
        let episode_setup = self.episode_setup(scheduled);

        // Bots are limited and not timed, so every clock is the same to them.
        if let Player::Bot(bot) = &self.players[scheduled.players[0]]
            && self.setup.source.plays_whole_matches()
        {
            let game_match = Match::new(
                bot.support.rules,
                &self.setup.settings,
                scheduled.seed,
                self.setup.clock,
                &[],
            );
            let (played, bot_record) = self.bots.play(bot, game_match, &self.halt).await?;
            let mut finished = self.finish(scheduled, played, Vec::new());
            finished.record.seats[0].bot = Some(bot_record);
            return Ok(finished);
        }
        if self.setup.clock.kind == ClockKind::Live {
            return self.play_live(scheduled, &episode_setup).await;
        }
        let mut finished = self
            .play_waiting(scheduled, task.start(&episode_setup).map_err(Stop::Fault)?, arrival)
            .await?;
        if self.gives_reference(scheduled) {
            let early = self.early_references.lock().unwrap().remove(&scheduled.seed);
            finished.readings.extend(match early {
                Some(reference) => reference,
                None => Box::pin(self.ask_for_reference(scheduled)).await?,
            });
        }
        Ok(finished)
    }

    pub fn gives_reference(&self, scheduled: &ScheduledMatch) -> bool {
        self.setup.reference_player() == Some(scheduled.players[0])
    }

    /// Asks the player in use once more, if its case has nothing else to be graded by.
    pub async fn ask_for_reference(&self, scheduled: &ScheduledMatch) -> Result<Option<(AskKey, Reading)>, Stop> {
        if !self.task.lacks_answer(scheduled.seed) {
            return Ok(None);
        }
        let episode = self.task.start(&self.episode_setup(scheduled)).map_err(Stop::Fault)?;
        let cue = Cue {
            number: REFERENCE_ASK,
            ..CASE_CUE
        };
        let account = Account {
            times_failed_attempts: false,
            ..self.seat_players(scheduled, None).account(&cue)
        };
        let player = self.seat(
            scheduled.players[0],
            scheduled.seed,
            Clock {
                deadline: None,
                ..self.setup.clock
            },
        );
        let answer = match player.answer(episode.situation(), &cue, &account).await?.reply.input {
            Input::Answer(picks) => episode.situation().ask(&cue).option_ids(&picks),
            _ => NamedAnswer::new(),
        };
        Ok(Some((
            account.key,
            Reading {
                answer,
                ..Reading::default()
            },
        )))
    }

    /// Plays under a clock for which the world waits for each answer.
    async fn play_waiting(
        &self,
        scheduled: &ScheduledMatch,
        mut episode: Box<dyn Episode>,
        arrival: Option<Instant>,
    ) -> Result<FinishedMatch, Stop> {
        let listing = episode.so_far().and_then(|(replay, _)| self.list(scheduled, replay));
        let seats = MatchSeats {
            arrival: arrival.map(|at| Arrival {
                at,
                deadline: self.setup.clock.deadline,
            }),
            ..self.seat_players(scheduled, listing.as_ref())
        };
        let mut readings = Vec::new();
        while let cues @ [_, ..] = &episode.next().await.map_err(Stop::Fault)?[..] {
            self.halt.check()?;
            seats.publish(episode.so_far());
            let answer = async |cue: &Cue| {
                let answer = seats.players[cue.seat]
                    .answer(episode.situation(), cue, &seats.account(cue))
                    .await?;
                Ok::<_, Stop>(with_best_answer(answer, &*episode, cue))
            };
            let answers = match cues {
                [alone] => vec![answer(alone).await],
                // Every call is seen to its end, even if another has failed, because it is paid for.
                _ => join_all(cues.iter().map(answer)).await,
            };
            for (cue, answer) in cues.iter().zip(answers) {
                let Answer { reply, reading } = answer?;
                episode.reply(cue, reply);
                readings.extend(seats.publish_reading(cue, reading));
            }
        }
        seats.publish(episode.so_far());
        Ok(self.finish(scheduled, episode.finish(), readings))
    }

    async fn play_live(&self, scheduled: &ScheduledMatch, setup: &EpisodeSetup) -> Result<FinishedMatch, Stop> {
        let mut listing = None;
        let mut worst_ms = 0.0;
        for take in 1..=LIVE_TAKES {
            if take > 1 && !self.warm_models.is_empty() {
                self.advice
                    .lock()
                    .unwrap()
                    .push(message!("advice-live-again", id = scheduled.id.to_string()));
            }
            let episode = self.task.start_live(setup).map_err(Stop::Fault)?;
            if let Some((replay, _)) = episode.so_far() {
                listing = listing.or_else(|| self.list(scheduled, replay));
                listing
                    .iter()
                    .for_each(|listing| listing.live_match.restart(take, replay));
            }
            let seats = Arc::new(self.seat_players(scheduled, listing.as_ref()));
            let live = live_clock::play(&seats, episode).await?;
            worst_ms = live.timing.lateness_max_ms.max(live.timing.answer_held_up_ms);
            if live.counts {
                let mut finished = self.finish(scheduled, live.played, live.readings);
                finished.record.timing = Some(Timing { take, ..live.timing });
                return Ok(finished);
            }
        }
        Err(Stop::Fault(message!(
            "live-too-slow",
            id = scheduled.id.to_string(),
            live_takes = LIVE_TAKES.to_string(),
            worst_ms = format!("{:.0}", worst_ms)
        )))
    }

    fn finish(&self, scheduled: &ScheduledMatch, played: Played, readings: Readings) -> FinishedMatch {
        let mut record = MatchRecord::new(scheduled, &self.setup.metric, &played);
        for (key, reading) in readings.iter().filter(|(key, _)| key.channel == Channel::Move) {
            if let Some(half) = &reading.by {
                *record.seats[key.seat].decided_by.entry(half.clone()).or_default() += 1;
            }
        }
        if let Some(graded) = &mut record.seats[0].graded {
            let reading = readings.first().filter(|_| matches!(graded.input, Input::Answer(_)));
            graded.confidence = reading.and_then(|(_, reading)| confidence_in(reading));
        }
        FinishedMatch {
            record,
            played,
            readings,
        }
    }

    fn episode_setup(&self, scheduled: &ScheduledMatch) -> EpisodeSetup {
        let seat = |&player: &usize| SeatSetup {
            clock: self.setup.clock_for(scheduled, player),
            usual_latency: self.usual_latency(player),
            is_coached: matches!(self.players[player], Player::Hybrid(Hybrid { rule: None, .. })),
            is_person: matches!(self.players[player], Player::Person),
            sees_pictures: self.sees_pictures(player),
        };
        EpisodeSetup {
            seed: scheduled.seed,
            seats: scheduled.players.iter().map(seat).collect(),
        }
    }

    fn list(&self, scheduled: &ScheduledMatch, replay: &Replay) -> Option<Listing> {
        Some(self.live_matches.as_ref()?.add(scheduled, replay))
    }

    fn seat_players(&self, scheduled: &ScheduledMatch, listing: Option<&Listing>) -> MatchSeats {
        let seat = |&player: &usize| self.seat(player, scheduled.seed, self.setup.clock_for(scheduled, player));
        MatchSeats {
            scheduled: scheduled.clone(),
            players: scheduled.players.iter().map(seat).collect(),
            clock: self.setup.clock,
            tempo: self.task.info().tempo,
            halt: self.halt.clone(),
            times_failed_attempts: self.task.info().times_failed_attempts,
            arrival: None,
            watched: listing.map(|listing| listing.live_match.clone()),
        }
    }

    fn seat(&self, player: usize, seed: u64, clock: Clock) -> SeatedPlayer {
        let name = |player: usize| self.setup.entrants[player].name();
        let Player::Hybrid(hybrid) = &self.players[player] else {
            return SeatedPlayer::Single(self.seat_single(player, seed));
        };
        // A half's luck must differ from its luck as a player in its own right, who may sit opposite.
        let seed = Rng::stream(seed, name(player)).next_u64();
        let halves = hybrid.halves.map(|half| SeatedHalf {
            name: name(half).to_owned(),
            player: self.seat_single(half, seed),
            expected_latency: Mutex::new(ExpectedLatency::new(self.usual_latency(half))),
        });
        SeatedPlayer::Hybrid(Box::new(SeatedHybrid::new(
            hybrid.rule,
            halves,
            clock,
            self.task.info().tempo,
        )))
    }

    fn seat_single(&self, player: usize, seed: u64) -> SinglePlayer {
        let name = self.setup.entrants[player].name();
        match &self.players[player] {
            Player::Builtin(builtin) => SinglePlayer::Builtin(Mutex::new(builtin.seat(name, seed))),
            Player::Model(_) => SinglePlayer::Model(self.warm_models[&player].caller.clone()),
            Player::Learned => SinglePlayer::Learned(self.learned[&player].clone()),
            Player::Bot(bot) => SinglePlayer::Bot(bot.clone(), self.bots.clone()),
            // A person's seat is never asked, and no half is a hybrid.
            Player::Person | Player::Hybrid(_) => {
                SinglePlayer::Builtin(Mutex::new(Builtin::from(Strategy::Silent).seat("", seed)))
            }
        }
    }

    /// Returns what each player's calls in the warm-up cost, with both halves for a hybrid.
    pub fn usual_costs(&self) -> Vec<f64> {
        let cost = |(place, player): (usize, &Player)| {
            let models = player
                .answered_by(place)
                .into_iter()
                .filter_map(|called| self.warm_models.get(&called));
            models.map(|model| model.usual_usd).sum()
        };
        self.players.iter().enumerate().map(cost).collect()
    }

    fn sees_pictures(&self, player: usize) -> bool {
        match &self.players[player] {
            Player::Hybrid(hybrid) => hybrid.halves.iter().any(|&half| self.sees_pictures(half)),
            _ => self.setup.entrants[player].spec.sees_pictures(),
        }
    }

    fn usual_latency(&self, player: usize) -> Duration {
        match &self.players[player] {
            Player::Builtin(builtin) => builtin.delay,
            Player::Model(_) => self.warm_models[&player].usual_latency,
            Player::Learned | Player::Bot(_) | Player::Person => Duration::ZERO,
            Player::Hybrid(hybrid) => self.usual_latency(hybrid.halves[0]),
        }
    }
}

/// If the task grades against a best answer, adds both that and the player's own answer to the reading.
fn with_best_answer(mut answer: Answer, episode: &dyn Episode, cue: &Cue) -> Answer {
    let Some(best) = episode.best_answer(cue) else {
        return answer;
    };
    let ask = episode.situation().ask(cue);
    let reading = answer.reading.get_or_insert_default();
    if let Input::Answer(picks) = &answer.reply.input {
        reading.answer = ask.option_ids(picks);
    }
    reading.expected_delay = reading.expected_delay.or(expected_delay(cue));
    reading.graded_tick = Some(cue.tick);
    reading.best = ask.option_ids(&best);
    answer
}
