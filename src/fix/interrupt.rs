//! Ctrl-C and SIGTERM wait while files are being changed.

use std::sync::{
    Once,
    atomic::{AtomicBool, Ordering::SeqCst},
};

static CHANGING: AtomicBool = AtomicBool::new(false);
static ASKED_TO_STOP: AtomicBool = AtomicBool::new(false);

/// While this lives, a signal is only noted.
pub struct Shield(());

impl Shield {
    pub fn raise() -> Self {
        static HANDLER: Once = Once::new();
        CHANGING.store(true, SeqCst);
        HANDLER.call_once(|| {
            let on_signal = || {
                ASKED_TO_STOP.store(true, SeqCst);
                if !CHANGING.load(SeqCst) {
                    std::process::exit(130);
                }
            };
            // Without a handler a signal is a kill, which the journal also survives.
            ctrlc::set_handler(on_signal).ok();
        });
        Self(())
    }

    pub fn asked_to_stop(&self) -> bool {
        ASKED_TO_STOP.load(SeqCst)
    }
}

impl Drop for Shield {
    fn drop(&mut self) {
        CHANGING.store(false, SeqCst);
    }
}
