//! The requests of the view for labelling.

use axum::Json;
use axum::extract::{Path, Query, State};
use serde::Deserialize;
use shotclock_core::Error;
use shotclock_record::store_labels;
use shotclock_report::Disputes;

use super::reply::{Reply, blocking};
use super::runs::PageQuery;
use super::state::SharedServer;
use crate::commands::label::read_label;

#[derive(Deserialize)]
pub struct DisputeQuery {
    all: bool,
    first: u64,
}

/// With no label, it takes back the one that was given.
#[derive(Deserialize)]
pub struct LabelForm {
    case: u64,
    label: Option<String>,
}

pub async fn list(
    State(server): SharedServer,
    Path(name): Path<String>,
    Query(page): Query<PageQuery>,
    Query(query): Query<DisputeQuery>,
) -> Reply<Json<Disputes>> {
    blocking(move || {
        Ok(Json(Disputes::read(
            &server.open(&name)?,
            query.all,
            query.first,
            page.limit(),
        )?))
    })
    .await
}

pub async fn store(
    State(server): SharedServer,
    Path(name): Path<String>,
    Json(form): Json<LabelForm>,
) -> Reply<Json<()>> {
    blocking(move || {
        let run = server.open(&name)?;
        let label = form
            .label
            .map(|text| read_label(&run, form.case, &text))
            .transpose()
            .map_err(Error::Input)?;
        drop(run);
        Ok(Json(store_labels(&server.path(&name)?, &[(form.case, label)])?))
    })
    .await
}
