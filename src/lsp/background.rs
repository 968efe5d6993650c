//! The tasks that keep up with the files that are not open.
//!
//! Any change on disk leads to a survey of the folders, which is compared with the last one. So no
//! kind of change needs handling of its own, and a lost event is made good by the next.

use std::time::Duration;

use base::Cancel;

use super::host::sleep;
use super::pool::DocumentId;
use super::server::Server;
use super::state::State;
use super::workspace::survey::Survey;
use super::workspace::watcher::Watcher;

/// Changes come in bursts, such as those of a checkout, and are taken together.
const SETTLING_TIME: Duration = Duration::from_millis(200);

pub(super) async fn run(server: Server) {
    tokio::select! {
        biased;
        () = server.alarms.stop.notified() => {}
        () = follow_disk(&server) => {}
        () = compare_files(&server) => {}
    }
}

async fn follow_disk(server: &Server) {
    let mut watcher = Watcher::default();
    let mut has_shown_limit = false;
    loop {
        server.alarms.survey.notified().await;
        sleep(SETTLING_TIME).await;
        let workspace = server.workspace();
        let survey = server.run(DocumentId::BACKGROUND, Cancel::default(), move |task| {
            Survey::take(&workspace, task)
        });
        let Ok(Survey { files, open, projects, watched, limit, .. }) = survey.await else {
            continue;
        };
        if let Ok(mut shared) = server.alarms.watched.lock() {
            shared.clone_from(&watched);
        }
        watcher.follow(watched, &server.alarms.survey);
        server.update(|state| state.set_projects(projects));
        server.update(|state| state.set_open_files(&open));
        server.update(|state| state.set_closed_files(files));
        if let Some(limit) = limit.filter(|_| !has_shown_limit) {
            has_shown_limit = true;
            server.warn(&limit).await;
        }
    }
}

/// Compares all files again after any has gained, lost or moved a puzzle.
async fn compare_files(server: &Server) {
    loop {
        server.alarms.comparison.notified().await;
        sleep(SETTLING_TIME).await;
        server.update(State::compare_files);
    }
}
