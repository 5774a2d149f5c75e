//! Gathers each player's single decisions in a compact form, from which any deadline or hybrid can be worked out.

use shotclock_core::{Input, Role};
use shotclock_record::{CallRecord, MatchRecord, RACE, Setup};
use shotclock_verdict::{Answerer, StoredAnswer};

/// The answers of a run of cases or a drill.
#[derive(Clone, Debug)]
pub(crate) struct Answers {
    /// Each player's answers, in the setup's order. Those of controls are left out, since nothing needs them.
    pub players: Vec<Answerer>,
    /// Whether every answer can be graded again, which those of a drill in format 1 cannot.
    pub can_regrade: bool,
}

/// What each player's calls cost on each of the file's seeds.
pub(crate) struct Costs(Vec<Vec<f32>>);

/// Returns the place of a seed among those that the file holds.
pub(crate) fn place_of(setup: &Setup, seed: u64) -> usize {
    (seed.saturating_sub(setup.first_seed) / setup.shard.count) as usize
}

impl Costs {
    pub fn new(setup: &Setup) -> Self {
        Self(vec![Vec::new(); setup.entrants.len()])
    }

    pub fn add(&mut self, setup: &Setup, call: &CallRecord) {
        let seed = setup
            .seed_of(call.key.match_id)
            .filter(|seed| setup.seed_range().contains(seed));
        if let Some((seed, usd)) = seed.zip(call.most_cost_usd()) {
            let costs = &mut self.0[call.player];
            let place = place_of(setup, seed);
            costs.resize(costs.len().max(place + 1), 0.0);
            costs[place] += usd as f32;
        }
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
        let answerer = |(place, entrant): (usize, &shotclock_record::Entrant)| Answerer {
            name: entrant.name().to_owned(),
            can_be_picked: entrant.role == candidate_role
                && !entrant.is_hybrid()
                && (entrant.bot.is_none() || !has_called_models),
            is_local: setup.local_players.contains(&place) || entrant.bot.is_some(),
            can_lead_cascade: false,
            is_cost_known: false,
            answers: Vec::new(),
        };
        Self {
            players: setup.entrants.iter().enumerate().map(answerer).collect(),
            can_regrade: true,
        }
    }

    pub fn add(&mut self, setup: &Setup, record: &MatchRecord) {
        let seat = &record.seats[0];
        let Some(graded) = &seat.graded else {
            self.can_regrade = false;
            return;
        };
        if setup.entrants[seat.player].role == Role::Control {
            return;
        }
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
        });
    }

    /// Fills in what only all of a player's answers and calls show.
    pub fn finish(&mut self, costs: Costs, is_cost_known: impl Fn(usize) -> bool) {
        for (place, (player, costs)) in self.players.iter_mut().zip(costs.0).enumerate() {
            player
                .answers
                .iter_mut()
                .zip(costs)
                .for_each(|(answer, usd)| answer.cost_usd = usd);
            player.is_cost_known = is_cost_known(place);
            let has_confidence = |answer: &StoredAnswer| !answer.confidence.is_nan();
            player.can_lead_cascade =
                player.answers.iter().all(has_confidence) && player.answers.iter().any(|answer| answer.is_usable);
        }
    }

    /// Returns the players whose answers show what they would do under another deadline. A race's depend on its own.
    pub fn regradable<'a>(&'a self, setup: &'a Setup) -> impl Iterator<Item = &'a Answerer> {
        let is_regradable = |(player, entrant): &(&Answerer, &shotclock_record::Entrant)| {
            !player.answers.is_empty() && entrant.spec.kind != RACE
        };
        self.players
            .iter()
            .zip(&setup.entrants)
            .filter(is_regradable)
            .map(|(player, _)| player)
    }
}

/// Returns the mean cost of a player's scored answers, for 1,000 of them.
pub(crate) fn cost_per_1000(player: &Answerer) -> Option<f64> {
    let total: f64 = player.answers.iter().map(|answer| f64::from(answer.cost_usd)).sum();
    (player.is_cost_known && !player.answers.is_empty()).then(|| total * 1000.0 / player.answers.len() as f64)
}
