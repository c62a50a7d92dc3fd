//! Keeps requests polite: a few at a time for each host, none while it asks for a pause, and none past the deadline.

use std::{
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use rustc_hash::FxHashMap;

use crate::lock::locked;

/// A host that leaves this many requests in a row unanswered is not asked again.
const MAX_SILENCES: u32 = 12;

pub struct Gate {
    hosts: Mutex<FxHashMap<String, Host>>,
    freed: Condvar,
    per_host: usize,
    longest_pause: Duration,
    deadline: Instant,
}

#[derive(Default)]
struct Host {
    active: usize,
    paused_until: Option<Instant>,
    silences: u32,
}

/// The right to make one request.
pub struct Pass<'a> {
    gate: &'a Gate,
    host: &'a str,
}

impl Gate {
    pub fn new(per_host: usize, longest_pause: Duration, total: Duration) -> Self {
        let (hosts, freed) = Default::default();
        Self { hosts, freed, per_host: per_host.max(1), longest_pause, deadline: Instant::now() + total }
    }

    fn hosts(&self) -> MutexGuard<'_, FxHashMap<String, Host>> {
        locked(&self.hosts)
    }

    /// Waits for a turn, or gives the reason why none will come.
    pub fn enter<'a>(&'a self, host: &'a str) -> Result<Pass<'a>, &'static str> {
        let mut hosts = self.hosts();
        loop {
            let (state, now) = (hosts.entry(host.into()).or_default(), Instant::now());
            let (pause, left) = (state.paused_until.map_or(Duration::ZERO, |until| until - now), self.deadline - now);
            if left.is_zero() {
                return Err("the time in `online_total_seconds` ran out");
            }
            if pause > self.longest_pause {
                return Err("the host asked for a long pause");
            }
            if state.silences >= MAX_SILENCES {
                return Err(super::client::NO_ANSWER);
            }
            if pause.is_zero() && state.active < self.per_host {
                state.active += 1;
                return Ok(Pass { gate: self, host });
            }
            let wait = if pause.is_zero() { left } else { pause.min(left) };
            hosts = self.freed.wait_timeout(hosts, wait).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

impl Pass<'_> {
    fn update(&self, change: impl FnOnce(&mut Host)) {
        change(self.gate.hosts().entry(self.host.into()).or_default());
    }

    pub fn answered(&self, answered: bool) {
        self.update(|host| host.silences = if answered { 0 } else { host.silences + 1 });
    }

    pub fn pause(&self, pause: Duration) {
        self.update(|host| host.paused_until = host.paused_until.max(Some(Instant::now() + pause)));
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        self.update(|host| host.active -= 1);
        self.gate.freed.notify_all();
    }
}
