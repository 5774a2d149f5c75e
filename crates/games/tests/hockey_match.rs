//! Hockey through the stepper: when answers land, what stands in for them, and what is counted.

use std::any::Any;
use std::time::Duration;

use shotclock_core::ClockKind::{Charged, Paused};
use shotclock_core::*;
use shotclock_games::hockey::side::Source;
use shotclock_games::hockey::{Hockey, RULES};

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn cpu(noise: f64) -> Builtin {
    Strategy::Cpu { style: 0, noise }.into()
}

fn play(seed: u64, clock: ClockKind, a: &Builtin, b: &Builtin) -> Played {
    play_builtins(
        &RULES,
        &RULES.defaults(),
        seed,
        RULES.clock(clock),
        &[("a", a), ("b", b)],
    )
}

fn hockey(stepper: &Match) -> &Hockey {
    (stepper.game() as &dyn Any).downcast_ref().unwrap()
}

fn figure(outcome: &Outcome, key: &str) -> Ratio {
    outcome.figures[RULES.figures.iter().position(|figure| figure.key == key).unwrap()]
}

/// A match at its first shot, with `playbook` given by both seats.
fn first_shot(clock: Clock, playbook: Picks) -> (Match, Cue) {
    let mut stepper = Match::new(&RULES, &RULES.defaults(), 1, clock, &[]);
    for cue in stepper.run_to_cues() {
        stepper.reply(
            &cue,
            Reply {
                input: Input::Answer(playbook.clone()),
                latency: ms(60_000),
            },
        );
    }
    let cue = stepper.run_to_cues()[0];
    (stepper, cue)
}

fn full_playbook() -> Picks {
    (RULES.constant)(Some("C8"), Channel::Plan).unwrap()
}

/// How many ticks after the ask the seat first has a plan, and its source.
fn first_plan(clock: Clock, playbook: Picks, input: Input, latency: Duration) -> Option<(Tick, Source)> {
    let (mut stepper, cue) = first_shot(clock, playbook);
    stepper.reply(&cue, Reply { input, latency });
    let waiting = hockey(&stepper).rink.mallets;
    while stepper.settle().is_empty() && stepper.game().tick() < cue.tick + 30 {
        let side = &hockey(&stepper).sides[cue.seat];
        assert_eq!(
            hockey(&stepper).rink.mallets,
            waiting,
            "a mallet moved before it had a plan"
        );
        if side.motor.plan.is_some() {
            return Some((stepper.game().tick() - cue.tick, side.source));
        }
        stepper.step();
    }
    None
}

#[test]
fn an_answer_has_no_effect_until_it_lands() {
    let answer = || Input::Answer(vec![7, 0, 0, 0, 0]);
    assert_eq!(
        first_plan(RULES.clock(Paused), full_playbook(), answer(), ms(9000)),
        Some((15, Source::Answer))
    );
    assert_eq!(
        first_plan(RULES.clock(Charged), full_playbook(), answer(), ms(50)),
        Some((6, Source::Answer))
    );
}

#[test]
fn the_playbook_stands_in_for_an_unusable_reply_on_its_landing_tick() {
    for input in [Input::Failed(Failure::Unparsable), Input::Answer(vec![8, 0, 0, 0, 0])] {
        let plan = first_plan(RULES.clock(Charged), full_playbook(), input, ms(100));
        assert!(matches!(plan, Some((12, Source::StandIn(_)))), "{plan:?}");
    }
}

#[test]
fn nothing_stands_in_for_a_slow_reply() {
    let strict = Clock {
        deadline: Some(ms(50)),
        ..RULES.clock(Charged)
    };
    assert_eq!(
        first_plan(strict, full_playbook(), Input::Failed(Failure::Unparsable), ms(100)),
        None
    );
    assert_eq!(
        first_plan(
            RULES.clock(Paused),
            full_playbook(),
            Input::Failed(Failure::Timeout),
            ms(100)
        ),
        None
    );
}

#[test]
fn a_row_with_a_blank_is_no_move() {
    let mut playbook = full_playbook();
    playbook.iter_mut().step_by(5).for_each(|pick| *pick = BLANK);
    assert_eq!(
        first_plan(
            RULES.clock(Paused),
            playbook.clone(),
            Input::Failed(Failure::Empty),
            ms(0)
        ),
        None
    );
    playbook[5] = 0;
    let (stepper, _) = first_shot(RULES.clock(Paused), playbook);
    assert_eq!(figure(&stepper.game().outcome(0), "playbook_rows"), Ratio::of(1));
}

#[test]
fn an_answer_that_the_puck_outruns_is_late() {
    let played = play(
        1,
        Charged,
        &Builtin {
            delay: ms(2500),
            ..cpu(0.0)
        },
        &cpu(0.0),
    );
    let Conduct {
        decisions, failures, ..
    } = &played.conduct[0];
    assert!(*decisions > 0 && failures[&Failure::Late] == *decisions);
    assert_eq!(figure(&played.outcomes[0], "playbook_stand_ins").sum, 0.0);
}

#[test]
fn every_conceded_goal_counts_against_the_save_rate() {
    for seed in 0..30 {
        let played = play(seed, Paused, &Strategy::Random.into(), &cpu(0.3));
        for seat in 0..2 {
            let Ratio {
                sum: saves,
                count: chances,
            } = figure(&played.outcomes[seat], "save_rate");
            assert_eq!(chances - saves, played.outcomes[1 - seat].score);
        }
    }
}

#[test]
fn every_answer_has_a_prediction_error_and_no_playbook_move_does() {
    let mut lingering = 0.0;
    for seed in 0..30 {
        let played = play(seed, Paused, &Strategy::Random.into(), &Strategy::Random.into());
        for (outcome, conduct) in played.outcomes.iter().zip(&played.conduct) {
            let answers = f64::from(conduct.decisions - conduct.failures.values().sum::<u32>());
            assert_eq!(figure(outcome, "unreachable_rate").count, answers);
            assert_eq!(figure(outcome, "prediction_error_px").count, answers);
            lingering += figure(outcome, "playbook_lingering").sum;
        }
    }
    assert!(lingering > 0.0);
}

#[test]
fn the_hit_limit_ends_a_match() {
    let settings = RULES.configure([("goals", 99), ("max_hits", 10)]).unwrap();
    let played = play_builtins(
        &RULES,
        &settings,
        1,
        RULES.clock(Paused),
        &[("a", &cpu(0.0)), ("b", &cpu(0.0))],
    );
    assert_eq!(played.outcomes[0].ending, "max_hits");
}

#[test]
fn the_limits_grow_with_the_goals_unless_they_are_set() {
    let values = |changes: &[(&str, u32)]| {
        let settings = RULES.configure(changes.iter().copied()).unwrap();
        settings.iter().map(|(_, value)| value).collect::<Vec<_>>()
    };
    assert_eq!(values(&[("goals", 1)]), [1, 100, 300]);
    assert_eq!(values(&[("goals", 7)]), [7, 234, 700]);
    // A stored replay gives every setting, so it plays as it always did.
    assert_eq!(values(&[("max_hits", 100), ("goals", 7)]), [7, 100, 700]);
}

#[test]
fn a_tampered_replay_does_not_give_its_hash() {
    let played = play(1, Paused, &cpu(0.1), &cpu(0.1));
    for index in 0..played.replay.events.len() {
        let mut replay = played.replay.clone();
        if let Input::Answer(picks) = &mut replay.events[index].input {
            picks[1] ^= 1;
            assert_ne!(replay.play(&RULES).map(|again| again.hash), Ok(played.hash.clone()));
        }
    }
}

#[test]
fn the_two_ends_are_exact_mirrors() {
    static FROM_NEAR: Rules = Rules {
        start: |settings, seed| Box::new(Hockey::served_by(0, settings, seed)),
        ..RULES
    };
    static FROM_FAR: Rules = Rules {
        start: |settings, seed| Box::new(Hockey::served_by(1, settings, seed)),
        ..RULES
    };
    for seed in 0..20 {
        let [mut near, mut far] =
            [&FROM_NEAR, &FROM_FAR].map(|rules| Match::new(rules, &RULES.defaults(), seed, RULES.clock(Paused), &[]));
        let mut players = ["a", "b"].map(|name| cpu(0.3).seat(name, seed));
        while !near.game().is_over() {
            for cue in near.run_to_cues() {
                // Both playbooks are asked for at once, and the far match has already given its cues.
                let mirrored = Cue {
                    seat: 1 - cue.seat,
                    ..cue
                };
                if cue.channel == Channel::Move || cue.seat == 0 {
                    assert!(far.run_to_cues().contains(&mirrored));
                }
                assert_eq!(hockey(&near).rink, -hockey(&far).rink);
                assert_eq!(near.game().ask(&cue), far.game().ask(&mirrored));
                assert_eq!(
                    near.game().solver().unwrap().solve(&cue, 0, 3),
                    far.game().solver().unwrap().solve(&mirrored, 0, 3)
                );
                let reply = players[cue.seat].reply(near.game(), &cue);
                near.reply(&cue, reply.clone());
                far.reply(&mirrored, reply);
            }
        }
        assert_eq!(far.run_to_cues(), []);
        assert!(near.finish().outcomes.iter().eq(far.finish().outcomes.iter().rev()));
    }
}

#[test]
fn asks_differ_in_their_order_of_options_but_never_in_shape() {
    let asks: Vec<Ask> = (0..10)
        .map(|seed| {
            let game = Hockey::new(&RULES.defaults(), seed);
            game.ask(&Cue {
                seat: game.server,
                channel: Channel::Move,
                number: 1,
                tick: 0,
                delay: 15,
            })
        })
        .collect();
    assert!(asks.iter().all(|ask| ask.shape() == asks[0].shape()));
    assert!(asks.iter().any(|ask| ask.questions[1] != asks[0].questions[1]));
}

#[test]
fn fixed_takes_option_ids_in_any_case_and_order() {
    let picks = |answer| (RULES.constant)(Some(answer), Channel::Move);
    assert_eq!(picks("bank_left + c3"), Ok(vec![2, 3, 0, 4, 3]));
    assert_eq!(
        picks("BANK_LEFY").unwrap_err().to_string(),
        "unknown hockey option `BANK_LEFY`; did you mean `BANK_LEFT`?"
    );
    assert_eq!(
        picks("C1+C2").unwrap_err().to_string(),
        "`C1` and `C2` answer the same question; keep one"
    );
    assert_eq!(
        (RULES.constant)(Some("MID_CENTER+P1"), Channel::Plan).unwrap()[..6],
        [1, 5, 1, 0, 4, 0]
    );
}
