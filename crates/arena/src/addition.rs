//! Adds players to a stored run.

use shotclock_core::{Error, Result, Task};
use shotclock_players::Spec;
use shotclock_record::{Entrant, Setup, Stage};
use shotclock_wording::{Message, message};

use crate::catalogue::Catalogue;
use crate::new_setup::complete_players;
use crate::request::RunRequest;
use crate::roster::{enter_after, locate_bots};

/// Returns the stored setup with the request's new players, and what the user should know.
pub(crate) fn with_added_players(
    stored: &Setup,
    request: &RunRequest,
    task: &dyn Task,
    catalogue: &dyn Catalogue,
) -> Result<(Setup, Vec<Message>)> {
    if request.added.is_empty() {
        return Ok((stored.clone(), Vec::new()));
    }
    if stored.until_decided {
        return Err(Error::Input(message!("add-until-decided")));
    }
    let mut newcomers = Vec::new();
    let mut notes = Vec::new();
    for spec in locate_bots(request.added.clone(), "".as_ref())? {
        // Giving the same command again after a stop must not pay for the same player twice.
        match twin_of(&spec, &stored.entrants, catalogue)? {
            Some(twin) => notes.push(message!("add-twin", twin)),
            None => newcomers.push(spec),
        }
    }
    let mut setup = stored.clone();
    if !newcomers.is_empty() {
        setup.earlier_stages.push(Stage {
            players: stored.entrants.len(),
            seeds: stored.seeds,
        });
        setup.entrants = enter_after(setup.entrants, newcomers, catalogue)?;
        complete_players(&mut setup, request, task, catalogue)?;
    }
    Ok((setup, notes))
}

/// Returns the name of a stored player that is the same as this one, unless this one has another name.
fn twin_of<'a>(spec: &Spec, stored: &'a [Entrant], catalogue: &dyn Catalogue) -> Result<Option<&'a str>> {
    let unnamed = Spec {
        name: String::new(),
        ..spec.clone()
    };
    let entered = enter_after(stored.to_vec(), vec![unnamed], catalogue)?;
    let Entrant { spec: own, bot, .. } = &entered[stored.len()];
    let is_twin = |other: &&Entrant| {
        let renamed = Spec {
            name: other.spec.name.clone(),
            ..own.clone()
        };
        (spec.name.is_empty() || spec.name == other.spec.name)
            && renamed == other.spec
            && *bot == other.bot
            && !other.follows_old_rule()
    };
    Ok(stored.iter().find(is_twin).map(Entrant::name))
}
