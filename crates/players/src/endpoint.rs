//! Where a player's requests go, and which secrets go with them.

use std::net::IpAddr;

use reqwest::Url;
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};

use crate::provider::Provider;
use crate::redact::Redactor;
use crate::{Keys, SetupError, Spec};

pub(crate) const OPTIONS: &[&str] = &["url", "via", "key_env", "header.", "header_env."];

pub(crate) struct Endpoint {
    pub url: Url,
    pub headers: HeaderMap,
    pub redactor: Redactor,
    /// What to do when the server turns the key down.
    pub key_mend: String,
    /// A key that is needed and not set. It stops a run, but not a dry run.
    pub lack: Option<SetupError>,
}

impl Endpoint {
    pub fn new(spec: &Spec, provider: &Provider, model: &str, keys: &Keys) -> Result<Self, SetupError> {
        let url = request_url(base_url(spec, provider)?, provider, model);
        // The provider's key goes to the provider alone, unless the user names it.
        let variables = match spec.text("key_env") {
            Some(named) => vec![named],
            None if is_own(provider, &url) => provider.key_variables.to_vec(),
            None => Vec::new(),
        };
        let unset = |variable: &str| spec.error(format!("{variable} is not set; export it, or put it in .env"));
        let mut headers = Headers { spec, map: HeaderMap::new() };
        let (mut secrets, mut lack) = (Vec::new(), None);
        let json = [("content-type", "application/json"), ("accept", "application/json")];
        for (name, value) in json.into_iter().chain(provider.headers.iter().copied()).chain(spec.family("header.")) {
            headers.set(name, value, false)?;
        }
        let example = provider.key_variables.first().unwrap_or(&"NAME");
        let mut key_mend = format!("no key goes to a `url` of your own unless you name it: add `key_env={example}`");
        match variables.iter().find_map(|variable| Some((variable, keys.get(variable)?))) {
            Some((variable, key)) => {
                let scheme = if provider.key_header == "authorization" { "Bearer " } else { "" };
                headers.set(provider.key_header, &format!("{scheme}{key}"), true)?;
                secrets.push(key);
                key_mend = format!("check the key in {variable}, and that it may use this model");
            }
            None if !variables.is_empty() => lack = Some(unset(&variables.join(" or "))),
            None if provider.url.is_none() && !is_loopback(&url) && spec.family("header_env.").count() == 0 => {
                lack = Some(spec.error(&key_mend));
            }
            None => {}
        }
        for (name, variable) in spec.family("header_env.") {
            match keys.get(variable) {
                Some(value) => headers.set(name, value, true).map(|()| secrets.push(value))?,
                None => lack = Some(unset(variable)),
            }
        }
        // A proxy can echo a key that it holds itself.
        secrets.extend(keys.secrets());
        secrets.extend(provider.key_variables.iter().filter_map(|variable| keys.get(variable)));
        Ok(Self { url, headers: headers.map, redactor: Redactor::new(secrets), key_mend, lack })
    }
}

struct Headers<'a> {
    spec: &'a Spec,
    map: HeaderMap,
}

impl Headers<'_> {
    fn set(&mut self, name: &str, value: &str, secret: bool) -> Result<(), SetupError> {
        let complaint = |why: &str| self.spec.error(format!("the header `{}` {why}", name.escape_debug()));
        let header = HeaderName::try_from(name).map_err(|_| complaint("has no valid name"))?;
        if ["host", "content-length", "transfer-encoding", "accept-encoding"].contains(&header.as_str()) {
            return Err(complaint("cannot be set; remove it"));
        }
        let value = HeaderValue::try_from(value).ok().filter(|_| value.is_ascii());
        let mut value =
            value.ok_or_else(|| complaint("must be one line of ASCII; look for a stray character in it"))?;
        value.set_sensitive(secret);
        self.map.insert(header, value);
        Ok(())
    }
}

pub(crate) fn base_url(spec: &Spec, provider: &Provider) -> Result<Url, SetupError> {
    let missing = || spec.error("give the address of your resource, such as `url=https://NAME.openai.azure.com`");
    let text = spec.text("url").or(provider.url).ok_or_else(missing)?;
    let url = Url::parse(text).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
    url.ok_or_else(|| spec.error("`url` takes an http:// or https:// address, such as http://127.0.0.1:8080/v1"))
}

fn request_url(mut url: Url, provider: &Provider, model: &str) -> Url {
    let mut path = provider.path.replace("{model}", model);
    if url.path().trim_end_matches('/').ends_with("/v1beta") {
        // Google serves previews under a version of their own.
        path = path.replacen("/v1/", "/v1beta/", 1);
    }
    let base = match url.path().trim_end_matches('/') {
        "" if provider.kind == "azure" => "/openai/v1",
        base => base,
    };
    // People paste a whole endpoint, or add a `/v1` that this provider's SDK would add itself.
    let cuts = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
    let base = cuts.rev().find_map(|at| base.strip_suffix(&path[..at])).unwrap_or(base);
    url.set_path(&format!("{base}{path}"));
    url
}

/// Whether `url` is on the provider's own server.
pub(crate) fn is_own(provider: &Provider, url: &Url) -> bool {
    provider.url.and_then(|own| Url::parse(own).ok()).is_some_and(|own| own.origin() == url.origin())
}

pub(crate) fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default();
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host == "localhost" || address.is_ok_and(|ip| ip.to_canonical().is_loopback() || ip.is_unspecified())
}

/// Whether `url` is on a private network, where a server is most likely the user's own.
pub(crate) fn is_private(url: &Url) -> bool {
    const PRIVATE_DOMAINS: [&str; 6] = [".local", ".lan", ".home", ".internal", ".home.arpa", ".ts.net"];
    let host = url.host_str().unwrap_or_default();
    match host.trim_matches(['[', ']']).parse::<IpAddr>().map(|address| address.to_canonical()) {
        Ok(IpAddr::V4(address)) => {
            // 100.64.0.0/10, which virtual private networks use.
            let is_shared_space = matches!(address.octets(), [100, 64..128, ..]);
            address.is_private() || address.is_link_local() || is_shared_space
        }
        Ok(IpAddr::V6(address)) => address.is_unique_local() || address.is_unicast_link_local(),
        Err(_) => {
            !is_loopback(url) && (!host.contains('.') || PRIVATE_DOMAINS.iter().any(|domain| host.ends_with(domain)))
        }
    }
}
