//! Headless Chromium, driven over the DevTools protocol on a pipe.

use std::{
    io::{BufRead, BufReader, Write},
    os::unix::process::CommandExt,
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use serde_json::{Value, json};

const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run \
                     --disable-background-networking --disable-component-update --disable-sync";

pub struct Tab {
    /// Everything that the page has told us unasked.
    pub events: Vec<Value>,
    browser: Child,
    messages: Receiver<Value>,
    session: Option<Value>,
    sent: u64,
    _profile: tempfile::TempDir,
}

impl Tab {
    pub fn open(page: &Path) -> Self {
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new("sh");
        // The protocol runs over descriptors 3 and 4.
        command.args(["-c", r#"exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 </dev/null >/dev/null"#, "chromium"]);
        command.args(FLAGS.split_whitespace()).arg(format!("--user-data-dir={}", profile.path().display()));
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let mut browser = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .unwrap();
        let (output, (sender, messages)) = (BufReader::new(browser.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            output.split(0).map_while(Result::ok).try_for_each(|it| sender.send(serde_json::from_slice(&it).unwrap()))
        });
        let mut tab = Self { events: Vec::new(), browser, messages, session: None, sent: 0, _profile: profile };
        let target = tab.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        tab.session =
            Some(tab.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }))["sessionId"].take());
        for domain in ["Page", "Network", "Runtime", "Log"] {
            tab.call(&format!("{domain}.enable"), json!({}));
        }
        tab.call("Page.navigate", json!({ "url": url::Url::from_file_path(page).unwrap().as_str() }));
        while tab.value("location.protocol + document.readyState") != "file:complete" {}
        tab
    }

    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.sent += 1;
        let mut request = json!({ "id": self.sent, "method": method, "params": parameters });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        self.browser.stdin.as_mut().unwrap().write_all(format!("{request}\0").as_bytes()).ok();
        loop {
            let mut message =
                self.messages.recv_timeout(Duration::from_secs(120)).expect("`chromium` or $CHROMIUM answers");
            if message["id"] == self.sent {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    pub fn value(&mut self, expression: &str) -> Value {
        let mut answer = self.call("Runtime.evaluate", json!({ "expression": expression, "returnByValue": true }));
        assert!(answer["exceptionDetails"].is_null(), "{expression}: {answer}");
        answer["result"]["value"].take()
    }

    pub fn press(&mut self, key: &str) {
        let (code, text) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            "Escape" => (27, ""),
            "ArrowDown" => (40, ""),
            " " => (32, " "),
            _ => (0, key),
        };
        for kind in ["keyDown", "keyUp"] {
            self.call(
                "Input.dispatchKeyEvent",
                json!({ "type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code }),
            );
        }
    }

    pub fn type_in(&mut self, text: &str) {
        text.chars().for_each(|key| self.press(&key.to_string()));
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        let group = rustix::process::Pid::from_child(&self.browser);
        rustix::process::kill_process_group(group, rustix::process::Signal::KILL).ok();
        self.browser.wait().ok();
    }
}
