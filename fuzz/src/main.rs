//! One binary for every target, since linking is most of the build. `FUZZ_TARGET` picks.
#![no_main]

use std::sync::LazyLock;

static TARGET: LazyLock<fn(&str)> =
    LazyLock::new(|| shotclock_fuzz::target(&std::env::var("FUZZ_TARGET").unwrap_or_default()));

libfuzzer_sys::fuzz_target!(|data: &[u8]| TARGET(&String::from_utf8_lossy(data)));
