//! The requests that a page says a server answers.

use super::{Form, Kind, PassageKind, Piece, Style, Word, collect::Collector, limits::LONGEST_WORD, words};

const METHODS: [&str; 8] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "WS"];
const LOCAL_HOSTS: [&str; 4] = ["localhost", "127.0.0.1", "0.0.0.0", "[::1]"];

pub fn is_method(word: &str) -> bool {
    METHODS.contains(&word)
}

/// A set of `METHODS`, by their places in it.
#[derive(Clone, Copy, Default, PartialEq)]
struct Methods(u8);

impl Methods {
    /// `GET`, `GET/POST` or `GET, POST`; none if the text holds anything else.
    fn of(text: &str) -> Self {
        let names = text.split(['/', '|', ',', '\\', ' ', ':', '[', ']', '(', ')']).filter(|it| !it.is_empty());
        let mut places = names.map(|name| METHODS.iter().position(|method| *method == name));
        Self(places.try_fold(0, |all, place| Some(all | 1 << place?)).unwrap_or(0))
    }

    fn claim(self, word: &str, start: usize, form: Form, collector: &mut Collector) {
        let named = METHODS.iter().enumerate().filter(|(place, _)| self.0 & 1 << place != 0);
        for method in named.map(|(_, method)| *method).chain((self.0 == 0).then_some("")) {
            claim(word, start, method, form, collector);
        }
    }
}

fn claim(word: &str, start: usize, method: &str, form: Form, collector: &mut Collector) {
    let path = word.split(['?', '#', '"', '\'', '`']).next().unwrap_or_default();
    let path = path.split(|c: char| !c.is_ascii()).next().unwrap_or_default();
    let path = path.trim_end_matches([',', ';', ':', ')', '[']);
    let path = if path.ends_with("...") { path } else { path.trim_end_matches('.') };
    let is_plain = path.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/-_.:{}<>[]*$@~%()+".contains(&byte));
    let says_enough = path.contains(char::is_alphabetic) || path == "/" && !method.is_empty();
    if path.starts_with('/') && !path.contains("//") && is_plain && says_enough && path.len() <= LONGEST_WORD {
        collector.push(Kind::Route { method: method.into() }, path, start, form);
    }
}

/// Claims the path of a URL on this machine, with or without its scheme.
pub fn local(url: &str, start: usize, method: &str, form: Form, collector: &mut Collector) {
    let rest = ["http://", "https://", "ws://"].iter().find_map(|scheme| url.strip_prefix(scheme)).unwrap_or(url);
    let after_host = LOCAL_HOSTS.iter().find_map(|host| rest.strip_prefix(host));
    let path = after_host.filter(|it| it.starts_with([':', '/'])).and_then(|it| Some(&it[it.find('/')?..]));
    // `$BASE_URL/users`
    let is_a_host = |name: &str| name.starts_with('$') && ["URL", "HOST"].iter().any(|it| name.contains(it));
    let path = path.or_else(|| rest.find('/').filter(|&at| is_a_host(&rest[..at])).map(|at| &rest[at..]));
    if let Some(path) = path.filter(|path| path.len() > 1) {
        claim(path, start + url.len() - path.len(), method, form, collector);
    }
}

/// The local URLs among a command's words.
pub fn requested(words: &[Word], collector: &mut Collector) {
    let has = |flags: &[&str]| words.iter().any(|word| flags.iter().any(|flag| word.text.starts_with(flag)));
    let given = words.iter().map(|word| word.text.trim_start_matches("-X")).find(|word| is_method(word));
    let method = given.unwrap_or_else(|| match words[0].text.as_str() {
        "curl" if has(&["-G", "--get"]) => "GET",
        "curl" if has(&["-d", "--data", "--json", "-F", "--form"]) => "POST",
        "curl" if !has(&["-I", "--head", "-T", "--upload-file", "-X", "--request"]) => "GET",
        _ => "",
    });
    words.iter().for_each(|word| local(&word.text, word.start as usize, method, Form::Argument, collector));
}

/// The requests in a line of a block, each written as `GET /users` is, and a path of an API that opens the line.
pub fn request_line(line: &str, offset: usize, collector: &mut Collector) {
    if !line.contains('/') {
        return;
    }
    let tokens = words::runs(line, |byte| byte.is_ascii_graphic());
    let mut before: Option<&str> = None;
    for (at, target) in tokens {
        let methods = before.map(Methods::of).unwrap_or_default();
        if methods != Methods::default() {
            methods.claim(target, offset + at, Form::Snippet, collector);
            local(target, offset + at, before.filter(|it| is_method(it)).unwrap_or_default(), Form::Snippet, collector);
        } else if before.is_none() && ["/api/", "/v1/"].iter().any(|it| target.starts_with(it)) {
            claim(target, offset + at, "", Form::Snippet, collector);
        }
        before = Some(target);
    }
}

/// A word with a leading slash is a route after a method, and as the whole of a code span or a cell.
pub fn in_passage(pieces: &[Piece], kind: PassageKind, collector: &mut Collector) {
    let text = collector.text;
    let shown = || pieces.iter().enumerate().filter(|(_, piece)| piece.style != Style::Struck);
    let has_slash = |piece: &Piece| piece.text(text).starts_with('/') || piece.text(text).contains(" /");
    if !pieces.iter().any(has_slash) {
        return;
    }
    // A row gives its methods in a column of their own, on either side of the path.
    let in_column = shown().filter(|_| kind == PassageKind::Row).map(|(_, piece)| Methods::of(piece.text(text)).0);
    let of_row = Methods(in_column.fold(0, |all, methods| all | methods));
    let mut before = Methods::default();
    for (index, piece) in shown() {
        let is_code = piece.style == Style::Code;
        let opens_cell = kind == PassageKind::Row && pieces[..index].last().is_none_or(|it| it.cell != piece.cell);
        let form = match piece.style {
            _ if index == 0 && matches!(kind, PassageKind::Item | PassageKind::Row) => Form::Listed,
            Style::Code => Form::Span,
            Style::Bold => Form::Bold,
            _ => Form::Prose,
        };
        for (at, word) in words::runs(piece.text(text), |byte| !byte.is_ascii_whitespace()) {
            let (methods, is_whole) = (Methods::of(word), word.len() == piece.range.len());
            if methods != Methods::default() {
                before.0 |= methods.0;
                continue;
            }
            if matches!(word, "," | "|") || word == "/" && !is_whole && piece.bytes().len() > at + 1 {
                continue;
            }
            let given = std::mem::take(&mut before);
            if word.starts_with('/') && (given != Methods::default() || is_whole && (is_code || opens_cell)) {
                let methods = if given == Methods::default() && opens_cell { of_row } else { given };
                methods.claim(word, piece.bytes().start + at, form, collector);
            }
        }
    }
}
