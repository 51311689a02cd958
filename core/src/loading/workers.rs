//! The loader threads. They block on disks and networks, so they are not rayon's.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crossbeam_channel::{Receiver, Sender, unbounded};

type Task<R> = Box<dyn FnOnce() -> R + Send>;

/// Runs tasks that never panic, and hands their replies back on the owner's thread.
///
/// Dropping it discards the tasks that have not started. It does not wait for the others, which may be stuck on
/// a network: each thread ends with its current task.
pub(super) struct Workers<R> {
    tasks: Sender<Task<R>>,
    replies: Receiver<R>,
    /// Tasks run here and reply through this when there are no threads.
    inline: Option<Sender<R>>,
    stopped: Arc<AtomicBool>,
    in_flight: usize,
}

impl<R: Send + 'static> Workers<R> {
    pub(super) fn new(threads: usize) -> Self {
        let (tasks, queue) = unbounded::<Task<R>>();
        let (reply, replies) = unbounded();
        let stopped = Arc::new(AtomicBool::new(false));
        let spawn = |index: &usize| {
            let (queue, reply, stopped) = (queue.clone(), reply.clone(), Arc::clone(&stopped));
            let work = move || {
                for task in queue.iter().take_while(|_| !stopped.load(Ordering::Relaxed)) {
                    // Nobody listens once the owner is gone.
                    let _ = reply.send(task());
                }
            };
            thread::Builder::new().name(format!("throng-loader-{index}")).spawn(work).is_ok()
        };
        let started = (0..threads).filter(spawn).count();
        Self { tasks, replies, inline: (started == 0).then_some(reply), stopped, in_flight: 0 }
    }

    pub(super) fn run(&mut self, task: impl FnOnce() -> R + Send + 'static) {
        let sent = match &self.inline {
            Some(reply) => reply.send(task()).is_ok(),
            None => self.tasks.send(Box::new(task)).is_ok(),
        };
        self.in_flight += usize::from(sent);
    }

    /// The next reply. With `wait`, it is `None` only once every task has replied.
    pub(super) fn reply(&mut self, wait: bool) -> Option<R> {
        let reply = if wait && self.in_flight > 0 { self.replies.recv().ok() } else { self.replies.try_recv().ok() }?;
        self.in_flight -= 1;
        Some(reply)
    }

    pub(super) fn in_flight(&self) -> usize {
        self.in_flight
    }
}

impl<R> Drop for Workers<R> {
    fn drop(&mut self) {
        self.stopped.store(true, Ordering::Relaxed);
    }
}
