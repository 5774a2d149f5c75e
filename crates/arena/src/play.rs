//! One match, from its fixture to its entry in the run.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::join_all;
use shotclock_core::{
    Builtin, Clock, ClockKind, Cue, Drill, ExpectedLatency, Input, Match, Played, Replay, Rng, Rules, Strategy,
};
use tokio::sync::OnceCell;

use crate::bots::Hosts;
use crate::calls::Account;
use crate::gallery::OnAir;
use crate::hybrid::{Half, Method, Team};
use crate::seat::{Contender, Occupant, option_ids};
use crate::setup::Fixture;
use crate::store::{AskKey, MatchRecord, Reading, Timing};
use crate::{Format, Gallery, Halt, Setup, Stop, Stream, drill, live};

/// A live match that does not keep real time is played this many times in all.
const LIVE_TAKES: u32 = 3;

pub(crate) type Readings = Vec<(AskKey, Reading)>;

/// What every match of a run shares.
pub(crate) struct Court {
    pub rules: &'static Rules,
    pub setup: Setup,
    pub contenders: Vec<Contender>,
    pub hosts: Arc<Hosts>,
    pub halt: Halt,
    pub gallery: Option<Gallery>,
}

/// The players of one match, in their seats.
pub(crate) struct Table {
    fixture: Fixture,
    pub seats: Vec<Occupant>,
    pub stream: Option<Arc<Stream>>,
}

/// A match that is ready to be stored.
pub(crate) struct Finished {
    pub record: MatchRecord,
    pub replay: Replay,
    pub readings: Readings,
}

impl Court {
    /// Plays a match. While a model thinks, it holds no thread. A seed's drills share one `position`.
    pub async fn play(&self, fixture: &Fixture, position: &OnceCell<Drill>) -> Result<Finished, Stop> {
        let Setup { format, settings, clock, .. } = &self.setup;
        let mut finished = match &self.contenders[fixture.players[0]] {
            _ if *format == Format::Drill => {
                let draw = async || Drill::new(self.rules, settings, fixture.seed, *clock);
                let drill = position.get_or_try_init(draw).await.map_err(|why| Stop::Fault(why.to_string()))?;
                self.drill(fixture, drill).await?
            }
            // Bots are limited and not timed, so every clock is the same to them.
            Contender::Bot(bot) => {
                let (played, measured) = self.hosts.play(bot, self.start(fixture)?, &self.halt).await?;
                let mut finished = Finished::new(fixture, played, Vec::new());
                finished.record.seats[0].bot = Some(measured);
                finished
            }
            _ if clock.kind == ClockKind::Live => self.live(fixture).await?,
            _ => self.waiting(fixture).await?,
        };
        finished.record.credit_halves(&finished.readings);
        Ok(finished)
    }

    /// Under the clocks for which the world waits.
    async fn waiting(&self, fixture: &Fixture) -> Result<Finished, Stop> {
        let (mut stepper, mut readings) = (self.start(fixture)?, Vec::new());
        let on_air = self.go_on_air(fixture, &stepper);
        let table = self.table(fixture, on_air.as_ref());
        while let cues @ [_, ..] = &stepper.run_to_cues()[..] {
            self.halt.check()?;
            table.publish(&stepper);
            let answer = async |cue: &Cue| table.seats[cue.seat].answer(stepper.game(), cue, &table.account(cue)).await;
            let answers = match cues {
                [alone] => vec![answer(alone).await],
                // Every call is seen to its end, even if another has failed: it is paid for.
                _ => join_all(cues.iter().map(answer)).await,
            };
            for (cue, answer) in cues.iter().zip(answers) {
                let answer = answer?;
                stepper.reply(cue, answer.reply);
                readings.extend(table.file(cue, answer.reading));
            }
        }
        table.publish(&stepper);
        Ok(Finished::new(fixture, stepper.finish(), readings))
    }

    async fn live(&self, fixture: &Fixture) -> Result<Finished, Stop> {
        let (on_air, mut worst_ms) = (self.go_on_air(fixture, &self.start(fixture)?), 0.0);
        for take in 1..=LIVE_TAKES {
            let (table, stepper) = (Arc::new(self.table(fixture, on_air.as_ref())), self.start(fixture)?);
            table.stream.iter().for_each(|stream| stream.restart(take, &stepper));
            let (stepper, readings, timing) =
                live::play(&table, stepper, self.setup.clock, self.rules.tempo, &self.halt).await?;
            worst_ms = timing.lateness_max_ms.max(timing.answer_held_up_ms);
            if worst_ms <= live::TOLERANCE.as_secs_f64() * 1e3 {
                let mut finished = Finished::new(fixture, stepper.finish(), readings);
                finished.record.timing = Some(Timing { take, ..timing });
                return Ok(finished);
            }
        }
        Err(Stop::Fault(format!(
            "match {} could not keep real time in {LIVE_TAKES} tries: a tick or an answer was held up for {worst_ms:.0} ms \
             by this machine or by a provider's failure; free the machine, or run with `--clock charged`",
            fixture.id
        )))
    }

    async fn drill(&self, fixture: &Fixture, drill: &Drill) -> Result<Finished, Stop> {
        self.halt.check()?;
        let (table, clock, cue) = (self.table(fixture, None), self.setup.clock, drill.cue());
        let account = table.account(&cue);
        let answer = table.seats[0].answer(drill.game(), &cue, &account).await?;
        let (ask, mut reading) = (drill.game().ask(&cue), answer.reading.unwrap_or_default());
        if let Input::Answer(picks) = &answer.reply.input {
            reading.answer = option_ids(&ask, picks);
        }
        reading.drilled_tick = Some(cue.tick);
        reading.best = option_ids(&ask, drill.best());
        let (record, replay) = drill::grade(self.rules, clock, drill, fixture, answer.reply, Drill::grade);
        Ok(Finished { record, replay, readings: vec![(account.key, reading)] })
    }

    fn start(&self, fixture: &Fixture) -> Result<Match, Stop> {
        let usual: Vec<Duration> = fixture.players.iter().map(|&player| self.usual_latency(player)).collect();
        let mut stepper = Match::new(self.rules, &self.setup.settings, fixture.seed, self.setup.clock, &usual);
        for (seat, &player) in fixture.players.iter().enumerate() {
            stepper.set_clock(seat, self.setup.clock_for(fixture, player));
            match self.contenders[player] {
                Contender::Hybrid(hybrid) if hybrid.method == Method::Coach => stepper.coach(seat),
                Contender::Person => stepper.seat_person(seat),
                _ => Ok(()),
            }
            .map_err(|why| Stop::Fault(why.to_string()))?;
        }
        Ok(stepper)
    }

    fn go_on_air(&self, fixture: &Fixture, stepper: &Match) -> Option<OnAir> {
        let person = fixture.players.iter().position(|&player| matches!(self.contenders[player], Contender::Person));
        self.gallery.as_ref().map(|gallery| gallery.open(fixture, person, stepper))
    }

    fn table(&self, fixture: &Fixture, on_air: Option<&OnAir>) -> Table {
        let stream = on_air.map(|on_air| on_air.stream.clone());
        let seat = |&player: &usize| self.occupant(player, fixture.seed, self.setup.clock_for(fixture, player));
        Table { seats: fixture.players.iter().map(seat).collect(), fixture: fixture.clone(), stream }
    }

    fn occupant(&self, player: usize, seed: u64, clock: Clock) -> Occupant {
        let name = |player: usize| self.setup.entrants[player].name();
        match &self.contenders[player] {
            Contender::Builtin(builtin) => Occupant::Builtin(Mutex::new(builtin.seat(name(player), seed))),
            Contender::Model { caller, .. } => Occupant::Model(caller.clone()),
            // A person's seat is never asked.
            Contender::Person => Occupant::Builtin(Mutex::new(Builtin::from(Strategy::Silent).seat("", seed))),
            Contender::Bot(bot) => Occupant::Bot(bot.clone(), self.hosts.clone()),
            Contender::Hybrid(hybrid) => {
                // A half's luck must differ from its luck as a player in its own right, who may sit opposite.
                let seed = Rng::stream(seed, name(player)).next_u64();
                let halves = hybrid.halves.map(|half| Half {
                    name: name(half).to_owned(),
                    occupant: self.occupant(half, seed, clock),
                    expectation: Mutex::new(ExpectedLatency::new(self.usual_latency(half))),
                });
                Occupant::Hybrid(Box::new(Team { method: hybrid.method, halves, clock, tempo: self.rules.tempo }))
            }
        }
    }

    fn usual_latency(&self, player: usize) -> Duration {
        match &self.contenders[player] {
            Contender::Builtin(builtin) => builtin.delay,
            Contender::Model { usual_latency, .. } => *usual_latency,
            Contender::Bot(_) | Contender::Person => Duration::ZERO,
            Contender::Hybrid(hybrid) => self.usual_latency(hybrid.halves[0]),
        }
    }
}

impl Finished {
    fn new(fixture: &Fixture, played: Played, readings: Readings) -> Self {
        Self { record: MatchRecord::new(fixture, &played), replay: played.replay, readings }
    }
}

impl Table {
    pub fn publish(&self, stepper: &Match) {
        self.stream.iter().for_each(|stream| stream.publish(stepper));
    }

    /// Keys a reading for the run, and shows it to anyone watching.
    pub fn file(&self, cue: &Cue, reading: Option<Reading>) -> Option<(AskKey, Reading)> {
        let (reading, key) = (reading?, self.account(cue).key);
        self.stream.iter().for_each(|stream| stream.add_reading(key, &reading));
        Some((key, reading))
    }

    pub fn account(&self, cue: &Cue) -> Account {
        let Fixture { id, seed, players, .. } = &self.fixture;
        let key = AskKey { match_id: *id, seat: cue.seat, channel: cue.channel, ask: cue.number };
        Account { seed: Some(*seed), ..Account::new(key, players[cue.seat]) }
    }
}
