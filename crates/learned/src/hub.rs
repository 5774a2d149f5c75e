//! Fetches an embedding model into Hugging Face's usual cache, unless it is there already.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use indicatif::{ProgressBar, ProgressStyle};
use reqwest::blocking::{Client, Response};
use reqwest::{Method, StatusCode};
use serde_json::Value;
use shotclock_wording::{Message, message};

pub(crate) const TOKENIZER_FILE: &str = "tokenizer.json";
pub(crate) const POOLING_FILE: &str = "1_Pooling/config.json";
const CONFIG_FILE: &str = "config.json";
/// The quantised files come first.
pub(crate) const MODEL_FILES: [&str; 7] = [
    "onnx/model_quantized.onnx",
    "onnx/model_int8.onnx",
    "onnx/model_quint8_avx2.onnx",
    "onnx/model_qint8_avx512_vnni.onnx",
    "model_quantized.onnx",
    "onnx/model.onnx",
    "model.onnx",
];
/// Marks a snapshot that has every file that is needed. Another program may have fetched only some.
const COMPLETE_MARK: &str = ".shotclock-complete";

/// Returns the folder that holds the model's files, and their commit.
pub(crate) fn fetch(name: &str, revision: Option<&str>) -> Result<(PathBuf, String), Message> {
    if !is_model_name(name) {
        return Err(message!("embedding-bad-name"));
    }
    let repository = cache_folder().join(format!("models--{}", name.replace('/', "--")));
    let snapshot = |commit: &str| (repository.join("snapshots").join(commit), commit.to_owned());
    let main = repository.join("refs/main");
    let known = revision.map(str::to_owned).or_else(|| fs::read_to_string(&main).ok());
    let cached = known.filter(|commit| is_commit(commit)).map(|commit| snapshot(&commit));
    let is_usable = |(folder, _): &(PathBuf, String)| MODEL_FILES.iter().any(|file| folder.join(file).is_file());
    let cached = cached.filter(is_usable);
    if let Some(cached) = cached.clone().filter(|(folder, _)| folder.join(COMPLETE_MARK).exists()) {
        return Ok(cached);
    }
    let download = || {
        let hub = Hub::new()?;
        let revision = revision.unwrap_or("main");
        let (folder, commit) = snapshot(&hub.commit(name, revision)?.ok_or(message!("embedding-not-found"))?);
        let tokenizer = hub.get(name, revision, TOKENIZER_FILE)?;
        save(
            tokenizer.ok_or(message!("embedding-lacks-files"))?,
            &folder.join(TOKENIZER_FILE),
        )?;
        let mut models = MODEL_FILES
            .iter()
            .map(|file| Ok(hub.get(name, revision, file)?.map(|model| (file, model))));
        let (file, model) = models
            .find_map(Result::<_, Message>::transpose)
            .ok_or(message!("embedding-lacks-files"))??;
        save(model, &folder.join(file))?;
        hub.pooling(name, revision)?
            .map_or(Ok(()), |pooling| save(pooling, &folder.join(POOLING_FILE)))?;
        write(&folder.join(COMPLETE_MARK), &mut io::empty())?;
        if revision == "main" {
            write(&main, &mut commit.as_bytes())?;
        }
        Ok((folder, commit))
    };
    download().or_else(|why| cached.ok_or(why))
}

struct Hub {
    client: Client,
    address: String,
}

impl Hub {
    fn new() -> Result<Self, Message> {
        if env::var("HF_HUB_OFFLINE").is_ok_and(|value| ["1", "true", "on", "yes"].contains(&&*value.to_lowercase())) {
            return Err(cannot_fetch("HF_HUB_OFFLINE is set"));
        }
        #[allow(deprecated, reason = "ring builds with a C compiler alone")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let client = Client::builder()
            .timeout(Duration::from_secs(300))
            .connect_timeout(Duration::from_secs(15));
        let address = env::var("HF_ENDPOINT").unwrap_or("https://huggingface.co".into());
        Ok(Self {
            client: client.build().map_err(cannot_fetch)?,
            address,
        })
    }

    /// Asks about a small file, since the hub sends a large one from elsewhere and without its commit.
    fn commit(&self, name: &str, revision: &str) -> Result<Option<String>, Message> {
        let response = self.request(Method::HEAD, name, revision, CONFIG_FILE)?;
        let commit = response.and_then(|it| Some(it.headers().get("x-repo-commit")?.to_str().ok()?.to_owned()));
        Ok(commit.filter(|commit| is_commit(commit)))
    }

    fn get(&self, name: &str, revision: &str, file: &str) -> Result<Option<Response>, Message> {
        self.request(Method::GET, name, revision, file)
    }

    /// Returns `None` if there is no such file for the public.
    fn request(&self, method: Method, name: &str, revision: &str, file: &str) -> Result<Option<Response>, Message> {
        let url = format!(
            "{}/{name}/resolve/{revision}/{file}",
            self.address.trim_end_matches('/')
        );
        let failed = |why: reqwest::Error| cannot_fetch(why.without_url());
        let response = self.client.request(method, url).send().map_err(failed)?;
        match response.status() {
            StatusCode::NOT_FOUND | StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => Ok(None),
            _ => response.error_for_status().map(Some).map_err(failed),
        }
    }

    /// A converted model leaves its pooling with the original, which its configuration names.
    fn pooling(&self, name: &str, revision: &str) -> Result<Option<Response>, Message> {
        if let Some(own) = self.get(name, revision, POOLING_FILE)? {
            return Ok(Some(own));
        }
        let config = self
            .get(name, revision, CONFIG_FILE)?
            .and_then(|config| serde_json::from_reader::<_, Value>(config).ok());
        match config.unwrap_or_default()["_name_or_path"]
            .as_str()
            .filter(|original| is_model_name(original))
        {
            Some(original) => self.get(original, "main", POOLING_FILE),
            None => Ok(None),
        }
    }
}

fn save(response: Response, path: &Path) -> Result<(), Message> {
    if path.is_file() {
        return Ok(());
    }
    let style =
        ProgressStyle::with_template("{bar:30.cyan/dim} {bytes}/{total_bytes} {msg}").expect("the template is valid");
    let bar = ProgressBar::new(response.content_length().unwrap_or(0)).with_style(style.progress_chars("━╸─"));
    bar.set_message(path.file_name().unwrap_or_default().display().to_string());
    let saved = write(path, &mut bar.wrap_read(response));
    bar.finish_and_clear();
    saved
}

/// The file appears whole or not at all.
fn write(path: &Path, contents: &mut impl io::Read) -> Result<(), Message> {
    let folder = path.parent().unwrap_or(path);
    let mut draft = fs::create_dir_all(folder)
        .and_then(|()| tempfile::NamedTempFile::new_in(folder))
        .map_err(cannot_fetch)?;
    io::copy(contents, &mut draft).map_err(cannot_fetch)?;
    draft.persist(path).map(drop).map_err(cannot_fetch)
}

fn cache_folder() -> PathBuf {
    let folder = |variable| {
        env::var_os(variable)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    let user_cache = || folder("XDG_CACHE_HOME").unwrap_or(env::home_dir().unwrap_or_default().join(".cache"));
    folder("HF_HUB_CACHE").unwrap_or_else(|| {
        folder("HF_HOME")
            .unwrap_or(user_cache().join("huggingface"))
            .join("hub")
    })
}

fn is_model_name(name: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(char::is_alphanumeric) && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    name.split_once('/')
        .is_some_and(|(owner, model)| is_part(owner) && is_part(model))
}

fn is_commit(text: &str) -> bool {
    text.len() == 40 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn cannot_fetch(why: impl ToString) -> Message {
    message!("embedding-cannot-fetch", why = why.to_string())
}
