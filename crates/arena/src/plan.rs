//! Checks and costs a request, and opens its run file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use shotclock_bots::Engine;
use shotclock_calls::{Budget, NamedModel, PlayerResources, queues, require_cap_can_hold, require_old_prices};
use shotclock_core::{Error, Result, SampleAsks, Task};
use shotclock_players::trust_needed;
use shotclock_record::{Bills, Entrant, Header, Replica, RunFile, Setup, Writer};
use shotclock_wording::{Message, message};

use crate::addition::with_added_players;
use crate::catalogue::Catalogue;
use crate::estimate::{CallingPlayer, Estimate, Past};
use crate::learner::Learner;
use crate::live_matches::LiveMatches;
use crate::new_setup::new_setup;
use crate::open_run::{CheckedRun, OpenRun};
use crate::player::{Player, set_up_players};
use crate::request::{RunRequest, Subject};
use crate::source::started_task;
use crate::trial::{RequestPreview, first_requests, try_templates};
use crate::workload::Workload;

const DEFAULT_FOLDER: &str = "runs";

/// A run that has been checked and costed. It has called no model, written no file, and started no program but a
/// simulator.
pub struct RunPlan {
    run: CheckedRun,
    notes: Vec<Message>,
    /// How many of the players came from the run that is being resumed.
    stored_players: usize,
}

impl RunPlan {
    /// Plans a new run, or the rest of a stored one at the prices that it has been using.
    pub fn new(request: &RunRequest, catalogue: &dyn Catalogue, resources: &PlayerResources) -> Result<Self> {
        if let Subject::Resume(path) = &request.subject {
            return Self::of_rest(&RunFile::open(path)?, request, catalogue, resources);
        }
        let (setup, task) = new_setup(request, catalogue, &resources.keys)?;
        Self::of_setup(setup, None, task, request.clone(), catalogue, resources)
    }

    fn of_rest(
        run: &RunFile,
        request: &RunRequest,
        catalogue: &dyn Catalogue,
        resources: &PlayerResources,
    ) -> Result<Self> {
        if request.completes && !(run.setup.until_decided && run.setup.source.drops_losers()) {
            return Err(Error::Input(message!("resume-complete-unused")));
        }
        let task = started_task(run, catalogue, request)?;
        let mut stored_prices = match run.calls.prices()? {
            Some(stored) => stored,
            None => {
                let at_todays_prices = set_up_players(&run.setup, &*task, catalogue.bot_support(), resources)?;
                require_old_prices(
                    &run.calls,
                    &at_todays_prices.iter().map(Player::model).collect::<Vec<_>>(),
                )?;
                Default::default()
            }
        };
        // A player that was dropped, or failed to join, leaves its name free for another at another price.
        stored_prices.retain(|name, _| run.setup.entrants.iter().any(|entrant| entrant.name() == name));
        let resources = PlayerResources {
            prices: resources.prices.with_stored(stored_prices),
            ..resources.clone()
        };
        let request = RunRequest {
            caps: request.caps.or(run.caps),
            ..request.clone()
        };
        let (setup, notes) = with_added_players(&run.setup, &request, &*task, catalogue)?;
        let setup = setup.lengthened(request.length())?;
        let mut plan = Self::of_setup(setup, Some(run), task, request, catalogue, &resources)?;
        plan.stored_players = run.setup.entrants.len();
        plan.notes.extend(notes);
        let old_hybrids = run.setup.entrants.iter().filter(|entrant| entrant.follows_old_rule());
        plan.notes
            .extend(old_hybrids.map(|hybrid| message!("hybrid-old-rule", name = hybrid.name())));
        Ok(plan)
    }

    fn of_setup(
        mut setup: Setup,
        stored: Option<&RunFile>,
        task: Arc<dyn Task>,
        request: RunRequest,
        catalogue: &dyn Catalogue,
        resources: &PlayerResources,
    ) -> Result<Self> {
        let caps = request.caps;
        let mut workload = stored.map_or_else(|| Ok(Workload::whole(&setup)), |run| Workload::left_of(run, &setup))?;
        if let Some(run) = stored.filter(|_| request.completes) {
            workload.add_skipped(run)?;
        }
        let players = set_up_players(&setup, &*task, catalogue.bot_support(), resources)?;
        let models: Vec<_> = players.iter().map(Player::model).collect();
        let mut is_needed = vec![false; players.len()];
        for (place, player) in players
            .iter()
            .enumerate()
            .filter(|(place, _)| workload.matches_each[*place] > 0)
        {
            player
                .answered_by(place)
                .into_iter()
                .chain([place])
                .for_each(|needed| is_needed[needed] = true);
        }
        let needed_models = needed_models(&models, &is_needed);
        needed_models
            .iter()
            .try_for_each(|model| require_cap_can_hold(model, caps))?;
        let mut notes = try_templates(&setup, &*task, &needed_models)?;
        let mut learners = BTreeMap::new();
        for place in (0..players.len()).filter(|&place| matches!(players[place], Player::Learned) && is_needed[place]) {
            let learner = Learner::new(&setup.entrants[place], &setup, &*task, stored, &request.case_file)?;
            setup.entrants[place].training = Some(learner.training.clone());
            learners.insert(place, learner);
        }
        let queues = queues(setup.shard, setup.rate.is_some(), &models);

        let is_local = |place: &usize| {
            setup.entrants[*place].is_learned()
                || models[*place]
                    .as_ref()
                    .is_some_and(|named| named.model.runs_on_this_machine())
        };
        setup.local_players = (0..models.len()).filter(is_local).collect();

        let sample_asks = match &setup.sweep {
            _ if needed_models.is_empty() => SampleAsks::default(),
            Some(delays) => task.sample_asks_of_sweep(setup.clock, delays),
            None => task.sample_asks(setup.clock),
        };
        for (named, largest) in needed_models.iter().zip(sample_asks.largest.iter().cycle()) {
            named
                .model
                .requests(largest)
                .map_err(|why| Error::Input(message!("plan-largest-case", why = Message::from(why))))?;
        }
        let calling_player = |place: usize| {
            let answered_by = players[place].answered_by(place).into_iter();
            let models = answered_by
                .filter_map(|called| models[called].as_ref().zip(queues[called].as_ref()))
                .collect();
            CallingPlayer {
                name: setup.entrants[place].name(),
                models,
            }
        };
        let calling: Vec<_> = (0..players.len()).map(calling_player).collect();
        let past = match stored {
            Some(run) => Past {
                spent: Budget::after_calls(&run.calls, &models, caps, setup.shard, |_| None)?.spent(),
                // Bills say nothing of new prices, or of the models that a run has stopped calling.
                bills: (request.prices.is_none() && !request.completes)
                    .then(|| Bills::read(run))
                    .transpose()?,
            },
            None => Past::default(),
        };
        let estimate = Estimate::new(&setup, &workload, &past, &request, &sample_asks, &calling)?;

        let engine = setup
            .engine
            .as_deref()
            .map(Engine::named)
            .transpose()
            .map_err(Error::Input)?;
        if let Some((engine, support)) = engine.zip(catalogue.bot_support()) {
            notes.extend(shotclock_bots::vet(&setup, engine, support)?);
        }
        let run = CheckedRun {
            setup,
            request,
            task,
            players,
            learners,
            models,
            queues,
            is_needed,
            workload,
            sample_asks,
            estimate,
            bot_engine: engine.unwrap_or_default(),

            live_matches: None,
        };
        Ok(Self {
            run,
            notes,
            stored_players: 0,
        })
    }

    /// Returns what decides the run's results.
    pub fn setup(&self) -> &Setup {
        &self.run.setup
    }

    /// Returns what the run should cost.
    pub fn estimate(&self) -> &Estimate {
        &self.run.estimate
    }

    /// Returns the requests that each model would be sent first. It sends none.
    pub fn first_requests(&self) -> Result<Vec<RequestPreview>> {
        first_requests(
            self.setup(),
            &*self.run.task,
            &needed_models(&self.run.models, &self.run.is_needed),
        )
    }

    /// Returns what the user should know before the run starts.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// Says what the user must agree to, if players from a file would start a program or send a key somewhere new.
    pub fn trust_needed(&self) -> Option<Message> {
        let entrants = &self.run.setup.entrants;
        let (file, from_file) = match (&self.run.request.subject, &self.run.request.source) {
            (Subject::Resume(path), _) => (path, &entrants[..self.stored_players]),
            (_, Some(source)) => (&source.path, &entrants[..source.player_count]),
            _ => return None,
        };
        let needs = from_file
            .iter()
            .zip(&self.run.is_needed)
            .filter_map(|(entrant, &is_needed)| trust_needed(&entrant.spec).filter(|_| is_needed))
            .reduce(|first, next| message!("and-also", first, next));
        needs.map(|facts| message!("trust-in-file", path = file.as_path(), facts))
    }

    /// Lists the run's matches in `live_matches` while they are played.
    pub fn show_matches_in(&mut self, live_matches: &LiveMatches) {
        self.run.live_matches = Some(live_matches.clone());
    }

    /// Returns the run file's path. If the request names none, it is a name that is free now.
    pub fn path(&self) -> PathBuf {
        match (&self.run.request.subject, &self.run.request.out) {
            (Subject::Resume(path), _) | (_, Some(path)) => path.clone(),
            _ => free_path(
                self.run.request.folder.as_deref().unwrap_or(Path::new(DEFAULT_FOLDER)),
                self.setup(),
            ),
        }
    }

    /// Creates the run file, or takes up the one that is being resumed.
    pub fn open(self) -> Result<OpenRun> {
        let path = self.path();
        match self.run.request.subject {
            Subject::Resume(_) => self.take_up(&path),
            _ => self.create(&path),
        }
    }

    pub fn create(mut self, path: &Path) -> Result<OpenRun> {
        self.get_ready()?;
        let writer = Writer::create(path, &self.header())?;
        Ok(OpenRun::new(self.run, writer))
    }

    /// Goes on with the run file at `path`.
    pub fn take_up(mut self, path: &Path) -> Result<OpenRun> {
        self.get_ready()?;
        // Once the right to write is held, nobody else can change the setup that is compared.
        let writer = Writer::open(path)?;
        self.require_rest_of(path)?;
        Ok(OpenRun::new(self.run, writer))
    }

    /// Refuses a stored run that this plan is not the rest of.
    pub fn require_rest_of(&self, path: &Path) -> Result<()> {
        let stored = RunFile::open(path)?.setup;
        let has_stored_players = |earlier: &Setup| earlier.entrants.len() == stored.entrants.len();
        let own = self.setup().before_last_addition().filter(has_stored_players);
        let own = own.as_ref().unwrap_or(self.setup());
        match stored.lengthened(Some(own.seeds))?.first_difference_from(own) {
            Some(_) => Err(Error::Input(message!("plan-other-settings", path))),
            None => Ok(()),
        }
    }

    /// Keeps the run at `path` for another machine to play, so this one needs no key.
    pub fn replica(&self, path: &Path) -> Result<Replica> {
        Replica::open(path, &self.header())
    }

    fn header(&self) -> Header<'_> {
        Header::of_run(&self.run.setup, self.run.request.caps, Some(&*self.run.task))
    }

    /// Refuses players that could not play now, and fetches any embedding model.
    fn get_ready(&mut self) -> Result<()> {
        if self.run.live_matches.is_none() && self.setup().entrants.iter().any(Entrant::is_person) {
            return Err(Error::Input(message!("plan-person-needs-page")));
        }
        let needed = needed_models(&self.run.models, &self.run.is_needed);
        needed.iter().try_for_each(|named| named.model.ready())?;
        for (&place, learner) in &mut self.run.learners {
            let entrant = &mut self.run.setup.entrants[place];
            learner.load_model(entrant)?;
            entrant.training = Some(learner.training.clone());
        }
        Ok(())
    }
}

fn needed_models<'a>(models: &'a [Option<NamedModel>], is_needed: &[bool]) -> Vec<&'a NamedModel> {
    let needed = models.iter().zip(is_needed).filter(|(_, is_needed)| **is_needed);
    needed.filter_map(|(model, _)| model.as_ref()).collect()
}

/// Returns a free path in `folder`, made of the run's title and the time in UTC.
fn free_path(folder: &Path, setup: &Setup) -> PathBuf {
    let now = humantime::format_rfc3339_seconds(SystemTime::now())
        .to_string()
        .replace(['-', ':', 'Z'], "")
        .replace('T', "-");
    // Shards often start in the same second, on machines that share a folder.
    let shard = if setup.shard.count > 1 {
        format!("-shard{}", setup.shard.index)
    } else {
        String::new()
    };
    let title = Path::new(&setup.title().to_string())
        .with_extension("")
        .display()
        .to_string();
    let stem = format!(
        "{}-{now}{shard}",
        title
            .replace(|c: char| !c.is_alphanumeric(), "-")
            .trim_start_matches('-')
    );
    let mut paths = (1..).map(|n| {
        folder.join(if n == 1 {
            format!("{stem}.db")
        } else {
            format!("{stem}-{n}.db")
        })
    });
    paths.find(|path| Writer::is_free(path)).unwrap_or_default()
}
