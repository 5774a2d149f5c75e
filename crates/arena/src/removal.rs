//! Takes players out of a stored run that they keep from finishing.

use std::collections::BTreeSet;

use shotclock_core::{Error, Result, Role, unknown};
use shotclock_record::Hybrid;
use shotclock_record::{Entrant, RunFile, Setup, Writer};
use shotclock_wording::message;

use crate::request::{RunRequest, Subject};

impl RunRequest {
    /// Takes the players that the request drops out of its run, or none of them if any must stay.
    pub fn drop_players(&self) -> Result<()> {
        let (Subject::Resume(path), [_, ..]) = (&self.subject, &self.dropped[..]) else {
            return Ok(());
        };
        RunFile::open(path)?;
        let writer = Writer::open(path)?;
        let run = RunFile::open(path)?;
        if run.is_complete()? {
            return Err(Error::Input(message!("drop-complete")));
        }
        if run.setup.until_decided && run.match_count()? > 0 {
            return Err(Error::Input(message!("drop-until-decided")));
        }
        let names = || run.setup.entrants.iter().map(Entrant::name);
        let place_of = |name: &String| {
            let place = names().position(|known| known == name);
            place.ok_or_else(|| Error::Input(unknown("player", name, names())))
        };
        let places: BTreeSet<usize> = self.dropped.iter().map(place_of).collect::<Result<_>>()?;
        let rest = places
            .iter()
            .rfold(run.setup.clone(), |setup, &place| setup.without(place));
        require_playable(&run.setup, &rest, &places)?;

        let mut setup = run.setup.clone();
        drop(run);
        for &place in places.iter().rev() {
            writer.drop_player(&setup, place)?;
            setup = setup.without(place);
        }
        Ok(())
    }
}

fn require_playable(stored: &Setup, rest: &Setup, dropped: &BTreeSet<usize>) -> Result<()> {
    let halves = |hybrid: &Entrant, setup: &Setup| {
        let hybrid = Hybrid::new(&hybrid.spec, &setup.entrants).ok()?;
        Some(hybrid.halves.map(|half| setup.entrants[half].name().to_owned()))
    };
    let mut hybrids = rest.entrants.iter().filter(|entrant| entrant.is_hybrid());
    let is_fixture =
        |&&place: &&usize| stored.entrants[place].role == Role::Control || stored.sweep_opponent() == Some(place);
    let why = if let Some(&place) = dropped.iter().find(is_fixture) {
        message!("drop-control", player = stored.entrants[place].name())
    } else if let Some(place) = stored.reference_player().filter(|place| dropped.contains(place)) {
        message!("drop-current", player = stored.entrants[place].name())
    } else if let Some(hybrid) = hybrids.find(|hybrid| halves(hybrid, rest) != halves(hybrid, stored)) {
        message!("drop-half", hybrid = hybrid.name())
    } else if rest.entrants.len() < rest.seats {
        message!("drop-too-many")
    } else {
        return Ok(());
    };
    Err(Error::Input(why))
}
