//! A value, whatever its spelling: `30s` and `30_000`, `10MB` and `10485760`, `True` and `true`.

use std::borrow::Cow;

use super::WORDS;
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Seconds(f64),
    /// A power of 1,024 or of 1,000.
    Size(i32),
    Percent,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Amount(f64, Option<Unit>),
    Truth(bool),
    Text(String),
}

impl Unit {
    pub fn of(word: &str) -> Option<Self> {
        let exactly = |word: &str| {
            let size = || WORDS.sizes.get(word).copied().map(Self::Size);
            WORDS.times.get(word).copied().map(Self::Seconds).or_else(size)
        };
        exactly(word).or_else(|| exactly(&word.to_lowercase())).or((word == "%").then_some(Self::Percent))
    }

    /// The bare numbers by which code may hold this many of it.
    fn readings(self, amount: f64) -> Vec<f64> {
        match self {
            Self::Seconds(each) => [0.001, 1.0, 60.0, 3600.0, 86400.0].map(|unit| amount * each / unit).into(),
            Self::Size(power) => {
                (0..=power).flat_map(|it| [1000f64, 1024.0].map(|base| amount * base.powi(it))).collect()
            }
            Self::Percent => vec![amount, amount / 100.0],
        }
    }
}

/// The number that a text starts with, and its length in bytes.
pub fn number(text: &str) -> Option<(f64, usize)> {
    if let Some(digits) = text.strip_prefix("0x") {
        return Some((u64::from_str_radix(digits, 16).ok()? as f64, text.len()));
    }
    let sign = usize::from(text.starts_with('-'));
    let rest = Some(&text[sign..]).filter(|it| it.starts_with(|c: char| c.is_ascii_digit()))?;
    let length = sign + rest.find(|c: char| !c.is_ascii_digit() && !"._,".contains(c)).unwrap_or(rest.len());
    let is_grouped = text[..length].split(',').skip(1).all(|group| group.len() == 3);
    Some((text[..length].replace(['_', ','], "").parse().ok().filter(|_| is_grouped)?, length))
}

fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= a.abs() * 1e-9
}

impl Literal {
    pub fn parse(spelling: &str) -> Self {
        let spelling = spelling.trim().trim_matches(['"', '\'']);
        // ISO 8601 spells twelve hours `PT12H`.
        let figure = spelling.strip_prefix("PT").map_or(Cow::from(spelling), |it| it.to_lowercase().into());
        let amount =
            number(&figure).and_then(|(amount, length)| match figure[length..].trim_start_matches([' ', '-']) {
                "" | "L" | "f" | "F" | "u" | "U" | "UL" | "u32" | "u64" | "usize" | "f32" | "f64" => {
                    Some(Self::Amount(amount, None))
                }
                unit => Some(Self::Amount(amount, Some(Unit::of(unit)?))),
            });
        let truth = || WORDS.truths.get(&spelling.to_lowercase()).copied().map(Self::Truth);
        amount.or_else(truth).unwrap_or_else(|| Self::Text(spelling.into()))
    }

    pub fn means(&self, other: &Self) -> bool {
        use Literal::{Amount, Text, Truth};
        match (self, other) {
            (&Amount(a, Some(Unit::Seconds(x))), &Amount(b, Some(Unit::Seconds(y)))) => is_close(a * x, b * y),
            (&Amount(a, Some(Unit::Size(x))), &Amount(b, Some(Unit::Size(y)))) => is_close(a * 1024f64.powi(x - y), b),
            (&Amount(a, Some(unit)), &Amount(b, None)) | (&Amount(b, None), &Amount(a, Some(unit))) => {
                // "1.5 GB" is rounded.
                let is_rounded = matches!(unit, Unit::Size(_)) && a.fract() != 0.0;
                unit.readings(a).into_iter().any(|it| is_close(it, b) || is_rounded && (it - b).abs() < it / 25.0)
            }
            (&Amount(a, _), &Amount(b, _)) => is_close(a, b),
            (&Truth(a), &Amount(b, None)) | (&Amount(b, None), &Truth(a)) => b == f64::from(u8::from(a)),
            (Truth(a), Truth(b)) => a == b,
            (Text(a), Text(b)) => text::letters(a) == text::letters(b),
            _ => false,
        }
    }

    /// Whether the two are of one type, so that a difference between them is one of value.
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}
