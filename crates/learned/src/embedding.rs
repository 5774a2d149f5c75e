//! Runs a sentence embedding model. Its files are data: a graph of arithmetic, and a table of tokens.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use rten::{Model, ModelOptions, NodeId, RunOptions, ThreadPool};
use serde_json::Value;
use shotclock_core::Digest;
use shotclock_wording::{Message, message};
use tokenizers::{EncodeOptions, Override, Tokenizer, TruncationParams};

use crate::hub::{self, MODEL_FILES, POOLING_FILE, TOKENIZER_FILE};

const MOST_TOKENS: usize = 256;
const OUTPUTS: [&str; 3] = ["sentence_embedding", "last_hidden_state", "token_embeddings"];

thread_local! {
    /// A text is embedded on one core, as each of a busy server's requests would be.
    static ONE_CORE: Arc<ThreadPool> = Arc::new(ThreadPool::with_num_threads(1));
}

pub struct Embedder {
    /// The model's commit on Hugging Face, or for a folder a hash of its file.
    pub revision: String,
    model: Model,
    tokenizer: Tokenizer,
    inputs: Vec<(NodeId, Input)>,
    output: NodeId,
    pooling: Pooling,
}

#[derive(Clone, Copy)]
enum Input {
    Tokens,
    Positions,
    Constant(i32),
}

#[derive(Clone, Copy)]
enum Pooling {
    Mean,
    First,
    Last,
    Max,
}

impl Embedder {
    /// Loads the model in a folder, or else the one of this name on Hugging Face. It must be of any `revision` given.
    pub fn load(name: &str, revision: Option<&str>) -> Result<Self, Message> {
        let embedder = match Path::new(name).is_dir() {
            true => Self::in_folder(Path::new(name), None)?,
            false => hub::fetch(name, revision).and_then(|(folder, commit)| Self::in_folder(&folder, Some(commit)))?,
        };
        match revision.filter(|&wanted| wanted != embedder.revision) {
            Some(wanted) => Err(message!("embedding-changed", wanted, found = embedder.revision)),
            None => embedder.embed("A first text shows that it runs.").map(|_| embedder),
        }
    }

    fn in_folder(folder: &Path, commit: Option<String>) -> Result<Self, Message> {
        let file = MODEL_FILES
            .iter()
            .map(|file| folder.join(file))
            .find(|file| file.is_file());
        let file = file
            .filter(|_| folder.join(TOKENIZER_FILE).is_file())
            .ok_or(message!("embedding-lacks-files"))?;
        let model = ModelOptions::with_all_ops()
            .prepack_weights(true)
            .load_file(&file)
            .map_err(unsuitable)?;
        let input = |&id: &NodeId| match model.node_info(id).and_then(|info| info.name()).unwrap_or_default() {
            "input_ids" => Ok((id, Input::Tokens)),
            "position_ids" => Ok((id, Input::Positions)),
            "attention_mask" => Ok((id, Input::Constant(1))),
            "token_type_ids" => Ok((id, Input::Constant(0))),
            _ => Err(message!("embedding-other-kind")),
        };
        let mut outputs = OUTPUTS.iter().filter_map(|name| model.find_node(name));
        let hash_of_file = || {
            let mut digest = Digest::default();
            fs::read(&file)
                .map(|bytes| digest.bytes(&bytes))
                .map(|()| digest.hex())
                .map_err(unsuitable)
        };
        Ok(Self {
            revision: commit.map_or_else(hash_of_file, Ok)?,
            tokenizer: tokenizers::from_file(folder.join(TOKENIZER_FILE)).map_err(unsuitable)?,
            inputs: model.input_ids().iter().map(input).collect::<Result<_, _>>()?,
            output: outputs
                .find(|id| model.output_ids().contains(id))
                .ok_or(message!("embedding-other-kind"))?,
            pooling: Pooling::in_file(&folder.join(POOLING_FILE)),
            model,
        })
    }

    /// Returns a vector of length 1.
    pub(crate) fn embed(&self, text: &str) -> Result<Vec<f32>, Message> {
        let own_limit = self
            .tokenizer
            .get_truncation()
            .map_or(MOST_TOKENS, |own| own.max_length);
        let mut truncation = TruncationParams::default();
        truncation.max_length = own_limit.min(MOST_TOKENS);
        let mut options = EncodeOptions::default();
        options.padding = Override::Off;
        options.truncation = truncation.into();
        let encodings = self.tokenizer.encode(text, &options).wait().map_err(unsuitable)?;
        let mut tokens: Vec<i32> = encodings
            .iter()
            .flat_map(|encoding| encoding.ids())
            .map(|&id| id as i32)
            .collect();
        // A model cannot run on no tokens at all.
        tokens.resize(tokens.len().max(1), 0);
        let tensor = |&(id, input): &(NodeId, Input)| {
            let values = match input {
                Input::Tokens => tokens.clone(),
                Input::Positions => (0..tokens.len() as i32).collect(),
                Input::Constant(value) => vec![value; tokens.len()],
            };
            Ok((
                id,
                rten::Value::from_shape([1, tokens.len()], values)
                    .map_err(unsuitable)?
                    .into(),
            ))
        };
        let inputs = self.inputs.iter().map(tensor).collect::<Result<_, Message>>()?;
        let options = RunOptions::default().with_thread_pool(Some(ONE_CORE.with(Arc::clone)));
        let [output] = self
            .model
            .run_n(inputs, [self.output], Some(options))
            .map_err(unsuitable)?;
        let mut vector = match output.clone().into_shape_vec::<f32, 3>() {
            Ok(([.., width], by_token)) => self.pooling.pool(by_token.chunks(width.max(1))),
            _ => output.into_shape_vec::<f32, 2>().map_err(unsuitable)?.1,
        };
        normalise(&mut vector);
        Ok(vector)
    }
}

impl Pooling {
    /// Most models take the mean, and so is one taken to that does not say.
    fn in_file(path: &Path) -> Self {
        let config: Value = fs::read(path)
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .unwrap_or_default();
        let modes = [
            ("cls_token", Self::First),
            ("lasttoken", Self::Last),
            ("max_tokens", Self::Max),
        ];
        let is_named = |name: &str| {
            config[format!("pooling_mode_{name}")] == true || config["pooling_mode"].as_str() == name.split('_').next()
        };
        modes
            .into_iter()
            .find(|(name, _)| is_named(name))
            .map_or(Self::Mean, |(_, mode)| mode)
    }

    /// A sum serves for a mean, since the result is normalised.
    fn pool<'a>(self, tokens: impl Iterator<Item = &'a [f32]>) -> Vec<f32> {
        let combine = |so_far: f32, next: f32| match self {
            Self::Mean => so_far + next,
            Self::First => so_far,
            Self::Last => next,
            Self::Max => so_far.max(next),
        };
        let pooled = tokens
            .map(<[f32]>::to_vec)
            .reduce(|so_far, next| so_far.into_iter().zip(next).map(|(a, b)| combine(a, b)).collect());
        pooled.unwrap_or_default()
    }
}

pub(crate) fn normalise(vector: &mut [f32]) {
    let length = vector.iter().map(|value| value * value).sum::<f32>().sqrt();
    vector
        .iter_mut()
        .for_each(|value| *value = if length.is_normal() { *value / length } else { 0.0 });
}

fn unsuitable(why: impl ToString) -> Message {
    message!("embedding-cannot-run", why = why.to_string())
}
