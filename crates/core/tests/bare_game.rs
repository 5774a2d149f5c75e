//! A game with no optional capability can be played, and whatever needs one gives a clear error.

use std::time::Duration;

use serde_json::json;
use shotclock_core::{
    Ask, Capability, Channel, ClockKind, Cue, Digest, Drill, Game, Input, Layout, Match, OpenAsks, Outcome, Question,
    QuestionKind, Rules, Seat, Strategy, Tempo, Tick, conformance, play_builtins,
};

/// The player scores a point for each of five turns on which it answers `YES`.
#[derive(Clone, Default)]
struct Agree {
    turn: Tick,
    points: u32,
    asks: OpenAsks,
}

const OPTIONS: [&str; 2] = ["NO", "YES"];

static RULES: Rules = Rules {
    name: "agree",
    version: 1,
    previous: None,
    seats: 1,
    tempo: Tempo::Turns(Duration::from_secs(1)),
    default_clock: ClockKind::Paused,
    default_think_time: Duration::ZERO,
    default_players: &["random", "silent"],
    settings: &[],
    figures: &[],
    cautions: &[],
    breakdowns: Vec::new,
    questions: &["agree"],
    pacing: None,
    score_label: "points",
    has_goals: false,
    asks_for_plan: false,
    layout: Layout::SideBySide,
    controls: None,
    styles: &[],
    start: |_, _| {
        let mut game = Agree::default();
        game.asks.raise(0, Channel::Move);
        Box::new(game)
    },
    constant: |answer, _| Ok(vec![u8::from(answer != Some("NO"))]),
    spell: |picks| Some(OPTIONS.get(usize::from(*picks.first()?))?.to_string()),
};

impl Game for Agree {
    fn tick(&self) -> Tick {
        self.turn
    }

    fn step(&mut self) {
        self.turn += 1;
        self.asks.raise(0, Channel::Move);
    }

    fn is_over(&self) -> bool {
        self.turn >= 5
    }

    fn open_asks(&self) -> &OpenAsks {
        &self.asks
    }

    fn ask(&self, _: &Cue) -> Ask {
        let question = Question::new(
            "agree",
            QuestionKind::YesNo,
            "Do you agree?",
            OPTIONS.map(|id| (id, id)),
        );
        Ask {
            brief: "Agree.".into(),
            state: json!({}),
            questions: vec![question],
            table: None,
            delay: None,
            is_state_last: false,
            is_request: false,
            picture: None,
        }
    }

    fn menu(&self, _: &Cue) -> Vec<Vec<u8>> {
        vec![vec![0, 1]]
    }

    fn land(&mut self, seat: Seat, channel: Channel, input: &Input) {
        self.asks.close(seat, channel);
        self.points += u32::from(*input == Input::Answer(vec![1]));
    }

    fn outcome(&self, _: Seat) -> Outcome {
        Outcome {
            score: self.points.into(),
            ending: "finished",
            figures: Vec::new(),
        }
    }

    fn best_score(&self) -> f64 {
        5.0
    }

    fn digest(&self, digest: &mut Digest) {
        digest.word(self.points);
    }
}

#[test]
fn it_conforms_and_can_be_played() {
    assert_eq!(conformance::check(&RULES, 0..2), Ok(()));
    let score = |strategy: Strategy| {
        let clock = RULES.clock(ClockKind::Paused);
        play_builtins(&RULES, &RULES.defaults(), 1, clock, &[("player", &strategy.into())]).outcomes[0].score
    };
    assert_eq!(score(Strategy::fixed(&RULES, None).unwrap()), 5.0);
    assert_eq!(score(Strategy::Silent), 0.0);
    assert_eq!(score(Strategy::Cpu { style: 0, noise: 0.0 }), 0.0);
}

#[test]
fn each_missing_capability_is_an_error() {
    let clock = RULES.clock(ClockKind::Paused);
    let no_solver = "agree has no solver, so `cpu` cannot play it and it has no drills";
    assert_eq!(Strategy::cpu(&RULES, None, 0.0).unwrap_err().to_string(), no_solver);
    assert_eq!(
        Drill::new(&RULES, &RULES.defaults(), 1, clock)
            .err()
            .unwrap()
            .to_string(),
        no_solver
    );
    assert_eq!(
        RULES.require(Capability::Drawing),
        Err(RULES.lacks(Capability::Drawing))
    );

    let mut stepper = Match::new(&RULES, &RULES.defaults(), 1, clock, &[]);
    assert_eq!(stepper.seat_person(0), Err(RULES.lacks(Capability::HumanControl)));
    assert_eq!(stepper.coach(0), Err(RULES.lacks(Capability::Coaching)));
}

#[test]
fn a_false_declaration_is_caught() {
    static CLAIMS_A_SOLVER: Rules = Rules {
        styles: &["best"],
        ..RULES
    };
    assert!(
        conformance::check(&CLAIMS_A_SOLVER, 0..1)
            .unwrap_err()
            .contains("solver")
    );
}
