//! Starts seeds in order, for as long as the caps allow and there is anything left to decide.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use shotclock_core::Drill;
use tokio::sync::OnceCell;
use tokio::task::JoinSet;

use crate::calls::CallContext;
use crate::play::{Court, Finished};
use crate::sequential::{Scoreline, Sequential, round_end};
use crate::setup::Fixture;
use crate::store::{Entry, RunFile};
use crate::{Format, Result, Setup, Stop};

/// The fewest and the most seeds in a block. Between these, a block is a quarter of what has been played.
const MIN_BLOCK: u64 = 16;
const MAX_BLOCK: u64 = 1024;

/// What a run file already holds.
pub(crate) struct History {
    pub seeds: HashSet<u64>,
    pub loose_matches: HashSet<u64>,
    /// By seed. Kept only under `--until-decided`, until each seed has been judged.
    scorelines: BTreeMap<u64, Vec<Scoreline>>,
}

/// The matches in play, and the seeds that they belong to.
pub(crate) struct Field<'a> {
    court: Arc<Court>,
    board: &'a CallContext,
    history: History,
    /// Matches finished or skipped.
    done: &'a Cell<u64>,
    playing: JoinSet<(u64, Result<Scoreline, Stop>)>,
    under_way: BTreeMap<u64, UnderWay>,
    /// How many matches are in play at once.
    window: usize,
    /// For each player, those of its models that take turns on this machine. Empty unless two or more do.
    turn_takers: Vec<Vec<usize>>,
    /// Matches that wait for their block of seeds to fill, by the models that take turns in them.
    block: BTreeMap<BTreeSet<usize>, Vec<Waiting>>,
}

struct Waiting {
    fixture: Fixture,
    position: Arc<OnceCell<Drill>>,
}

struct UnderWay {
    matches_left: usize,
    skipped: Vec<u64>,
}

impl History {
    pub fn of(run: &RunFile) -> Result<Self> {
        let mut scorelines = BTreeMap::<u64, Vec<Scoreline>>::new();
        if run.setup.format == Format::UntilDecided {
            run.each_match(0..u64::MAX, |record| scorelines.entry(record.seed).or_default().push(record.scoreline()))?;
        }
        Ok(Self { seeds: run.finished_seeds()?, loose_matches: run.loose_matches()?, scorelines })
    }
}

impl<'a> Field<'a> {
    pub fn new(
        court: Court,
        board: &'a CallContext,
        history: History,
        done: &'a Cell<u64>,
        window: usize,
        turn_takers: Vec<Vec<usize>>,
    ) -> Self {
        let (playing, under_way, block) = Default::default();
        Self { court: Arc::new(court), board, history, done, playing, under_way, window, turn_takers, block }
    }

    pub async fn play(mut self) -> Result<(), Stop> {
        let started = self.start_seeds().await;
        self.drain().await;
        if self.under_way.is_empty() { started } else { self.board.halt.check() }
    }

    async fn start_seeds(&mut self) -> Result<(), Stop> {
        let court = self.court.clone();
        let mut sequential = (court.setup.format == Format::UntilDecided).then(|| Sequential::new(&court.setup));
        let mut round = 0..0;
        let mut block_end = 0;
        for (place, seed) in (0..).zip(court.setup.own_seeds()) {
            if let Some(sequential) = sequential.as_mut().filter(|_| !round.contains(&place)) {
                round = place..round_end(place);
                self.play_block().await?;
                self.drain().await;
                self.board.halt.check()?;
                while let Some(judged) = self.history.scorelines.first_entry().filter(|entry| *entry.key() < seed) {
                    sequential.add_seed(judged.remove().iter().map(Vec::as_slice));
                }
                if sequential.is_decided() {
                    self.board.journal.add(Entry::Setup(Box::new(Setup { seeds: place, ..court.setup.clone() })));
                    break;
                }
            }
            if self.history.seeds.contains(&seed) {
                continue;
            }
            if place >= block_end {
                self.play_block().await?;
                block_end = place + (place / 4).clamp(MIN_BLOCK, MAX_BLOCK);
            }
            while let Err(stop) = self.board.budget.admit_seed(seed, self.under_way.keys().copied()) {
                match self.block.is_empty() {
                    true => self.next_finish().await.ok_or(stop)?,
                    false => self.play_block().await?,
                }
            }
            let wanted =
                |fixture: &Fixture| sequential.as_ref().is_none_or(|sequential| sequential.wants(&fixture.players));
            let (fixtures, skipped) = court.setup.fixtures(seed).partition(wanted);
            self.start_seed(seed, fixtures, skipped).await?;
        }
        self.play_block().await
    }

    async fn start_seed(&mut self, seed: u64, mut fixtures: Vec<Fixture>, skipped: Vec<Fixture>) -> Result<(), Stop> {
        fixtures.retain(|fixture| !self.history.loose_matches.contains(&fixture.id));
        self.done.update(|done| done + skipped.len() as u64);
        // One more than its matches, so that the seed cannot finish while they are still being started.
        let (matches_left, skipped) = (fixtures.len() + 1, skipped.iter().map(|fixture| fixture.id).collect());
        self.under_way.insert(seed, UnderWay { matches_left, skipped });
        let position = Arc::new(OnceCell::new());
        for fixture in fixtures {
            let of_players = fixture.players.iter().filter_map(|&player| self.turn_takers.get(player));
            let turn_takers: BTreeSet<usize> = of_players.flatten().copied().collect();
            let waiting = Waiting { fixture, position: position.clone() };
            match turn_takers.is_empty() {
                true => self.start_match(waiting).await?,
                false => self.block.entry(turn_takers).or_default().push(waiting),
            }
        }
        self.count_off(seed);
        Ok(())
    }

    /// Plays the waiting matches, one local model after another, so that a server seldom has to swap them.
    async fn play_block(&mut self) -> Result<(), Stop> {
        for matches in std::mem::take(&mut self.block).into_values() {
            for waiting in matches {
                self.start_match(waiting).await?;
            }
            self.drain().await;
        }
        Ok(())
    }

    async fn start_match(&mut self, Waiting { fixture, position }: Waiting) -> Result<(), Stop> {
        while self.playing.len() >= self.window {
            self.next_finish().await;
        }
        self.board.halt.check()?;
        self.board.budget.start_match(fixture.seed);
        let (court, journal, seed) = (self.court.clone(), self.board.journal.clone(), fixture.seed);
        let play = async move {
            let Finished { record, replay, readings } = court.play(&fixture, &position).await?;
            let replay = serde_json::to_string(&replay).map_err(|why| Stop::Fault(why.to_string()))?;
            let scoreline = record.scoreline();
            journal.add(Entry::Match { record, replay, readings });
            Ok(scoreline)
        };
        self.playing.spawn(async move { (seed, play.await) });
        Ok(())
    }

    async fn drain(&mut self) {
        while self.next_finish().await.is_some() {}
    }

    /// Waits for one match to finish or stop. `None` if none is in play.
    async fn next_finish(&mut self) -> Option<()> {
        let finished = self.playing.join_next().await?.map_err(|why| Stop::Fault(why.to_string()));
        let scored = finished.and_then(|(seed, scoreline)| {
            self.board.budget.end_match(seed);
            Ok((seed, scoreline?))
        });
        match scored {
            Ok((seed, scoreline)) => {
                if self.court.setup.format == Format::UntilDecided {
                    self.history.scorelines.entry(seed).or_default().push(scoreline);
                }
                self.done.update(|done| done + 1);
                self.count_off(seed);
            }
            Err(stop) => drop(self.board.halt.raise(stop)),
        }
        Some(())
    }

    fn count_off(&mut self, seed: u64) {
        self.under_way.entry(seed).and_modify(|seed| seed.matches_left -= 1);
        for (seed, UnderWay { skipped, .. }) in self.under_way.extract_if(seed..=seed, |_, seed| seed.matches_left == 0)
        {
            self.board.journal.add(Entry::Seed { seed, skipped });
            self.board.budget.finish_seed(seed);
        }
    }
}
