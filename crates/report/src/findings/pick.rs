//! Names the player or the hybrid to use, and says how sure that is.

use std::time::Duration;

use shotclock_verdict::stats::Interval;
use shotclock_verdict::{
    Candidate, CheckedRequirement, Contender, NoPick, Pick, PickTerms, Ranking, Selection, Switch, rounded_up,
};
use shotclock_wording::{Message, cost, list, message, millis, percent, shortlist};

use crate::figures::latency::in_millis;
use crate::figures::summary::Summary;
use crate::sections::case_cautions::baseline;
use crate::tables::common::as_score;

const FAILING_NAMED: usize = 4;

/// The pick under one deadline, and the ranking that it rests on.
pub(crate) struct Choice<'a> {
    summary: &'a Summary,
    ranking: &'a Ranking,
    deadline: Option<Duration>,
    pub selection: Selection,
}

impl<'a> Choice<'a> {
    /// `ranking` is that of the summary's answers under this deadline. Only cases and drills have a choice.
    pub fn new(summary: &'a Summary, ranking: &'a Ranking, deadline: Option<Duration>) -> Option<Self> {
        let terms = PickTerms {
            contest: &summary.setup.contest(),
            deadline,
            is_runs_deadline: !summary.is_regraded && deadline == summary.setup.clock.deadline,
            max_usd_per_1000: summary.max_usd_per_1000,
            baseline: baseline(&summary.setup),
        };
        let selection = shotclock_verdict::pick(summary.answers.as_ref()?, ranking, &terms);
        Some(Self {
            summary,
            ranking,
            deadline,
            selection,
        })
    }

    /// The sentences that say what to use.
    pub fn findings(&self) -> Vec<Message> {
        let ceiling = self.summary.max_usd_per_1000.map(cost);
        let mut findings = match &self.selection.pick {
            Ok(pick) => self.describe(pick),
            Err(NoPick::NoneBeatsBaseline { best }) => self.why_none_is_picked(best).unwrap_or_default(),
            Err(NoPick::NoneMeetsRequirements) => {
                let failing = self
                    .selection
                    .candidates
                    .iter()
                    .filter_map(unmet_requirements)
                    .take(FAILING_NAMED);
                [message!("pick-none-meets")].into_iter().chain(failing).collect()
            }
            Err(NoPick::NoCurrent) => vec![message!("pick-needs-current")],
            Err(NoPick::NoCandidate) => {
                Vec::from_iter(ceiling.map(|ceiling| message!("pick-none-affordable", ceiling)))
            }
        };
        let weights = self
            .summary
            .objective
            .weight
            .iter()
            .flatten()
            .map(|(label, times)| format!("{label}={times}"));
        let weights: Vec<String> = weights.collect();
        findings.extend((!weights.is_empty()).then(|| message!("pick-weighted", weights = list(&weights))));
        findings.extend(self.cut_off_by_timeouts());
        findings
    }

    fn describe(&self, pick: &Pick) -> Vec<Message> {
        let winner = &pick.winner;
        let mut findings = vec![self.headline(pick)];
        findings.extend(self.basis_of_agreement(pick));
        findings.extend(in_plain_words(winner));
        findings.extend(
            winner
                .is_worked_out()
                .then(|| message!("pick-hybrid", single = &pick.best_single, cases = winner.cases)),
        );
        findings.push(message!(
            "pick-late-and-cost",
            late = percent(winner.late),
            cost = price(winner)
        ));
        let unshown = winner
            .requirements
            .iter()
            .filter(|it| !it.is_shown)
            .map(with_measurement);
        findings.extend(some_of(unshown).map(|terms| message!("pick-requirement-unshown", terms)));
        let higher = pick.candidates.iter().take_while(|other| other.player != winner.player);
        findings.extend(
            higher
                .filter(|other| !other.is_worked_out())
                .filter_map(unmet_requirements)
                .take(FAILING_NAMED),
        );
        findings.extend(pick.current.as_ref().map(|switch| describe_switch(switch, winner)));
        let left = pick
            .current
            .as_ref()
            .map(|switch| &switch.candidate)
            .filter(|current| current.player != winner.player);
        findings.extend(left.map(|current| {
            message!(
                "pick-switch-time",
                old = millis(current.latency_p95_ms),
                new = millis(winner.latency_p95_ms)
            )
        }));
        findings.extend(self.cheaper_choices(pick));
        let mut level_with = pick.level_with.clone();
        let offered = pick
            .cheaper
            .iter()
            .chain(pick.maybe_cheaper.iter().map(|it| &it.candidate));
        offered.for_each(|offered| level_with.retain(|name| *name != offered.player));
        if !level_with.is_empty() {
            findings.push(message!(
                "pick-level",
                players = list(&level_with),
                pick = &winner.player
            ));
        }
        if let Some(ceiling) = self.summary.max_usd_per_1000.filter(|_| !pick.over_ceiling.is_empty()) {
            findings.push(message!(
                "pick-over-ceiling",
                players = list(&pick.over_ceiling),
                ceiling = cost(ceiling)
            ));
        }
        if !pick.cut_short.is_empty() {
            findings.push(message!("pick-cut-short", players = list(&pick.cut_short)));
        }
        findings
    }

    fn basis_of_agreement(&self, pick: &Pick) -> Option<Message> {
        let current = &pick
            .current
            .as_ref()
            .filter(|_| self.summary.is_agreement())?
            .candidate
            .player;
        let margin = points(self.summary.answers.as_ref()?.goal.margin);
        let basis = match &pick.winner.player {
            winner if self.ranking.is_ahead(winner, current) => message!("pick-by-labels"),
            winner if winner == current => message!("pick-by-default"),
            _ => message!("pick-by-agreement"),
        };
        Some(
            basis
                .with("current", current)
                .with("margin", margin.trim_end_matches(".0")),
        )
    }

    fn headline(&self, pick: &Pick) -> Message {
        let unbeaten = |control: &&Contender| pick.unbeaten_controls.contains(&control.name);
        // The contenders are in order, so this is the best such control.
        let headline = match self.ranking.contenders.iter().find(unbeaten) {
            Some(control) if control.rating.value >= pick.winner.score.value => {
                message!("pick-no-better", control = &control.name)
            }
            Some(control) => message!("pick-unproven", control = &control.name),
            None => message!("pick-use"),
        };
        headline
            .with("player", &pick.winner.player)
            .with("result", self.result(pick.winner.score))
    }

    fn cheaper_choices(&self, pick: &Pick) -> Vec<Message> {
        let margin = self.summary.answers.as_ref().map_or(0.0, |answers| answers.goal.margin);
        let about = |sentence: Message, other: &Candidate| {
            let closeness = match self.summary.is_score_a_share() {
                _ if self.summary.is_agreement() => message!(
                    "pick-within-points-of-current",
                    margin = points(margin).trim_end_matches(".0")
                ),
                true => message!("pick-within-points", margin = points(margin).trim_end_matches(".0")),
                false => message!("pick-about-as-good"),
            };
            let sentence = sentence.with("player", &other.player).with("closeness", closeness);
            sentence.with("cost", price(other)).with("against", price(&pick.winner))
        };
        let mut findings = Vec::new();
        if let Some(cheaper) = &pick.cheaper {
            findings.push(about(message!("pick-cheaper"), cheaper));
            findings.extend(in_plain_words(cheaper));
        }
        if let Some(possible) = &pick.maybe_cheaper {
            let more = message!(
                "more-seeds",
                count = rounded_up(possible.more_cases),
                noun = self.summary.setup.source.seed_noun()
            );
            findings.push(about(message!("pick-maybe-cheaper", more), &possible.candidate));
        }
        findings
    }

    fn why_none_is_picked(&self, best: &str) -> Option<Vec<Message>> {
        let baseline = self.selection.baseline.as_ref()?;
        let within = match self.summary.max_usd_per_1000 {
            Some(ceiling) => message!("pick-any-model-under", ceiling = cost(ceiling)),
            None => message!("pick-any-model"),
        };
        let headline = message!("pick-none", any_model = within, score = percent(baseline.score.value));
        let comparison = self.ranking.comparison_of_players(best, &baseline.player);
        let forecast = comparison.filter(|open| open.leader == best && open.more_seeds.is_some());
        let forecast = forecast.map(|open| {
            self.ranking
                .what_it_would_take(open, &self.summary.verdict_terms(false))
        });
        Some([headline].into_iter().chain(forecast).collect())
    }

    fn result(&self, merit: Interval) -> Message {
        let summary = self.summary;
        let show = summary.score_format();
        let score = as_score(&summary.setup.metric, merit);
        let result = match (summary.is_score_a_share(), self.deadline) {
            (_, Some(deadline)) if summary.is_agreement() => {
                message!("pick-agrees-in-time", deadline = millis(in_millis(deadline)))
            }
            _ if summary.is_agreement() => message!("pick-agrees"),
            (true, Some(deadline)) => message!("pick-right-in-time", deadline = millis(in_millis(deadline))),
            (true, None) => message!("pick-right"),
            (false, _) => message!("pick-score", measure = summary.mean_score_label()),
        };
        result
            .with("score", show(score.value))
            .with("low", show(score.low))
            .with("high", show(score.high))
    }

    /// Names the models whose answers were given up on while there was still time.
    fn cut_off_by_timeouts(&self) -> Option<Message> {
        let models = self
            .summary
            .answers
            .as_ref()?
            .players
            .iter()
            .filter(|player| player.is_model);
        let shares = models.filter_map(|model| {
            let cut_off = model
                .answers
                .iter()
                .filter(|answer| answer.is_cut_off_before(self.deadline));
            let share = cut_off.count() as f64 / model.answers.len() as f64;
            (share > 0.0).then(|| message!("pick-share-of-answers", share = percent(share), player = &model.name))
        });
        some_of(shares).map(|shares| message!("pick-timeouts", shares))
    }
}

fn in_plain_words(candidate: &Candidate) -> Option<Message> {
    let hybrid = candidate.hybrid.as_ref()?;
    let Some(below) = hybrid.below else {
        return Some(message!("pick-race-in-words", fast = &hybrid.fast, slow = &hybrid.slow));
    };
    let when = match (below > 0.0, hybrid.after_ms.map(millis)) {
        (false, None) => message!("pick-when-failed"),
        (false, Some(after)) => message!("pick-when-slow", after),
        (true, None) => message!("pick-when-unsure", below = below.to_string()),
        (true, Some(after)) => message!("pick-when-unsure-or-slow", below = below.to_string(), after),
    };
    Some(message!(
        "pick-cascade-in-words",
        fast = &hybrid.fast,
        slow = &hybrid.slow,
        when
    ))
}

fn describe_switch(
    Switch {
        candidate: current,
        score_change,
    }: &Switch,
    winner: &Candidate,
) -> Message {
    if current.player == winner.player {
        return message!("pick-is-current");
    }
    let signed = |share: f64| format!("{:+.1}", share * 100.0);
    message!(
        "pick-switch",
        current = &current.player,
        change = signed(score_change.value),
        low = signed(score_change.low),
        high = signed(score_change.high),
        old_late = percent(current.late),
        new_late = percent(winner.late),
        old_cost = price(current),
        new_cost = price(winner)
    )
}

fn unmet_requirements(candidate: &Candidate) -> Option<Message> {
    let terms = some_of(
        candidate
            .requirements
            .iter()
            .filter(|it| !it.is_met)
            .map(with_measurement),
    )?;
    Some(message!("pick-requirement-unmet", player = &candidate.player, terms))
}

fn with_measurement(CheckedRequirement { term, measured, .. }: &CheckedRequirement) -> Message {
    match measured {
        Some(it) => message!(
            "requirement-measured",
            term,
            value = percent(it.value),
            low = percent(it.low),
            high = percent(it.high)
        ),
        None => message!("requirement-unmeasured", term),
    }
}

fn some_of(phrases: impl Iterator<Item = Message>) -> Option<Message> {
    Some(Vec::from_iter(phrases))
        .filter(|phrases| !phrases.is_empty())
        .map(shortlist)
}

fn price(candidate: &Candidate) -> Message {
    candidate
        .cost_per_1000_usd
        .map_or(message!("unknown"), |usd| message!("verbatim", text = cost(usd)))
}

fn points(share: f64) -> String {
    format!("{:.1}", share * 100.0)
}
