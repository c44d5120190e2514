//! Notices when a file changes. It looks a few times a second, which works on every file system,
//! and also when an editor saves by putting a new file in the old one's place.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

const PAUSE: Duration = Duration::from_millis(250);

pub(super) struct Watcher {
    tell: Arc<dyn Fn() + Send + Sync>,
    paths: Vec<PathBuf>,
    /// The thread ends when this is dropped.
    running: Option<Sender<()>>,
}

impl Watcher {
    pub(super) fn new(tell: impl Fn() + Send + Sync + 'static) -> Self {
        Self { tell: Arc::new(tell), paths: Vec::new(), running: None }
    }

    /// Watches these files and no others. If they are new to it, it tells of a change at once.
    pub(super) fn watch(&mut self, paths: Vec<PathBuf>) {
        if paths == self.paths {
            return;
        }
        let ((running, ended), tell) = (mpsc::channel(), self.tell.clone());
        (self.running, self.paths) = (Some(running), paths.clone());
        let stamp = |path: &PathBuf| path.metadata().ok().map(|it| (it.len(), it.modified().ok()));
        let look = move || {
            let mut seen = Vec::new();
            while !paths.is_empty() {
                let before = std::mem::replace(&mut seen, paths.iter().map(stamp).collect());
                if seen != before {
                    tell();
                }
                if ended.recv_timeout(PAUSE) != Err(RecvTimeoutError::Timeout) {
                    break;
                }
            }
        };
        std::thread::spawn(look);
    }
}
