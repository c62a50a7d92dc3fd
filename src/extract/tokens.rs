//! An estimate of a text's size in tokens.

pub fn estimate(text: &str) -> u64 {
    text.chars().map(|c| if c.is_ascii() { 0.25 } else { 0.8 }).sum::<f64>().ceil() as u64
}
