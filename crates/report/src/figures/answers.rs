//! Gathers each player's single decisions in a compact form, from which any deadline or hybrid can be worked out.

use std::collections::BTreeMap;

use shotclock_core::{Failure, Input, Role};
use shotclock_record::{Bills, CallRecord, Charges, MatchRecord, RACE, Setup};
use shotclock_verdict::{PlayerAnswers, StoredAnswer};

/// The answers of a run of cases or a drill.
#[derive(Clone, Debug)]
pub(crate) struct Answers {
    /// Each player's answers, in the setup's order.
    pub players: Vec<PlayerAnswers>,
    /// Whether every answer can be graded again, which those of a drill in format 1 cannot.
    pub can_regrade: bool,
}

/// What one player's calls cost, by the place of their seed.
#[derive(Clone, Default)]
pub(crate) struct Costs {
    billed_usd: Vec<f32>,
    unbilled: BTreeMap<usize, Charges>,
}

/// Returns the place of a seed among those that the file holds.
pub(crate) fn place_of(setup: &Setup, seed: u64) -> usize {
    (seed.saturating_sub(setup.first_seed) / setup.shard.count) as usize
}

impl Costs {
    pub fn add(&mut self, setup: &Setup, call: &CallRecord, bill_usd: Option<f64>) {
        let seed = setup.seed_of(call.key.match_id);
        let Some(seed) = seed.filter(|seed| setup.seed_range().contains(seed)) else {
            return;
        };
        let place = place_of(setup, seed);
        self.billed_usd.resize(self.billed_usd.len().max(place + 1), 0.0);
        match bill_usd {
            Some(usd) => self.billed_usd[place] += usd as f32,
            None => self.unbilled.entry(place).or_default().add(call, None),
        }
    }

    fn by_place(mut self, bills: &Bills) -> Option<Vec<f32>> {
        for (place, charges) in self.unbilled {
            self.billed_usd[place] += bills.cost_of(&charges)? as f32;
        }
        Some(self.billed_usd)
    }
}

impl Answers {
    pub fn new(setup: &Setup) -> Self {
        let has_models = setup.entrants.iter().any(|entrant| entrant.role == Role::Model);
        let candidate_role = if has_models { Role::Model } else { Role::Reference };
        // A bot is not timed, and cannot be half of a hybrid, so it is a candidate only among other bots.
        let has_called_models = setup
            .entrants
            .iter()
            .any(|entrant| entrant.role == Role::Model && entrant.bot.is_none());
        let of_player = |(place, entrant): (usize, &shotclock_record::Entrant)| PlayerAnswers {
            name: entrant.name().to_owned(),
            can_be_picked: entrant.role == candidate_role
                && !entrant.is_hybrid()
                && (entrant.bot.is_none() || !has_called_models),
            is_control: entrant.role == Role::Control,
            is_local: setup.local_players.contains(&place) || entrant.bot.is_some(),
            can_lead_cascade: false,
            is_cost_known: false,
            answers: Vec::new(),
        };
        Self {
            players: setup.entrants.iter().enumerate().map(of_player).collect(),
            can_regrade: true,
        }
    }

    pub fn add(&mut self, record: &MatchRecord) {
        let seat = &record.seats[0];
        let Some(graded) = &seat.graded else {
            self.can_regrade = false;
            return;
        };
        let is_usable = matches!(graded.input, Input::Answer(_));
        self.players[seat.player].answers.push(StoredAnswer {
            merit: graded.in_time as f32,
            unanswered_merit: graded.if_late as f32,
            latency_us: seat.slowest_latency().as_micros().try_into().unwrap_or(u32::MAX),
            cost_usd: 0.0,
            confidence: if is_usable {
                graded.confidence.unwrap_or(f64::NAN)
            } else {
                0.0
            },
            is_usable,
            has_timed_out: graded.input == Input::Failed(Failure::Timeout),
        });
    }

    /// Fills in what only all of a player's answers and calls show.
    pub fn finish(&mut self, costs: Vec<Costs>, bills: &Bills) {
        for (player, costs) in self.players.iter_mut().zip(costs) {
            let costs = costs.by_place(bills);
            player.is_cost_known = costs.is_some();
            for (answer, usd) in player.answers.iter_mut().zip(costs.into_iter().flatten()) {
                answer.cost_usd = usd;
            }
            let has_confidence = |answer: &StoredAnswer| !answer.confidence.is_nan();
            player.can_lead_cascade =
                player.answers.iter().all(has_confidence) && player.answers.iter().any(|answer| answer.is_usable);
        }
    }

    /// Returns the players whose answers show what they would do under another deadline. A race's depend on its own.
    pub fn regradable<'a>(&'a self, setup: &'a Setup) -> impl Iterator<Item = &'a PlayerAnswers> {
        let is_regradable = |(player, entrant): &(&PlayerAnswers, &shotclock_record::Entrant)| {
            !player.answers.is_empty() && !player.is_control && entrant.spec.kind != RACE
        };
        self.players
            .iter()
            .zip(&setup.entrants)
            .filter(is_regradable)
            .map(|(player, _)| player)
    }
}
