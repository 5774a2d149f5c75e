//! What models need from outside a run.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use shotclock_core::Result;
use shotclock_players::{FUNCTION_KIND, Function, Keys, Model, Prices, Spec, require_no_key};
use shotclock_record::{Entrant, is_free};

/// The keys, prices and functions that players draw on. A run stores no key and no function.
#[derive(Clone)]
pub struct PlayerResources {
    /// The variables that may hold keys.
    pub keys: Keys,
    /// The prices of models.
    pub prices: Prices,
    /// The functions of the program that hosts Shotclock, by the names of their players.
    pub functions: HashMap<String, Function>,
}

/// A model, with the player that it was set up from.
#[derive(Clone)]
pub struct NamedModel {
    /// The player as the user wrote it.
    pub spec: Spec,
    /// The model.
    pub model: Arc<Model>,
}

impl NamedModel {
    /// Whether it is known to cost nothing.
    pub fn is_free(&self) -> bool {
        self.model.quote().is_none() && is_free(&self.spec, self.model.runs_on_this_machine())
    }

    /// Whether it may charge, and has no price at which a cap in dollars could hold it.
    pub(crate) fn is_unpriced(&self) -> bool {
        self.model.quote().is_none() && !self.is_free()
    }

    /// Whether it is unpriced, and is on another machine or needs a key. Its calls are then capped by default.
    pub(crate) fn is_probably_paid(&self) -> bool {
        let needs_key = self
            .spec
            .options
            .keys()
            .any(|key| key == "key_env" || key.starts_with("header_env."));
        self.is_unpriced() && (needs_key || !self.model.is_local())
    }
}

impl PlayerResources {
    /// Reads the environment and `.env`, and the built-in prices with those of the user's file over them.
    pub fn load(price_file: Option<&Path>) -> Result<Self> {
        Ok(Self {
            keys: Keys::load()?,
            prices: Prices::load(price_file)?,
            functions: HashMap::new(),
        })
    }

    /// The same, for these players. Refuses any of them that spells out a key, since players are stored as written.
    pub fn for_players(&self, entrants: &[Entrant]) -> Result<Self> {
        let keys = self.keys.shared_by(entrants.iter().map(|entrant| &entrant.spec));
        entrants
            .iter()
            .try_for_each(|entrant| require_no_key(&entrant.spec, &keys))?;
        Ok(Self { keys, ..self.clone() })
    }

    /// Sets a model, a program or a function up. It starts nothing and calls no one.
    pub fn model(&self, spec: &Spec) -> Result<NamedModel> {
        let model = match spec.kind == FUNCTION_KIND {
            true => Model::of_function(spec, &self.keys, self.functions.get(&spec.name).cloned())?,
            false => Model::new(spec, &self.keys, &self.prices)?,
        };
        Ok(NamedModel {
            spec: spec.clone(),
            model: Arc::new(model),
        })
    }
}
