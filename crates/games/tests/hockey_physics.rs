//! What must hold of the puck whatever the mallets do.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shotclock_core::{Builtin, ClockKind, Rng, Strategy as Player, play_builtins};
use shotclock_games::hockey::RULES;
use shotclock_games::hockey::flight::{Body, Leg};
use shotclock_games::hockey::physics::Rink;
use shotclock_games::hockey::table::*;
use shotclock_games::hockey::vector::{Vector, xy};

/// Rounding, in px.
const SLOP: f64 = 0.001;

fn vector(limit: Vector) -> impl Strategy<Value = Vector> {
    (-limit.x..limit.x, -limit.y..limit.y).prop_map(|(x, y)| xy(x, y))
}

fn puck() -> impl Strategy<Value = Body> {
    (
        vector(PUCK_LIMIT),
        vector(xy(PUCK_TOP_SPEED, PUCK_TOP_SPEED)),
        prop_oneof![Just(1.0), 0.0..0.1],
    )
        .prop_map(|(position, velocity, share)| Body {
            position,
            velocity: velocity.capped(PUCK_TOP_SPEED) * share,
        })
}

fn rink() -> impl Strategy<Value = Rink> {
    let rinks = (puck(), vector(MALLET_LIMIT), vector(MALLET_LIMIT)).prop_map(|(puck, near, far)| {
        let mallets = [confine(near), -confine(far)].map(|position| Body {
            position,
            velocity: Vector::ZERO,
        });
        Rink {
            tick: 0,
            flight: Leg::new(puck, 0.0),
            mallets,
        }
    });
    rinks.prop_filter("the puck starts clear", |rink| {
        rink.mallets
            .iter()
            .all(|mallet| mallet.position.distance(rink.puck().position) > TOUCH)
    })
}

fn is_on_the_table(puck: Vector) -> bool {
    let corner = xy(puck.x.abs(), puck.y.abs());
    let in_mouth = corner.x < POST.x && corner.y <= HALF_LENGTH + SLOP;
    let inside_walls = corner.x <= PUCK_LIMIT.x + SLOP && (corner.y <= PUCK_LIMIT.y + SLOP || in_mouth);
    inside_walls && corner.distance(POST) >= PUCK_RADIUS + POST_RADIUS - SLOP
}

fn player() -> impl Strategy<Value = Builtin> {
    let fixed = Player::fixed(&RULES, None).unwrap();
    let all = vec![
        Player::Silent,
        Player::Random,
        fixed,
        Player::Cpu { style: 0, noise: 0.3 },
    ];
    (proptest::sample::select(all), prop_oneof![0..400u64, 0..100_000u64]).prop_map(|(strategy, delay)| Builtin {
        strategy,
        delay: Duration::from_millis(delay),
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// Mallets that ram the puck pin it against walls, posts and each other far more often than any player does.
    #[test]
    fn the_puck_stays_on_the_table_and_outside_the_mallets(mut rink in rink(), seed: u64) {
        let mut rng = Rng::new(seed);
        for _ in 0..1500 {
            let before = rink;
            let contacts = rink.step(rink.mallets.map(|mallet| {
                let lead = xy(rng.between(-15.0, 15.0), rng.between(-15.0, 15.0));
                (before.puck().position + lead - mallet.position).unit() * MALLET_TOP_SPEED
            }));
            let puck = rink.puck();
            prop_assert!(is_on_the_table(puck.position), "{puck:?}");
            prop_assert!(puck.velocity.length() <= PUCK_TOP_SPEED + SLOP);
            // Too short a step to clear a mallet, so a puck that went through one would be seen inside it.
            prop_assert!(puck.position.distance(before.puck().position) <= PUCK_TOP_SPEED * TICK + SLOP);
            for (seat, mallet) in rink.mallets.iter().enumerate() {
                let own = turned(seat, mallet.position);
                prop_assert!(own.distance(confine(own)) <= SLOP, "{mallet:?}");
                prop_assert!(mallet.position.distance(puck.position) >= TOUCH - SLOP, "{mallet:?} {puck:?}");
            }
            if let Some(seat) = contacts.conceded {
                let own = turned(seat, puck.position);
                prop_assert!(own.x.abs() < HALF_MOUTH && (own.y + HALF_LENGTH).abs() <= SLOP, "{puck:?}");
                break;
            }
        }
    }

    #[test]
    fn no_wall_or_post_adds_energy(puck in puck()) {
        let mut leg = Leg::new(puck, 0.0);
        while let Some(next) = Some(leg).filter(|leg| leg.end < 30.0).and_then(|leg| leg.next()) {
            prop_assert!(next.launch.velocity.length() < leg.at(leg.end).velocity.length());
            prop_assert!(is_on_the_table(next.launch.position));
            leg = next;
        }
    }

    #[test]
    fn the_forecast_is_exact_until_a_touch(mut rink in rink()) {
        let mut forecast = rink.flight;
        while rink.tick < 600 && rink.step([Vector::ZERO; 2]) == Default::default() {
            prop_assert_eq!(forecast.follow(rink.now()), rink.puck());
        }
    }

    #[test]
    fn every_match_ends_within_its_limits(a in player(), b in player(), seed: u64, limit in 1..60u32) {
        let settings = RULES.configure([("max_seconds", limit)]).unwrap();
        let played = play_builtins(&RULES, &settings, seed, RULES.clock(ClockKind::Charged), &[("a", &a), ("b", &b)]);
        let won = played.outcomes.iter().any(|outcome| outcome.score == 3.0);
        prop_assert!(played.ticks <= limit * TICK_RATE);
        prop_assert_eq!(played.outcomes[0].ending == "goals", won);
    }
}
