//! Runs of labelled cases, in which everyone answers each case once.

use crate::learner::can_learn;
use crate::options::{OPTIONS, normal_key};
use std::sync::Arc;

use shotclock_core::call::Spec;
use shotclock_core::{CaseSet, ClockKind, Error, Result, Task};
use shotclock_record::LEARNED;
use shotclock_record::{RunFile, TaskSource};
use shotclock_tasks::CaseFile;
use shotclock_tasks::{CaseStore, CaseTask, Source, read_cases};
use shotclock_wording::{Message, message};

use super::new_task::NewTask;
use crate::request::{Experiment, RunRequest};

/// These controls cost nothing, and show what a score is worth. Each has a name and a kind.
const CONTROLS: [(&str, &str); 2] = [("commonest", "fixed"), ("random", "random")];

/// Each case is a single decision already, so a drill of cases is the same as a run of them.
pub(super) fn new_task(file: &Source, request: &RunRequest) -> Result<NewTask> {
    if request.experiment == Experiment::Sweep {
        return Err(Error::Input(message!("cases-no-sweep")));
    }
    let has_current = request.objective.current.as_ref().is_some_and(|name| name != "none");
    let (set, store) = read_cases(
        file,
        &CaseFile {
            has_current,
            ..request.case_file.clone()
        },
        request.first_seed(),
    )?;
    require_no_stray_key(&set)?;
    let task = CaseTask::new(set.clone(), store, request.first_seed(), &request.settings)?;
    if request.clock == Some(ClockKind::Live) || request.pace.is_some() {
        return Err(Error::Input(message!("cases-no-clock")));
    }
    let mut players = request.players.clone();
    if (players.is_empty() || request.tries_learned) && can_learn(&task) {
        players.insert(0, LEARNED.parse()?);
    }
    Ok(NewTask {
        players: with_controls(players, &set),
        source: TaskSource::Cases(set),
        clock: request.clock_of_kind(ClockKind::Paused, task.info())?,
        task: Arc::new(task),
    })
}

/// A key at the end of a TOML file lands in its last table, which is often that of a question's options.
fn require_no_stray_key(set: &CaseSet) -> Result<()> {
    let counted = set
        .questions
        .iter()
        .zip(&set.label_counts)
        .flat_map(|(question, counts)| question.options.iter().zip(counts));
    let mut unused = counted.filter(|&(_, &count)| count == 0).map(|(option, _)| &option.id);
    let stray = unused.find(|id| OPTIONS.iter().any(|option| option.key == normal_key(id)));
    stray.map_or(Ok(()), |key| Err(Error::Input(message!("toml-key-among-options", key))))
}

/// There is no commonest label without labels, and no random answer without options.
fn with_controls(mut players: Vec<Spec>, set: &CaseSet) -> Vec<Spec> {
    let can_play = |&(_, kind): &(&str, &str)| !set.is_graded_by_agreement() && (kind == "fixed" || !set.is_open());
    for (name, kind) in CONTROLS.into_iter().filter(can_play) {
        if !players
            .iter()
            .any(|spec| spec.kind.eq_ignore_ascii_case(kind) && spec.options.is_empty())
        {
            let is_taken = players.iter().any(|spec| spec.name == name);
            let name = if is_taken { String::new() } else { name.to_owned() };
            players.push(Spec {
                name,
                kind: kind.into(),
                ..Spec::default()
            });
        }
    }
    players
}

/// Refuses the options of cases for another task, which is called `name`.
pub(super) fn refuse_options(name: Message, request: &RunRequest, takes_a_brief: bool) -> Result<()> {
    let file = &request.case_file;
    let has_columns = [&file.labels, &file.open, &file.inputs, &file.columns]
        .iter()
        .any(|names| !names.is_empty())
        || !file.questions.is_empty()
        || file.sheet.is_some()
        || file.encoding.is_some();
    let why = if request.limit.is_some() {
        message!("only-cases-limit", name)
    } else if request.rate.is_some() {
        message!("only-cases-rate", name)
    } else if file.keeps_copies {
        message!("only-cases-copies", name)
    } else if file.brief.is_some() && !takes_a_brief || has_columns {
        message!("only-cases-columns", name)
    } else {
        return Ok(());
    };
    Err(Error::Input(why))
}

pub(super) fn stored_task(run: &RunFile, set: &CaseSet, settings: &[(String, String)]) -> Result<Arc<dyn Task>> {
    let mut store = CaseStore::new().map_err(Error::Failed)?;
    let mut copied = Ok(());
    let truths = run.truths()?;
    run.each_case(0..u64::MAX, |seed, mut case| {
        if truths.is_given(seed) && !set.is_open() {
            case.labels = set.by_question(&case.labels, truths.label(seed, &case.labels).as_deref());
            case.logged = None;
        }
        copied = copied.clone().and_then(|()| store.push(case))
    })?;
    copied.map_err(Error::Failed)?;
    Ok(Arc::new(CaseTask::new(
        set.clone(),
        store,
        run.setup.first_seed,
        settings,
    )?))
}
