//! An objective as it applies to one set of cases.

use shotclock_core::{CaseSet, unknown};
use shotclock_wording::Message;
use shotclock_wording::message;

use crate::objective::{Measure, Objective, Requirement};

const DEFAULT_MARGIN: f64 = 0.02;

/// The place of a question, and the value of one of its options.
type Label = (usize, u8);

#[derive(Clone, Debug)]
pub struct Goal {
    pub current: Option<String>,
    /// If scores are agreement, the place of that player, which the others must come within the margin of.
    pub(crate) standard: Option<usize>,
    pub margin: f64,
    pub requirements: Vec<Requirement>,
    /// The label of each requirement that has one.
    required_labels: Vec<Option<Label>>,
    weights: Vec<(Label, f64)>,
}

/// What the goal makes of one case.
#[derive(Clone, Copy, Debug)]
pub struct CaseTraits {
    pub weight: f64,
    /// Has a bit set for each requirement whose label is this case's.
    pub labels: u16,
    /// Whether it helps to choose a hybrid. The other cases are held out to score it.
    pub is_for_tuning: bool,
}

/// How one case went for one candidate, under one deadline.
#[derive(Clone, Copy, Debug)]
pub struct Scored {
    pub merit: f64,
    pub latency_us: u32,
    /// Whether there was a usable answer in time.
    pub is_answered: bool,
    /// Has a bit set for each requirement whose label that answer gave.
    pub labels: u16,
}

impl Default for Goal {
    fn default() -> Self {
        Self {
            current: None,
            standard: None,
            margin: DEFAULT_MARGIN,
            requirements: Vec::new(),
            required_labels: Vec::new(),
            weights: Vec::new(),
        }
    }
}

impl Goal {
    /// Fails if the objective names a label or a player that is not there.
    pub fn new(objective: &Objective, set: &CaseSet, players: &[&str]) -> Result<Self, Message> {
        let current = objective
            .current
            .clone()
            .filter(|name| name != "none" || players.contains(&"none"));
        if let Some(name) = current.as_deref().filter(|name| !players.contains(name)) {
            return Err(unknown("player", name, players));
        }
        let requirements = objective.require.clone().unwrap_or_default();
        let required_labels = requirements
            .iter()
            .map(|it| it.label.as_ref().map(|name| find_label(set, name)).transpose());
        let weights = objective
            .weight
            .iter()
            .flatten()
            .map(|(name, &times)| Ok((find_label(set, name)?, times)));
        Ok(Self {
            standard: players
                .iter()
                .position(|name| set.is_graded_by_agreement() && Some(*name) == current.as_deref()),
            current,
            margin: objective.margin.unwrap_or(DEFAULT_MARGIN),
            required_labels: required_labels.collect::<Result<_, _>>()?,
            weights: weights.collect::<Result<_, Message>>()?,
            requirements,
        })
    }

    /// Describes the case that has these labels and this place in the run. The halves alternate, so that a model that
    /// was cut short has both.
    pub fn case(&self, place: usize, labels: &[u8]) -> CaseTraits {
        let applying = self
            .weights
            .iter()
            .filter(|((question, value), _)| labels.get(*question) == Some(value));
        CaseTraits {
            weight: applying.map(|(_, times)| times).product(),
            labels: self.required_among(CaseSet::asked(labels)),
            is_for_tuning: place.is_multiple_of(2),
        }
    }

    /// Sets a bit for each requirement whose label is one of these.
    pub fn required_among(&self, labels: impl Iterator<Item = Label>) -> u16 {
        let bits = |label| {
            let about_it = self
                .required_labels
                .iter()
                .enumerate()
                .filter(move |(_, own)| **own == Some(label));
            about_it.map(|(place, _)| 1 << place)
        };
        labels.flat_map(bits).sum()
    }

    /// The most that one case can weigh.
    pub(crate) fn heaviest(&self) -> f64 {
        let mut by_question = std::collections::BTreeMap::<usize, f64>::new();
        for &((question, _), times) in &self.weights {
            let most = by_question.entry(question).or_insert(1.0);
            *most = most.max(times);
        }
        by_question.values().product()
    }

    /// What a case adds to the share that each requirement bounds. It is `None` where the case has no part in it.
    pub(crate) fn observe(&self, case: CaseTraits, scored: Scored) -> impl Iterator<Item = Option<f64>> {
        self.requirements.iter().enumerate().map(move |(place, requirement)| {
            let [has_label, gave_label] = [case.labels, scored.labels].map(|bits| bits >> place & 1 == 1);
            match requirement.measure {
                Measure::Score => Some(scored.merit),
                Measure::Late => Some((!scored.is_answered).into()),
                Measure::Recall => has_label.then_some(gave_label.into()),
                Measure::Precision => gave_label.then_some(has_label.into()),
            }
        })
    }
}

fn find_label(set: &CaseSet, name: &str) -> Result<Label, Message> {
    if set.is_open() {
        return Err(message!("objective-needs-options", name));
    }
    let questions = set.questions.iter().enumerate();
    let labels =
        questions.flat_map(|(place, question)| question.options.iter().map(move |option| (place, option.value)));
    let named: Vec<(String, Label)> = labels.map(|label| (set.label_name(label.0, label.1), label)).collect();
    let bare_name = match &set.questions[..] {
        [only] => name.strip_prefix(&format!("{}.", only.id)).unwrap_or(name),
        _ => name,
    };
    let exact = named.iter().find(|(own, _)| own == name);
    let found = exact.or_else(|| {
        named
            .iter()
            .find(|(own, _)| own.to_lowercase() == bare_name.to_lowercase())
    });
    found
        .map(|(_, label)| *label)
        .ok_or_else(|| unknown("label", name, named.iter().map(|(own, _)| own)))
}
