//! What calls cost by their real bills, which is what a user would pay for more of the same.

use std::collections::BTreeMap;
use std::ops::Range;

use shotclock_core::{Channel, Result};

use crate::call_rows::CallRecord;
use crate::run_file::RunFile;
use crate::setup::Setup;

/// When players drop out as they are settled, more seeds would cost what this many of the latest did.
const LATEST_SEEDS: usize = 4;

/// The bills of a run's calls.
pub struct Bills {
    setup: Setup,
    /// Whether each player is known to cost nothing unless it has a price.
    is_free: Vec<bool>,
    /// The seeds that show what another would cost, and how many of them this file holds.
    sample: (Range<u64>, usize),
    answered: BTreeMap<CallKind, Charges>,
    by_player: Vec<Charges>,
    sampled_by_player: Vec<Charges>,
}

/// Whose model was called, and on which channel. Calls of one kind cost about the same.
type CallKind = (usize, Channel);

#[derive(Clone, Debug, Default)]
pub struct Charges {
    calls: u64,
    billed_usd: f64,
    unbilled: BTreeMap<CallKind, u64>,
}

/// What one player spends on some play.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub calls: f64,
    pub usd: Option<f64>,
}

impl Bills {
    /// Starts with no calls. `setup` may be an earlier stage of `whole_setup`, and `counted_seeds` are that stage's.
    pub fn new(setup: &Setup, whole_setup: &Setup, counted_seeds: &[u64]) -> Self {
        let sampled = match setup.until_decided {
            true => &counted_seeds[counted_seeds.len().saturating_sub(LATEST_SEEDS)..],
            false => counted_seeds,
        };
        let seeds = sampled.first().zip(sampled.last());
        let players = whole_setup.entrants.len();
        Self {
            setup: setup.clone(),
            is_free: (0..players).map(|player| whole_setup.is_free(player)).collect(),
            sample: (seeds.map_or(0..0, |(&first, &last)| first..last + 1), sampled.len()),
            answered: BTreeMap::new(),
            by_player: vec![Charges::default(); players],
            sampled_by_player: vec![Charges::default(); players],
        }
    }

    pub fn read(run: &RunFile) -> Result<Self> {
        let earlier = run.stage_with_more_seeds()?;
        let run = earlier.as_ref().unwrap_or(run);
        let mut bills = Self::new(&run.setup, run.whole_setup(), &run.counted_seeds()?);
        run.calls.each_call(|call| bills.add(&call))?;
        Ok(bills)
    }

    pub fn add(&mut self, call: &CallRecord) {
        let usd = self.bill_of(call);
        self.by_player[call.player].add(call, usd);
        let seed = self.setup.seed_of(call.key.match_id);
        if seed.is_some_and(|seed| self.sample.0.contains(&seed)) {
            self.sampled_by_player[call.player].add(call, usd);
        }
        if usd.is_some() && call.reply.as_ref().is_some_and(|reply| reply.fault.is_none()) {
            self.answered.entry(kind_of(call)).or_default().add(call, usd);
        }
    }

    /// Returns an attempt's own bill, which is nothing for a player that is free.
    pub fn bill_of(&self, call: &CallRecord) -> Option<f64> {
        let is_free = self.is_free[call.called] && call.reserved_usd.is_none();
        call.bill_usd().or(is_free.then_some(0.0))
    }

    /// Returns what some calls cost, where one with no bill is priced as a usual call of its kind.
    pub fn cost_of(&self, charges: &Charges) -> Option<f64> {
        let usual = |(kind, &calls): (&CallKind, &u64)| {
            let answered = self.answered.get(kind)?;
            Some(answered.billed_usd / answered.calls as f64 * calls as f64)
        };
        Some(charges.billed_usd + charges.unbilled.iter().map(usual).sum::<Option<f64>>()?)
    }

    pub fn cost_of_player(&self, player: usize) -> Option<f64> {
        self.cost_of(&self.by_player[player])
    }

    /// Returns what one more seed would take of a player, if it has finished any.
    pub fn cost_of_seed(&self, player: usize) -> Option<Cost> {
        let seeds = self.sample.1 as f64;
        let sampled = self.sampled_by_player[..self.setup.entrants.len()].get(player)?;
        (seeds > 0.0).then(|| Cost {
            calls: sampled.calls as f64 / seeds,
            usd: self.cost_of(sampled).map(|usd| usd / seeds),
        })
    }

    /// Returns what one more match would take of a player, if it has finished a seed.
    pub fn cost_of_match(&self, player: usize) -> Option<Cost> {
        let seed = self.cost_of_seed(player)?;
        let matches = self.setup.matches_left_each(0)[player] as f64;
        Some(Cost {
            calls: seed.calls / matches,
            usd: seed.usd.map(|usd| usd / matches),
        })
    }
}

impl Charges {
    pub fn add(&mut self, call: &CallRecord, usd: Option<f64>) {
        self.calls += 1;
        match usd {
            Some(usd) => self.billed_usd += usd,
            None => *self.unbilled.entry(kind_of(call)).or_default() += 1,
        }
    }
}

fn kind_of(call: &CallRecord) -> CallKind {
    (call.called, call.key.channel)
}
