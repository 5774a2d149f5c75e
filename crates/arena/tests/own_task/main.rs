//! A task from outside the project is run, stopped, resumed, verified and reported with no change anywhere else.

mod toll;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use shotclock_arena::{Catalogue, RunPlan, RunRequest, Subject, verify};
use shotclock_calls::{Halt, Stop};
use shotclock_core::{Result, Task};
use shotclock_players::Function;
use shotclock_record::RunFile;
use shotclock_report::Report;

struct OwnCatalogue;

impl Catalogue for OwnCatalogue {
    fn task_names(&self) -> Vec<&str> {
        vec!["toll"]
    }

    fn task(&self, _: &str, _: &[(String, String)]) -> Result<Arc<dyn Task>> {
        Ok(Arc::new(toll::Toll::new()))
    }
}

fn plan(subject: Subject, options: &[(&str, &str)], payer: &Function) -> Result<RunPlan> {
    let mut request = RunRequest::new(subject);
    options.iter().try_for_each(|(key, value)| request.set(key, value))?;
    let mut resources = request.load_resources()?;
    resources.functions.insert("payer".into(), payer.clone());
    RunPlan::new(&request, &OwnCatalogue, &resources)
}

fn paying(on_call: impl Fn() + Send + Sync + 'static) -> Function {
    Arc::new(move |_| {
        on_call();
        (Ok(r#"{"way": "PAY"}"#.into()), Duration::from_millis(5))
    })
}

#[test]
fn a_task_with_negative_scores_is_run_stopped_resumed_and_reported() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("toll.db");
    let halt = Halt::default();
    let calls = Arc::new(AtomicU64::new(0));
    let payer = paying({
        let halt = halt.clone();
        let calls = calls.clone();
        move || drop((calls.fetch_add(1, Ordering::Relaxed) == 20).then(|| halt.raise(Stop::Interrupted)))
    });

    let players = ["payer=python", "slow=random,delay=2s", "random", "silent"].map(|player| ("players", player));
    let first = plan(
        Subject::Task("toll".into()),
        &[&players[..], &[("seeds", "60")]].concat(),
        &payer,
    )
    .unwrap();
    assert_eq!(first.estimate().calls, 62);
    assert_eq!(
        first.create(&path).unwrap().play(&halt, drop).unwrap(),
        Some(Stop::Interrupted)
    );
    assert!(!RunFile::open(&path).unwrap().is_complete().unwrap());

    let rest = plan(Subject::Resume(path.clone()), &[], &payer).unwrap();
    assert_eq!(rest.open().unwrap().play(&Halt::default(), drop).unwrap(), None);
    assert_eq!(
        calls.load(Ordering::Relaxed),
        62,
        "two calls warm it up, and none is made twice"
    );

    let run = RunFile::open(&path).unwrap();
    let verification = verify(&run, &OwnCatalogue, &Default::default()).unwrap();
    assert_eq!((verification.matches, verification.faults), (240, Vec::new()));

    let report = Report::new(&run).unwrap();
    let rating = |name: &str| {
        report
            .summary
            .players
            .iter()
            .find(|player| player.name == name)
            .unwrap()
            .rating
            .unwrap()
    };
    assert_eq!(rating("payer").value, -30.5);
    assert!(rating("payer").low < -30.5 && rating("payer").high < 0.0);
    assert!((-100.0..-30.5).contains(&rating("random").value));
    assert_eq!(rating("slow").value, -100.0, "every answer missed the turn's limit");
    assert_eq!(report.summary.players[0].name, "payer");
    assert!(report.to_string().contains("-30.5"), "{report}");
    assert!(!report.charts().is_empty());
}

#[test]
fn what_a_task_cannot_do_is_refused_before_any_play() {
    let refusal = |options: &[(&str, &str)]| {
        plan(Subject::Task("toll".into()), options, &paying(|| {}))
            .err()
            .unwrap()
            .to_string()
    };
    assert!(refusal(&[("players", "cpu")]).contains("cannot play toll"));
    assert!(refusal(&[("players", "human")]).contains("no controls"));
    assert!(refusal(&[("clock", "live")]).contains("cannot be played under the live clock"));
    assert!(refusal(&[("until_decided", "true")]).contains("a lowest and a highest"));
}
