//! The live clock: the dual loop.
//!
//! The world keeps a monotonic schedule on a thread of its own. Asks go out through one queue and replies come back
//! through another, so it waits for no player and no disk.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use shotclock_core::{Channel, Clock, Cue, Failure, Game, Input, Match, Reply, Tempo, Tick};
use tokio::sync::{Semaphore, mpsc as tokio_mpsc, oneshot};

use crate::calls::{Account, Stoppage};
use crate::play::{Readings, Table};
use crate::store::Timing;
use crate::{Halt, Stop};

/// A match in which a tick or an answer was held up for longer than this did not keep real time.
pub(crate) const TOLERANCE: Duration = Duration::from_millis(100);

/// How often a stopped world looks to see whether it may go on.
const STOPPED_POLL: Duration = Duration::from_millis(1);

const COUNTDOWN: Duration = Duration::from_secs(3);

/// What both loops see.
#[derive(Default)]
struct Shared {
    stoppage: Stoppage,
    tick: AtomicU32,
    /// The number of each seat's newest ask on each channel.
    newest: [[AtomicU32; 2]; 2],
}

struct Arrival {
    cue: Cue,
    reply: Reply,
    /// The tick on which the seat was free to take the ask.
    begun: Tick,
}

/// Plays a match against the wall clock. Every call is seen to its end, also after the match is over.
pub(crate) async fn play(
    table: &Arc<Table>,
    stepper: Match,
    clock: Clock,
    tempo: Tempo,
    halt: &Halt,
) -> Result<(Match, Readings, Timing), Stop> {
    let shared = Arc::new(Shared::default());
    let (ask, mut asks) = tokio_mpsc::unbounded_channel();
    let (reply, replies) = mpsc::channel();
    let (finish, finished) = oneshot::channel();
    let world = World {
        table: table.clone(),
        shared: shared.clone(),
        halt: halt.clone(),
        stepper,
        clock,
        tempo,
        replies,
        arrived: Vec::new(),
        waiting: Vec::new(),
        readings: Vec::new(),
        held_up: Duration::ZERO,
    };
    let started = thread::Builder::new().name("world".into()).spawn(move || drop(finish.send(world.run(ask))));
    started.map_err(|why| Stop::Fault(format!("cannot start the live clock's thread: {why}")))?;

    // A seat that is behind with its own calls is slow, and that is no reason to stop the world.
    let own_turns: Vec<[Semaphore; 2]> =
        table.seats.iter().map(|seat| [1, seat.concurrency()].map(Semaphore::new)).collect();
    let consult = async |cue: Cue, game: Box<dyn Game>| {
        let asked = Instant::now();
        let _turn = own_turns[cue.seat][cue.channel as usize].acquire().await;
        let begun = shared.tick.load(Ordering::Relaxed);
        if shared.newest[cue.seat][cue.channel as usize].load(Ordering::Relaxed) != cue.number {
            let unsent = Reply { input: Input::Failed(Failure::Late), latency: asked.elapsed() };
            return Ok((Arrival { cue, reply: unsent, begun }, None));
        }
        let account = Account { stoppage: Some(shared.stoppage.clone()), ..table.account(&cue) };
        let answer = table.seats[cue.seat].answer(&*game, &cue, &account).await?;
        Ok((Arrival { cue, reply: answer.reply, begun }, table.file(&cue, answer.reading)))
    };
    let (mut thinking, mut readings) = (FuturesUnordered::new(), Vec::new());
    loop {
        tokio::select! {
            Some((cue, game)) = asks.recv() => thinking.push(consult(cue, game)),
            Some(consulted) = thinking.next() => match consulted {
                Ok((arrival, reading)) => {
                    readings.extend(reading);
                    let _ = reply.send(arrival);
                }
                Err(stop) => drop(halt.raise(stop)),
            },
            else => break,
        }
    }
    let (mut world, timing) = finished.await.map_err(|_| Stop::Fault("the live clock's thread failed".into()))??;
    // The match is over, so these give only their latencies.
    world
        .arrived
        .drain(..)
        .chain(world.replies.try_iter())
        .for_each(|arrival| world.stepper.reply(&arrival.cue, arrival.reply));
    readings.append(&mut world.readings);
    Ok((world.stepper, readings, timing))
}

struct World {
    table: Arc<Table>,
    shared: Arc<Shared>,
    halt: Halt,
    stepper: Match,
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

type Asks = tokio_mpsc::UnboundedSender<(Cue, Box<dyn Game>)>;

/// Wall time, less the time for which the world has stood still.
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
    fn run(mut self, asks: Asks) -> Result<(Self, Timing), Stop> {
        let mut watch = Stopwatch { started: Instant::now(), stopped: Duration::ZERO };
        let (mut due, mut lateness) = (Duration::ZERO, Vec::new());
        loop {
            self.exchange(&asks, &mut watch, due)?;
            self.table.publish(&self.stepper);
            if self.stepper.game().is_over() {
                break;
            }
            self.wait_for_the_person(&mut watch)?;
            if let Some((seat, control)) = self.table.stream.as_ref().and_then(|stream| stream.control()) {
                self.stepper.control(seat, control);
            }
            if let Tempo::RealTime(_) = self.tempo {
                due = self.wall_time(self.stepper.game().tick() + 1);
                thread::sleep(due.saturating_sub(watch.now()));
                lateness.push(watch.now().saturating_sub(due));
            } else {
                // A turn ends when its answer lands or is given up.
                while !self.waiting.is_empty() {
                    thread::sleep(STOPPED_POLL);
                    let now = watch.now();
                    self.exchange(&asks, &mut watch, now)?;
                }
                due = watch.now();
            }
            self.stepper.step();
            self.shared.tick.store(self.stepper.game().tick(), Ordering::Relaxed);
        }
        self.shared.newest.iter().flatten().for_each(|newest| newest.store(0, Ordering::Relaxed));
        let timing = Timing::new(lateness, due, self.held_up, watch.stopped);
        Ok((self, timing))
    }

    /// Lands the replies that have come and sends the asks that are new, standing still for as long as is only fair.
    ///
    /// Replies are taken in before anything lands, so those of one tick land in seat order, as they do in a replay.
    fn exchange(&mut self, asks: &Asks, watch: &mut Stopwatch, now: Duration) -> Result<(), Stop> {
        self.stand_while(watch, |world| world.shared.stoppage.is_on() && !world.stepper.game().is_over())?;
        self.arrived.extend(self.replies.try_iter());
        std::mem::take(&mut self.arrived).into_iter().for_each(|arrival| self.receive(arrival));
        self.waiting.iter().for_each(|(cue, sent)| self.stepper.expire(cue, now.saturating_sub(*sent)));
        while let cues @ [_, ..] = &self.stepper.settle()[..] {
            cues.iter().try_for_each(|cue| self.send(cue, asks, now))?;
            let awaited: Vec<Cue> = self.waiting.iter().map(|(cue, _)| *cue).filter(|cue| !cue.is_timed()).collect();
            self.stand_while(watch, |world| awaited.iter().any(|cue| world.arrived.iter().all(|a| a.cue != *cue)))?;
            let due_now: Vec<Arrival> = self.arrived.extract_if(.., |arrival| awaited.contains(&arrival.cue)).collect();
            due_now.into_iter().for_each(|arrival| self.receive(arrival));
        }
        let open = self.stepper.game().open_asks();
        self.waiting.retain(|(cue, _)| open.get(cue.seat, cue.channel) == Some(cue.number));
        Ok(())
    }

    /// Before the first tick, and whenever the page has gone: waits for it, and then gives a moment to get ready.
    fn wait_for_the_person(&mut self, watch: &mut Stopwatch) -> Result<(), Stop> {
        let Some(stream) = self.table.stream.clone().filter(|stream| stream.person.is_some()) else { return Ok(()) };
        if self.stepper.game().tick() == 0 || stream.misses_its_person() {
            self.stand_while(watch, |_| stream.misses_its_person())?;
            let ready = Instant::now() + COUNTDOWN;
            self.stand_while(watch, |_| Instant::now() < ready)?;
        }
        Ok(())
    }

    fn stand_while(&mut self, watch: &mut Stopwatch, reason: impl Fn(&Self) -> bool) -> Result<(), Stop> {
        while self.halt.check().map(|()| reason(self))? {
            let stopped = Instant::now();
            self.arrived.extend(self.replies.recv_timeout(STOPPED_POLL));
            watch.stopped += stopped.elapsed();
        }
        Ok(())
    }

    fn send(&mut self, cue: &Cue, asks: &Asks, now: Duration) -> Result<(), Stop> {
        let (seat, account) = (&self.table.seats[cue.seat], self.table.account(cue));
        let game = self.stepper.game();
        // A built-in's delay is counted in ticks, so it plays exactly as under the charged clock.
        match seat.is_builtin().then(|| seat.answer(game, cue, &account).now_or_never()).flatten().transpose()? {
            Some(answer) => {
                self.readings.extend(self.table.file(cue, answer.reading));
                self.stepper.reply(cue, answer.reply);
            }
            None => {
                self.shared.newest[cue.seat][cue.channel as usize].store(cue.number, Ordering::Relaxed);
                self.waiting.push((*cue, now));
                let _ = asks.send((*cue, dyn_clone::clone_box(game)));
            }
        }
        Ok(())
    }

    fn receive(&mut self, Arrival { cue, reply, begun }: Arrival) {
        if cue.channel == Channel::Move {
            let owed = begun.saturating_add(Clock { deadline: None, ..self.clock }.delay(self.tempo, reply.latency));
            self.held_up = self.held_up.max(self.wall_time(self.stepper.game().tick().saturating_sub(owed)));
        }
        self.waiting.retain(|(waiting, _)| *waiting != cue);
        self.stepper.reply(&cue, reply);
    }

    fn wall_time(&self, ticks: Tick) -> Duration {
        match self.tempo {
            Tempo::RealTime(rate) => Duration::from_secs_f64(f64::from(ticks) / f64::from(rate) / self.clock.pace),
            Tempo::Turns(_) => Duration::ZERO,
        }
    }
}
