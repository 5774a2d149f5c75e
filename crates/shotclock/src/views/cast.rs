//! How a match and its players are labelled on screen.

use shotclock_broadcast::{MOST_FIELDS, Player, Timing};
use shotclock_core::{Badge, Role, palette};
use shotclock_record::{Entrant, Setup};
use shotclock_wording::millis;

pub fn match_title(setup: &Setup, id: u64) -> String {
    let seed = setup.seed_of(id).unwrap_or_default();
    let delay = setup.delay_of(id).map(|delay| millis(delay.as_secs_f64() * 1e3));
    let delay = delay.map_or(String::new(), |delay| format!(" · delay {delay}"));
    let pace = if setup.clock.pace == 1.0 {
        String::new()
    } else {
        format!(" · pace {}×", setup.clock.pace)
    };
    format!(
        "{} · seed {seed}{delay} · {} clock{pace}",
        setup.title(),
        setup.clock.kind.name()
    )
}

/// Labels the entrants who share a screen.
pub fn players_on_screen(setup: &Setup, places: &[usize]) -> Vec<Player> {
    let mut players: Vec<Player> = places
        .iter()
        .map(|&place| player(place, &setup.entrants[place]))
        .collect();
    // Colours repeat in a large run, and two players on one screen must not share one.
    let mut used = Vec::new();
    for badge in players.iter_mut().map(|player| &mut player.badge) {
        let mut choices = [badge.colour].into_iter().chain((0..MOST_FIELDS).map(palette::player));
        badge.colour = choices.find(|colour| !used.contains(colour)).unwrap_or(badge.colour);
        used.push(badge.colour);
    }
    players
}

fn player(place: usize, entrant: &Entrant) -> Player {
    let spec = &entrant.spec;
    let timing = if entrant.role == Role::Model {
        Timing::Measured
    } else {
        Timing::Simulated
    };
    let kind = match (entrant.role, spec.kind.as_str()) {
        _ if entrant.is_person() => "person".to_owned(),
        (Role::Reference, _) if !entrant.is_hybrid() => "built-in solver".to_owned(),
        (Role::Control, _) => "built-in control".to_owned(),
        // Paths on the user's machine do not belong in a video.
        (_, "exec" | "python") => "program".to_owned(),
        _ if entrant.bot.is_some() => "JavaScript bot".to_owned(),
        (_, kind) => format!("{kind}:{}", spec.model.as_deref().unwrap_or_default()),
    };
    Player {
        badge: Badge {
            name: entrant.name().to_owned(),
            colour: palette::player(place),
        },
        kind,
        timing,
    }
}
