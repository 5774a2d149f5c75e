//! Chooses among the candidates.

use serde::Serialize;

use super::candidate::Candidate;
use super::cheaper::MaybeCheaper;
use super::field::{Entry, Field, PickTerms};
use super::search::Trial;
use crate::answers::{Answers, PlayerAnswers};
use crate::ranking::Ranking;
use crate::stats::{ALPHA, Estimate, Interval};

pub struct Selection {
    /// Each model and played hybrid, the best cascade and race, and any cheaper hybrid. The best score is first.
    pub candidates: Vec<Candidate>,
    pub baseline: Option<Candidate>,
    pub pick: Result<Pick, NoPick>,
}

/// Why nothing is picked.
#[derive(Clone, Debug, PartialEq)]
pub enum NoPick {
    /// No model has an answer and is under the ceiling.
    NoCandidate,
    NoneMeetsRequirements,
    /// The scores are agreement, and no player in use was named.
    NoCurrent,
    /// No candidate is shown to beat the baseline, and this one came closest.
    NoneBeatsBaseline {
        best: String,
    },
}

/// What to use, and how sure that is.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Pick {
    /// The lower end of its score's interval allows for its having been chosen as the winner.
    #[serde(flatten)]
    pub winner: Candidate,
    /// The cheapest candidate that is shown to be within the margin of it.
    pub cheaper: Option<Candidate>,
    pub maybe_cheaper: Option<MaybeCheaper>,
    /// What changes from the player in use today.
    pub current: Option<Switch>,
    /// The best single model that could be picked, or else the best of all.
    pub best_single: String,
    pub is_hybrid: bool,
    /// The single models that could be picked, and that the pick cannot be told apart from.
    pub level_with: Vec<String>,
    /// The models that answered fewer cases than another did.
    pub cut_short: Vec<String>,
    /// The models that cost too much, or whose cost is unknown, where there is a ceiling. One may still be a hybrid's
    /// slow half.
    pub over_ceiling: Vec<String>,
    pub candidates: Vec<Candidate>,
    /// The controls that it is not shown to beat.
    #[serde(skip)]
    pub unbeaten_controls: Vec<String>,
}

/// The player in use today, and what replacing it with the pick would do to the score.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Switch {
    #[serde(flatten)]
    pub candidate: Candidate,
    pub score_change: Interval,
}

/// Chooses what to use. `ranking` is that of the same answers under the same deadline.
pub fn pick(answers: &Answers, ranking: &Ranking, terms: &PickTerms) -> Selection {
    let field = Field::new(answers, ranking, terms);
    let players: Vec<Entry> = (0..answers.players.len())
        .filter_map(|place| field.played(place))
        .collect();
    let trials = field.trials();
    let picker = Picker::new(field, &players, &trials);
    let mut pick = if answers.agreement.is_some() {
        picker.pick_by_agreement()
    } else {
        picker.pick()
    };
    let weighed = picker
        .models
        .iter()
        .chain(&picker.played_hybrids)
        .copied()
        .chain(&picker.best_hybrids);
    let offered = pick
        .iter()
        .flat_map(|pick| [&pick.winner].into_iter().chain(&pick.cheaper));
    let mut candidates: Vec<Candidate> = offered.cloned().collect();
    for Entry { candidate, .. } in weighed {
        if candidates.iter().all(|listed| listed.player != candidate.player) {
            candidates.push(candidate.clone());
        }
    }
    candidates.sort_by(|a, b| b.score_on_all_cases.total_cmp(&a.score_on_all_cases));
    pick.iter_mut().for_each(|pick| pick.candidates.clone_from(&candidates));
    Selection {
        candidates,
        baseline: picker.named(terms.baseline).map(|entry| entry.candidate.clone()),
        pick,
    }
}

struct Picker<'a> {
    field: Field<'a>,
    players: &'a [Entry],
    trials: &'a [Trial<'a>],
    /// Those with the most cases come first, and of those the cheapest.
    models: Vec<&'a Entry>,
    played_hybrids: Vec<&'a Entry>,
    /// The cascade and the race that do best on the tuning cases.
    best_hybrids: Vec<Entry>,
}

impl<'a> Picker<'a> {
    fn new(field: Field<'a>, players: &'a [Entry], trials: &'a [Trial<'a>]) -> Self {
        let mut models = of_kind(field, players, |player| player.is_model);
        let cost = |entry: &Entry| entry.candidate.cost_per_1000_usd.unwrap_or(f64::MAX);
        models.sort_by(|a, b| b.scored.len().cmp(&a.scored.len()).then(cost(a).total_cmp(&cost(b))));
        let played_hybrids = of_kind(field, players, |player| {
            player.hybrid.is_some() && field.terms.is_runs_deadline
        });
        let mut picker = Self {
            field,
            players,
            trials,
            models,
            played_hybrids,
            best_hybrids: Vec::new(),
        };
        picker.best_hybrids = [false, true]
            .into_iter()
            .filter_map(|is_race| picker.best_hybrid(is_race))
            .collect();
        picker
    }

    fn pick(&self) -> Result<Pick, NoPick> {
        let field = self.field;
        let eligible = self.eligible(&self.models);
        let best_single = self.best_of(&eligible);
        let winner = self
            .with_proven_hybrid(best_single, &eligible)
            .ok_or_else(|| self.why_none_is_eligible())?;
        let is_unbeaten = |other: &&Entry| {
            [Some(winner), best_single]
                .iter()
                .flatten()
                .all(|own| !field.is_ahead(own, other))
        };
        if self.baseline().as_ref().is_some_and(is_unbeaten) {
            let best = best_single.unwrap_or(winner).candidate.player.clone();
            return Err(NoPick::NoneBeatsBaseline { best });
        }
        let cheaper = field.cheaper_than(winner, &self.players_of_the_run(), self.trials);
        let controls = of_kind(field, self.players, |player| player.is_control);
        Ok(Pick {
            cheaper: cheaper.shown.map(|entry| entry.candidate),
            maybe_cheaper: cheaper.possible,
            level_with: names(
                eligible
                    .iter()
                    .copied()
                    .filter(|model| model.place != winner.place)
                    .filter(is_unbeaten),
            ),
            unbeaten_controls: names(
                controls
                    .into_iter()
                    .filter(|it| it.candidate.meets_requirements())
                    .filter(is_unbeaten),
            ),
            ..self.pick_of(winner, best_single)?
        })
    }

    /// A model that labels show to be better is the pick. Failing that, the cheapest that is as good as the one in use is.
    fn pick_by_agreement(&self) -> Result<Pick, NoPick> {
        let field = self.field;
        let current = self
            .named(field.answers.goal.current.as_deref())
            .ok_or(NoPick::NoCurrent)?;
        let mut rivals = self.players_of_the_run();
        rivals.retain(|rival| rival.place != current.place && !field.is_ahead(current, rival));
        let mut better = self.eligible(&rivals);
        better.retain(|rival| field.is_ahead(rival, current));
        let unbeaten = better
            .iter()
            .copied()
            .filter(|rival| !better.iter().any(|other| field.is_ahead(other, rival)));
        if let Some(winner) = unbeaten.reduce(|best, rival| {
            if rival.candidate.costs_less_than(&best.candidate) {
                rival
            } else {
                best
            }
        }) {
            return self.pick_of(winner, None);
        }
        // A hybrid that was never played has no labels to clear it, so it must have no half that they count against.
        let is_behind = |half: &PlayerAnswers| field.ranking.is_ahead(&current.candidate.player, &half.name);
        let trials: Vec<Trial> = self
            .trials
            .iter()
            .copied()
            .filter(|it| !is_behind(it.hybrid.fast) && !is_behind(it.hybrid.slow))
            .collect();
        let cheaper = field.cheaper_than(current, &rivals, &trials);
        let winner = cheaper.shown.as_ref().or(field.is_eligible(current).then_some(current));
        Ok(Pick {
            maybe_cheaper: cheaper.possible,
            ..self.pick_of(winner.ok_or_else(|| self.why_none_is_eligible())?, None)?
        })
    }

    fn pick_of(&self, winner: &Entry, best_single: Option<&Entry>) -> Result<Pick, NoPick> {
        let field = self.field;
        let affordable = self.models.iter().filter(|model| self.is_affordable(model)).count();
        let rivals = (affordable + self.played_hybrids.len() + self.best_hybrids.len()).max(1);
        let mut candidate = winner.candidate.clone();
        let merits = field.merits(&winner.scored, winner.place.is_none());
        let low = merits.low_of_winner(&field.terms.contest.metric, field.usual_reach, rivals);
        candidate.score.low = candidate.score.low.min(low.ok_or(NoPick::NoCandidate)?);
        let most_cases = self.models.first().map_or(0, |model| model.scored.len());
        let is_cut_short = |player: &&PlayerAnswers| player.is_model && player.answers.len() < most_cases;
        Ok(Pick {
            cheaper: None,
            maybe_cheaper: None,
            current: self.switch_to(winner, rivals),
            best_single: names(best_single.or(self.best_of(&self.models))).concat(),
            is_hybrid: candidate.hybrid.is_some(),
            level_with: Vec::new(),
            cut_short: field
                .answers
                .players
                .iter()
                .filter(is_cut_short)
                .map(|player| player.name.clone())
                .collect(),
            over_ceiling: names(self.models.iter().copied().filter(|model| !self.is_affordable(model))),
            unbeaten_controls: Vec::new(),
            candidates: Vec::new(),
            winner: candidate,
        })
    }

    fn players_of_the_run(&self) -> Vec<&'a Entry> {
        [&self.models[..], &self.played_hybrids].concat()
    }

    fn is_affordable(&self, entry: &Entry) -> bool {
        self.field.terms.affords(entry.candidate.cost_per_1000_usd)
    }

    fn why_none_is_eligible(&self) -> NoPick {
        if self.models.iter().any(|model| self.is_affordable(model)) {
            NoPick::NoneMeetsRequirements
        } else {
            NoPick::NoCandidate
        }
    }

    fn named(&self, name: Option<&str>) -> Option<&'a Entry> {
        self.players.iter().find(|entry| Some(&*entry.candidate.player) == name)
    }

    /// A control that fails a requirement is no alternative.
    fn baseline(&self) -> Option<&'a Entry> {
        self.named(self.field.terms.baseline)
            .filter(|baseline| baseline.candidate.meets_requirements())
    }

    fn eligible(&self, entries: &[&'a Entry]) -> Vec<&'a Entry> {
        entries
            .iter()
            .copied()
            .filter(|entry| self.field.is_eligible(entry))
            .collect()
    }

    /// The best of those that no other is ahead of. One that beats the baseline comes before any that does not.
    fn best_of<'e>(&self, entries: &[&'e Entry]) -> Option<&'e Entry> {
        let field = self.field;
        let mut unbeaten = entries.to_vec();
        unbeaten.retain(|entry| !entries.iter().any(|other| field.is_ahead(other, entry)));
        let mut proven = unbeaten.clone();
        proven.retain(|entry| self.baseline().is_none_or(|baseline| field.is_ahead(entry, baseline)));
        let finalists = [&proven[..], &unbeaten, entries]
            .into_iter()
            .find(|entries| !entries.is_empty())?;
        finalists.iter().copied().reduce(|best, rival| {
            let coverage = rival.scored.len() as f64 / best.scored.len() as f64;
            let lead = field
                .gap(rival, best)
                .map_or(0.0, |gap| assured_lead(gap.estimate, coverage));
            if lead > 0.0 || lead == 0.0 && rival.candidate.costs_less_than(&best.candidate) {
                rival
            } else {
                best
            }
        })
    }

    /// A hybrid has more ways to fail, so it replaces the best single model only by a lead that is more than chance.
    /// Any model with as many cases might be the truly best one, so it must beat each of those too.
    fn with_proven_hybrid<'s>(&'s self, best_single: Option<&'s Entry>, models: &[&Entry]) -> Option<&'s Entry> {
        let field = self.field;
        let challenge = |best: Option<&'s Entry>, mut hybrids: Vec<&'s Entry>| {
            hybrids.retain(|hybrid| {
                let rivals = models
                    .iter()
                    .copied()
                    .filter(|model| model.scored.len() >= hybrid.scored.len());
                field.is_eligible(hybrid) && rivals.chain(best).all(|rival| field.is_ahead(hybrid, rival))
            });
            self.best_of(&hybrids).or(best)
        };
        challenge(
            challenge(best_single, self.played_hybrids.clone()),
            self.best_hybrids.iter().collect(),
        )
    }

    fn best_hybrid(&self, is_race: bool) -> Option<Entry> {
        let field = self.field;
        let fullest = self.models.first()?;
        let mut lengths: Vec<usize> = self.models.iter().map(|model| model.scored.len()).collect();
        lengths.dedup();
        // Models that were cut short make hybrids with fewer cases, whose leads are less sure.
        let best_of_length = |cases: usize| {
            let trials = self
                .trials
                .iter()
                .filter(|it| it.hybrid.rule.is_race() == is_race && it.hybrid.cases() == cases);
            let trial = trials.min_by_key(|trial| trial.rank())?;
            let value = trial.merit - field.tuning_merit(&fullest.scored[..cases]);
            let lead = Estimate {
                value,
                error: field.usual_reach / (cases as f64).sqrt(),
                freedom: cases as f64,
            };
            Some((trial, assured_lead(lead, cases as f64 / fullest.scored.len() as f64)))
        };
        let (trial, _) = lengths
            .into_iter()
            .filter_map(best_of_length)
            .max_by(|a, b| a.1.total_cmp(&b.1))?;
        field
            .worked_out(trial.hybrid)
            .filter(|entry| field.terms.affords(entry.candidate.cost_per_1000_usd))
    }

    fn switch_to(&self, winner: &Entry, rivals: usize) -> Option<Switch> {
        let current = self.named(self.field.answers.goal.current.as_deref())?;
        let change = self.field.gap(winner, current)?.estimate;
        let low = change.interval_at(ALPHA / rivals as f64).low;
        let score_change = match winner.place == current.place {
            true => change.interval().map(|_| 0.0),
            false => Interval {
                low,
                ..change.interval()
            },
        };
        Some(Switch {
            candidate: current.candidate.clone(),
            score_change,
        })
    }
}

fn of_kind<'a>(field: Field, players: &'a [Entry], is_wanted: impl Fn(&PlayerAnswers) -> bool) -> Vec<&'a Entry> {
    let is_wanted = |entry: &&Entry| {
        entry
            .place
            .is_some_and(|place| is_wanted(&field.answers.players[place]))
    };
    players.iter().filter(is_wanted).collect()
}

/// A lead that was measured on this share of the cases, less what the missing cases could well take from it.
fn assured_lead(gap: Estimate, coverage: f64) -> f64 {
    if coverage >= 1.0 {
        return gap.value;
    }
    Estimate {
        error: gap.error * (1.0 - coverage).sqrt(),
        ..gap
    }
    .interval()
    .low
}

fn names<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Vec<String> {
    entries
        .into_iter()
        .map(|entry| entry.candidate.player.clone())
        .collect()
}
