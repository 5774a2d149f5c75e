//! Lists the types that the page exchanges with the server, or finds in a saved report.

#[path = "../../../wasm/src/declarations.rs"]
mod declarations;

use shotclock_record::{CallRecord, CallReply};
use shotclock_report::CasePage;

use self::declarations::Declarations;
use super::actions::{CheckForm, CheckReply, EnteredKey, EstimateReply, ServerInfo, StartReply};
use super::cases::UploadReply;
use super::run_list::RunList;
use super::runs::{MatchPage, ServedReport};
use super::watch::{ControlMessage, LiveMessage};
use crate::commands::html::EmbeddedRun;

#[test]
fn the_generated_types_are_current() {
    Declarations::default()
        .with::<shotclock_report::CaseOrder>()
        .with::<CasePage>()
        .with::<CheckForm>()
        .with::<CheckReply>()
        .with::<ControlMessage>()
        .with::<shotclock_report::Disputes>()
        .with::<EmbeddedRun>()
        .with::<EnteredKey>()
        .with::<EstimateReply>()
        .with::<LiveMessage>()
        .with::<MatchPage>()
        .with::<RunList>()
        .with::<ServedReport>()
        .with::<ServerInfo>()
        .with::<StartReply>()
        .with::<UploadReply>()
        // `Decision` names these only in a string, which ts-rs cannot follow.
        .with::<CallRecord>()
        .with::<CallReply>()
        .assert_current("server.ts");
}
