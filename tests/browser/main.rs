//! The HTML report in a real browser. `.ci/web` runs this.
#![cfg(unix)]

mod chromium;
#[path = "../common/mod.rs"]
mod common;

use chromium::Tab;
use common::Sandbox;
use serde_json::{Value, json};

const NAME: &str = "docs/<img src=x onerror=window.ran=1>.md";
const LINE: &str = "See [it](lost.md) \"></pre></script><script>window.ran=1</script><img src=pixel.png><!--";

/// One P1 and 61 P2s, of which one has markup in its file name and its line.
fn page() -> (Sandbox, Tab) {
    let sandbox = Sandbox::new();
    let links: String = (0..60).map(|index| format!("See [page {index}](gone{index}.md).\n\n")).collect();
    sandbox.write("CLAUDE.md", "The tables are in `data/tables.txt`.\n").write("data/tables.txt", "a\n");
    sandbox.write("docs/guide.md", links).commit("Start");
    sandbox.audit(&["--no-home"]);
    sandbox.write(NAME, LINE).shell("git mv data/tables.txt data/schema.txt");
    sandbox.commit("Rename <script>window.ran=1</script>");
    sandbox.entropy(&["audit", "--no-home", "--format", "html", "-o", "../report.html"]);
    let tab = Tab::open(&sandbox.path("~/report.html"));
    (sandbox, tab)
}

fn in_view(tab: &mut Tab) -> Value {
    tab.value("[...document.querySelectorAll('.finding')].filter((it) => it.checkVisibility()).length")
}

#[test]
#[ignore = "needs Chromium"]
fn it_filters_by_keyboard() {
    let (_sandbox, mut tab) = page();
    assert_eq!(in_view(&mut tab), 51);
    tab.type_in("/GONE59 guide");
    assert_eq!((in_view(&mut tab), tab.value("matches.value")), (json!(1), json!("1 of 62")));
    tab.press("ArrowDown");
    tab.press("Enter");
    assert_eq!(tab.value("document.activeElement.parentElement.open"), true);
    tab.type_in("/zzz");
    assert_eq!((in_view(&mut tab), tab.value("nothing.checkVisibility()")), (json!(0), json!(true)));

    ["Escape", "Tab", "Tab", " "].into_iter().for_each(|key| tab.press(key));
    assert_eq!((in_view(&mut tab), tab.value("document.activeElement.value")), (json!(1), json!("p1")));
    tab.press("j");
    let finding = tab.value("document.activeElement.parentElement.innerText").to_string();
    assert!(finding.contains("+The tables are in `data/schema.txt`.") && finding.contains("--fix --yes"), "{finding}");

    tab.press("Escape");
    tab.value("document.querySelector('.p2 .more').click()");
    assert_eq!(in_view(&mut tab), 62);
    tab.value("document.querySelector('[value=new]').click()");
    assert_eq!(in_view(&mut tab), 2);
}

#[test]
#[ignore = "needs Chromium"]
fn it_keeps_markup_as_text_loads_nothing_and_fits_a_phone() {
    let (_sandbox, mut tab) = page();
    tab.value("document.querySelectorAll('details').forEach((it) => (it.open = true))");
    let text = tab.value("document.body.innerText");
    assert!([NAME, LINE, "Confidential"].iter().all(|it| text.as_str().unwrap().contains(it)), "{text}");
    assert_eq!(tab.value("[window.ran ?? 0, document.images.length, document.scripts.length]"), json!([0, 0, 1]));

    tab.call(
        "Emulation.setDeviceMetricsOverride",
        json!({ "width": 320, "height": 640, "deviceScaleFactor": 1, "mobile": true }),
    );
    assert_eq!(tab.value("document.documentElement.scrollWidth"), 320);
    let background = "getComputedStyle(document.body).backgroundColor";
    assert_eq!(tab.value(background), "rgb(13, 17, 23)");
    tab.call("Emulation.setEmulatedMedia", json!({ "media": "print" }));
    assert_eq!(tab.value(background), "rgb(255, 255, 255)");

    let of_kind =
        |method: &'static str| tab.events.iter().filter(move |it| it["method"] == method).map(|it| &it["params"]);
    let requests: Vec<&str> =
        of_kind("Network.requestWillBeSent").filter_map(|it| it["request"]["url"].as_str()).collect();
    assert!(matches!(requests[..], [page] if page.ends_with("/report.html")), "{requests:?}");
    // A load that the page's policy blocked would be logged.
    let complaints: Vec<&Value> = of_kind("Log.entryAdded").chain(of_kind("Runtime.exceptionThrown")).collect();
    assert!(complaints.is_empty(), "{complaints:?}");
}
