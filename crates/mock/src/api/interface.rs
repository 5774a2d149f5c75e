//! What every API provides.

use serde_json::Value;

use crate::call::Call;
use crate::check::{Checked, Rejection};

pub(crate) trait Api: Sync {
    /// Checks a request, and makes up the reply to it.
    fn answer(&self, call: &Call) -> Checked<Value>;

    /// The body of an error in this API's layout.
    fn error(&self, status: u16, message: &str) -> Value;

    /// The key that a request carries.
    fn key<'a>(&self, call: &Call<'a>) -> Option<&'a str> {
        call.bearer_token()
    }

    /// The rejection of a wrong or missing key.
    fn bad_key(&self, _given: Option<&str>) -> Rejection {
        Rejection::new(401, "invalid API key")
    }

    /// Says how long to wait after a 429, either in the error or in the headers that this returns.
    fn ask_to_wait(&self, _error: &mut Value, milliseconds: u32) -> Vec<(String, String)> {
        vec![("retry-after-ms".into(), milliseconds.to_string())]
    }
}
