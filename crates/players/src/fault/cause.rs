//! The errors that mean something other than their HTTP status suggests.
//!
//! Providers word a rate limit and an empty account alike, so these rules rest on codes. They have a phrase only where a
//! provider sends no code, and only if the phrase can mean nothing else.

use shotclock_core::Failure;

use super::server_error::ServerError;

/// What an error that is not the model's doing is really about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// The provider wants fewer calls at once.
    Throttled,
    /// The provider is briefly unable to answer.
    Outage,
    /// The account has no money left, or has reached its spend limit.
    Billing,
    /// A quota for the day, or for longer, is used up.
    LongQuota,
    /// One call by itself is over the limit of tokens a minute, so waiting cannot help.
    CallOverRateLimit,
    BadKey,
}

// Everything below is in lower case. The numeric codes are Z.ai's and MiniMax's. Parts of codes are for providers that
// put a scope or a quota's name around them.
const TRUNCATION_PHRASES: &[&str] = &[
    "max completion tokens reached before generating",
    "or model output limit was reached",
];
const BAD_OUTPUT_CODES: &[&str] = &["json_validate_failed", "output_parse_failed", "tool_use_failed"];
const REFUSAL_CODES: &[&str] = &[
    "content_filter",
    "responsibleaipolicyviolation",
    "refusal",
    "cyber_policy",
    "bio_policy",
    "data_inspection_failed",
    "safety_check_failed",
    "1301",
];
const REFUSAL_PHRASES: &[&str] = &[
    "content exists risk",
    "output blocked by content filtering policy",
    "flagged as potentially violating our usage policy",
    "your input was flagged",
    "content violates usage guidelines",
];
const BILLING_CODES: &[&str] = &[
    "credit_balance_exhausted",
    "billing_error",
    "billing_not_active",
    "billing_hard_limit_reached",
    "payment_required",
    "exceeded_current_quota_error",
    "budget_exceeded",
    "arrearage",
    "1008",
    "1113",
];
const BILLING_CODE_PARTS: &[&str] = &[
    "insufficient_quota",
    "usage_limit_exceeded",
    "spend_limit_exceeded",
    "spend_limit_reached",
];
const BILLING_PHRASES: &[&str] = &[
    "credit balance is too low",
    "used all available credits",
    "prepayment credits are depleted",
];
const QUOTA_CODES: &[&str] = &["1304", "1308", "1309", "1310", "2056"];
const QUOTA_PHRASES: &[&str] = &[
    "per day limit exceeded",
    "free-models-per-day",
    "per day (tpd)",
    "per day (rpd)",
];
const BAD_KEY_CODES: &[&str] = &["api_key_invalid", "invalid_api_key", "authentication_error"];
const OUTAGE_CODES: &[&str] = &["server", "server_error", "api_error", "timeout", "provider_unavailable"];

/// The model's failure, if an error is about one prompt or one output. A host's word on that holds through a gateway.
pub(crate) fn model_failure(error: &ServerError) -> Option<Failure> {
    let codes = [&error.codes[..], &error.host_codes].concat();
    let message = [error.message.to_lowercase()];
    let is_against_policy = any_holds(&codes, &["content_policy_violation"]);
    if any_holds(&message, TRUNCATION_PHRASES) {
        Some(Failure::Truncated)
    } else if any_is(&codes, BAD_OUTPUT_CODES) {
        Some(Failure::Unparsable)
    } else {
        (is_against_policy || any_is(&codes, REFUSAL_CODES) || any_holds(&message, REFUSAL_PHRASES))
            .then_some(Failure::Refused)
    }
}

/// What any other error is about, by its codes and words or else by its status. `None` means that neither says.
pub(super) fn cause_of(error: &ServerError) -> Option<Cause> {
    let has = |codes| any_is(&error.codes, codes);
    let has_part = |parts| any_holds(&error.codes, parts);
    // A host's word about an account is about the gateway's.
    let says = |phrases| error.host_codes.is_empty() && any_holds(&[error.message.to_lowercase()], phrases);
    Some(match error.status {
        // OpenRouter reserves credit for each call in flight, and sends this 402 until some of them end.
        _ if has(&["in_flight_budget_exhausted"]) => Cause::Throttled,
        _ if has(BILLING_CODES) || has_part(BILLING_CODE_PARTS) || says(BILLING_PHRASES) => Cause::Billing,
        _ if has(QUOTA_CODES) || has_part(&["perday"]) || says(QUOTA_PHRASES) => Cause::LongQuota,
        _ if says(&["request too large for"]) => Cause::CallOverRateLimit,
        _ if has(BAD_KEY_CODES) || says(&["incorrect api key"]) => Cause::BadKey,
        // An error inside a 200 may have no status.
        None if has_part(&["rate_limit", "overloaded"]) => Cause::Throttled,
        None if has(OUTAGE_CODES) => Cause::Outage,
        Some(401 | 403) => Cause::BadKey,
        Some(402) => Cause::Billing,
        // Groq sends 498 when its flex tier is full.
        Some(429 | 498 | 529) => Cause::Throttled,
        // A 500 is left open, because local servers also send it for a request that they can never serve.
        Some(408 | 409 | 499 | 502..) => Cause::Outage,
        _ => return None,
    })
}

fn any_is(texts: &[String], listed: &[&str]) -> bool {
    texts.iter().any(|text| listed.contains(&text.as_str()))
}

fn any_holds(texts: &[String], parts: &[&str]) -> bool {
    texts.iter().any(|text| parts.iter().any(|part| text.contains(part)))
}
