//! Merges a plain trace's adjacent messages. The audit's count of what that saves uses the same rules.

use std::io::{self, Read, Write};

use serde::{Deserialize, Serialize};

use super::{
    WORDS,
    json::Object,
    lines::{self, Blocks},
    time,
};
use crate::text;

pub const LAST_TIME: &str = "last_timestamp";
/// How many records a merged one stands for. It is written only where other fields, such as a skill, may be counted.
pub const COUNT: &str = "merged_records";
/// A line break as a JSON string spells it.
const SEPARATOR: &str = "\\n";
/// A merged record stops growing here, so that programs can still read the trace by lines.
const LONGEST_RUN: u64 = 1 << 20;

/// A record with a type, a time and text.
pub struct Message<'a> {
    /// Stands for every field but the content and the time.
    key: u64,
    /// Between the quotes.
    content: &'a str,
    time: &'a str,
    has_more_fields: bool,
}

impl<'a> Message<'a> {
    /// A record that was merged before is not merged again.
    pub fn of(record: &Object<'a>) -> Option<Self> {
        let time = record.first(&WORDS.time_fields).filter(|raw| time::of_value(raw).is_some())?;
        let raw = record.first(&WORDS.type_fields).and(record.raw("content"))?;
        let content = raw.strip_prefix('"')?.strip_suffix('"')?;
        let others = record.0.iter().filter(|(_, value)| !std::ptr::eq(*value, raw) && !std::ptr::eq(*value, time));
        let field = |name: &str, value: &str| xxhash_rust::xxh3::xxh3_64_with_seed(value.as_bytes(), text::hash(name));
        let key = others.fold(0, |key: u64, (name, value)| key.wrapping_add(field(name, value)));
        let is_merged = record.0.iter().any(|(name, _)| name == LAST_TIME || name == COUNT);
        (!is_merged).then_some(Self { key, content, time, has_more_fields: record.0.len() > 3 })
    }
}

/// Adjacent messages that agree in all but content and time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    key: u64,
    pub records: u64,
    content_bytes: u64,
    /// The bytes that merging drops, before it adds `ending`.
    dropped: u64,
    last_time: String,
    is_counted: bool,
}

impl Run {
    pub fn start(message: &Message) -> Self {
        let (key, content_bytes, is_counted) = (message.key, message.content.len() as u64, message.has_more_fields);
        Self { key, records: 1, content_bytes, dropped: 0, last_time: String::new(), is_counted }
    }

    /// Takes in the message on a line of this length, if it belongs.
    pub fn admit(&mut self, message: &Message, line_length: usize) -> bool {
        let added = (SEPARATOR.len() + message.content.len()) as u64;
        let belongs = message.key == self.key && self.content_bytes + added <= LONGEST_RUN;
        if belongs {
            self.records += 1;
            self.content_bytes += added;
            self.dropped += line_length as u64 - added;
            message.time.clone_into(&mut self.last_time);
        }
        belongs
    }

    /// The fields that the merged record gains.
    fn ending(&self) -> String {
        match (self.records, self.is_counted) {
            (1, _) => String::new(),
            (_, false) => format!(",\"{LAST_TIME}\":{}", self.last_time),
            (records, true) => format!(",\"{LAST_TIME}\":{},\"{COUNT}\":{records}", self.last_time),
        }
    }

    pub fn saved_bytes(&self) -> u64 {
        self.dropped.saturating_sub(self.ending().len() as u64)
    }
}

/// Copies a trace, with each run as one record: the first, holding every content in order, and the last one's time.
/// Every other line stays byte for byte.
pub fn compact(input: impl Read, mut output: impl Write) -> io::Result<()> {
    let mut blocks = Blocks::new(input);
    let mut open = None;
    while let Some(block) = blocks.next_block()? {
        if block.starts_with(b"\xff\xfe") || block.starts_with(b"\xfe\xff") {
            return Err(io::Error::other("it is UTF-16; save it as UTF-8 first"));
        }
        lines::split(block).try_for_each(|line| copy_line(line, &mut open, &mut output))?;
    }
    copy_line(blocks.rest(), &mut open, &mut output)?;
    close(open, &mut output)?;
    output.flush()
}

/// The run being written, and the rest of its first line from the quote that closes the content.
type Open = Option<(Run, Vec<u8>)>;

fn copy_line(line: &[u8], open: &mut Open, output: &mut impl Write) -> io::Result<()> {
    let record = Object::parse(lines::bare(line));
    let message = record.as_ref().and_then(Message::of);
    if let (Some((run, _)), Some(message)) = (&mut *open, &message)
        && run.admit(message, line.len())
    {
        return write!(output, "{SEPARATOR}{}", message.content);
    }
    close(open.take(), output)?;
    let written = message.as_ref().map_or(line.len(), |message| end_in(line, message.content));
    *open = message.map(|message| (Run::start(&message), line[written..].to_vec()));
    output.write_all(&line[..written])
}

fn close(open: Open, output: &mut impl Write) -> io::Result<()> {
    let Some((run, rest)) = open else { return Ok(()) };
    let (fields, end) = rest.split_at(memchr::memrchr(b'}', &rest).expect("the record is an object"));
    output.write_all(&[fields, run.ending().as_bytes(), end].concat())
}

/// Where a part that was borrowed from the line ends in it.
fn end_in(line: &[u8], part: &str) -> usize {
    part.as_ptr().addr() - line.as_ptr().addr() + part.len()
}
