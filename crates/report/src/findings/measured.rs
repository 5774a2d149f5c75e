//! The part of every report that says what was measured, and when.

use std::collections::BTreeMap;

use shotclock_record::Entrant;
use shotclock_wording::{Message, NO_VALUE, cost, list, message};

use crate::figures::standing::Standing;
use crate::figures::summary::{Newcomer, Summary};
use crate::tables::draft::{Column, Draft};

type Cell = fn(&Standing) -> String;

pub(crate) fn conditions(summary: &Summary) -> Vec<Message> {
    let dropped = summary.dropped.map(|dropped| {
        let calls = message!("calls", count = dropped.calls);
        message!("conditions-dropped", calls, cost = cost(dropped.cost_usd))
    });
    let origin = message!("conditions-origin", date = &summary.date, version = &summary.version);
    dropped.into_iter().chain([origin]).collect()
}

pub(crate) fn findings(summary: &Summary) -> Vec<Message> {
    // The order of entry says which of two players is the later copy.
    let standing = |entrant: &Entrant| called(summary).find(|it| it.name == entrant.name());
    let players: Vec<&Standing> = summary.setup.entrants.iter().filter_map(standing).collect();
    let incomplete = |newcomer: &Newcomer| {
        let seeds = message!("seeds", count = summary.seeds, noun = summary.setup.source.seed_noun());
        message!(
            "newcomer-incomplete",
            player = &newcomer.name,
            finished = newcomer.seeds,
            seeds
        )
    };
    let mut findings = comparisons_of_one_model(&players);
    findings.extend(different_days(&players));
    findings.extend(summary.incomplete.iter().map(incomplete));
    findings
}

pub(crate) fn tables(summary: &Summary) -> [Draft; 2] {
    [newcomers_table(summary), provenance_table(summary)]
}

fn provenance_table(summary: &Summary) -> Draft {
    let mut columns = vec![Column::player(|player: &Standing| &player.name)];
    let optional: [(Message, Cell); 5] = [
        (message!("column-asked-for"), |player| {
            match &player.usage.provenance.model {
                Some(model) => format!("{}:{model}", player.kind),
                None => player.kind.clone(),
            }
        }),
        (message!("column-options"), |player| {
            player.usage.provenance.typed_options()
        }),
        (message!("column-prompt"), prompt),
        (message!("column-answered-by"), |player| {
            Vec::from_iter(player.usage.models.iter().cloned()).join(", ")
        }),
        (message!("column-measured-on"), |player| player.usage.provenance.days()),
    ];
    for (label, cell) in optional {
        if called(summary).any(|player| !cell(player).is_empty()) {
            let or_no_value = move |player: &Standing| {
                Some(cell(player))
                    .filter(|text| !text.is_empty())
                    .unwrap_or(NO_VALUE.into())
            };
            columns.push(Column::words(label, or_no_value));
        }
    }
    Draft::new(message!("table-measured"), called(summary), columns)
}

fn prompt(player: &Standing) -> String {
    let provenance = &player.usage.provenance;
    let template = provenance.options.get("prompt").zip(provenance.prompt_hash.as_ref());
    template.map_or(String::new(), |(file, hash)| format!("{file} ({hash})"))
}

fn newcomers_table(summary: &Summary) -> Draft {
    let columns = vec![
        Column::player(|newcomer: &Newcomer| &newcomer.name),
        Column::figure(message!("column-finished"), |newcomer: &Newcomer| {
            format!("{} / {}", newcomer.seeds, summary.seeds)
        }),
        Column::figure(message!("column-calls"), |newcomer: &Newcomer| {
            newcomer.usage.calls.to_string()
        }),
        Column::optional(message!("column-cost"), cost, |newcomer: &Newcomer| {
            newcomer.usage.cost_usd
        }),
    ];
    Draft::new(message!("table-incomplete"), &summary.incomplete, columns)
}

fn called(summary: &Summary) -> impl Iterator<Item = &Standing> {
    summary
        .players
        .iter()
        .filter(|player| player.usage.provenance.measured_from.is_some())
}

/// Says what the difference between two players is, where they are one model and there is only one thing that it can be.
fn comparisons_of_one_model(players: &[&Standing]) -> Vec<Message> {
    let mut names_by_cause = BTreeMap::<(usize, Cause), Vec<&str>>::new();
    for (place, player) in players.iter().enumerate() {
        let mut earlier = players[..place].iter().enumerate();
        if let Some((first, cause)) = earlier.find_map(|(first, other)| Some((first, Cause::between(other, player)?))) {
            let names = names_by_cause
                .entry((first, cause))
                .or_insert_with(|| vec![&players[first].name]);
            names.push(&player.name);
        }
    }
    let finding = |((_, cause), names): ((usize, Cause), Vec<&str>)| {
        let finding = match cause {
            Cause::Prompt => message!("difference-is-prompt"),
            Cause::Reason => message!("difference-is-reason"),
            Cause::Day => message!("difference-is-day"),
        };
        finding.with("players", list(&names))
    };
    names_by_cause.into_iter().map(finding).collect()
}

/// Says so if the players' latencies were not all measured on the same days.
fn different_days(players: &[&Standing]) -> Option<Message> {
    let mut days: Vec<String> = players.iter().map(|player| player.usage.provenance.days()).collect();
    days.sort();
    days.dedup();
    (days.len() > 1).then(|| message!("caution-different-days", days = list(&days)))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    Prompt,
    Reason,
    Day,
}

impl Cause {
    fn between(a: &Standing, b: &Standing) -> Option<Self> {
        let is_one_kind = a.kind == b.kind;
        let [a, b] = [a, b].map(|player| &player.usage.provenance);
        let is_one_model = is_one_kind && a.model.is_some() && a.model == b.model;
        let options: Vec<&str> = a.differing_options(b).collect();
        match (&options[..], a.prompt_hash != b.prompt_hash) {
            _ if !is_one_model => None,
            ([], true) => Some(Self::Prompt),
            (["reason"], false) => Some(Self::Reason),
            ([], false) => (a.measured_from != b.measured_from).then_some(Self::Day),
            _ => None,
        }
    }
}
