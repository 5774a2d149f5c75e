//! What models need from outside a run.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use shotclock_core::Result;
use shotclock_players::{Function, Keys, Model, Prices, Spec, require_no_key};
use shotclock_record::{Entrant, is_free};

/// The keys, prices and functions that players draw on. A run stores no key and no function.
#[derive(Clone)]
pub struct PlayerResources {
    pub keys: Keys,
    pub prices: Prices,
    /// The functions of the program that hosts Shotclock, by the names of their players.
    pub functions: HashMap<String, Function>,
}

#[derive(Clone)]
pub struct NamedModel {
    pub spec: Spec,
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
    pub fn is_probably_paid(&self) -> bool {
        let needs_key = self.spec.text("key_env").is_some() || self.spec.family("header_env.").next().is_some();
        self.is_unpriced() && (needs_key || !self.model.is_local())
    }
}

impl PlayerResources {
    /// Reads the environment and `.env`, and the built-in prices with those of the user's file over them.
    pub fn load(price_file: Option<&Path>) -> Result<Self> {
        Ok(Self {
            keys: Keys::load(),
            prices: Prices::load(price_file)?,
            functions: HashMap::new(),
        })
    }

    /// The same, for these players. Refuses any of them that spells out a key, since players are stored as written.
    pub fn for_players(&self, entrants: &[Entrant]) -> Result<Self> {
        let mut specs = entrants.iter().map(|entrant| &entrant.spec);
        let keys = self.keys.shared_by(specs.clone());
        specs.try_for_each(|spec| require_no_key(spec, &keys))?;
        Ok(Self { keys, ..self.clone() })
    }

    /// Sets a model, a program or a function up. It starts nothing and calls no one.
    pub fn model(&self, spec: &Spec) -> Result<NamedModel> {
        let function = self.functions.get(&spec.name).cloned();
        let model = Model::new(spec, &self.keys, &self.prices)?.with_function(function);
        Ok(NamedModel {
            spec: spec.clone(),
            model: Arc::new(model),
        })
    }
}
