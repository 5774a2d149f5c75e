//! The world's side of a live match, which steps the episode on its schedule.

use std::sync::atomic::Ordering;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use shotclock_calls::Stop;
use shotclock_core::{Channel, Clock, Cue, LiveEpisode, Played, ServePace, Tempo, Tick};
use shotclock_record::Timing;

use super::link::{Arrival, AskSender, Shared};
use super::timekeeper::Timekeeper;
use crate::match_seats::MatchSeats;
use crate::reading::Answer;
use crate::reading::Readings;

/// How often a stopped world checks whether it may go on.
const STOPPED_POLL: Duration = Duration::from_millis(1);
/// How long a person gets to be ready.
const COUNTDOWN: Duration = Duration::from_secs(3);

/// A person's match stands still for this long after a goal, while the page shows it.
const GOAL_PAUSE: Duration = Duration::from_millis(1200);

pub(crate) struct PlayedLive {
    pub played: Played,
    pub readings: Readings,
    pub timing: Timing,
    /// False if the match was given up because it did not keep real time.
    pub counts: bool,
}

pub(super) struct World {
    episode: Box<dyn LiveEpisode>,
    seats: Arc<MatchSeats>,
    shared: Arc<Shared>,
    replies: mpsc::Receiver<Arrival>,
    time: Timekeeper,
    serve_pace: ServePace,
    /// Replies that came while the world stood still.
    arrived: Vec<Arrival>,
    /// The asks that are out, each with the time on the world's schedule at which it went.
    waiting: Vec<(Cue, Duration)>,
    readings: Readings,
}

impl World {
    pub fn new(
        episode: Box<dyn LiveEpisode>,
        seats: Arc<MatchSeats>,
        shared: Arc<Shared>,
        replies: mpsc::Receiver<Arrival>,
    ) -> Self {
        let has_a_person = seats.watched.as_ref().is_some_and(|watched| watched.person.is_some());
        Self {
            episode,
            seats,
            shared,
            replies,
            time: Timekeeper::start(has_a_person),
            serve_pace: ServePace::default(),
            arrived: Vec::new(),
            waiting: Vec::new(),
            readings: Vec::new(),
        }
    }

    pub fn run(mut self, asks: AskSender) -> Result<Self, Stop> {
        let played = self.play(&asks);
        // No ask has the number 0, so those that have yet to be sent never are.
        let newest_asks = self.shared.newest_asks.iter().flatten();
        newest_asks.for_each(|newest| newest.store(0, Ordering::Relaxed));
        played.map(|()| self)
    }

    /// Ends the match, once every reply is in. Those that came after its end give only their latencies.
    pub fn finish(mut self) -> PlayedLive {
        self.arrived.extend(self.replies.try_iter());
        for arrival in std::mem::take(&mut self.arrived) {
            self.take(arrival);
        }
        PlayedLive {
            played: self.episode.finish(),
            readings: self.readings,
            counts: self.time.has_kept_time,
            timing: self.time.summary(),
        }
    }

    /// A match that has to be played again stops at once, so that no more is paid for it.
    fn play(&mut self, asks: &AskSender) -> Result<(), Stop> {
        let mut tick_began = Duration::ZERO;
        loop {
            self.exchange(asks, self.time.due)?;
            self.seats.publish(self.episode.so_far());
            if self.episode.may_lag() {
                let work = self.time.now().saturating_sub(tick_began);
                self.time.allow_for_simulator(work.saturating_sub(self.wall_time(1)));
            }
            if self.episode.is_over() || !self.time.has_kept_time {
                return Ok(());
            }
            self.wait_for_the_person()?;
            if let Some((seat, control)) = self.seats.watched.as_ref().and_then(|watched| watched.control()) {
                self.episode.control(seat, control);
            }
            self.wait_for_the_next_tick(asks)?;
            tick_began = self.time.now();
            self.episode.step().map_err(Stop::Fault)?;
            self.shared.tick.store(self.episode.tick(), Ordering::Relaxed);
        }
    }

    fn wait_for_the_next_tick(&mut self, asks: &AskSender) -> Result<(), Stop> {
        if let Tempo::RealTime(_) = self.seats.tempo {
            self.time.wait_until(self.wall_time(self.episode.tick() + 1));
            return Ok(());
        }
        // A turn ends when its answer lands or is given up.
        while !self.waiting.is_empty() {
            thread::sleep(STOPPED_POLL);
            self.exchange(asks, self.time.now())?;
        }
        self.time.due = self.time.now();
        Ok(())
    }

    /// Lands the replies that have come and sends the asks that are new. The world stands still for any wait that is
    /// not a player's fault.
    ///
    /// Replies are taken in before anything lands, so those of one tick land in seat order, as they do in a replay.
    fn exchange(&mut self, asks: &AskSender, now: Duration) -> Result<(), Stop> {
        self.stand_still_while(|world| world.shared.clock_holds.any() && !world.episode.is_over())?;
        self.arrived.extend(self.replies.try_iter());
        for arrival in std::mem::take(&mut self.arrived) {
            self.receive(arrival);
        }
        for (cue, sent) in &self.waiting {
            self.episode.expire(cue, now.saturating_sub(*sent));
        }
        while let cues @ [_, ..] = &self.episode.settle().map_err(Stop::Fault)?[..] {
            cues.iter().try_for_each(|cue| self.send(cue, asks, now))?;
            let waiting = self.waiting.iter().map(|(cue, _)| *cue);
            let untimed: Vec<Cue> = waiting.filter(|cue| !cue.is_timed()).collect();
            let has_arrived = |world: &Self, cue: &Cue| world.arrived.iter().any(|arrival| arrival.cue == *cue);
            self.stand_still_while(|world| !untimed.iter().all(|cue| has_arrived(world, cue)))?;
            let due_now: Vec<Arrival> = self
                .arrived
                .extract_if(.., |arrival| untimed.contains(&arrival.cue))
                .collect();
            due_now.into_iter().for_each(|arrival| self.receive(arrival));
        }
        self.waiting.retain(|(cue, _)| self.episode.is_open(cue));
        Ok(())
    }

    /// Before the first tick, and whenever the match is paused, waits for the person to be ready and then counts down.
    /// It also pauses on a goal, and slows each serve.
    fn wait_for_the_person(&mut self) -> Result<(), Stop> {
        let Some(watched) = self.seats.watched.clone().filter(|watched| watched.person.is_some()) else {
            return Ok(());
        };
        let mut must_wait = self.episode.tick() == 0 || watched.is_paused();
        while must_wait {
            self.stand_still_while(|_| watched.is_paused())?;
            let ready = Instant::now() + COUNTDOWN;
            self.stand_still_while(|_| Instant::now() < ready && !watched.is_paused())?;
            must_wait = Instant::now() < ready || watched.is_paused();
        }
        let tick = self.episode.tick();
        let speed = self.serve_pace.speed(tick, self.episode.goals());
        let pause = if self.serve_pace.follows_a_goal(tick) {
            GOAL_PAUSE
        } else {
            self.wall_time(1).mul_f64(1.0 / speed - 1.0)
        };
        let ready = Instant::now() + pause;
        self.stand_still_while(|_| Instant::now() < ready)
    }

    fn stand_still_while(&mut self, has_reason: impl Fn(&Self) -> bool) -> Result<(), Stop> {
        loop {
            self.seats.halt.check()?;
            if !has_reason(self) {
                return Ok(());
            }
            let stopped = Instant::now();
            self.arrived.extend(self.replies.recv_timeout(STOPPED_POLL));
            self.time.stand_still(stopped.elapsed());
        }
    }

    fn send(&mut self, cue: &Cue, asks: &AskSender, now: Duration) -> Result<(), Stop> {
        let player = &self.seats.players[cue.seat];
        let account = self.seats.account(cue);
        // A built-in player's delay is counted in ticks, so it plays exactly as under the charged clock.
        if player.is_builtin()
            && let Some(answer) = player.answer(self.episode.situation(), cue, &account).now_or_never()
        {
            self.reply(cue, answer?);
            return Ok(());
        }
        self.shared.newest_ask(cue).store(cue.number, Ordering::Relaxed);
        self.waiting.push((*cue, now));
        // The players' side has gone only if the run has stopped.
        let _ = asks.send((*cue, self.episode.situation().snapshot()));
        Ok(())
    }

    fn receive(&mut self, arrival: Arrival) {
        if arrival.cue.channel == Channel::Move {
            let without_deadline = Clock {
                deadline: None,
                ..self.seats.clock
            };
            let delay = without_deadline.delay(self.seats.tempo, arrival.answer.reply.latency);
            let ticks_overdue = self.episode.tick().saturating_sub(arrival.begun.saturating_add(delay));
            self.time.note_answer_held_up(self.wall_time(ticks_overdue));
        }
        self.waiting.retain(|(waiting, _)| *waiting != arrival.cue);
        self.take(arrival);
    }

    fn take(
        &mut self,
        Arrival {
            cue,
            answer,
            is_revision,
            ..
        }: Arrival,
    ) {
        if is_revision {
            if !self.episode.is_open(&cue) {
                return;
            }
            let key = self.seats.account(&cue).key;
            self.readings.retain(|(earlier, _)| *earlier != key);
        }
        self.reply(&cue, answer);
    }

    fn reply(&mut self, cue: &Cue, Answer { reply, reading }: Answer) {
        self.readings.extend(self.seats.publish_reading(cue, reading));
        self.episode.reply(cue, reply);
    }

    fn wall_time(&self, ticks: Tick) -> Duration {
        match self.seats.tempo {
            Tempo::RealTime(rate) => Duration::from_secs_f64(f64::from(ticks) / rate / self.seats.clock.pace),
            Tempo::Turns(_) => Duration::ZERO,
        }
    }
}
