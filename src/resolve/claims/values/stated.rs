//! The values that a passage gives, each with the name that it stands beside.

use super::source;
use crate::{
    extract::page::{Form, Kind, PassageKind, words},
    resolve::claims::{
        doc::Doc,
        quantities::{Figure, Literal, Token, Tokens, Unit, WORDS, number},
    },
};

/// How a page joins a value to a name. A later one here says more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tie {
    /// They stand in one passage.
    Near,
    /// `NAME = 5`, `NAME: 5`, "`NAME` (5)", or two cells of a row.
    Assigned,
    /// It is called the default, or the current value.
    Default,
}

#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub text: &'a str,
    /// What qualifies it: a type, or the keys above it.
    pub owner: &'a str,
}

pub struct Stated<'a> {
    pub figure: Figure<'a>,
    pub literal: Literal,
    pub tie: Tie,
    pub name: Option<Name<'a>>,
    /// Its first token.
    pub at: usize,
    /// The passage tells the reader to set it so.
    pub is_advice: bool,
    /// It is a word with no marks, which may describe the value and not spell it.
    pub is_bare: bool,
    /// It is a whole number that is marked as a version, as that of a schema or a file's format is.
    pub is_release: bool,
}

/// A value as the page spells it, less any quotes, and less a unit that stands apart.
struct Spelt<'a> {
    text: &'a str,
    start: u32,
    literal: Literal,
    /// The token after it.
    next: usize,
    is_bare: bool,
}

/// The name that a token is, if it is marked or spelt as one.
pub fn name_at<'a>(tokens: &Tokens<'a>, at: usize) -> Option<Name<'a>> {
    let token = tokens.get(at)?;
    let (owner, text) = token.text.rsplit_once('.').unwrap_or(("", token.text));
    let opens_row =
        at == 0 && tokens.passage.kind == PassageKind::Row && tokens.get(1).is_some_and(|it| it.piece.cell > 0);
    let is_name = words::is_flag(text)
        || words::is_key(token.text)
            && (token.is_code() || words::is_compound(text) || opens_row)
            && !words::has_file_extension(token.text)
            && token.text != "default";
    let claims = tokens.doc.claims_in(tokens.index).iter().filter(|it| it.start == token.start && owner.is_empty());
    let mut above =
        claims.filter_map(|it| if let Kind::Name { owner, .. } = &it.kind { Some(owner.as_str()) } else { None });
    is_name.then(|| Name { text, owner: above.next_back().unwrap_or(owner) })
}

fn spelt_at<'a>(tokens: &Tokens<'a>, at: usize) -> Option<Spelt<'a>> {
    let (token, page) = (tokens.get(at)?, tokens.doc.text());
    let rest = &page[token.start as usize..token.piece.range.end as usize];
    let spelt = |text: &'a str, start: u32, literal: Literal, is_bare: bool| {
        let is_blank =
            text.is_empty() || WORDS.blanks.contains(&text.to_lowercase()) || text.contains(['<', '$', '{', '[', '\n']);
        (!is_blank).then(|| Spelt { text, start, literal, next: tokens.at(start + text.len() as u32), is_bare })
    };
    if let quote @ ("\"" | "'") = token.text {
        let (content, _) = rest[1..].split_once(quote)?;
        return spelt(content, token.start + 1, Literal::parse(content), false);
    }
    // A source file in brackets is where the name is, and not its value.
    if matches!(tokens.text(at.saturating_sub(1)), "(" | "（") && crate::extract::usage::is_source(token.text) {
        return None;
    }
    if token.is_code() {
        let expression = source::expression(rest);
        if let Some(value) = source::value(expression, "", 0) {
            return spelt(expression, token.start, value.literal, false);
        }
        if number(token.text).is_none() || !tokens.is_block() {
            let word = expression.split(' ').next().filter(|it| *it == expression || tokens.is_block())?;
            return spelt(word, token.start, Literal::parse(word), word != expression).filter(|_| !word.contains('('));
        }
    }
    let Literal::Amount(amount, unit) = Literal::parse(token.text.split('/').next()?) else {
        if let Some((truth, next)) = tokens.word(at, |word| WORDS.truths.get(word).copied()) {
            let text = &page[token.start as usize..tokens[next - 1].end() as usize];
            return spelt(text, token.start, Literal::Truth(truth), !matches!(&*text.to_lowercase(), "true" | "false"));
        }
        let ends =
            |it: &Token| it.piece.cell != token.piece.cell || [")", "）", ",", "，", ".", "。", ";"].contains(&it.text);
        let is_alone = token.is_word() && tokens.get(at + 1).is_none_or(ends) || is_model(token.text);
        return spelt(token.text, token.start, Literal::parse(token.text), !is_model(token.text)).filter(|_| is_alone);
    };
    let is_same_cell = tokens.get(at + 1).is_some_and(|it| it.piece.cell == token.piece.cell);
    let apart =
        || tokens.word(at + 1, |word| Unit::of(word.split('/').next()?)).filter(|_| is_same_cell).map(|it| it.0);
    spelt(token.text.split('/').next()?, token.start, Literal::Amount(amount, unit.or_else(apart)), false)
}

/// Spelt as the name of a language model is: `gpt-4o`, `claude-sonnet-4-5`.
pub fn is_model(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.contains('-')
        && word.contains(|c: char| c.is_ascii_digit())
        && !word.contains(' ')
        && !words::has_file_extension(word)
}

/// The token after the word for "default" that starts here.
fn after_default(tokens: &Tokens, at: usize) -> Option<usize> {
    tokens.word(at, |word| WORDS.default_words.get(word)).map(|it| it.1)
}

pub fn says_default(tokens: &Tokens) -> bool {
    (0..tokens.len()).any(|at| after_default(tokens, at).is_some())
}

/// The column of a row's table that gives defaults.
fn default_column(tokens: &Tokens) -> Option<u8> {
    let header = tokens.header()?;
    let is_short = |at: &usize| header.iter().filter(|it| it.piece.cell == header[*at].piece.cell).count() <= 5;
    (0..header.len()).filter(|&at| after_default(&header, at).is_some()).find(is_short).map(|at| header[at].piece.cell)
}

/// The name that a passage is about: the one that opens it, after any dash, quote or keyword.
fn opening_name<'a>(tokens: &Tokens<'a>) -> Option<Name<'a>> {
    if tokens.is_block() {
        return (0..tokens.len()).find_map(|at| {
            name_at(tokens, at).filter(|it| assigned_at(tokens, at).is_some() || words::is_flag(it.text))
        });
    }
    // `-p, --port`
    let first = tokens.iter().position(|it| it.is_word() && (it.text.len() > 2 || !it.text.starts_with('-')))?;
    name_at(tokens, first).filter(|_| first < 4)
}

/// The name of the entry that a passage with no name of its own belongs to: the line below a comment, the item above a
/// sub-list, or the heading.
fn entry_name<'a>(doc: &'a Doc<'a>, tokens: &Tokens) -> Option<Name<'a>> {
    let passage = tokens.passage;
    let lead =
        passage.group.and_then(|it| doc.page.groups[it as usize].lead).filter(|_| passage.kind == PassageKind::Item);
    let heading = || {
        let mut above = (0..tokens.index).rev().take(6);
        above.find(|&it| doc.page.passages[it as usize].kind == PassageKind::Heading)
    };
    let named = |index: u32| opening_name(&Tokens::new(doc, index));
    match passage.kind {
        PassageKind::CodeLine => {
            let next = doc.passage(tokens.index + 1)?;
            named(tokens.index + 1).filter(|_| {
                next.line == passage.line + 1 && next.group == passage.group && matches!(tokens.text(0), "#" | "/")
            })
        }
        PassageKind::Item | PassageKind::Paragraph => lead.and_then(named).or_else(|| named(heading()?)),
        _ => None,
    }
}

/// Where the value starts that the name at this token is given.
fn assigned_at(tokens: &Tokens, at: usize) -> Option<usize> {
    let next = at + 1 + usize::from(matches!(tokens.text(at + 1), "\"" | "'"));
    let after = tokens.get(next)?;
    let is_apart = after.piece != tokens[at].piece;
    let is_typed = || (next + 2..next + 5).find(|&it| tokens.text(it) == "=").filter(|_| tokens.is_block());
    match after.text {
        _ if after.piece.cell != tokens[at].piece.cell => Some(next).filter(|_| at == 0 && !after.is_word()),
        "=" => Some(next + 1),
        ":" if tokens.text(next + 1) == "=" => Some(next + 2),
        ":" | "：" => Some(is_typed().unwrap_or(next) + 1),
        "(" | "（" | "is" | "of" | "为" | "是" if is_apart || !tokens.is_joined(next) && !after.is_code() => {
            Some(next + 1 + usize::from(tokens.text(next + 1) == "="))
        }
        _ => None,
    }
}

pub fn read<'a>(tokens: &Tokens<'a>) -> Vec<Stated<'a>> {
    let (doc, mut all) = (tokens.doc, Vec::<Stated>::new());
    let mut add = |spelt: Spelt<'a>, tie: Tie, name: Option<Name<'a>>, is_advice: bool| {
        if all.iter().any(|it| it.figure.subject.start == spelt.start) {
            return;
        }
        let form = match tie {
            Tie::Default => Form::Listed,
            _ if tokens.is_block() => Form::Snippet,
            _ => Form::Prose,
        };
        let at = tokens.at(spelt.start);
        let neighbour = || {
            tokens[spelt.next..]
                .iter()
                .take(1)
                .chain(tokens[..at].iter().rev())
                .find(|it| it.is_word())
                .map(|it| it.text)
        };
        let beside = name.map(|it| it.text).or_else(neighbour).unwrap_or_default();
        let figure = Figure::new(doc, tokens.subject(spelt.text, spelt.start, form), beside);
        let Spelt { literal, is_bare, text, .. } = spelt;
        let is_marked = text.starts_with('v') || matches!(&*tokens.before(at, 1), "version" | "本");
        let is_release = is_marked && tie == Tie::Near && text.trim_start_matches('v').parse::<u16>().is_ok();
        all.push(Stated { figure, literal, tie, name, at, is_advice, is_bare, is_release });
    };
    let owner_of = |at: usize| {
        let is_own_default = |it: &usize| (*it..at).all(|it| after_default(tokens, it).is_none());
        let just_before =
            (at.saturating_sub(3)..at).rev().filter(|_| !tokens.is_block() && tokens.passage.kind != PassageKind::Row);
        let earlier = || (0..at).rev().take(20).take_while(|&it| !matches!(tokens.text(it), "." | "。" | ";" | "；"));
        let is_setting = |it: &Name| words::is_compound(it.text) || words::is_flag(it.text) || !it.owner.is_empty();
        let nearest = just_before.filter_map(|it| name_at(tokens, it)).find(is_setting);
        nearest
            .or_else(|| opening_name(tokens).filter(|_| is_own_default(&0)))
            .or_else(|| {
                earlier().filter(|it| is_own_default(it) && !tokens.is_block()).find_map(|it| name_at(tokens, it))
            })
            .or_else(|| {
                entry_name(doc, tokens)
                    .filter(|_| at < 3 || !tokens.is_block() && (0..at).all(|it| name_at(tokens, it).is_none()))
            })
    };
    let first_of_column = default_column(tokens).and_then(|cell| tokens.iter().position(|it| it.piece.cell == cell));
    if let Some(spelt) = first_of_column.and_then(|at| spelt_at(tokens, at)) {
        add(spelt, Tie::Default, opening_name(tokens), false);
    }
    for at in 0..tokens.len() {
        let Some(next) = after_default(tokens, at) else { continue };
        let joins = (next..tokens.len()).take_while(|&it| WORDS.joining_words.contains(tokens.text(it))).count();
        let start = next + joins;
        // "default: `a.b=false`"
        let own = name_at(tokens, start)
            .zip(assigned_at(tokens, start))
            .filter(|(_, value)| matches!(tokens.text(value - 1), "=" | ":"));
        let is_after =
            matches!(&*tokens.before(at, 1), "(" | "（" | "by" | "#") && (joins == 0 || start == tokens.len());
        let is_same_cell = |it: usize| tokens.get(it).is_some_and(|it| it.piece.cell == tokens[at].piece.cell);
        let ahead = spelt_at(tokens, own.map_or(start, |it| it.1)).filter(|it| {
            is_same_cell(start) && (!it.is_bare || joins > 0 || it.literal.is_like(&Literal::Truth(true)))
        });
        // "`30` (default)", "30 seconds by default"
        let behind = || {
            (at.saturating_sub(4)..at)
                .filter_map(|it| spelt_at(tokens, it))
                .rfind(|it| it.next + 3 > at && matches!(it.literal, Literal::Amount(..)))
        };
        if let Some(spelt) = ahead.filter(|it| {
            tokens.get(start).is_some_and(|first| {
                first.is_code() || first.text.len() > 1 || !matches!(it.literal, Literal::Text(_)) || first.text == "\""
            })
        }) {
            add(spelt, Tie::Default, own.map(|it| it.0).or_else(|| owner_of(at)), false);
        } else if let Some(spelt) = is_after.then(behind).flatten() {
            add(spelt, Tie::Default, owner_of(at), false);
        }
    }
    for at in 0..tokens.len() {
        let value = assigned_at(tokens, at).and_then(|it| name_at(tokens, at).zip(spelt_at(tokens, it)));
        let Some((name, spelt)) = value.filter(|(_, it)| !it.is_bare) else { continue };
        let is_advice = (1..=3).any(|places| WORDS.setting_words.contains(&tokens.before(at, places)));
        // `mode: "fast" or "safe"` offers a choice.
        let next = spelt.next + usize::from(matches!(tokens.text(spelt.next), "\"" | "'"));
        let is_advice = is_advice || matches!(tokens.text(next), "or" | "|" | "或");
        add(spelt, Tie::Assigned, Some(name), is_advice);
    }
    let comment = tokens.iter().position(|it| matches!(it.text, "#" | "/")).unwrap_or(tokens.len());
    for at in if tokens.is_block() { comment } else { 0 }..tokens.len() {
        let is_figure = number(tokens.text(at)).is_some() || is_model(tokens.text(at));
        if let Some(spelt) = is_figure.then(|| spelt_at(tokens, at)).flatten() {
            add(spelt, Tie::Near, None, false);
        } else if let Some(digits) = tokens.text(at).strip_prefix('v').filter(|it| it.parse::<u16>().is_ok()) {
            let (Token { text, start, .. }, literal) = (tokens[at], Literal::parse(digits));
            add(Spelt { text, start, literal, next: at + 1, is_bare: false }, Tie::Near, None, false);
        }
    }
    all
}
