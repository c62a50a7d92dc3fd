//! What to say of a value that the repository does not bear out, and what to put in its place.

use super::{
    settings::{Ending, Setting, Settings},
    source::Value,
};
use crate::{
    extract::{declarations::Kind, page::Form, usage},
    resolve::claims::quantities::{Figure, Literal, number},
    statement::{Fault, Observation, Signs, Stood},
};

/// Today's value in the page's own unit and style. `was` is the code's spelling of what the page says.
pub fn respelled(written: &str, stated: &Literal, was: Option<&Literal>, now: &Value) -> Option<String> {
    match (stated, was.unwrap_or(stated), &now.literal) {
        (&Literal::Amount(said, _), &Literal::Amount(then, old_unit), &Literal::Amount(amount, unit))
            if old_unit == unit =>
        {
            let new = if said == then { amount } else { said * amount / then };
            let (prefix, written) = written.split_at(usize::from(written.starts_with('v')));
            let (digits, suffix) = written.split_at(number(written)?.1);
            // Nobody writes 100000MB.
            let is_whole = new.fract() == 0.0 && (said == then || new < 10_000.0);
            let is_tidy = new.is_finite() && (is_whole || said == then && new.to_string().len() < 8);
            let is_plain = !suffix.contains(['*', '<']) && !digits.starts_with("0x");
            let spelling = match digits.chars().find(|it| "_,".contains(*it)) {
                Some(mark) if new.fract() == 0.0 && new > 0.0 => {
                    indicatif::HumanCount(new as u64).to_string().replace(',', &mark.to_string())
                }
                _ => new.to_string(),
            };
            (is_tidy && is_plain).then(|| format!("{prefix}{spelling}{suffix}"))
        }
        (Literal::Truth(_), _, &Literal::Truth(truth)) => match written {
            "true" | "false" => Some(truth.to_string()),
            "True" | "False" => Some(heck::ToTitleCase::to_title_case(truth.to_string().as_str())),
            _ => None,
        },
        (Literal::Text(_), _, Literal::Text(new)) => {
            let is_inert = |text: &str| text.chars().all(|c| c.is_alphanumeric() || "-_./:@~".contains(c));
            (!new.is_empty() && is_inert(new) && is_inert(written)).then(|| new.clone())
        }
        _ => None,
    }
}

/// `today` is not empty.
pub fn observe(
    settings: &Settings,
    (figure, stated): (&Figure, &Literal),
    (setting, today): (Setting, &[Value]),
    ending: Option<&Ending>,
) -> Observation {
    let place = ending.and_then(|it| it.place);
    let (subject, now, title) = (figure.subject, today.get(place.unwrap_or(0)).unwrap_or(&today[0]), setting.title());
    let message = format!("{title} is `{}` in `{}`, not {}", now.spelling, settings.path(setting), subject.text);
    let mut fault = Fault::new(message, format!("{title} {}", subject.text)).advice("Give the value that it has now.");
    fault.proof.extend(ending.map(|it| it.commit.proves(format!("it stopped being `{}`", it.was.spelling))));
    fault = fault.proof(settings.engine.declared().evidence(setting.item, format!("it is `{}`", now.spelling)));
    let is_only = place.is_some() || ending.is_none();
    if let Some(new) = respelled(subject.text, stated, ending.map(|it| &it.was.literal), now).filter(|_| is_only) {
        // A manual's block of settings is as often a sample as a copy. With no commit, only its name ties a value down.
        let is_a_sample = subject.form == Form::Snippet && setting.item.kind == Kind::Key && !figure.doc.is_a_guide();
        let is_tied = ending.is_some() || usage::has_word(figure.doc.lines().get(subject.line), setting.name);
        fault = fault.successor(new).repair("correct-fact", subject.start, subject.text);
        fault.repair.take_if(|_| is_a_sample || !is_tied);
    }
    let change = ending.map(|it| figure.change(&it.commit));
    // A line older than the change does not tell of it, though it may list the new value among the choices.
    fault.successor.take_if(|_| change.is_some_and(|it| it.stood == Stood::Line));
    Observation::contradicted(fault).change(change).sign(Signs::SLIGHT, !is_only)
}
