//! A view of a JSON object that decodes only the members that are asked for, as most of a record is text that no
//! check needs.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, MapAccess, Visitor},
};
use serde_json::value::RawValue;

/// No name or command is longer, and decoding would copy it twice.
const LONGEST_STRING: usize = 1 << 20;

/// Each member's name, with its value as the record spells it.
#[derive(Default)]
pub struct Object<'a>(pub Vec<(Cow<'a, str>, &'a str)>);

impl<'a> Object<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        Self::of(str::from_utf8(bytes).ok()?)
    }

    pub fn of(text: &'a str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }

    pub fn raw(&self, name: &str) -> Option<&'a str> {
        self.0.iter().find(|(key, value)| key == name && *value != "null").map(|(_, value)| *value)
    }

    /// The first of these members that it has.
    pub fn first(&self, names: &[String]) -> Option<&'a str> {
        names.iter().find_map(|name| self.raw(name))
    }

    /// A member, or one further down as in `meta.skill`.
    pub fn at_path(&self, path: &str) -> Option<&'a str> {
        self.raw(path).or_else(|| path.split_once('.').and_then(|(name, rest)| self.object(name).at_path(rest)))
    }

    /// Empty where the member is missing or no string.
    pub fn text(&self, name: &str) -> Cow<'a, str> {
        self.raw(name).and_then(string).unwrap_or_default()
    }

    pub fn number(&self, name: &str) -> Option<u64> {
        self.raw(name)?.parse::<f64>().ok().map(|number| number as u64)
    }

    /// The sum of those of these members that it has.
    pub fn sum(&self, names: &[&str]) -> Option<u64> {
        names.iter().filter_map(|name| self.number(name)).reduce(u64::saturating_add)
    }

    pub fn is_true(&self, name: &str) -> bool {
        self.raw(name) == Some("true")
    }

    /// Empty where the member is missing or no object.
    pub fn object(&self, name: &str) -> Self {
        self.raw(name).and_then(Self::of).unwrap_or_default()
    }

    /// The objects in an array.
    pub fn objects(&self, name: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.raw(name).map(items).unwrap_or_default().into_iter().filter_map(Self::of)
    }

    /// The text of a message's `content`, which is a string or a list of blocks.
    pub fn content(&self) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        self.raw("content").and_then(string).into_iter().chain(self.objects("content").map(|block| block.text("text")))
    }
}

pub fn is_valid(bytes: &[u8]) -> bool {
    serde_json::from_slice::<IgnoredAny>(bytes).is_ok()
}

pub fn string(raw: &str) -> Option<Cow<'_, str>> {
    let inner = raw.strip_prefix('"')?.strip_suffix('"')?;
    match inner.len() {
        LONGEST_STRING.. => None,
        _ if inner.contains('\\') => serde_json::from_str::<String>(raw).ok().map(Cow::Owned),
        _ => Some(inner.into()),
    }
}

/// The items of an array; none of anything else.
pub fn items(raw: &str) -> Vec<&str> {
    let parsed = raw.starts_with('[').then(|| serde_json::from_str::<Vec<&RawValue>>(raw).ok()).flatten();
    parsed.unwrap_or_default().into_iter().map(RawValue::get).collect()
}

/// A string, or each string of an array.
pub fn strings(raw: &str) -> impl Iterator<Item = Cow<'_, str>> {
    std::iter::once(raw).chain(items(raw)).filter_map(string)
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members)
    }
}

struct Members;

#[derive(Deserialize)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Visitor<'de> for Members {
    type Value = Object<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::with_capacity(8);
        while let Some((Name(name), value)) = map.next_entry::<Name, &RawValue>()? {
            members.push((name, value.get()));
        }
        Ok(Object(members))
    }
}
