//! Works out the URL that a player's requests go to, and what sort of place that is.

use std::net::IpAddr;

use reqwest::Url;

use crate::error::SetupError;
use crate::provider::{Api, Provider};
use crate::spec::Spec;

/// Each customer's resource has a name of its own under one of these, and Microsoft answers for all of them.
const AZURE_DOMAINS: [&str; 3] = [
    ".openai.azure.com",
    ".cognitiveservices.azure.com",
    ".services.ai.azure.com",
];
const PRIVATE_DOMAINS: &[&str] = &[".local", ".lan", ".home", ".internal", ".home.arpa", ".ts.net"];

/// The player's `url`, or else the provider's own.
pub(crate) fn base_url(spec: &Spec, provider: &Provider) -> Result<Url, SetupError> {
    let Some(text) = spec.text("url").or(provider.url) else {
        return Err(spec.error("give the address of your resource, such as `url=https://NAME.openai.azure.com`"));
    };
    let url = Url::parse(text)
        .ok()
        .filter(|url| ["http", "https"].contains(&url.scheme()));
    url.ok_or_else(|| spec.error("`url` takes an http:// or https:// address, such as http://127.0.0.1:8080/v1"))
}

/// Adds the endpoint's path to a base URL.
pub(crate) fn request_url(mut url: Url, provider: &Provider, model: &str) -> Url {
    let base = base_path(&url, provider);
    let mut path = provider.path.replace("{model}", model);
    if provider.api == Api::Gemini && needs_gemini_beta(&base, model) {
        path = path.replacen("/v1/", "/v1beta/", 1);
    }
    let mut base = without_start_of(&path, &base);
    if provider.api == Api::Ollama {
        base = without_start_of("/v1/chat/completions", base);
    }
    url.set_path(&format!("{base}{path}"));
    url
}

/// People paste a whole endpoint, or add a `/v1` that the provider's SDK would add itself.
fn without_start_of<'a>(path: &str, base: &'a str) -> &'a str {
    let segment_ends = path
        .match_indices('/')
        .map(|(position, _)| position)
        .chain([path.len()]);
    segment_ends
        .rev()
        .find_map(|end| base.strip_suffix(&path[..end]))
        .unwrap_or(base)
}

/// The path of a base URL. A bare address gets the provider's usual path, where the server is known to be that provider.
fn base_path(url: &Url, provider: &Provider) -> String {
    let path_of = |url: &Url| url.path().trim_end_matches('/').to_owned();
    let given = path_of(url);
    if !given.is_empty() {
        return given;
    }
    match usual_url(provider) {
        Some(usual) if provider.is_self_hosted || is_own(provider, url) => path_of(&usual),
        Some(_) => given,
        // Only Azure has no usual URL.
        None => "/openai/v1".to_owned(),
    }
}

/// Google serves its `-latest` aliases only under `/v1beta`, where previews also appear first.
fn needs_gemini_beta(base_path: &str, model: &str) -> bool {
    match base_path.split('/').find(|segment| ["v1", "v1beta"].contains(segment)) {
        Some(chosen_version) => chosen_version == "v1beta",
        None => model
            .split('-')
            .any(|word| ["latest", "preview", "exp"].contains(&word)),
    }
}

fn usual_url(provider: &Provider) -> Option<Url> {
    Url::parse(provider.url?).ok()
}

/// Whether `url` is the provider's own server. For a server that users run themselves, any port of this machine is.
pub(crate) fn is_own(provider: &Provider, url: &Url) -> bool {
    if provider.is_self_hosted {
        return is_loopback(url);
    }
    if provider.kind == "azure" {
        let is_azures = |domain: &&str| url.domain().is_some_and(|host| host.ends_with(domain));
        return url.scheme() == "https" && AZURE_DOMAINS.iter().any(is_azures);
    }
    usual_url(provider).is_some_and(|usual| usual.origin() == url.origin())
}

/// Whether `url` is on this machine.
pub(crate) fn is_loopback(url: &Url) -> bool {
    let is_this_machine = |address: IpAddr| address.is_loopback() || address.is_unspecified();
    url.host_str() == Some("localhost") || ip_address(url).is_some_and(is_this_machine)
}

/// Whether `url` is on neither this machine nor a private network, where a server is most likely the user's own.
pub(crate) fn is_public(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default();
    let is_private = match ip_address(url) {
        Some(IpAddr::V4(address)) => {
            // Virtual private networks use 100.64.0.0/10.
            let is_shared_space = matches!(address.octets(), [100, 64..128, ..]);
            address.is_private() || address.is_link_local() || is_shared_space
        }
        Some(IpAddr::V6(address)) => address.is_unique_local() || address.is_unicast_link_local(),
        None => !host.contains('.') || PRIVATE_DOMAINS.iter().any(|domain| host.ends_with(domain)),
    };
    !is_private && !is_loopback(url)
}

fn ip_address(url: &Url) -> Option<IpAddr> {
    let address: IpAddr = url.host_str()?.trim_matches(['[', ']']).parse().ok()?;
    Some(address.to_canonical())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn azures_key_goes_only_to_its_own_domains_over_https() {
        let azure = Provider::of(&"azure:m".parse().unwrap()).unwrap();
        let gets_key = |url: &str| is_own(azure, &url.parse().unwrap());
        assert!(gets_key("https://mine.openai.azure.com/openai/v1"));
        assert!(gets_key("https://mine.services.ai.azure.com"));
        for url in [
            "http://mine.openai.azure.com",
            "https://mine.openai.azure.com.example",
            "https://mine.openai.azure.com@proxy.example",
            "https://proxy.example/.openai.azure.com",
        ] {
            assert!(!gets_key(url), "{url}");
        }
    }
}
