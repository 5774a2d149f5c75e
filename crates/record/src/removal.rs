//! Takes a player out of a run. Its matches go, and every call stays on record.

use crate::journal::{close, open_for_writing};
use std::collections::HashMap;

use rusqlite::{Connection, params};
use serde_json::json;
use shotclock_core::{Error, Result};
use shotclock_wording::message;

use crate::call_rows::set_calls_aside;
use crate::setup::Setup;
use crate::writer::Writer;

/// `new_ids` has each match that stays. Numbers are negated on the way, so that no row meets one that has yet to move.
const RENUMBER: &str = "
    DELETE FROM matches WHERE id NOT IN (SELECT old FROM new_ids);
    DELETE FROM replays WHERE match NOT IN (SELECT old FROM new_ids);
    DELETE FROM readings WHERE match NOT IN (SELECT old FROM new_ids);
    UPDATE matches SET id = -(SELECT new FROM new_ids WHERE old = id);
    UPDATE matches SET id = -id;
    UPDATE replays SET match = -(SELECT new FROM new_ids WHERE old = match);
    UPDATE replays SET match = -match;
    UPDATE readings SET match = -(SELECT new FROM new_ids WHERE old = match);
    UPDATE readings SET match = -match;
    UPDATE requests SET match = -(SELECT new FROM new_ids WHERE old = match) WHERE match > 0;
    UPDATE requests SET match = -match WHERE match < 0;
    UPDATE requests SET seat = -seat WHERE match = 0 AND seat > :place;
    UPDATE requests SET seat = -seat - 1 WHERE seat < 0;
    UPDATE requests SET player = player - (player > :place), called = called - (called > :place);
    UPDATE matches SET seats = (
        SELECT json_group_array(json_set(value, '$.player', (value ->> 'player') - ((value ->> 'player') > :place)))
        FROM json_each(seats)
    );
    UPDATE seeds SET players = players - (players > :place)";

impl Writer {
    /// Takes the player in this place out of the run whose setup is `stored`, all at once or not at all.
    pub fn drop_player(&self, stored: &Setup, place: usize) -> Result<()> {
        let rewrite = || {
            let mut db = open_for_writing(self.path())?;
            let transaction = db.transaction()?;
            remove(&transaction, stored, place)?;
            transaction.commit().map(|()| close(db))
        };
        rewrite().map_err(|why| Error::Failed(message!("cannot-write", path = self.path(), why = why.to_string())))
    }
}

fn remove(db: &Connection, stored: &Setup, place: usize) -> rusqlite::Result<()> {
    let setup = stored.without(place);
    db.execute_batch("CREATE TEMP TABLE new_ids (old INTEGER PRIMARY KEY, new INTEGER NOT NULL)")?;
    let mut insert = db.prepare("INSERT INTO new_ids VALUES (?, ?)")?;
    for seed in stored.own_seeds() {
        let scheduled =
            |setup: &Setup| Vec::from_iter(setup.match_ids_of(seed).filter_map(|id| setup.scheduled_match(id)));
        let old_ids: HashMap<_, _> = scheduled(stored)
            .into_iter()
            .map(|old| ((old.players, old.delay), old.id))
            .collect();
        for new in scheduled(&setup) {
            let old_places = new.players.iter().map(|&player| player + usize::from(player >= place));
            insert.execute(params![old_ids.get(&(old_places.collect(), new.delay)), new.id])?;
        }
    }
    let is_dropped = format!("(player = {place} OR player >= {})", stored.entrants.len());
    let has_no_match = "match > 0 AND match NOT IN (SELECT old FROM new_ids)";
    db.execute_batch(&set_calls_aside(
        &format!("{is_dropped} OR {has_no_match}"),
        &is_dropped,
    ))?;
    db.execute(
        "UPDATE seeds SET players = ? WHERE players IS NULL",
        [stored.first_player_count()],
    )?;
    db.execute_batch(&RENUMBER.replace(":place", &place.to_string()))?;
    db.execute("UPDATE run SET setup = ?", [json!(setup)]).map(drop)
}
