//! Sentences that hold only up to a day: "merges are frozen until 2026-03-05".
//!
//! A month, a quarter or a year lasts to its last day, and `03/05/2026` to the later of its two readings. A date with no
//! year is the first such day from 60 days before the line was written.

use std::{cell::LazyCell, ops::Range, sync::LazyLock};

use jiff::{civil::Date, tz::TimeZone};
use regex::Regex;
use serde::Deserialize;

use super::{
    age::Ages,
    days::{Day, days_in, pattern},
    words::{ProseLine, lines},
};
use crate::{
    history::History,
    inventory::Inventory,
    rules::table::Decision,
    statement::{self, Observation, State},
    tree::FileId,
};

/// Only this many bytes on each side of a date are its sentence.
const REACH: usize = 200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rules {
    end_before: Vec<String>,
    due_before: Vec<String>,
    ban_before: Vec<String>,
    end_after: Vec<String>,
    present: Vec<String>,
    present_chinese: Vec<String>,
    past: Vec<String>,
    past_chinese: Vec<String>,
    timeless: Vec<String>,
    timeless_chinese: Vec<String>,
}

struct Patterns {
    end_before: Regex,
    due_before: Regex,
    ban_before: Regex,
    end_after: Regex,
    present: Regex,
    past: Regex,
    timeless: Regex,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let rules: Rules = load_rules!("dates");
    // "until at least **Thursday, the 5th of March**", "from 2026-03-01 to".
    let glue =
        r"(?:[\s*`_:：(（'\x22]|the|at least|end of|eod|early|mid-?|late|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?)*$";
    let before = |words: &[String]| pattern(&format!("(?:^|[^a-z]|(?-u:\\b))(?:{}){glue}", words.join("|")));
    let any = |english: &[String], chinese: &[String]| {
        pattern(&format!(r"(?-u:\b)(?:{})(?-u:\b)|{}", english.join("|"), chinese.join("|")))
    };
    Patterns {
        end_before: before(&rules.end_before),
        due_before: before(&rules.due_before),
        ban_before: before(&rules.ban_before),
        end_after: pattern(&format!(r"^[\s*`]*(?:[(（][^)）]*[)）])?\s*(?:{})", rules.end_after.join("|"))),
        present: any(&rules.present, &rules.present_chinese),
        past: any(&rules.past, &rules.past_chinese),
        timeless: any(&rules.timeless, &rules.timeless_chinese),
    }
});

/// Few lines have one of these, and only they are searched for dates.
const SIGNS: [&str; 24] = [
    "til",
    "thr",
    "expir",
    "end",
    "lapse",
    "runs out",
    "valid",
    "dead",
    "due",
    "eta",
    "target",
    "cut",
    "scheduled",
    "planned",
    "slated",
    "set ",
    "will ",
    "by ",
    "before",
    " to ",
    "月",
    "到",
    "至",
    "前",
];

pub struct Deadline {
    pub file: FileId,
    pub line: u32,
    /// The date as the page spells it.
    pub written: String,
    pub last_day: Date,
    pub decision: Decision,
}

#[derive(Default)]
struct Signs {
    has_passed: bool,
    /// A later date on the line is still to come.
    is_extended: bool,
    is_past: bool,
    is_timeless: bool,
    is_present: bool,
    /// The date is one by which something is to happen, and not the end of a state.
    is_due: bool,
    has_year: bool,
    /// It stands in a daily note or under a dated heading.
    is_in_diary: bool,
}

impl Signs {
    fn observation(&self) -> Observation {
        let is_plain = self.is_present && self.has_year && !self.is_due && !self.is_in_diary;
        Observation::of(if self.has_passed && !self.is_extended { State::Contradicted } else { State::Unknown })
            .sign(statement::Signs::NOT_CURRENT, self.is_past || self.is_timeless)
            .sign(statement::Signs::SLIGHT, !is_plain)
    }
}

pub fn find(inventory: &Inventory, history: &History, file: FileId, today: Date) -> Vec<Deadline> {
    let is_daily = inventory.memory.standing(file).is_some_and(|it| it.daily);
    let ages = LazyCell::new(|| Ages::new(inventory, history, file));
    let (mut found, mut above) = (Vec::new(), None::<ProseLine>);
    for line in lines(inventory, file) {
        // A sentence may be wrapped just before its date.
        let start =
            above.take().filter(|it| it.number + 1 == line.number && it.is_prose && line.is_prose && !line.is_bullet);
        let start = start.map_or("", |it| it.text);
        let (text, offset) = (format!("{start} {}", line.text), start.len() + 1);
        let lower = text.to_ascii_lowercase();
        if line.text.contains(|c: char| c.is_ascii_digit() || c == '月') && SIGNS.iter().any(|it| lower.contains(it)) {
            let written = LazyCell::new(|| {
                ages.of(line.number, line.text, line.day).to_zoned_datetime(TimeZone::system()).date()
            });
            for (day, last_day, mut signs) in read(&text, offset, today, || *written) {
                signs.is_in_diary = is_daily || line.day.is_some_and(|it| it != last_day);
                let (written, decision) = (text[day].into(), signs.observation().decide());
                found.push(Deadline { file, line: line.number, written, last_day, decision });
            }
        }
        above = Some(line);
    }
    found
}

/// The dates from `offset` on that end something, each with its last day.
fn read(text: &str, offset: usize, today: Date, written: impl Fn() -> Date) -> Vec<(Range<usize>, Date, Signs)> {
    let (days, mut found, mut is_extended) = (days_in(text), Vec::new(), false);
    for (at, day) in days.iter().enumerate().rev().take_while(|(_, day)| day.range.start >= offset) {
        let (before, after) = around(text, &day.range);
        let previous = at.checked_sub(1).map(|at| &days[at]);
        let ends_range = previous
            .is_some_and(|it| ["to", "-", "–", "—", "~", "～"].contains(&text[it.range.end..day.range.start].trim()));
        let sentence = format!("{before} {after}");
        let is_present = PATTERNS.present.is_match(&sentence);
        let is_end = PATTERNS.end_before.is_match(before) || PATTERNS.end_after.is_match(after);
        let is_due = !is_end && PATTERNS.due_before.is_match(before);
        let is_ban = || PATTERNS.ban_before.is_match(before) && forbids(&sentence);
        if !(is_end || is_due || ends_range && is_present || is_ban()) {
            is_extended |= day.year.is_some() && day.last(&written).is_some_and(|it| it >= today);
            continue;
        }
        // "2026年3月1日至3月5日" gives its year once.
        let start = previous.filter(|it| it.year.is_some()).and_then(|it: &Day| it.last(&written));
        let Some(last_day) = day.last(|| start.unwrap_or_else(&written)) else { continue };
        let signs = Signs {
            has_passed: last_day < today,
            is_extended,
            is_past: PATTERNS.past.is_match(&without_passives(&sentence))
                || before.trim_start().starts_with("[x]")
                || !is_present && !is_due && sentence.contains("ed "),
            is_timeless: PATTERNS.timeless.is_match(&sentence) && !forbids(&sentence),
            is_present,
            is_due,
            has_year: day.year.is_some(),
            ..Signs::default()
        };
        is_extended |= !signs.has_passed;
        found.push((day.range.clone(), last_day, signs));
    }
    found.reverse();
    found
}

/// The parts of a date's sentence before it and after it. A reason or a remark that follows is no part of it.
fn around<'a>(text: &'a str, date: &Range<usize>) -> (&'a str, &'a str) {
    let mut before = &text[text.ceil_char_boundary(date.start.saturating_sub(REACH))..date.start];
    let mut after = &text[date.end..text.ceil_char_boundary(date.end + REACH)];
    for end in [". ", "; ", "! ", "。", "；", "！"] {
        before = before.rsplit_once(end).filter(|(start, _)| !start.ends_with("e.g")).map_or(before, |(_, rest)| rest);
        after = after.split(end).next().unwrap_or_default();
    }
    for end in [" because ", " since ", " as ", " so ", " while ", " when ", " — ", " - ", "因为"] {
        after = after.split(end).next().unwrap_or_default();
    }
    (before, after)
}

fn forbids(sentence: &str) -> bool {
    static BAN: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?-u:\b)(?:no|not|don['’]t|never|avoid|freeze|frozen|paused|blocked|disabled)(?-u:\b)|不要|禁止|不得|请勿|冻结|暂停",
        )
    });
    BAN.is_match(sentence)
}

/// "Must be done" and "is held" are not about the past.
fn without_passives(sentence: &str) -> std::borrow::Cow<'_, str> {
    static PASSIVE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?-u:\b)(?:be [a-z]+|(?:is|are) (?:not |only )?(?:used|kept|held|shipped))"));
    PASSIVE.replace_all(sentence, "")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::finding::Verdict;

    fn verdicts(text: &str) -> Vec<Verdict> {
        let found = read(text, 0, jiff::civil::date(2026, 6, 1), || jiff::civil::date(2026, 2, 20));
        let verdicts = found.iter().map(|(.., signs)| signs.observation().decide().verdict);
        verdicts.filter(|it| *it != Verdict::Unverifiable).collect()
    }

    #[test]
    fn a_statement_runs_out_with_its_day() {
        for text in [
            "Merge freeze until 2026-03-05.",
            "Do not deploy until **Thursday, March 5, 2026** because the cluster was moved.",
            "Deploys paused till 5 March 2026",
            "No schema changes before 2026-03-05.",
            "The branch is frozen from 2026-03-01 to 2026-03-05.",
            "The staging certificate expires on 05.03.2026.",
            "Don't delete any logs through the end of Q1 2026.",
            "The old queue is used until 2026-03-05.",
            "valid_until: 2026-03-05",
            "代码冻结到2026年3月5日。",
            "2026年3月5日之前不要合并。",
            "发布暂停，直到 2026-03-05 为止",
            "数据库密码有效期至2026/3/5",
        ] {
            assert_eq!(verdicts(text), [Verdict::Violation], "{text}");
        }
        for text in [
            "Merge freeze until March 5.",
            "3月5日前禁止发布",
            "The deadline is 2026-03-05.",
            "The migration must be done by 2026-03-05.",
            "We will move to the new cluster on March 5, 2026.",
            "计划于2026年3月5日上线",
        ] {
            assert_eq!(verdicts(text), [Verdict::Suspicious], "{text}");
        }
        for text in [
            "Merge freeze until 2026-06-01.",
            "Merge freeze until June 2026.",
            "Merge freeze until December 5.",
            "Freeze until 2026-03-05, extended to 2026-09-01.",
            "Merges were frozen until 2026-03-05.",
            "Until 2026-03-05 we used Heroku.",
            "The API returned XML until March 2026.",
            "Freeze until 2026-03-05 (lifted).",
            "[x] Hold releases until 2026-03-05",
            "The data set is complete through 2026-03-05.",
            "Accounts from before 2026-03-05 are on the old plan.",
            "The office is closed every year until January 5.",
            "Decided on 2026-03-05: use pnpm.",
            "The backend 2026-03-05 build is the baseline.",
            "Retry until 2025 requests are sent.",
            "2026年3月5日之前一直用 Heroku。",
            "截至2026年3月5日，共有 40 个用户。",
        ] {
            assert_eq!(verdicts(text), [], "{text}");
        }
    }
}
