//! Times as records and logs spell them. One with no zone is taken as UTC.

use jiff::{Timestamp, civil::DateTime, fmt::rfc2822, tz::Offset};

use super::{Seconds, json};

/// From 1990 to 2100: a smaller number is a duration or a counter.
const PLAUSIBLE: std::ops::Range<f64> = 6.3e8..4.1e9;

/// A JSON value: a date in text, or seconds since 1970 or a thousandth, millionth or billionth of one.
pub fn of_value(raw: &str) -> Option<Seconds> {
    let text = json::string(raw).unwrap_or(raw.into());
    let text = text.trim();
    match text.parse::<f64>() {
        Ok(number) => [1.0, 1e3, 1e6, 1e9]
            .map(|unit| number / unit)
            .into_iter()
            .find(|it| PLAUSIBLE.contains(it))
            .map(|it| it as i64),
        Err(_) => of_date(text).or_else(|| Some(rfc2822::parse(text).ok()?.timestamp().as_second())),
    }
}

/// The first date near the start of a log line.
pub fn in_line(line: &str) -> Option<Seconds> {
    let starts = line.match_indices("20").map(|(start, _)| start).take_while(|&start| start < 80);
    starts.into_iter().find_map(|start| of_date(&line[start..]))
}

/// Text that starts with a year, a month and a day, and perhaps a time, whatever stands between the numbers.
fn of_date(text: &str) -> Option<Seconds> {
    let text = &text[..text.floor_char_boundary(40)];
    let iso = text.split(|c: char| !c.is_ascii_alphanumeric() && !"-:.+".contains(c)).next()?;
    if let Ok(time) = text.parse::<Timestamp>().or_else(|_| iso.parse()) {
        return Some(time.as_second());
    }
    let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let year = numbers.next().filter(|year| year.len() == 4 && text.starts_with(year))?.parse().ok()?;
    let mut next = || numbers.next().filter(|digits| digits.len() <= 2)?.parse::<i8>().ok();
    let (month, day) = (next()?, next()?);
    let [hour, minute, second] = [(); 3].map(|()| next().unwrap_or(0));
    let is_afternoon = hour < 12 && (text.contains(" PM") || text.contains("下午"));
    let time = DateTime::new(year, month, day, hour + 12 * i8::from(is_afternoon), minute, second, 0).ok()?;
    Some(Offset::UTC.to_timestamp(time).ok()?.as_second())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_one_time() {
        let numbers = ["1625097600", "1625097600.25", "1625097600000", "1625097600000000", "\"1625097600\""];
        let dates = [
            "2021-07-01T00:00:00.000Z",
            "2021-07-01T08:00:00+08:00",
            "2021-07-01 08:00:00+08:00",
            "2021-07-01T00:00:00.123456",
            "2021/7/1 00:00",
            "2021年7月1日 00:00:00",
            "2021-07-01",
            "Thu, 01 Jul 2021 00:00:00 GMT",
        ];
        for raw in numbers.map(String::from).into_iter().chain(dates.map(|date| format!("\"{date}\""))) {
            assert_eq!(of_value(&raw), Some(1_625_097_600), "{raw}");
        }
        assert_eq!(in_line("[INFO] [2021-07-01 00:00:00.120] tokens=2048"), Some(1_625_097_600));
        for raw in ["12.5", "\"01/02/2024\"", "\"soon\"", "true", "\"\""] {
            assert_eq!(of_value(raw), None, "{raw}");
        }
    }
}
