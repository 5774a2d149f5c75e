//! What only a run of cases shows: its confusions, and the cases whose labels may be wrong.

use serde::Serialize;
use shotclock_core::{CaseSet, Result, Role};
use shotclock_record::CaseLabels;
use shotclock_record::Truths;
use shotclock_record::{MatchRecord, RunFile, Setup};
use shotclock_verdict::Goal;
use shotclock_verdict::Labelling;
use shotclock_verdict::stats::Confusion;
use shotclock_wording::{Message, message};

use super::case_cautions::{Conduct, kept_copies, rare_labels};
use crate::figures::summary::Summary;
use crate::options::ReportOptions;
use crate::sections::by_label::LabelTally;
use crate::sections::calibration::{self, Calibrated};
use crate::sections::case_rows::CaseRow;
use crate::sections::mistakes::{Mistake, MistakeTally};

const SUSPECTS_LISTED: usize = 10;
/// A wrong answer is a confident one if its option's probability is this far above the next one's.
pub(super) const CONFIDENT: f64 = 0.8;
/// Calibration is measured on this many of the first cases, which are a fair sample of a larger run.
const CASES_CALIBRATED: u64 = 20_000;

/// What a run of cases found.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct CaseFindings {
    /// The file's questions, and which of its rows and columns were used.
    #[serde(flatten)]
    pub set: CaseSet,
    /// It is `agreement` until every case has a label.
    #[ts(type = "\"labels\" | \"agreement\"")]
    pub graded_by: &'static str,
    /// How many of the file's labels were replaced after the run began.
    pub changed_labels: u64,
    /// By agreement, how far the labelling has come.
    pub labelling: Option<Labelling>,
    /// Where answers are open, the tools and fields that each player got wrong.
    pub mistakes: Vec<Mistake>,
    /// How often each player but the controls gave each answer to each label, right answers included.
    pub confusions: Vec<ConfusionCount>,
    /// How well calibrated each player is that gave probabilities.
    pub calibration: Vec<Calibrated>,
    /// How many cases every model got wrong.
    pub all_wrong: u64,
    /// How many cases a model got wrong with high confidence.
    pub confidently_wrong: u64,
    /// The likeliest bad labels among those two kinds of case.
    pub suspects: Vec<SuspectCase>,
    #[serde(skip)]
    pub(crate) cautions: Vec<Message>,
}

/// How often one player gave one answer where the label was one option.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct ConfusionCount {
    pub player: String,
    pub question: String,
    /// The right option.
    pub label: String,
    /// The option that it picked, late or not. It is `None` for an unusable reply.
    pub answer: Option<String>,
    /// How many times that happened.
    pub count: u64,
}

/// A case whose label may be wrong.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct SuspectCase {
    /// Whether every model got it wrong. Otherwise, one got it wrong with high confidence.
    pub all_wrong: bool,
    #[serde(flatten)]
    pub case: CaseRow,
}

/// Counts a run's answers as its matches are read.
pub(crate) struct CaseTally<'a> {
    setup: &'a Setup,
    set: &'a CaseSet,
    labels: &'a CaseLabels,
    truths: &'a Truths,
    goal: Goal,
    mistakes: MistakeTally,
    /// How many cases the player in use gave nothing to agree with.
    without_reference: u64,
    by_label: Vec<LabelTally>,
    /// By player, and then by question.
    confusions: Vec<Vec<Confusion>>,
    conduct: Vec<Conduct>,
    current: CaseVotes,
    all_wrong: Suspects,
    confidently_wrong: Suspects,
}

/// What the models answered to one case.
#[derive(Default)]
struct CaseVotes {
    seed: u64,
    wrong_answers: Vec<Vec<u8>>,
    any_right: bool,
    surest_mistake: f64,
}

#[derive(Default)]
struct Suspects {
    count: u64,
    /// The seeds of the strongest few, each with its strength.
    strongest: Vec<(f64, u64)>,
}

impl Suspects {
    fn add(&mut self, strength: f64, seed: u64) {
        self.count += 1;
        self.strongest.insert(
            self.strongest.partition_point(|&(other, _)| other >= strength),
            (strength, seed),
        );
        self.strongest.truncate(SUSPECTS_LISTED);
    }
}

impl<'a> CaseTally<'a> {
    pub fn new(run: &'a RunFile, set: &'a CaseSet, labels: &'a CaseLabels, options: &ReportOptions) -> Result<Self> {
        let objective = options.objective.clone().or(run.setup.objective.clone());
        let confusions = || {
            set.questions
                .iter()
                .map(|question| Confusion::new(question.options.len()))
                .collect()
        };
        Ok(Self {
            setup: &run.setup,
            set,
            labels,
            truths: run.truths()?,
            mistakes: MistakeTally::default(),
            without_reference: 0,
            confusions: run.setup.entrants.iter().map(|_| confusions()).collect(),
            conduct: run.setup.entrants.iter().map(|_| Conduct::default()).collect(),
            by_label: run.setup.entrants.iter().map(|_| LabelTally::default()).collect(),
            goal: Setup {
                objective,
                ..run.setup.clone()
            }
            .goal()?,
            current: CaseVotes::default(),
            all_wrong: Suspects::default(),
            confidently_wrong: Suspects::default(),
        })
    }

    pub fn add(&mut self, record: &MatchRecord) {
        let seat = &record.seats[0];
        let Some(graded) = &seat.graded else { return };
        let picks = seat.picks().unwrap_or_default();
        let labels = self.labels.of(record.seed);
        let weight = self.goal.case(0, labels).weight;
        for (place, (question, label)) in CaseSet::asked(labels).enumerate() {
            let is_an_option = |value: &usize| *value < self.set.questions[question].options.len();
            if is_an_option(&label.into()) {
                let answer = picks.get(place).map(|&pick| pick.into()).filter(is_an_option);
                self.confusions[seat.player][question].add(label.into(), answer);
                let in_time = answer.filter(|_| seat.failures.is_empty());
                self.by_label[seat.player].add(question, label, in_time.map(|value| value as u8), weight);
            }
        }
        self.conduct[seat.player].note_any_refusal(record);
        if record.seed != self.current.seed {
            self.close_case(record.seed);
        }
        let entrant = &self.setup.entrants[seat.player];
        if graded.in_time == 0.0 && (self.set.is_open() || self.set.is_graded_by_agreement()) {
            match self.truths.scoring(record.seed, self.labels.asked(record.seed)) {
                Some(right) if self.set.is_open() && !picks.is_empty() && entrant.role != Role::Control => {
                    self.mistakes.add(self.set, seat.player, &right, picks)
                }
                None if self.setup.reference_player() == Some(seat.player) => self.without_reference += 1,
                _ => {}
            }
        }
        if entrant.role == Role::Model && !entrant.is_hybrid() {
            let votes = &mut self.current;
            if graded.in_time > 0.0 {
                votes.any_right = true;
            } else if !picks.is_empty() {
                votes.wrong_answers.push(self.set.comparable(picks));
                votes.surest_mistake = votes.surest_mistake.max(graded.confidence.unwrap_or(0.0));
            }
        }
    }

    fn close_case(&mut self, next_seed: u64) {
        let votes = std::mem::take(&mut self.current);
        self.current.seed = next_seed;
        let agreeing = |answer| votes.wrong_answers.iter().filter(|&other| other == answer).count();
        // The more models that agree on one wrong answer, the likelier it is that they are right.
        if let Some(most_agreeing) = votes
            .wrong_answers
            .iter()
            .map(agreeing)
            .max()
            .filter(|_| !votes.any_right || self.truths.without_label > 0)
        {
            self.all_wrong
                .add(most_agreeing as f64 + votes.surest_mistake, votes.seed);
        }
        if votes.surest_mistake >= CONFIDENT {
            self.confidently_wrong.add(votes.surest_mistake, votes.seed);
        }
    }

    /// Adds each player's macro-F1 to its standing, and reads the suspect cases. The players must not be sorted yet.
    pub fn finish(mut self, run: &RunFile, summary: &mut Summary) -> Result<CaseFindings> {
        self.close_case(0);
        for (standing, tally) in summary.players.iter_mut().zip(&self.by_label) {
            standing.by_label = Some(tally.results(self.set));
        }
        let mut confusions = Vec::new();
        for (standing, by_question) in summary.players.iter_mut().zip(&self.confusions) {
            let scores: Vec<f64> = by_question.iter().filter_map(Confusion::macro_f1).collect();
            let macro_f1 = (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64);
            standing.stats.insert(
                "macro_f1".into(),
                macro_f1.filter(|_| self.truths.without_label == 0).into(),
            );
            for (confusion, question) in by_question
                .iter()
                .zip(&self.set.questions)
                .filter(|_| standing.role != Role::Control)
            {
                let id = |value: usize| question.option_id(value as u8).to_owned();
                confusions.extend(confusion.counts().map(|(label, answer, count)| ConfusionCount {
                    player: standing.name.clone(),
                    question: question.id.clone(),
                    label: id(label),
                    answer: answer.map(id),
                    count,
                }));
            }
        }
        let mut suspects = Vec::<SuspectCase>::new();
        for (kind, all_wrong) in [(&self.all_wrong, true), (&self.confidently_wrong, false)] {
            for &(_, seed) in &kind.strongest {
                if suspects.iter().all(|listed| listed.case.seed != seed) {
                    let rows = CaseRow::read(run, seed..seed + 1, summary.setup.clock.deadline)?;
                    suspects.extend(rows.into_iter().map(|case| SuspectCase { all_wrong, case }));
                }
            }
        }
        let end_of_sample = self.setup.first_seed + CASES_CALIBRATED;
        let sample = summary.counted_seeds.start..summary.counted_seeds.end.min(end_of_sample);
        let mut set = CaseSet {
            without_label: self.truths.without_label,
            ..self.set.clone()
        };
        let mut cautions = if summary.is_agreement() {
            Vec::new()
        } else {
            rare_labels(summary, &set)
        };
        cautions
            .extend((self.truths.changed > 0).then(|| message!("caution-changed-labels", count = self.truths.changed)));
        cautions.extend(
            (self.without_reference > 0).then(|| message!("caution-no-reference", count = self.without_reference)),
        );
        let labelled = summary
            .answers
            .as_ref()
            .and_then(|answers| answers.labelled(summary.setup.clock.deadline));
        for (entrant, conduct) in self.setup.entrants.iter().zip(&self.conduct) {
            cautions.extend(conduct.refusals(run, entrant.name())?);
        }
        if set.is_from_earlier_release() {
            let count = set.copies.insert(kept_copies(run)?).count;
            cautions.extend((count > 0).then(|| message!("caution-earlier-copies", count)));
        }
        Ok(CaseFindings {
            graded_by: if set.is_graded_by_agreement() {
                "agreement"
            } else {
                "labels"
            },
            changed_labels: self.truths.changed,
            labelling: labelled.map(|labelled| labelled.labelling()),
            mistakes: self.mistakes.finish(self.setup),
            set,
            cautions,

            confusions,
            calibration: calibration::read(run, sample, |seed, _| self.set.label_ids(self.labels.of(seed)))?,
            all_wrong: self.all_wrong.count,
            confidently_wrong: self.confidently_wrong.count,
            suspects,
        })
    }
}
