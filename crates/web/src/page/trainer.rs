//! Breeds a group's network, with its games spread over a pool of workers.

use super::connection::{Connection, Heard};
use super::window;
use crate::protocol::{Opened, Reply, Request, Trainable};
use botyard_core::experiment::{Breeding, Evolution, Trial};
use yew::Callback;

const MOST_WORKERS: usize = 8;

pub struct Trainer {
    pub subject: Trainable,
    pub breeding: Breeding,
    pub evolution: Evolution,
    /// Each with the trial that it is playing. Empty once training has ended.
    workers: Vec<(Connection<Reply>, Option<usize>)>,
    trials: Vec<Trial>,
    /// One for each trial that has been handed out.
    results: Vec<Option<f64>>,
}

impl Trainer {
    /// `listener` is told which worker said what, and passes that to [`Self::hear`].
    pub fn start(
        opened: &Opened,
        subject: Trainable,
        breeding: Breeding,
        listener: &Callback<(usize, Heard<Reply>)>,
    ) -> Heard<Self> {
        let cores = (window().navigator().hardware_concurrency() as usize).clamp(1, MOST_WORKERS);
        let hire = |worker: usize| {
            let connection =
                Connection::start("simulator", listener.reform(move |heard| (worker, heard)))?;
            connection
                .send(&Request::Coach { link: opened.link.clone(), group: subject.group.clone() });
            Ok((connection, None))
        };
        let evolution = Evolution::new(
            breeding,
            subject.weights,
            subject.wants_long,
            u64::from_le_bytes(opened.seed),
        );
        let workers = (0..cores).map(hire).collect::<Heard<_>>()?;
        let mut trainer = Self {
            trials: evolution.trials(),
            results: Vec::new(),
            subject,
            breeding,
            evolution,
            workers,
        };
        trainer.hand_out();
        Ok(trainer)
    }

    pub fn is_running(&self) -> bool {
        !self.workers.is_empty()
    }

    /// In generations.
    pub fn progress(&self) -> f64 {
        self.evolution.history.len() as f64
            + self.results.iter().flatten().count() as f64 / f64::from(self.breeding.population)
    }

    /// Keeps the generations that have been bred.
    pub fn cancel(&mut self) {
        self.workers.clear();
    }

    pub fn hear(&mut self, worker: usize, heard: Heard<Reply>) -> Heard<()> {
        let seconds = match heard {
            Ok(Reply::Played(seconds)) => seconds,
            Ok(Reply::Refused(reason)) | Err(reason) => {
                self.cancel();
                return Err(reason);
            }
            Ok(_) => return Ok(()),
        };
        if let Some(trial) = self.workers.get_mut(worker).and_then(|(_, playing)| playing.take()) {
            self.results[trial] = Some(seconds);
        }
        let played: Vec<f64> = self.results.iter().flatten().copied().collect();
        if self.is_running() && played.len() == self.trials.len() {
            self.evolution.advance(&played);
            (self.trials, self.results) = (self.evolution.trials(), Vec::new());
        }
        self.hand_out();
        Ok(())
    }

    fn hand_out(&mut self) {
        if self.trials.is_empty() {
            return self.cancel();
        }
        for (connection, playing) in
            self.workers.iter_mut().filter(|(_, playing)| playing.is_none())
        {
            if let Some(trial) = self.trials.get(self.results.len()) {
                connection.send(&Request::Trial(trial.clone()));
                *playing = Some(self.results.len());
                self.results.push(None);
            }
        }
    }
}
