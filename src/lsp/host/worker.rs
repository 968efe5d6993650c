//! A JavaScript worker, whose one thread takes turns between tokio and the pool's jobs.
//!
//! The host calls `run` whenever a message has arrived or a timer is due. A long job calls `catch_up`
//! many times a second, so an edit cancels it and a hover overtakes it, as they do with threads.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use base::{clock, js};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::{Notify, mpsc, oneshot};

use crate::pool::{Seat, WorkerPool};
use crate::transport::frames::RawMessage;
use crate::transport::messages::{self, Incoming};
use crate::{handlers, transport};

/// A pause costs as much as some hundredths of this.
const PAUSE_INTERVAL: Duration = Duration::from_millis(3);

struct Worker {
    runtime: Runtime,
    /// Told when tokio has nothing left to do.
    idle: Arc<Notify>,
    inbox: mpsc::UnboundedSender<Incoming>,
    pool: Arc<WorkerPool>,
    next_pause: Cell<Duration>,
}

thread_local! {
    static WORKER: Worker = Worker::start();
    static TIMERS: RefCell<Vec<(Duration, oneshot::Sender<()>)>> = RefCell::default();
    static APART: RefCell<VecDeque<Box<dyn FnOnce()>>> = RefCell::default();
}

impl Worker {
    fn start() -> Worker {
        std::panic::set_hook(Box::new(|panic| drop(js::ask("panic", &panic.to_string(), &[]))));
        // Nothing else here differs from one start to the next.
        let seed = js::ask("seed", "", &[]).unwrap_or_default().try_into().unwrap_or_default();
        fastrand::seed(u64::from_le_bytes(seed));
        let idle = Arc::new(Notify::new());
        let on_park = idle.clone();
        let mut builder = Builder::new_current_thread();
        let runtime = builder.on_thread_park(move || on_park.notify_one()).build();
        let runtime = runtime.expect("it has no driver that could fail");
        let ((inbox, messages), service) = (mpsc::unbounded_channel(), handlers::service());
        let pool = service.0.inner().pool();
        runtime.spawn(transport::dispatch(messages, service));
        Worker { runtime, idle, inbox, pool, next_pause: Cell::default() }
    }

    /// Takes in the messages and the timers, and lets the handlers get as far as they can.
    fn pump(&self) {
        if clock::now() >= self.next_pause.get() {
            js::pause();
            self.next_pause.set(clock::now() + PAUSE_INTERVAL);
        }
        while let Some(body) = js::ask("receive", "", &[]).ok().filter(|it| !it.is_empty()) {
            if let Ok(message) = messages::decode(RawMessage::Body(body)) {
                let _ = self.inbox.send(message);
            }
        }
        let now = clock::now();
        TIMERS.with_borrow_mut(|all| all.retain(|(due, alarm)| *due > now && !alarm.is_closed()));
        self.runtime.block_on(self.idle.notified());
    }
}

/// Does all that can be done now. Gives the milliseconds until the next timer, or infinity.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn run() -> f64 {
    WORKER.with(|worker| {
        worker.next_pause.set(clock::now() + PAUSE_INTERVAL);
        loop {
            worker.pump();
            match APART.with_borrow_mut(VecDeque::pop_front) {
                Some(work) => work(),
                None if worker.pool.run_next(Seat::Own) => {}
                None => break,
            }
        }
    });
    let next = TIMERS.with_borrow(|all| all.iter().map(|&(due, _)| due).min());
    next.map_or(f64::INFINITY, |due| due.saturating_sub(clock::now()).as_secs_f64() * 1000.0)
}

pub(crate) async fn sleep(time: Duration) {
    let (alarm, dropped) = oneshot::channel();
    TIMERS.with_borrow_mut(|all| all.push((clock::now() + time, alarm)));
    let _ = dropped.await;
}

pub(crate) fn send(body: &[u8]) {
    let _ = js::ask("send", "", body);
}

pub(crate) fn threads() -> usize {
    0
}

pub(crate) fn catch_up() {
    WORKER.with(Worker::pump);
}

pub(crate) fn needs_thread() -> bool {
    APART.with_borrow(|all| !all.is_empty())
}

/// It starts outside the runtime, so that it can give way.
pub(crate) async fn run_apart<T: 'static>(work: impl FnOnce() -> T + 'static) -> Option<T> {
    let (sender, result) = oneshot::channel();
    APART.with_borrow_mut(|all| all.push_back(Box::new(move || drop(sender.send(work())))));
    result.await.ok()
}

pub(crate) fn give_way() {
    WORKER.with(|worker| {
        if clock::now() >= worker.next_pause.get() {
            worker.pump();
            while worker.pool.run_next(Seat::Guest) {
                worker.pump();
            }
        }
    });
}
