//! Plays a match against the wall clock.
//!
//! The world keeps its schedule on a thread of its own. Asks go out through one queue and replies come back through
//! another, so it waits for no player and no disk.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use shotclock_calls::{Account, ClockHolds, Halt, Stop};
use shotclock_core::{Channel, Clock, Cue, Failure, Game, Input, Match, Played, Reply, Tempo, Tick};
use shotclock_record::Timing;
use tokio::sync::{Semaphore, mpsc as tokio_mpsc, oneshot};

use crate::match_seats::MatchSeats;
use crate::reading::Readings;
use crate::seat::Situation;

/// A match in which a tick or an answer was held up for longer than this did not keep real time.
pub(crate) const TOLERANCE: Duration = Duration::from_millis(100);
/// How often a stopped world checks whether it may go on.
const STOPPED_POLL: Duration = Duration::from_millis(1);
/// How long a person gets to be ready.
const COUNTDOWN: Duration = Duration::from_secs(3);

pub(crate) struct PlayedLive {
    pub played: Played,
    pub readings: Readings,
    pub timing: Timing,
}

/// What the world's thread and the players' side both see.
#[derive(Default)]
struct Shared {
    clock_holds: ClockHolds,
    tick: AtomicU32,
    /// The number of each seat's newest ask on each channel.
    newest_asks: [[AtomicU32; 2]; 2],
}

struct Arrival {
    cue: Cue,
    reply: Reply,
    /// The tick on which the seat was free to take the ask.
    begun: Tick,
}

type AskSender = tokio_mpsc::UnboundedSender<(Cue, Box<dyn Game>)>;

/// Plays a match. Every call is seen to its end, even after the match is over.
pub(crate) async fn play(
    seats: &Arc<MatchSeats>,
    game_match: Match,
    clock: Clock,
    tempo: Tempo,
    halt: &Halt,
) -> Result<PlayedLive, Stop> {
    let shared = Arc::new(Shared::default());
    let (ask_sender, mut asks) = tokio_mpsc::unbounded_channel();
    let (reply_sender, replies) = mpsc::channel();
    let (end_sender, ended) = oneshot::channel();
    let world = World {
        seats: seats.clone(),
        shared: shared.clone(),
        halt: halt.clone(),
        game_match,
        clock,
        tempo,
        replies,
        arrived: Vec::new(),
        waiting: Vec::new(),
        readings: Vec::new(),
        held_up: Duration::ZERO,
    };
    let started = thread::Builder::new()
        .name("world".into())
        .spawn(move || drop(end_sender.send(world.run(ask_sender))));
    started.map_err(|why| Stop::Fault(format!("cannot start the live clock's thread: {why}")))?;

    // A seat that is behind with its own calls is slow, and that is no reason to stop the world.
    let call_slots: Vec<[Semaphore; 2]> = seats
        .players
        .iter()
        .map(|player| [1, player.concurrency()].map(Semaphore::new))
        .collect();
    let ask_player = async |cue: Cue, game: Box<dyn Game>| {
        let asked = Instant::now();
        let _slot = call_slots[cue.seat][cue.channel as usize].acquire().await;
        let begun = shared.tick.load(Ordering::Relaxed);
        if shared.newest_ask(&cue).load(Ordering::Relaxed) != cue.number {
            let unsent = Reply {
                input: Input::Failed(Failure::Late),
                latency: asked.elapsed(),
            };
            return Ok((
                Arrival {
                    cue,
                    reply: unsent,
                    begun,
                },
                None,
            ));
        }
        let account = Account {
            clock_holds: Some(shared.clock_holds.clone()),
            ..seats.account(&cue)
        };
        let answer = seats.players[cue.seat]
            .answer(Situation::Game(&*game), &cue, &account)
            .await?;
        Ok((
            Arrival {
                cue,
                reply: answer.reply,
                begun,
            },
            seats.publish_reading(&cue, answer.reading),
        ))
    };
    let mut thinking = FuturesUnordered::new();
    let mut readings = Vec::new();
    loop {
        tokio::select! {
            Some((cue, game)) = asks.recv() => thinking.push(ask_player(cue, game)),
            Some(answered) = thinking.next() => match answered {
                Ok((arrival, reading)) => {
                    readings.extend(reading);
                    // The world has gone only if the run has stopped.
                    let _ = reply_sender.send(arrival);
                }
                Err(stop) => drop(halt.raise(stop)),
            },
            else => break,
        }
    }
    let (mut world, timing) = ended
        .await
        .map_err(|_| Stop::Fault("the live clock's thread failed".into()))??;
    // The match is over, so these give only their latencies.
    for arrival in world.arrived.into_iter().chain(world.replies.try_iter()) {
        world.game_match.reply(&arrival.cue, arrival.reply);
    }
    readings.append(&mut world.readings);
    Ok(PlayedLive {
        played: world.game_match.finish(),
        readings,
        timing,
    })
}

impl Shared {
    fn newest_ask(&self, cue: &Cue) -> &AtomicU32 {
        &self.newest_asks[cue.seat][cue.channel as usize]
    }
}

struct World {
    seats: Arc<MatchSeats>,
    shared: Arc<Shared>,
    halt: Halt,
    game_match: Match,
    clock: Clock,
    tempo: Tempo,
    replies: mpsc::Receiver<Arrival>,
    /// Replies that came while the world stood still.
    arrived: Vec<Arrival>,
    /// The asks that are out, each with the time on the world's schedule at which it went.
    waiting: Vec<(Cue, Duration)>,
    readings: Readings,
    /// The longest that an answer landed after its latency had passed.
    held_up: Duration,
}

/// Measures wall time, less the time for which the world has stood still.
struct Stopwatch {
    started: Instant,
    stopped: Duration,
}

impl Stopwatch {
    fn now(&self) -> Duration {
        self.started.elapsed().saturating_sub(self.stopped)
    }
}

impl World {
    fn run(mut self, asks: AskSender) -> Result<(Self, Timing), Stop> {
        let mut watch = Stopwatch {
            started: Instant::now(),
            stopped: Duration::ZERO,
        };
        let mut due = Duration::ZERO;
        let mut tick_lateness = Vec::new();
        loop {
            self.exchange(&asks, &mut watch, due)?;
            self.seats.publish(Some(&self.game_match));
            if self.game_match.game().is_over() {
                break;
            }
            self.wait_for_the_person(&mut watch)?;
            if let Some((seat, control)) = self.seats.watched.as_ref().and_then(|watched| watched.control()) {
                self.game_match.control(seat, control);
            }
            if let Tempo::RealTime(_) = self.tempo {
                due = self.wall_time(self.tick() + 1);
                thread::sleep(due.saturating_sub(watch.now()));
                tick_lateness.push(watch.now().saturating_sub(due));
            } else {
                // A turn ends when its answer lands or is given up.
                while !self.waiting.is_empty() {
                    thread::sleep(STOPPED_POLL);
                    let now = watch.now();
                    self.exchange(&asks, &mut watch, now)?;
                }
                due = watch.now();
            }
            self.game_match.step();
            self.shared.tick.store(self.tick(), Ordering::Relaxed);
        }
        // No ask has the number 0, so those that have yet to be sent never are.
        self.shared
            .newest_asks
            .iter()
            .flatten()
            .for_each(|newest| newest.store(0, Ordering::Relaxed));
        let timing = summarise_timing(tick_lateness, due, self.held_up, watch.stopped);
        Ok((self, timing))
    }

    /// Lands the replies that have come and sends the asks that are new. The world stands still for any wait that is
    /// not a player's fault.
    ///
    /// Replies are taken in before anything lands, so those of one tick land in seat order, as they do in a replay.
    fn exchange(&mut self, asks: &AskSender, watch: &mut Stopwatch, now: Duration) -> Result<(), Stop> {
        self.stand_still_while(watch, |world| {
            world.shared.clock_holds.any() && !world.game_match.game().is_over()
        })?;
        self.arrived.extend(self.replies.try_iter());
        for arrival in std::mem::take(&mut self.arrived) {
            self.receive(arrival);
        }
        for (cue, sent) in &self.waiting {
            self.game_match.expire(cue, now.saturating_sub(*sent));
        }
        while let cues @ [_, ..] = &self.game_match.settle()[..] {
            cues.iter().try_for_each(|cue| self.send(cue, asks, now))?;
            let untimed: Vec<Cue> = self
                .waiting
                .iter()
                .map(|(cue, _)| *cue)
                .filter(|cue| !cue.is_timed())
                .collect();
            let has_arrived = |world: &Self, cue: &Cue| world.arrived.iter().any(|arrival| arrival.cue == *cue);
            self.stand_still_while(watch, |world| !untimed.iter().all(|cue| has_arrived(world, cue)))?;
            let due_now: Vec<Arrival> = self
                .arrived
                .extract_if(.., |arrival| untimed.contains(&arrival.cue))
                .collect();
            due_now.into_iter().for_each(|arrival| self.receive(arrival));
        }
        let open = self.game_match.game().open_asks();
        self.waiting
            .retain(|(cue, _)| open.get(cue.seat, cue.channel) == Some(cue.number));
        Ok(())
    }

    /// Before the first tick, and whenever the person's page has closed, waits for the page and then counts down.
    fn wait_for_the_person(&mut self, watch: &mut Stopwatch) -> Result<(), Stop> {
        let Some(watched) = self.seats.watched.clone().filter(|watched| watched.person.is_some()) else {
            return Ok(());
        };
        if self.tick() == 0 || watched.is_person_away() {
            self.stand_still_while(watch, |_| watched.is_person_away())?;
            let ready = Instant::now() + COUNTDOWN;
            self.stand_still_while(watch, |_| Instant::now() < ready)?;
        }
        Ok(())
    }

    fn stand_still_while(&mut self, watch: &mut Stopwatch, has_reason: impl Fn(&Self) -> bool) -> Result<(), Stop> {
        loop {
            self.halt.check()?;
            if !has_reason(self) {
                return Ok(());
            }
            let stopped = Instant::now();
            self.arrived.extend(self.replies.recv_timeout(STOPPED_POLL));
            watch.stopped += stopped.elapsed();
        }
    }

    fn send(&mut self, cue: &Cue, asks: &AskSender, now: Duration) -> Result<(), Stop> {
        let player = &self.seats.players[cue.seat];
        let game = self.game_match.game();
        // A built-in player's delay is counted in ticks, so it plays exactly as under the charged clock.
        if player.is_builtin()
            && let Some(answer) = player
                .answer(Situation::Game(game), cue, &self.seats.account(cue))
                .now_or_never()
        {
            let answer = answer?;
            self.readings.extend(self.seats.publish_reading(cue, answer.reading));
            self.game_match.reply(cue, answer.reply);
            return Ok(());
        }
        self.shared.newest_ask(cue).store(cue.number, Ordering::Relaxed);
        self.waiting.push((*cue, now));
        // The players' side has gone only if the run has stopped.
        let _ = asks.send((*cue, dyn_clone::clone_box(game)));
        Ok(())
    }

    fn receive(&mut self, Arrival { cue, reply, begun }: Arrival) {
        if cue.channel == Channel::Move {
            let due = begun.saturating_add(
                Clock {
                    deadline: None,
                    ..self.clock
                }
                .delay(self.tempo, reply.latency),
            );
            self.held_up = self.held_up.max(self.wall_time(self.tick().saturating_sub(due)));
        }
        self.waiting.retain(|(waiting, _)| *waiting != cue);
        self.game_match.reply(&cue, reply);
    }

    fn tick(&self) -> Tick {
        self.game_match.game().tick()
    }

    fn wall_time(&self, ticks: Tick) -> Duration {
        match self.tempo {
            Tempo::RealTime(rate) => Duration::from_secs_f64(f64::from(ticks) / rate / self.clock.pace),
            Tempo::Turns(_) => Duration::ZERO,
        }
    }
}

/// `length` is the time at which the last tick was due.
fn summarise_timing(
    mut tick_lateness: Vec<Duration>,
    length: Duration,
    held_up: Duration,
    stopped: Duration,
) -> Timing {
    let drift = tick_lateness.last().map_or(0.0, |last| last.div_duration_f64(length));
    tick_lateness.sort();
    let millis = |time: Duration| time.as_micros() as f64 / 1e3;
    let percentile = |percent: usize| {
        let count = (tick_lateness.len() * percent).div_ceil(100);
        tick_lateness[..count].last().copied().map_or(0.0, millis)
    };
    Timing {
        take: 1,
        lateness_p99_ms: percentile(99),
        lateness_max_ms: percentile(100),
        drift,
        answer_held_up_ms: millis(held_up),
        stopped_ms: millis(stopped),
    }
}
