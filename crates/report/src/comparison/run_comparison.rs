//! Judges each player that two runs share, and words the verdict.

use serde::Serialize;
use shotclock_core::{Error, Result, Role};
use shotclock_record::RunFile;
use shotclock_verdict::{ChangeVerdict, Objective, rounded_up};
use shotclock_wording::{Language, Message, list, message, percent};

use super::graded_run::GradedRun;
use super::pairing::{PlayerChange, SharedCases};

/// It is the object that `compare --json` prints.
#[derive(Serialize)]
pub struct RunComparison {
    /// The worst of the players' results.
    pub result: ChangeVerdict,
    pub(super) verdict: Vec<String>,
    findings: Vec<Message>,
    margin: f64,
    pub(super) players: Vec<PlayerChange>,
    #[serde(skip)]
    pub(super) language: Language,
}

impl RunComparison {
    /// With no `margin`, the new run's own is used, and so are its weights.
    pub fn new(old: &RunFile, new: &RunFile, margin: Option<&str>, language: Language) -> Result<Self> {
        let mut objective = Objective::default();
        let invalid = |why| Error::Input(message!("flag-invalid", option = "margin", why));
        margin
            .map_or(Ok(()), |text| objective.set("margin", text))
            .map_err(invalid)?;
        let runs = [GradedRun::read(old)?, GradedRun::read(new)?];
        let margin = objective.margin.unwrap_or(new.setup.goal()?.margin);

        let [old_names, new_names] = [old, new].map(|run| {
            let judged = run
                .setup
                .entrants
                .iter()
                .filter(|entrant| entrant.role != Role::Control);
            Vec::from_iter(judged.map(|entrant| entrant.name()))
        });
        let (names, mut unpaired): (Vec<&str>, Vec<&str>) = new_names.iter().partition(|name| old_names.contains(name));
        unpaired.extend(old_names.iter().filter(|name| !names.contains(name)));
        if names.is_empty() {
            return Err(Error::Input(message!("compare-no-player")));
        }
        let shared = SharedCases::new(&runs);
        let players: Option<Vec<_>> = names
            .iter()
            .map(|name| shared.change_of(name, margin, names.len()))
            .collect();
        let mut players = players.ok_or(Error::Input(message!("compare-no-case")))?;
        players.sort_by_key(|player| std::cmp::Reverse(player.result));

        let is_agreement = runs.iter().any(|run| run.set.is_graded_by_agreement());
        let mut findings: Vec<Message> = players
            .iter()
            .flat_map(|player| describe(player, margin, is_agreement))
            .collect();
        findings.extend(shared.differences());
        findings.extend(is_agreement.then(|| message!("compare-by-agreement")));
        findings.extend(
            new.setup
                .objective
                .weight
                .iter()
                .flatten()
                .next()
                .map(|_| message!("compare-weighted")),
        );
        findings.extend((!unpaired.is_empty()).then(|| message!("compare-unpaired", players = list(&unpaired))));
        Ok(Self {
            result: players[0].result,
            verdict: language.lines(&findings),
            findings,
            margin,
            players,
            language,
        })
    }
}

fn describe(player: &PlayerChange, margin: f64, is_agreement: bool) -> Vec<Message> {
    let headline = match player.result {
        ChangeVerdict::Holds => message!("compare-holds"),
        ChangeVerdict::Open => message!("compare-open"),
        ChangeVerdict::Worse => message!("compare-worse"),
    };
    let mut findings = vec![headline.with("margin", format!("{:.1}", margin * 100.0).trim_end_matches(".0"))];
    findings.extend(
        player
            .more_cases
            .map(|more| message!("compare-more", count = rounded_up(more))),
    );
    let of_answers = if is_agreement {
        message!("compare-agreement-moved")
    } else {
        message!("compare-accuracy-moved")
    };
    let shares = [
        (of_answers, player.right),
        (message!("compare-late-moved"), player.late),
    ];
    let moved = shares.into_iter().filter(|(_, share)| share.has_moved);
    let moved: Vec<_> = moved
        .map(|(sentence, share)| sentence.with("old", percent(share.old)).with("new", percent(share.new)))
        .collect();
    findings
        .extend((moved.is_empty() && player.result != ChangeVerdict::Worse).then(|| message!("compare-nothing-moved")));
    findings.extend(moved);

    let [old, new] = &player.models;
    findings.extend(
        player
            .has_model_changed
            .then(|| message!("compare-model-changed", old = list(old), new = list(new))),
    );
    findings.extend(player.has_prompt_changed.then(|| message!("compare-prompt-changed")));
    let options = &player.changed_options;
    findings.extend((!options.is_empty()).then(|| message!("compare-options-changed", options = list(options))));
    findings
        .into_iter()
        .map(|finding| finding.with("player", &player.name))
        .collect()
}
