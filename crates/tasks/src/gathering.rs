//! Stores the cases that can be graded, and learns what can be known only from all of them.

use shotclock_core::{Case, CaseSet, Digest, open_answer};
use shotclock_wording::{Message, message};

use crate::case_file::CaseFile;
use crate::case_store::CaseStore;
use crate::copies::CopyFinder;

const MAX_CASES: u64 = 10_000_000;
const SKIPPED_LINES_KEPT: usize = 5;

pub(crate) struct Gathering<'a> {
    pub set: CaseSet,
    file: &'a CaseFile,
    store: CaseStore,
    digest: Digest,
    copies: CopyFinder,
    /// How many open answers are known, and how many of those have prose.
    answers: u64,
    with_prose: u64,
    /// The compared paths that no known answer has yet.
    unmet_paths: Vec<String>,
}

impl<'a> Gathering<'a> {
    pub fn new(set: CaseSet, file: &'a CaseFile) -> Result<Self, Message> {
        Ok(Self {
            unmet_paths: set.compared.clone(),
            set,
            file,
            store: CaseStore::new()?,
            digest: Digest::default(),
            copies: CopyFinder::default(),
            answers: 0,
            with_prose: 0,
        })
    }

    /// Takes whatever case was made of the row on this line.
    pub fn add(&mut self, line: u64, case: Option<Case>) -> Result<(), Message> {
        let set = &mut self.set;
        let Some(case) = case.filter(|case| self.file.has_current || !case.lacks_answer()) else {
            set.unlabelled += 1;
            set.unlabelled_lines
                .extend((set.unlabelled_lines.len() < SKIPPED_LINES_KEPT).then_some(line));
            return Ok(());
        };
        set.count += 1;
        if set.count > MAX_CASES {
            return Err(message!("file-too-many-cases"));
        }
        let questions = case.questions.as_deref().unwrap_or_default();
        match &case.logged {
            None => [case.state.as_bytes(), &case.labels, questions.as_bytes()]
                .iter()
                .for_each(|part| self.digest.bytes(part)),
            Some(logged) => [&case.state, questions, &serde_json::json!(logged).to_string()]
                .iter()
                .for_each(|part| self.digest.long_text(part)),
        }
        let known = case
            .logged
            .as_ref()
            .and_then(|logged| logged.label.as_ref().or(logged.response.as_ref()));
        if let Some(answer) = known.filter(|_| set.is_open()) {
            self.answers += 1;
            self.with_prose += u64::from(answer.values().any(open_answer::has_prose));
            self.unmet_paths
                .retain(|path| !answer.values().any(|part| open_answer::has_part(part, path)));
        }
        self.copies.add(&case, set);
        self.store.push(case)
    }

    pub fn finish(self, seed: u64) -> Result<(CaseSet, CaseStore), Message> {
        let Self { mut set, mut store, .. } = self;
        if set.count == 0 {
            return Err(message!("file-no-answers", rows = set.unlabelled));
        }
        if let Some(path) = self.unmet_paths.first().filter(|_| self.answers > 0) {
            return Err(message!("chat-no-such-part", path));
        }
        if set.compared.is_empty() && 2 * self.with_prose > self.answers {
            return Err(if set.is_chat {
                message!("chat-prose")
            } else {
                message!("file-prose")
            });
        }
        set.hash = self.digest.hex();
        self.copies.finish(&mut set, &mut store, self.file.keeps_copies)?;
        store.shuffle(seed);
        Ok((set, store))
    }
}
