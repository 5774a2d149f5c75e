//! What is left to play of a run.

use std::collections::{BTreeMap, HashSet};

use shotclock_core::Result;
use shotclock_record::{RunFile, Setup};

/// The matches of a run's unfinished seeds.
pub(crate) struct Workload {
    pub seeds: u64,
    pub matches: u64,
    pub matches_each: Vec<u64>,
}

impl Workload {
    pub fn whole(setup: &Setup) -> Self {
        Self::of_seeds(setup, [(0, setup.own_seed_count())].into())
    }

    /// What is left of `setup`, which may have more seeds and players than the stored run.
    pub fn left_of(run: &RunFile, setup: &Setup) -> Result<Self> {
        let mut seeds_by_finished = run.seeds_by_players_finished()?;
        let begun: u64 = seeds_by_finished.values().sum();
        seeds_by_finished.insert(0, setup.own_seed_count().saturating_sub(begun));
        seeds_by_finished.remove(&setup.entrants.len());
        Ok(Self::of_seeds(setup, seeds_by_finished))
    }

    /// Adds the matches that `--until-decided` skipped.
    pub fn add_skipped(&mut self, run: &RunFile) -> Result<()> {
        let mut seeds = HashSet::new();
        for scheduled in run
            .skipped_matches()?
            .into_iter()
            .filter_map(|id| run.setup.scheduled_match(id))
        {
            self.seeds += u64::from(seeds.insert(scheduled.seed));
            self.matches += 1;
            scheduled
                .players
                .iter()
                .for_each(|&player| self.matches_each[player] += 1);
        }
        Ok(())
    }

    pub fn matches_per_seed_of(&self, player: usize) -> f64 {
        self.matches_each[player] as f64 / self.seeds.max(1) as f64
    }

    fn of_seeds(setup: &Setup, seeds_by_finished: BTreeMap<usize, u64>) -> Self {
        let mut workload = Self {
            seeds: 0,
            matches: 0,
            matches_each: vec![0; setup.entrants.len()],
        };
        for (finished, seeds) in seeds_by_finished {
            workload.seeds += seeds;
            workload.matches += seeds * (setup.matches_per_seed() - setup.matches_among(finished));
            for (total, each) in workload.matches_each.iter_mut().zip(setup.matches_left_each(finished)) {
                *total += seeds * each;
            }
        }
        for (total, entrant) in workload.matches_each.iter_mut().zip(&setup.entrants) {
            *total *= u64::from(!entrant.follows_old_rule());
        }
        workload
    }
}
