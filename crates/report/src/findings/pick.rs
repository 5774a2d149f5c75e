//! Names the player or the hybrid to use, and says how sure that is.

use std::time::Duration;

use shotclock_record::Setup;
use shotclock_verdict::stats::Interval;
use shotclock_verdict::{Candidate, Contender, NoPick, Pick, PickTerms, Ranking};
use shotclock_wording::{Message, cost, list, message, millis, percent, shortlist};

use crate::figures::latency::in_millis;
use crate::figures::summary::Summary;
use crate::sections::case_cautions::baseline;
use crate::tables::common::as_score;
use crate::tables::draft::{Column, Draft};

/// The pick under one deadline, and the ranking that it rests on.
pub(crate) struct Choice<'a> {
    summary: &'a Summary,
    ranking: &'a Ranking,
    deadline: Option<Duration>,
    pub pick: Result<Pick, NoPick>,
}

impl<'a> Choice<'a> {
    /// `ranking` is that of the summary's answers under this deadline.
    pub fn new(summary: &'a Summary, ranking: &'a Ranking, deadline: Option<Duration>) -> Self {
        let terms = PickTerms {
            metric: &summary.setup.metric,
            deadline,
            max_usd_per_1000: summary.max_usd_per_1000,
            baseline: baseline(&summary.setup),
        };
        let answers = summary.answers.as_ref().filter(|answers| answers.can_regrade);
        let mut pick = shotclock_verdict::pick(answers.map_or(&[], |answers| &answers.players), ranking, &terms);
        if let Ok(pick) = &mut pick {
            let specs = pick.candidates.iter_mut().map(|candidate| &mut candidate.player);
            specs
                .chain([&mut pick.player])
                .for_each(|spec| make_runnable(spec, &summary.setup));
        }
        Self {
            summary,
            ranking,
            deadline,
            pick,
        }
    }

    /// The sentences that say what to use.
    pub fn findings(&self) -> Vec<Message> {
        let ceiling = self.summary.max_usd_per_1000.map(cost);
        let mut findings = match &self.pick {
            Ok(pick) => [vec![self.headline(pick)], details(self.summary, pick)].concat(),
            Err(NoPick::NoneBeatsBaseline { best }) => self.why_none_is_picked(best).unwrap_or_default(),
            Err(NoPick::NoCandidate) => {
                Vec::from_iter(ceiling.map(|ceiling| message!("pick-none-affordable", ceiling)))
            }
        };
        findings.extend(self.cut_off_by_timeouts());
        findings
    }

    fn headline(&self, pick: &Pick) -> Message {
        let unbeaten = |control: &&Contender| pick.unbeaten_controls.contains(&control.name);
        // The contenders are in order, so this is the best such control.
        let headline = match self.ranking.contenders.iter().find(unbeaten) {
            Some(control) if control.rating.value >= pick.score.value => {
                message!("pick-no-better", control = &control.name)
            }
            Some(control) => message!("pick-unproven", control = &control.name),
            None => message!("pick-use"),
        };
        headline
            .with("player", &pick.player)
            .with("result", self.result(pick.score))
    }

    fn why_none_is_picked(&self, best: &str) -> Option<Vec<Message>> {
        let baseline = self.ranking.contender_of(baseline(&self.summary.setup)?)?;
        let within = match self.summary.max_usd_per_1000 {
            Some(ceiling) => message!("pick-any-model-under", ceiling = cost(ceiling)),
            None => message!("pick-any-model"),
        };
        let headline = message!("pick-none", any_model = within, score = percent(baseline.rating.value));
        let comparison = self.ranking.comparison_of_players(best, &baseline.name);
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
            .filter(|player| player.can_be_picked);
        let shares = models.filter_map(|model| {
            let cut_off = model
                .answers
                .iter()
                .filter(|answer| answer.is_cut_off_before(self.deadline));
            let share = cut_off.count() as f64 / model.answers.len() as f64;
            (share > 0.0).then(|| message!("pick-share-of-answers", share = percent(share), player = &model.name))
        });
        let shares: Vec<Message> = shares.collect();
        (!shares.is_empty()).then(|| message!("pick-timeouts", shares = shortlist(shares)))
    }
}

/// Replaces any name in a hybrid's spec that could not be read back there.
fn make_runnable(spec: &mut String, setup: &Setup) {
    let places = 0..setup.entrants.len();
    let name = |place: usize| setup.entrants[place].name();
    if places.clone().any(|place| name(place) == spec) {
        return;
    }
    let mut longest_first: Vec<usize> = places.collect();
    longest_first.sort_by_key(|&place| std::cmp::Reverse(name(place).len()));
    for place in longest_first {
        *spec = spec.replace(name(place), &setup.name_as_half(place));
    }
}

/// What there is to say of a pick, after its headline.
fn details(summary: &Summary, pick: &Pick) -> Vec<Message> {
    let ceiling = summary.max_usd_per_1000.map(cost);
    let mut findings = Vec::new();
    if pick.is_hybrid {
        findings.push(message!("pick-hybrid", single = &pick.best_single));
    }
    let mut level_with = pick.level_with.clone();
    if let Some((cheaper, usd)) = pick.cheaper.as_ref().zip(pick.cost_per_1000_usd) {
        level_with.retain(|name| *name != cheaper.player);
        findings.push(message!(
            "pick-cheaper",
            player = &cheaper.player,
            cost = cost(cheaper.cost_per_1000_usd.unwrap_or_default()),
            against = cost(usd)
        ));
    }
    if !level_with.is_empty() {
        findings.push(message!("pick-level", players = list(&level_with), pick = &pick.player));
    }
    if let Some(ceiling) = ceiling.filter(|_| !pick.over_ceiling.is_empty()) {
        findings.push(message!(
            "pick-over-ceiling",
            players = list(&pick.over_ceiling),
            ceiling
        ));
    }
    if !pick.cut_short.is_empty() {
        findings.push(message!("pick-cut-short", players = list(&pick.cut_short)));
    }
    findings
}

/// The promising hybrids that the stored answers allow, beside the best single model.
pub(crate) fn hybrids_table(summary: &Summary, pick: Option<&Pick>) -> Draft {
    let candidates = pick.iter().flat_map(|pick| &pick.candidates);
    // The candidates are in order, so these are the hybrids that scored higher than the best single model.
    let is_best_single = |candidate: &&Candidate| pick.is_some_and(|pick| pick.best_single == candidate.player);
    let ahead = candidates.clone().take_while(|candidate| !is_best_single(candidate));
    let mut rows: Vec<&Candidate> = ahead.filter(|candidate| candidate.slow_share.is_some()).collect();
    if !rows.is_empty() {
        rows.extend(candidates.filter(is_best_single));
    }
    let score = |candidate: &Candidate| Some(as_score(&summary.setup.metric, candidate.score));
    let mut columns = vec![Column::player(|candidate: &Candidate| &candidate.player)];
    columns.extend(Column::with_interval(
        summary.mean_score_label(),
        summary.score_format(),
        score,
    ));
    columns.push(Column::optional(
        message!("column-slow-share"),
        percent,
        |candidate: &Candidate| candidate.slow_share,
    ));
    columns.push(Column::optional(
        message!("column-cost-per-1000"),
        cost,
        |candidate: &Candidate| candidate.cost_per_1000_usd,
    ));
    Draft::new(message!("table-possible-hybrids"), rows, columns).with_note(Some(message!("note-possible-hybrids")))
}
