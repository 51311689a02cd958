//! The loader threads. They block on disks and networks, so they are not rayon's.
//!
//! Nothing can stop a thread that hangs in a source. It is written off instead: another takes its place, and it ends
//! when it comes back.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, unbounded};

/// When no task has ended for this many seconds while others queue, those that run are written off.
const STALL_SECONDS: f64 = 0.5;
/// The most that are written off for stalling. They may be working hard, and more would only slow each other.
const MOST_STALLED: usize = 32;
const MOST_THREADS: usize = 1024;

/// Names a task.
pub(super) type TaskId = u64;

/// Runs tasks that never panic, and hands their replies back on the owner's thread.
///
/// Dropping it discards the tasks that have not started, and does not wait for the others.
pub(super) struct Workers<R> {
    shared: Arc<Shared<R>>,
    replies: Receiver<(TaskId, R)>,
    /// With none, tasks run on the owner's thread.
    wanted_threads: usize,
    next_id: TaskId,
}

struct Shared<R> {
    state: Mutex<State<R>>,
    has_work: Condvar,
    replies: Sender<(TaskId, R)>,
}

struct State<R> {
    queue: VecDeque<(TaskId, Box<dyn FnOnce() -> R + Send>)>,
    running: BTreeMap<TaskId, Running>,
    /// Those that are not written off.
    threads: usize,
    last_progress: Moment,
    /// The crowd's time, in seconds.
    now: f64,
    is_closed: bool,
}

struct Running {
    since: Moment,
    health: Health,
}

#[derive(Clone, Copy, PartialEq)]
enum Health {
    Fine,
    Stalled,
    TimedOut,
}

/// A time on two clocks. The crowd's stands still while it is paused or settles, and a simulation's outruns the wall's.
#[derive(Clone, Copy)]
struct Moment(Instant, f64);

impl Moment {
    fn age(self, now: f64) -> f64 {
        self.0.elapsed().as_secs_f64().max(now - self.1)
    }
}

impl<R: Send + 'static> Workers<R> {
    pub(super) fn new(threads: usize) -> Self {
        let (sender, replies) = unbounded();
        let (queue, running) = Default::default();
        let last_progress = Moment(Instant::now(), 0.0);
        let state = Mutex::new(State { queue, running, threads: 0, last_progress, now: 0.0, is_closed: false });
        let shared = Arc::new(Shared { state, has_work: Condvar::new(), replies: sender });
        let mut workers = Self { shared, replies, wanted_threads: threads, next_id: 0 };
        workers.wanted_threads = workers.start_threads(&mut workers.shared.lock());
        workers
    }

    pub(super) fn run(&mut self, task: impl FnOnce() -> R + Send + 'static) -> TaskId {
        self.next_id += 1;
        if self.wanted_threads == 0 {
            _ = self.shared.replies.send((self.next_id, task()));
        } else {
            self.shared.lock().queue.push_back((self.next_id, Box::new(task)));
            self.shared.has_work.notify_one();
        }
        self.next_id
    }

    /// The next reply, if one comes in time. A task that has timed out still replies when it ends.
    pub(super) fn reply(&mut self, patience: Duration) -> Option<(TaskId, R)> {
        self.replies.recv_timeout(patience).ok()
    }

    /// Replaces the threads that hang. Returns the tasks that have just timed out.
    pub(super) fn supervise(&mut self, now: f64, timeout: f64) -> Vec<TaskId> {
        let mut guard = self.shared.lock();
        let state = &mut *guard;
        state.now = now;
        let count = |health| state.running.values().filter(|task| task.health == health).count();
        let is_stalled = !state.queue.is_empty()
            && count(Health::Fine) == state.threads
            && count(Health::Stalled) < MOST_STALLED
            && state.last_progress.age(now) >= STALL_SECONDS;
        let mut timed_out = Vec::new();
        for (&id, task) in state.running.iter_mut().filter(|(_, task)| task.health != Health::TimedOut) {
            let is_late = task.since.age(now) >= timeout;
            if is_late || is_stalled {
                state.threads -= usize::from(task.health == Health::Fine);
                task.health = if is_late { Health::TimedOut } else { Health::Stalled };
                timed_out.extend(is_late.then_some(id));
            }
        }
        if self.start_threads(state) == 0 && state.running.values().all(|task| task.health == Health::TimedOut) {
            // No thread is left to run them.
            timed_out.extend(state.queue.drain(..).map(|(id, _)| id));
        }
        timed_out
    }

    /// Returns how many there are then.
    fn start_threads(&self, state: &mut State<R>) -> usize {
        while state.threads < self.wanted_threads && state.running.len() < MOST_THREADS {
            let shared = Arc::clone(&self.shared);
            if thread::Builder::new().name("throng-loader".into()).spawn(move || shared.work()).is_err() {
                break;
            }
            state.threads += 1;
        }
        state.threads
    }
}

impl<R> Shared<R> {
    fn work(&self) {
        let mut state = self.lock();
        loop {
            let idle = self.has_work.wait_while(state, |state| state.queue.is_empty() && !state.is_closed);
            state = idle.unwrap_or_else(PoisonError::into_inner);
            let Some((id, task)) = state.queue.pop_front() else { return };
            let since = Moment(Instant::now(), state.now);
            state.last_progress = since;
            state.running.insert(id, Running { since, health: Health::Fine });
            drop(state);
            // Nobody listens once the owner is gone.
            _ = self.replies.send((id, task()));
            state = self.lock();
            if state.running.remove(&id).is_none_or(|task| task.health != Health::Fine) {
                return;
            }
        }
    }

    fn lock(&self) -> MutexGuard<'_, State<R>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<R> Drop for Workers<R> {
    fn drop(&mut self) {
        let mut state = self.shared.lock();
        state.is_closed = true;
        state.queue.clear();
        self.shared.has_work.notify_all();
    }
}
