//! Child processes that cannot outlast a time limit.

use std::{
    io::{self, BufReader, Read, Write},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use crate::lock::locked;

/// A running child that is killed when one exchange with it takes too long, or when this is dropped.
pub struct Limited {
    stdin: Option<ChildStdin>,
    stdout: BufReader<ChildStdout>,
    watched: Arc<Mutex<Watched>>,
    limit: Duration,
}

struct Watched {
    child: Child,
    deadline: Option<Instant>,
}

impl Limited {
    pub fn spawn(command: &mut Command, limit: Duration) -> io::Result<Self> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (stdin, stdout) = (child.stdin.take(), child.stdout.take().expect("stdout is piped"));
        let watched = Arc::new(Mutex::new(Watched { child, deadline: None }));
        let watch = Arc::downgrade(&watched);
        thread::spawn(move || {
            loop {
                thread::sleep((limit / 8).min(Duration::from_secs(1)));
                let Some(watched) = watch.upgrade() else { return };
                let mut watched = locked(&watched);
                if watched.deadline.is_some_and(|deadline| Instant::now() > deadline) {
                    watched.child.kill().ok();
                }
            }
        });
        Ok(Self { stdin, stdout: BufReader::with_capacity(1 << 16, stdout), watched, limit })
    }

    fn watched(&self) -> std::sync::MutexGuard<'_, Watched> {
        locked(&self.watched)
    }

    /// One request and its answer, within the limit.
    pub fn exchange<T>(
        &mut self,
        request: &[u8],
        read: impl FnOnce(&mut BufReader<ChildStdout>) -> io::Result<T>,
    ) -> io::Result<T> {
        self.watched().deadline = Some(Instant::now() + self.limit);
        let sent = self.stdin.as_mut().map_or(Ok(()), |stdin| stdin.write_all(request));
        let answer = sent.and_then(|()| read(&mut self.stdout));
        self.watched().deadline = None;
        answer
    }

    /// Sends all of `input`, and gives whether the child succeeded and all that it printed.
    pub fn finish(mut self, input: &[u8]) -> io::Result<(bool, Vec<u8>)> {
        let deadline = Instant::now() + self.limit;
        self.watched().deadline = Some(deadline);
        let mut output = Vec::new();
        let stdin = self.stdin.take().filter(|_| !input.is_empty());
        thread::scope(|scope| {
            if let Some(mut stdin) = stdin {
                scope.spawn(move || stdin.write_all(input));
            }
            self.stdout.read_to_end(&mut output)
        })?;
        loop {
            if Instant::now() > deadline {
                return Err(io::Error::new(io::ErrorKind::TimedOut, "it passed its time limit"));
            }
            if let Some(status) = self.watched().child.try_wait()? {
                return Ok((status.success(), output));
            }
            thread::sleep(Duration::from_micros(100));
        }
    }
}

impl Drop for Limited {
    fn drop(&mut self) {
        let child = &mut self.watched().child;
        child.kill().ok();
        child.wait().ok();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_child_past_its_limit_is_stopped() {
        let child = Limited::spawn(Command::new("sleep").arg("600"), Duration::from_millis(40)).unwrap();
        assert_eq!(child.finish(b"").unwrap_err().kind(), io::ErrorKind::TimedOut);
    }
}
