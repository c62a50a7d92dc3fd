//! A plain trace: an application's own JSON lines. Every line is parsed, as every line is checked.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Period, Reader, Unfinished, Use, WORDS,
    compact::{self, Message, Run},
    json::{self, Object},
    label, lines,
    pressure::Pressure,
    session::{Dialect, Transcript},
    time, tools,
};

/// Names of types and of tools that are counted apart.
const MAX_NAMES: usize = 100;
/// Corrupt lines whose numbers are kept.
const MAX_CORRUPT: usize = 20;
/// Records in which an agent's own transcript shows its envelope.
const RECORDS_TO_TELL: u64 = 20;

/// The fields that the user named. Each may be a path, such as `meta.skill`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Fields {
    pub time: Option<String>,
    pub skill: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plain {
    fields: Fields,
    pub records: u64,
    /// Records with a time.
    pub timed: u64,
    /// Records with a time that cannot be read.
    pub mistimed: u64,
    /// Records with a time, content, and `user`, `agent` or `tool` as their type.
    pub messages: u64,
    pub period: Period,
    pub types: BTreeMap<String, u64>,
    pub tools: BTreeMap<String, u64>,
    pub uses: Vec<Use>,
    pub corrupt: u64,
    pub corrupt_lines: Vec<u64>,
    /// The last line, if it has no ending and is not JSON yet.
    pub torn_line: Option<u64>,
    /// Set once the file turns out to be an agent's own, which is never changed.
    pub transcript: Option<Transcript>,
    pressure: Pressure,
    run: Option<Run>,
    /// The records and bytes that merging the runs before `run` drops.
    dropped: (u64, u64),
}

impl Plain {
    pub fn new(fields: Fields, pressure: Pressure) -> Self {
        Self {
            fields,
            records: 0,
            timed: 0,
            mistimed: 0,
            messages: 0,
            period: Period::default(),
            types: BTreeMap::new(),
            tools: BTreeMap::new(),
            uses: Vec::new(),
            corrupt: 0,
            corrupt_lines: Vec::new(),
            torn_line: None,
            transcript: None,
            pressure,
            run: None,
            dropped: (0, 0),
        }
    }

    /// The records and the bytes that `compact` would drop.
    pub fn mergeable(&self) -> (u64, u64) {
        let (records, bytes) = self.dropped;
        self.run.as_ref().map_or(self.dropped, |run| (records + run.records - 1, bytes + run.saved_bytes()))
    }

    fn read_line(&mut self, line: &[u8], number: u64) {
        let text = lines::bare(line);
        let record = Object::parse(text);
        self.follow_run(record.as_ref().and_then(Message::of), line.len());
        match record {
            Some(record) => self.read_record(&record, text, number),
            None if text.is_empty() => {}
            None if json::is_valid(text) => {}
            None => {
                self.corrupt += 1;
                self.corrupt_lines.extend((self.corrupt_lines.len() < MAX_CORRUPT).then_some(number));
            }
        }
    }

    fn follow_run(&mut self, message: Option<Message>, line_length: usize) {
        if !self.run.as_mut().zip(message.as_ref()).is_some_and(|(run, message)| run.admit(message, line_length)) {
            self.dropped = self.mergeable();
            self.run = message.as_ref().map(Run::start);
        }
    }

    fn read_record<'a>(&mut self, record: &Object<'a>, text: &[u8], number: u64) {
        self.records += 1;
        if self.records <= RECORDS_TO_TELL {
            self.transcript = Dialect::of(record).map(|dialect| Transcript::new(dialect, self.pressure.clone()));
        }
        let field =
            |named: &Option<String>, usual| named.as_ref().map_or_else(|| record.first(usual), |it| record.at_path(it));
        let written = field(&self.fields.time, &WORDS.time_fields);
        let at = written.and_then(time::of_value);
        self.mistimed += u64::from(written.is_some() && at.is_none());
        let last = record.raw(compact::LAST_TIME).and_then(time::of_value).or(at);
        at.into_iter().chain(last).for_each(|at| self.period.include(at));
        self.timed += u64::from(at.is_some());

        let kind = record.first(&WORDS.type_fields).and_then(json::string).unwrap_or_default();
        let is_message = ["user", "agent", "tool"].iter().any(|it| it.eq_ignore_ascii_case(&kind));
        self.messages += u64::from(is_message && at.is_some() && record.raw("content").is_some());
        count(&mut self.types, &kind);
        let tool = record.first(&WORDS.tool_fields).or(record.raw("name").filter(|_| kind.starts_with("tool")));
        count(&mut self.tools, &tool.and_then(json::string).unwrap_or_default());

        for skill in field(&self.fields.skill, &WORDS.skill_fields).into_iter().flat_map(json::strings) {
            let skill = tools::skill_of_file(&skill).unwrap_or(&skill);
            // No merged record stands for more records than it has bytes.
            let times = record.number(compact::COUNT).unwrap_or(1).min(text.len() as u64);
            let first = Use::new(skill, text, last, number);
            self.uses.extend(
                (0..times).filter(|_| !skill.is_empty()).map(|nth| Use { event: first.event ^ nth, ..first.clone() }),
            );
        }
    }
}

fn count(counts: &mut BTreeMap<String, u64>, name: &str) {
    match counts.get_mut(name) {
        Some(count) => *count += 1,
        None if name.is_empty() => {}
        None => {
            let name = if counts.len() < MAX_NAMES { label(name) } else { "others".into() };
            *counts.entry(name).or_default() += 1;
        }
    }
}

impl Reader for Plain {
    fn read(&mut self, mut block: &[u8], mut number: u64) -> u64 {
        self.torn_line = None;
        for line in lines::split(block) {
            if self.transcript.is_none() {
                self.read_line(line, number);
            }
            if let Some(transcript) = &mut self.transcript {
                return transcript.read(block, number);
            }
            (block, number) = (&block[line.len()..], number + 1);
        }
        number
    }

    fn read_unfinished(&mut self, text: &[u8], line: u64) -> Unfinished {
        if json::is_valid(lines::bare(text)) {
            self.read(text, line);
            return Unfinished::Whole;
        }
        self.torn_line = Some(line).filter(|_| !lines::bare(text).is_empty());
        Unfinished::Left
    }

    fn pause(&mut self) {
        self.transcript.iter_mut().for_each(Transcript::pause);
    }
}
