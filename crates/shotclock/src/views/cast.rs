//! How a match and its players are labelled on screen.

use shotclock_broadcast::{MOST_FIELDS, Player, Timing};
use shotclock_core::{Badge, Colour, PlayerColours, Role, palette};
use shotclock_record::{Entrant, Setup};
use shotclock_wording::{Message, label, message, millis};

pub fn match_title(setup: &Setup, id: u64) -> Message {
    let seed = setup.seed_of(id).unwrap_or_default().to_string();
    let mut title = message!(
        "match-title",
        title = setup.title(),
        seed,
        clock = label(setup.clock.kind.name())
    );
    if let Some(delay) = setup.delay_of(id) {
        title = message!("match-with-delay", title, delay = millis(delay.as_secs_f64() * 1e3));
    }
    if setup.clock.pace != 1.0 {
        title = message!("match-with-pace", title, pace = setup.clock.pace.to_string());
    }
    title
}

/// Labels the entrants who share a screen.
pub fn players_on_screen(setup: &Setup, places: &[usize], colours: &PlayerColours) -> Vec<Player> {
    let mut players: Vec<Player> = places
        .iter()
        .map(|&place| player(&setup.entrants[place], colours.of(setup.entrants[place].name(), place)))
        .collect();
    // Colours repeat in a large run, and two players on one screen must not share one unless the user says so.
    let mut used: Vec<Colour> = players
        .iter()
        .filter_map(|player| colours.fixed(&player.badge.name))
        .collect();
    let badges = players.iter_mut().map(|player| &mut player.badge);
    for badge in badges.filter(|badge| colours.fixed(&badge.name).is_none()) {
        let mut choices = [badge.colour].into_iter().chain((0..MOST_FIELDS).map(palette::player));
        badge.colour = choices.find(|colour| !used.contains(colour)).unwrap_or(badge.colour);
        used.push(badge.colour);
    }
    players
}

fn player(entrant: &Entrant, colour: Colour) -> Player {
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
            colour,
        },
        kind,
        timing,
    }
}
