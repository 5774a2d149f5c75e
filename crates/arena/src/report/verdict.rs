//! The plain words that open a report.

use super::format::{count, dollars, list, percent};
use super::{Comparison, Contender, Report, Standing};
use crate::{Format, Role};

/// How many sentences of one kind a large field gets. The JSON has every comparison.
const MOST_LINES: usize = 4;
/// A share of failures, or of moves made by the playbook, that changes how a result should be read.
const NOTABLE_SHARE: f64 = 0.2;

impl Report {
    pub(super) fn judge(&self) -> Vec<String> {
        if self.seeds == 0 {
            return vec!["No seed is finished, so there is no verdict.".into()];
        }
        let mut lines = self.shared_models();
        lines.extend(self.sweep.as_ref().map_or_else(|| self.order(), |sweep| sweep.findings()));
        lines.extend(self.against_controls());
        let models = || self.players.iter().filter(|player| player.role == Role::Model);
        lines.extend(models().flat_map(cautions).take(MOST_LINES));
        lines
    }

    /// Players that name different models and were answered by the same one. Some local servers ignore the name.
    fn shared_models(&self) -> Vec<String> {
        let mut askers = std::collections::BTreeMap::<&str, Vec<&crate::Entrant>>::new();
        for entrant in self.setup.entrants.iter().filter(|entrant| !entrant.is_hybrid()) {
            let standing = self.players.iter().find(|player| player.name == entrant.name());
            for model in standing.iter().flat_map(|player| &player.usage.models) {
                askers.entry(model).or_default().push(entrant);
            }
        }
        let names_differ =
            |askers: &[&crate::Entrant]| askers.iter().any(|asker| asker.spec.model != askers[0].spec.model);
        let warning = |(model, askers): (&str, Vec<&crate::Entrant>)| {
            let names = list(&askers.iter().map(|asker| asker.name()).collect::<Vec<_>>());
            format!(
                "{names} asked for different models, but the same model answered them: {model}. Check which models the server has loaded before you compare them."
            )
        };
        askers.into_iter().filter(|(_, askers)| names_differ(askers)).map(warning).take(MOST_LINES).collect()
    }

    /// The models, or everyone where there are too few to compare.
    fn subjects(&self) -> Vec<&Contender> {
        let models: Vec<_> = self.contenders.iter().filter(|contender| contender.role == Role::Model).collect();
        if models.len() > 1 { models } else { self.contenders.iter().collect() }
    }

    fn comparison(&self, a: &Contender, b: &Contender) -> Option<&Comparison> {
        let names = [&a.name, &b.name];
        self.comparisons.iter().find(|c| names.contains(&&c.leader) && names.contains(&&c.trailer))
    }

    fn order(&self) -> Vec<String> {
        let subjects = self.subjects();
        let beaten_by = |a: &Contender| -> Vec<&str> {
            let wins = self.comparisons.iter().filter(|c| c.decided && c.leader == a.name);
            wins.map(|c| c.trailer.as_str()).filter(|name| subjects.iter().any(|other| other.name == *name)).collect()
        };
        let leads = subjects.iter().map(|a| (a, beaten_by(a))).filter(|(_, beaten)| !beaten.is_empty());
        let mut lines: Vec<String> = self.champion(&subjects).into_iter().collect();
        lines.extend(leads.take(MOST_LINES).map(|(a, beaten)| {
            let tail = &subjects[subjects.len() - beaten.len()..];
            match beaten.len() {
                3.. if beaten.len() + 1 == subjects.len() => format!("{} is ahead of all the others.", a.name),
                3.. if tail.iter().all(|other| beaten.contains(&&*other.name)) => {
                    format!("{} is ahead of {} and all below.", a.name, tail[0].name)
                }
                _ => format!("{} is ahead of {}.", a.name, list(&beaten)),
            }
        }));
        let neighbours = subjects.windows(2).filter_map(|pair| self.comparison(pair[0], pair[1]));
        lines.extend(neighbours.filter(|c| !c.decided).take(MOST_LINES).map(|open| self.what_it_would_take(open)));
        if subjects.len() == 1 {
            lines.push("One player has nobody to be compared with; add `cpu` and `random` for a scale.".into());
        }
        lines
    }

    /// A solo contest has a champion by score, whether or not the lead is more than luck.
    fn champion(&self, subjects: &[&Contender]) -> Option<String> {
        let best = subjects.first().filter(|_| self.setup.seats == 1 && self.setup.format != Format::Drill)?;
        let tied: Vec<&str> =
            subjects.iter().filter(|c| c.rating.value == best.rating.value).map(|c| &*c.name).collect();
        let (score, label) = (super::format::number(best.rating.value), &self.setup.score_label);
        let title = if tied.len() == 1 { "Champion" } else { "Joint champions" };
        let basis = if self.seeds == 1 { "on this one seed" } else { "on average" };
        (subjects.len() > 1).then(|| format!("{title} by {label}: {}, with {score} {basis}.", list(&tied)))
    }

    fn what_it_would_take(&self, open: &Comparison) -> String {
        let pair = format!("{} and {} cannot be told apart yet", open.leader, open.trailer);
        let grouped = |name: &String| self.contenders.iter().any(|c| c.name == *name && c.players.len() > 1);
        let Some(seeds) = open.more_seeds else {
            return match grouped(&open.leader) || grouped(&open.trailer) {
                true => format!("{pair}: a model's programs differ, so it takes more samples as well as seeds."),
                false => format!("{pair}, and look level."),
            };
        };
        let seeds = two_figures(seeds);
        let scale = seeds as f64 / self.sampled_seeds as f64;
        let calls: u64 = self.players.iter().map(|player| player.usage.sample.calls).sum();
        let price = match self
            .players
            .iter()
            .map(|player| player.usage.cost_usd.and(Some(player.usage.sample.usd)))
            .sum::<Option<f64>>()
        {
            _ if calls == 0 => String::new(),
            Some(usd) => format!(" ({})", dollars(usd * scale)),
            None => format!(" ({})", count(two_figures((calls as f64 * scale) as u64), "call")),
        };
        let more = count(seeds, &format!("more {}", self.setup.unit()));
        format!("{pair}: a gap of this size takes about {more}{price}.")
    }

    fn against_controls(&self) -> Vec<String> {
        let with_role = |role| self.contenders.iter().filter(move |contender| contender.role == role);
        let doubt = |model: &Contender| {
            let mut unbeaten =
                with_role(Role::Control).filter_map(|control| Some((control, self.comparison(model, control)?)));
            let (control, c) = unbeaten.find(|(_, c)| !(c.decided && c.leader == model.name))?;
            let (model, control) = (&model.name, &control.name);
            Some(match (c.decided, c.leader == *model && c.gap > 0.0) {
                (true, _) => format!("{model} does worse than the control {control}."),
                (false, true) => format!("{model} is not yet shown to do better than the control {control}."),
                (false, false) => format!("{model} does no better than the control {control}."),
            })
        };
        with_role(Role::Model).filter_map(doubt).take(MOST_LINES).collect()
    }
}

/// What a reader should know before quoting a model's result.
fn cautions(model: &Standing) -> Vec<String> {
    let mut lines = Vec::new();
    let commonest = model.failures.iter().max_by_key(|(_, times)| **times);
    if let Some((rate, (kind, _))) = model.failure_rate().filter(|&rate| rate >= NOTABLE_SHARE).zip(commonest) {
        lines.push(format!("{} failed {} of its decisions, most often as `{kind}`.", model.name, percent(rate)));
    }
    if model.usage.hosts.len() > 1 {
        let hosts = list(&model.usage.hosts.keys().map(String::as_str).collect::<Vec<_>>());
        lines.push(format!("{} was served by several hosts ({hosts}), so its latency is a mixture. To pin one, add `body.provider.only=[\"HOST\"]` to the player.", model.name));
    }
    if model.usage.calls_over_token_cap > 0 {
        lines.push(format!(
            "The server of {} ignored the token cap, and billed for longer replies than were allowed.",
            model.name
        ));
    }
    let total = |key: &str| model.stats.get(key).and_then(|value| value.as_f64()).unwrap_or(0.0);
    let by_playbook = total("playbook_stand_ins") + total("playbook_lingering");
    let answered = model.decisions.saturating_sub(model.failures.values().sum()) as f64;
    let share = by_playbook / (by_playbook + answered);
    if share >= NOTABLE_SHARE {
        lines.push(format!("{} owes {} of its moves to its playbook.", model.name, percent(share)));
    }
    lines
}

/// Rounded up, since a forecast is no more exact than that.
fn two_figures(number: u64) -> u64 {
    number.next_multiple_of(10u64.pow(number.max(1).ilog10().saturating_sub(1)))
}
