//! Gathers each player's single decisions in a compact form, from which any deadline or hybrid can be worked out.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use shotclock_core::Role;
use shotclock_record::Truths;
use shotclock_record::{Bills, CallRecord, CaseLabels, Charges, Entrant, Hybrid, MatchRecord, Setup};
use shotclock_verdict::Agreement;
use shotclock_verdict::{Answers, Goal, PlayerAnswers, StoredAnswer};

pub(crate) struct AnswerTally<'a> {
    setup: &'a Setup,
    truths: &'a Truths,
    answers: Answers,
    labels: &'a CaseLabels,
    /// Whether every answer can be graded again, which those of a drill in format 1 cannot.
    can_regrade: bool,
}

/// What one player's calls cost, by the place of their seed.
#[derive(Clone, Default)]
pub(crate) struct Costs {
    billed_usd: Vec<f32>,
    unbilled: BTreeMap<usize, Charges>,
    failures: BTreeMap<usize, FirstFailure>,
}

/// The first attempt at a case that the provider failed.
#[derive(Clone)]
struct FirstFailure {
    latency_us: u64,
    /// The calls that have failed, and what their further attempts were charged.
    parts: Vec<u32>,
    retries: Charges,
}

/// Returns the place of a seed among those that the file holds.
pub(crate) fn place_of(setup: &Setup, seed: u64) -> usize {
    (seed.saturating_sub(setup.first_seed) / setup.shard.count) as usize
}

impl Costs {
    /// Takes the attempts of each call in order.
    pub fn add(&mut self, setup: &Setup, call: &CallRecord, bill_usd: Option<f64>) {
        let seed = setup
            .seed_of(call.key.match_id)
            .filter(|_| !setup.is_reference(call.key));
        let Some(seed) = seed.filter(|seed| setup.seed_range().contains(seed)) else {
            return;
        };
        let place = place_of(setup, seed);
        self.billed_usd.resize(self.billed_usd.len().max(place + 1), 0.0);
        match bill_usd {
            Some(usd) => self.billed_usd[place] += usd as f32,
            None => self.unbilled.entry(place).or_default().add(call, None),
        }
        if let Some(failure) = self
            .failures
            .get_mut(&place)
            .filter(|failure| failure.parts.contains(&call.part))
        {
            failure.retries.add(call, bill_usd);
        } else if call.failed_us() > 0 && setup.source.cases().is_some() {
            let first = FirstFailure {
                latency_us: call.failed_us(),
                parts: Vec::new(),
                retries: Charges::default(),
            };
            self.failures.entry(place).or_insert(first).parts.push(call.part);
        }
    }

    fn charge(mut self, player: &mut PlayerAnswers, bills: &Bills) {
        let mut unbilled = self.unbilled.iter();
        let priced = unbilled
            .try_for_each(|(&place, charges)| bills.cost_of(charges).map(|usd| self.billed_usd[place] += usd as f32));
        player.is_cost_known = priced.is_some();
        for (answer, usd) in player.answers.iter_mut().zip(self.billed_usd) {
            answer.cost_usd = usd;
        }
        for (&place, failure) in self.failures.range(..player.answers.len()) {
            let answer = player.answers[place];
            let failed = StoredAnswer {
                merit: answer.unanswered_merit,
                latency_us: failure.latency_us as u32,
                cost_usd: (answer.cost_usd - bills.cost_of(&failure.retries).unwrap_or(0.0) as f32).max(0.0),
                confidence: 0.0,
                is_usable: false,
                ..answer
            };
            player.failed_attempts.insert(place, failed);
        }
    }
}

impl<'a> AnswerTally<'a> {
    pub fn new(setup: &'a Setup, goal: Goal, labels: &'a CaseLabels, truths: &'a Truths) -> Self {
        let has_models = setup.entrants.iter().any(|entrant| entrant.role == Role::Model);
        let candidate_role = if has_models { Role::Model } else { Role::Reference };
        // A bot is not timed, and cannot be half of a hybrid, so it is a candidate only among other bots.
        let has_called_models = setup
            .entrants
            .iter()
            .any(|entrant| entrant.role == Role::Model && entrant.bot.is_none());
        let of_player = |(place, entrant): (usize, &Entrant)| {
            let is_candidate = entrant.role == candidate_role && (entrant.bot.is_none() || !has_called_models);
            let hybrid = (is_candidate && entrant.is_hybrid()).then(|| Hybrid::new(&entrant.spec, &setup.entrants));
            PlayerAnswers {
                name: entrant.name().to_owned(),
                name_as_half: setup.name_as_half(place),
                is_model: is_candidate && !entrant.is_hybrid(),
                hybrid: hybrid
                    .and_then(Result::ok)
                    .and_then(|hybrid| Some((hybrid.rule?, hybrid.halves))),
                is_control: entrant.role == Role::Control,
                is_local: setup.local_players.contains(&place) || entrant.bot.is_some(),
                ..PlayerAnswers::default()
            }
        };
        let players = setup.entrants.iter().enumerate().map(of_player).collect();
        let agreement = (truths.without_label > 0).then(|| Agreement {
            answers: vec![Vec::new(); setup.entrants.len()],
            labels: Vec::new(),
        });
        Self {
            setup,
            truths,
            answers: Answers {
                players,
                cases: Vec::new(),
                goal,
                agreement,
            },
            labels,
            can_regrade: true,
        }
    }

    pub fn add(&mut self, record: &MatchRecord) {
        let Answers {
            players,
            cases,
            goal,
            agreement,
        } = &mut self.answers;
        let (seat, labels) = (&record.seats[0], self.labels.of(record.seed));
        let answers = &mut players[seat.player].answers;
        if answers.len() == cases.len() {
            cases.push(self.labels.traits(goal, record.seed, cases.len()));
        }
        if let Some((agreement, set)) = agreement.as_mut().zip(self.setup.source.cases()) {
            let hash = |picks: &[u8]| BuildHasherDefault::<DefaultHasher>::new().hash_one(set.comparable(picks));
            agreement.answers[seat.player].push(seat.picks().map_or(0, hash));
            if agreement.labels.len() < cases.len() {
                agreement.labels.push(
                    self.truths
                        .label(record.seed, self.labels.asked(record.seed))
                        .as_deref()
                        .map(hash),
                );
            }
        }
        let answer = seat.stored_answer(goal, labels);
        self.can_regrade &= answer.is_some();
        answers.extend(answer);
    }

    /// Returns `None` if the answers cannot be graded again.
    pub fn finish(mut self, costs: Vec<Costs>, bills: &Bills) -> Option<Answers> {
        for (player, costs) in self.answers.players.iter_mut().zip(costs) {
            costs.charge(player, bills);
        }
        self.can_regrade.then_some(self.answers)
    }
}
