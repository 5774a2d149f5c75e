//! How a module exchanges JSON with the page, through its own memory.
//!
//! The page writes a request at the address that `reserve` returns, and calls `respond`. The reply, which is
//! `{"ok": ...}` or `{"error": ...}`, is then at the address that `buffer` returns.

use std::cell::RefCell;

use serde::Serialize;
use serde::de::DeserializeOwned;
use shotclock_wording::Message;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *const u8 {
    BUFFER.with_borrow_mut(|bytes| bytes.resize(length, 0));
    buffer()
}

#[unsafe(no_mangle)]
extern "C" fn buffer() -> *const u8 {
    BUFFER.with_borrow(|bytes| bytes.as_ptr())
}

/// Answers the request in the buffer, and returns the length of the reply.
pub fn answer<Request: DeserializeOwned>(respond: impl FnOnce(Request) -> Result<Vec<u8>, Message>) -> usize {
    BUFFER.with_borrow_mut(|bytes| {
        let request = serde_json::from_slice(bytes).map_err(|why| Message::verbatim(why.to_string()));
        let reply = request.and_then(respond);
        *bytes = reply.unwrap_or_else(|error| serde_json::json!({"error": error}).to_string().into_bytes());
        bytes.len()
    })
}

pub fn ok<T: Serialize>(ok: T) -> Result<Vec<u8>, Message> {
    #[derive(Serialize)]
    struct Reply<T> {
        ok: T,
    }
    serde_json::to_vec(&Reply { ok }).map_err(|why| Message::verbatim(why.to_string()))
}
