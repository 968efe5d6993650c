//! The worker threads, and the order in which they take work.
//!
//! Nobody knows beforehand how long a job will take, so each starts as a quick one and moves down
//! a tier as it runs. A search checks in many times a millisecond. If more urgent work is waiting
//! then, the search runs it on its own thread and stops its clock meanwhile. So there are only as
//! many threads as cores, and waiting never uses up a time limit.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use base::{Cancel, Task, clock};
use tokio::sync::oneshot;

use super::host;

/// Enough for three searches, one on top of the other.
const STACK_BYTES: usize = 24 << 20;
/// A running job looks at the queue no more often than this.
const LOOK_INTERVAL: Duration = Duration::from_micros(500);
/// A hundred hard files can each have this long before an easy one feels the wait.
const QUICK: Duration = Duration::from_millis(6);
/// The slowest hover takes about this long.
const MEDIUM: Duration = Duration::from_millis(600);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct DocumentId(pub(super) u64);

impl DocumentId {
    /// Stands for all the files that are not open.
    pub(super) const BACKGROUND: DocumentId = DocumentId(u64::MAX);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    Quick,
    Medium,
    Long,
}

impl Tier {
    fn after(running_time: Duration) -> Tier {
        if running_time < QUICK {
            Tier::Quick
        } else if running_time < MEDIUM {
            Tier::Medium
        } else {
            Tier::Long
        }
    }
}

/// Why a job has no result.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum JobError {
    Cancelled,
    Panicked,
}

struct Job {
    document: DocumentId,
    tier: Tier,
    /// Either flag ends the job.
    cancels: [Cancel; 2],
    /// It may be stopped and started again.
    work: Box<dyn FnMut(&Attempt) + Send>,
}

#[derive(Default)]
struct Queue {
    /// The oldest comes first.
    jobs: Vec<Job>,
    /// The document that the user is working in.
    focus: DocumentId,
    threads: usize,
    idle: usize,
}

impl Queue {
    /// The lowest goes first: all quick work, then the rest of the focused document's. Files that
    /// are not open come after all others.
    fn rank(&self, document: DocumentId, tier: Tier) -> (bool, bool, bool, Tier) {
        (document == DocumentId::BACKGROUND, tier != Tier::Quick, document != self.focus, tier)
    }

    /// The index of the most urgent job. Cancelled ones are dropped on the way.
    fn most_urgent(&mut self) -> Option<usize> {
        self.jobs.retain(|job| !job.cancels.iter().any(Cancel::is_cancelled));
        (0..self.jobs.len()).min_by_key(|&at| self.rank(self.jobs[at].document, self.jobs[at].tier))
    }
}

pub(super) struct WorkerPool {
    queue: Mutex<Queue>,
    has_work: Condvar,
    size: usize,
}

impl Default for WorkerPool {
    fn default() -> WorkerPool {
        WorkerPool::new(host::threads())
    }
}

/// Cancels a job when its future is dropped, which is how tower-lsp cancels a request.
pub(super) struct CancelOnDrop(pub(super) Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl WorkerPool {
    fn new(size: usize) -> WorkerPool {
        WorkerPool { queue: Mutex::default(), has_work: Condvar::new(), size }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn focus(&self, document: DocumentId) {
        self.queue().focus = document;
    }

    /// Queues `work` at once. It ends early if `cancel` is set or the future is dropped.
    pub(super) fn run<T: Send + 'static, F: Fn(&dyn Task) -> T + Send + 'static>(
        self: &Arc<Self>,
        document: DocumentId,
        cancel: Cancel,
        work: F,
    ) -> impl Future<Output = Result<T, JobError>> + use<T, F> {
        self.run_in(Seat::Own, document, cancel, work)
    }

    /// The same, but a guest starts on the caller's thread. That is for work that is likely to take
    /// less time than waking a worker does.
    pub(super) fn run_in<T: Send + 'static, F: Fn(&dyn Task) -> T + Send + 'static>(
        self: &Arc<Self>,
        seat: Seat,
        document: DocumentId,
        cancel: Cancel,
        work: F,
    ) -> impl Future<Output = Result<T, JobError>> + use<T, F> {
        let (sender, receiver) = oneshot::channel();
        let mut sender = Some(sender);
        let work = move |attempt: &Attempt| {
            let result = catch_unwind(AssertUnwindSafe(|| work(attempt)));
            if let Some(sender) = sender.take_if(|_| !attempt.has_stopped()) {
                let _ = sender.send(result.map_err(|_| JobError::Panicked));
            }
        };
        let guard = CancelOnDrop(Cancel::default());
        let cancels = [cancel, guard.0.clone()];
        let job = Job { document, tier: Tier::Quick, cancels, work: Box::new(work) };
        match seat {
            // A host without workers has none to wake.
            Seat::Guest if self.size > 0 => self.execute(job, seat),
            _ => self.push(job),
        }
        async move {
            let _guard = guard;
            receiver.await.unwrap_or(Err(JobError::Cancelled))
        }
    }

    /// Threads are started only when they are needed.
    fn push(self: &Arc<Self>, job: Job) {
        let mut queue = self.queue();
        queue.jobs.push(job);
        if queue.jobs.len() > queue.idle && queue.threads < self.size {
            let pool = self.clone();
            let thread = std::thread::Builder::new().name("worker".into()).stack_size(STACK_BYTES);
            queue.threads += usize::from(thread.spawn(move || pool.serve()).is_ok());
        }
        drop(queue);
        self.has_work.notify_one();
    }

    fn serve(self: Arc<Self>) {
        let mut queue = self.queue();
        loop {
            if let Some(index) = queue.most_urgent() {
                let job = queue.jobs.remove(index);
                drop(queue);
                self.execute(job, Seat::Own);
                queue = self.queue();
            } else {
                queue.idle += 1;
                queue = self.has_work.wait(queue).unwrap_or_else(PoisonError::into_inner);
                queue.idle -= 1;
            }
        }
    }

    /// For a host without threads. False if no job was waiting that may have such a seat.
    #[cfg(target_family = "wasm")]
    pub(super) fn run_next(self: &Arc<Self>, seat: Seat) -> bool {
        let mut queue = self.queue();
        let index = queue.most_urgent();
        let index = index.filter(|&it| seat == Seat::Own || queue.jobs[it].tier < Tier::Long);
        let job = index.map(|index| queue.jobs.remove(index));
        drop(queue);
        job.map(|job| self.execute(job, seat)).is_some()
    }

    fn execute(self: &Arc<Self>, mut job: Job, seat: Seat) {
        let started = clock::now();
        let attempt = Attempt {
            pool: self,
            document: job.document,
            first_tier: job.tier,
            cancels: &job.cancels,
            seat,
            started,
            paused: Cell::default(),
            next_look: Cell::new(started + LOOK_INTERVAL),
            is_evicted: Cell::new(false),
        };
        (job.work)(&attempt);
        if attempt.is_evicted.get() {
            job.tier = attempt.tier();
            self.push(job);
        }
    }
}

#[derive(PartialEq, Eq)]
pub(super) enum Seat {
    Own,
    /// On top of a paused job, or of the message loop. A guest has to leave when it outgrows its tier.
    Guest,
}

/// One attempt at a job.
struct Attempt<'a> {
    pool: &'a Arc<WorkerPool>,
    document: DocumentId,
    first_tier: Tier,
    cancels: &'a [Cancel; 2],
    seat: Seat,
    started: Duration,
    paused: Cell<Duration>,
    next_look: Cell<Duration>,
    /// An evicted job goes back into the queue, and starts again later.
    is_evicted: Cell<bool>,
}

impl Attempt<'_> {
    fn has_stopped(&self) -> bool {
        self.is_evicted.get() || self.cancels.iter().any(Cancel::is_cancelled)
    }

    fn tier(&self) -> Tier {
        self.first_tier.max(Tier::after(self.now() - self.started))
    }

    fn give_way(&self) {
        let tier = self.tier();
        if self.seat == Seat::Guest && tier > self.first_tier {
            return self.is_evicted.set(true);
        }
        loop {
            self.pause_for(host::catch_up);
            if self.has_stopped() {
                return;
            }
            if self.seat == Seat::Own && host::needs_thread() {
                return self.is_evicted.set(true);
            }
            let mut queue = self.pool.queue();
            let Some(index) = queue.most_urgent().filter(|_| queue.idle == 0) else { return };
            let waiting = &queue.jobs[index];
            if queue.rank(waiting.document, waiting.tier) >= queue.rank(self.document, tier) {
                return;
            }
            // A guest must be of a quicker tier than its host, or the stack would have no limit.
            if waiting.tier >= tier {
                return self.is_evicted.set(tier > Tier::Quick);
            }
            let guest = queue.jobs.remove(index);
            drop(queue);
            self.pause_for(|| self.pool.execute(guest, Seat::Guest));
        }
    }

    fn pause_for(&self, other_work: impl FnOnce()) {
        let start = clock::now();
        other_work();
        self.paused.set(self.paused.get() + (clock::now() - start));
    }
}

impl Task for Attempt<'_> {
    fn is_cancelled(&self) -> bool {
        if !self.has_stopped() && clock::now() >= self.next_look.get() {
            self.give_way();
            self.next_look.set(clock::now() + LOOK_INTERVAL);
        }
        self.has_stopped()
    }

    fn now(&self) -> Duration {
        clock::now() - self.paused.get()
    }

    fn spare_threads(&self) -> usize {
        let queue = self.pool.queue();
        queue.idle + self.pool.size - queue.threads
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::sync::mpsc;

    use super::*;

    fn wait<T>(future: impl Future<Output = T>) -> T {
        tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(future)
    }

    /// Occupies the one thread of a pool, without checking in, until the sender is dropped.
    fn block(pool: &Arc<WorkerPool>) -> (mpsc::Sender<()>, impl Future + use<>) {
        let ((release, released), (start, started)) = (mpsc::channel(), mpsc::channel());
        let job = pool.run(DocumentId(9), Cancel::default(), move |_| {
            start.send(()).unwrap();
            let _ = released.recv();
        });
        started.recv().unwrap();
        (release, job)
    }

    #[test]
    fn cancelled_work_never_starts_and_the_focused_document_goes_first() {
        let (pool, turns) = (Arc::new(WorkerPool::new(1)), Arc::new(AtomicUsize::new(0)));
        let (release, _blocker) = block(&pool);
        let job = |document| {
            let turns = turns.clone();
            pool.run(DocumentId(document), Cancel::default(), move |_| {
                turns.fetch_add(1, Ordering::Relaxed)
            })
        };
        drop(job(2));
        let (closed, other, focused) = (job(DocumentId::BACKGROUND.0), job(1), job(2));
        pool.focus(DocumentId(2));
        drop(release);
        assert_eq!((wait(focused), wait(other), wait(closed)), (Ok(0), Ok(1), Ok(2)));
    }

    #[test]
    fn a_guest_starts_on_the_callers_thread_and_moves_to_a_worker_if_it_lasts() {
        let (pool, here) = (Arc::new(WorkerPool::new(1)), std::thread::current().id());
        let is_here = move || std::thread::current().id() == here;
        let guest = |lasts: bool| {
            pool.run_in(Seat::Guest, DocumentId(1), Cancel::default(), move |task| {
                while lasts && is_here() && !task.is_cancelled() {}
                is_here()
            })
        };
        assert_eq!((wait(guest(false)), wait(guest(true))), (Ok(true), Ok(false)));
    }

    #[test]
    fn endless_jobs_let_a_quick_one_through_and_their_clock_stops_for_it() {
        let (pool, cancel) = (Arc::new(WorkerPool::new(1)), Cancel::default());
        let (pauses, paused) = mpsc::channel();
        let endless = |_| {
            let pauses = pauses.clone();
            pool.run(DocumentId(1), cancel.clone(), move |task| {
                while !task.is_cancelled() {}
                let _ = pauses.send(clock::now() - task.now());
            })
        };
        let endless: Vec<_> = (0..3).map(endless).collect();
        const NAP: Duration = Duration::from_millis(50);
        let quick = pool.run(DocumentId(1), Cancel::default(), |_| std::thread::sleep(NAP));
        assert_eq!(wait(quick), Ok(()));
        cancel.cancel();
        assert!(endless.into_iter().all(|job| wait(job) == Err(JobError::Cancelled)));
        assert!(paused.try_iter().any(|pause| pause >= NAP));
    }
}
