//! A person's direct control, and playback of a match that is still in play.

use shotclock_core::{Builtin, ClockKind, Control, Match, Playback, Played, Replay, Rules, Strategy, Tick};
use shotclock_games::hockey::table::{MALLET_TOP_SPEED, TICK};
use shotclock_games::{dash, hockey};

/// A person in seat 0, against `cpu` if there is another seat.
fn play(rules: &'static Rules, hand: impl Fn(Tick) -> Control, mut watch: impl FnMut(&Match)) -> Played {
    let mut stepper = Match::new(rules, &rules.defaults(), 3, rules.clock(ClockKind::Paused), &[]);
    let mut cpu = Builtin::from(Strategy::Cpu { style: 0, noise: 0.0 }).seat("cpu", 3);
    stepper.seat_person(0).unwrap();
    loop {
        let cues = stepper.settle();
        for cue in &cues {
            assert_eq!(cue.seat, 1);
            let reply = cpu.reply(stepper.game(), cue);
            stepper.reply(cue, reply);
        }
        if stepper.game().is_over() {
            return stepper.finish();
        } else if cues.is_empty() {
            stepper.control(0, hand(stepper.game().tick()));
            stepper.step();
            watch(&stepper);
        }
    }
}

fn flailing(tick: Tick) -> Control {
    [[i16::MIN, -300], [200, i16::MAX], [0, -400]][tick as usize / 40 % 3]
}

#[test]
fn a_persons_match_is_stored_and_verifies() {
    for rules in [&hockey::RULES, &dash::RULES] {
        let played = play(rules, flailing, |_| {});
        let stored: Replay = serde_json::from_str(&serde_json::to_string(&played.replay).unwrap()).unwrap();
        assert_eq!(stored.play(rules).unwrap(), played);
        assert_eq!(played.conduct[0].decisions, 0);
        assert_eq!(
            stored.events.iter().filter(|event| event.seat == 0).count() as Tick,
            played.ticks.div_ceil(40)
        );
    }
}

#[test]
fn a_hand_is_no_faster_than_any_mallet() {
    let mut fastest: f64 = 0.0;
    play(&hockey::RULES, flailing, |stepper| {
        let game: &hockey::Hockey = (stepper.game() as &dyn std::any::Any).downcast_ref().unwrap();
        let mallet = game.rink.mallets[0];
        assert!(mallet.position.y < MALLET_TOP_SPEED * TICK);
        if game.hits == 0 {
            fastest = fastest.max(mallet.velocity.length());
        }
    });
    assert!((500.0..=MALLET_TOP_SPEED + 1e-6).contains(&fastest), "{fastest}");
}

#[test]
fn a_runner_goes_where_its_keys_say() {
    let score = |keys: Control| play(&dash::RULES, |_| keys, |_| {}).outcomes[0].score;
    assert!(score([1, 0]) > 0.0 && score([-1, 0]) == 0.0);
}

#[test]
fn events_may_arrive_after_their_asks() {
    let played = play(&hockey::RULES, flailing, |_| {});
    let mut playback = Playback::new(
        &hockey::RULES,
        &Replay {
            events: Vec::new(),
            ..played.replay.clone()
        },
    )
    .unwrap();
    let mut coming = &played.replay.events[..];
    while !playback.stepper().game().is_over() {
        let next = playback.stepper().game().tick() + 1;
        playback
            .extend(
                coming
                    .split_off(..coming.partition_point(|event| event.tick <= next))
                    .unwrap(),
            )
            .unwrap();
        playback.step(|_, _| {});
    }
    assert_eq!(playback.stepper().clone().finish().hash, played.hash);
}
