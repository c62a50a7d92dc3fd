//! One pass over a page's blocks.

use std::{cell::LazyCell, ops::Range};

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};
use rustc_hash::FxHashSet;

use super::{
    CLAIM_RULES, Context, Cues, Form, Heading, Link, Page, Word, collect::Collector, cues::Passage, header, html,
    limits, words,
};

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_WIKILINKS);

/// The inline content of one paragraph, list item, table row or heading.
#[derive(Default)]
struct Inline {
    range: Option<Range<usize>>,
    prose: Vec<Range<usize>>,
    spans: Vec<Range<usize>>,
    /// Struck out or labelling a link: shown, but no claim.
    inert: Vec<Range<usize>>,
    links: Vec<Link>,
    opens_item: bool,
    cues: Cues,
}

impl Inline {
    fn make_inert(&mut self, range: Range<usize>) {
        if self.inert.last().is_none_or(|outer| outer.end <= range.start) {
            self.inert.push(range);
        }
    }
}

/// The last passage, which introduces any list, table or block that comes next. Few do, so it is read only then.
#[derive(Default)]
struct Lead {
    prose: Vec<Range<usize>>,
    end: usize,
    cues: Cues,
}

impl Lead {
    fn read(&self, text: &str) -> Cues {
        Passage::read(text, &self.prose).as_lead(self.end) | self.cues
    }
}

struct Reader<'a> {
    text: &'a str,
    page: Page,
    collector: Collector<'a>,
    inline: Inline,
    /// The open headings, by index, with the cues of each and those above it.
    outline: Vec<(usize, Cues)>,
    heading_text: Option<String>,
    /// What introduces each open list or table, and those around it.
    leads: Vec<Cues>,
    last_lead: Lead,
    block: Option<(String, Vec<(usize, &'a str)>)>,
    /// A sample page holds a fence of its own, which ended the sample's block before its author meant it to.
    in_broken_sample: bool,
    /// The labels, in lower case, of the reference definitions that links use.
    used_labels: FxHashSet<String>,
}

/// An error is why the page was not examined.
pub fn parse(text: &str) -> Result<Page, String> {
    if text.split_once('\n').is_none_or(|(_, rest)| rest.is_empty()) && text.trim_end().contains('\r') {
        return Err("ends its lines with a bare carriage return; save it with LF or CRLF".into());
    }
    let mut reader = Reader {
        text,
        page: Page::default(),
        collector: Collector::new(text),
        inline: Inline::default(),
        outline: Vec::new(),
        heading_text: None,
        leads: Vec::new(),
        last_lead: Lead::default(),
        block: None,
        in_broken_sample: false,
        used_labels: FxHashSet::default(),
    };
    limits::require_few_marks(&reader.collector.lines)?;
    let body = header::frontmatter(text, &mut reader.page);
    let mut events = Parser::new_ext(&text[body..], OPTIONS).into_offset_iter();
    let mut depth = 0;
    for (event, range) in &mut events {
        depth = depth + usize::from(matches!(event, Event::Start(_))) - usize::from(matches!(event, Event::End(_)));
        limits::require_shallow(depth, || reader.collector.lines.line_of(body + range.start))?;
        reader.event(event, body + range.start..body + range.end);
    }
    reader.flush();
    reader.outline.clear();
    // A definition that no link uses is never shown.
    for (label, definition) in events.reference_definitions().iter() {
        if reader.used_labels.contains(&label.to_lowercase()) {
            reader.link(&definition.dest, "]:", body + definition.span.start..body + definition.span.end);
        }
    }
    reader.flush();
    let Reader { mut page, collector, .. } = reader;
    (page.claims, page.made) = (collector.claims, collector.made);
    limits::require_short_lines(&page, &collector.lines)?;
    page.body = body as u32;
    page.made.sort_unstable();
    page.claims.sort_by_key(|claim| claim.start);
    page.links.sort_by_key(|link| link.start);
    header::mark(&mut page, text);
    Ok(page)
}

impl<'a> Reader<'a> {
    fn event(&mut self, event: Event, range: Range<usize>) {
        match event {
            Event::Text(text) | Event::Code(text) if self.block.is_some() => {
                let lines = self.text[range.clone()].split_inclusive('\n').scan(range.start, |offset, line| {
                    Some((std::mem::replace(offset, *offset + line.len()), line.trim_end()))
                });
                // The parser gives the `\n` of a CRLF as an event of its own.
                let lines = lines.skip(usize::from(text.starts_with('\n') && self.text[..range.start].ends_with('\r')));
                self.block.iter_mut().for_each(|(_, block)| block.extend(lines.clone()));
            }
            Event::Text(text) => {
                self.extend(&range, &text);
                match self.inline.prose.last_mut() {
                    // An escape's backslash lies between two events.
                    Some(last) if matches!(&self.text[last.end.min(range.start)..range.start], "" | "\\") => {
                        last.end = range.end
                    }
                    _ => self.inline.prose.push(range),
                }
            }
            Event::Code(text) => {
                self.extend(&range, &text);
                self.page.code.push(range.start as u32..range.end as u32);
                let inside = self.text[range.clone()].trim_start_matches('`').trim_start();
                let start = range.end - inside.len();
                self.inline.spans.push(start..start + inside.trim_end_matches('`').trim_end().len());
            }
            Event::InlineHtml(_) => self.html(range),
            Event::TaskListMarker(done) => self.inline.cues |= if done { Cues::PAST } else { Cues::CREATE },
            Event::Start(tag) => self.start(tag, range),
            Event::End(tag) => self.end(tag),
            _ => {}
        }
    }

    fn extend(&mut self, range: &Range<usize>, shown: &str) {
        self.inline.range.get_or_insert(range.clone()).end = range.end;
        self.heading_text.iter_mut().for_each(|heading| heading.push_str(shown));
    }

    fn start(&mut self, tag: Tag, range: Range<usize>) {
        match tag {
            Tag::Link { link_type, dest_url, id, .. } | Tag::Image { link_type, dest_url, id, .. } => {
                self.inline.range.get_or_insert(range.clone());
                self.inline.make_inert(range.clone());
                match link_type {
                    // A badge is wrapped in a link to nowhere so that it is not one to its image.
                    LinkType::Inline if dest_url.starts_with('#') && self.text[range.clone()].starts_with("[![") => {}
                    LinkType::Inline => self.link(&dest_url, "](", range),
                    LinkType::WikiLink { .. } => self.link(dest_url.trim_end_matches('\\'), "[[", range),
                    LinkType::Autolink => self.link(&dest_url, "<", range),
                    _ => _ = self.used_labels.insert(id.to_lowercase()),
                }
            }
            Tag::Strikethrough => self.inline.make_inert(range),
            Tag::Emphasis | Tag::Strong | Tag::TableCell => {}
            _ => {
                let opens_item = self.inline.opens_item && self.inline.range.is_none();
                if self.inline.range.is_some() {
                    self.flush();
                }
                self.inline.opens_item = opens_item || matches!(tag, Tag::Item | Tag::TableRow);
                self.start_block(tag, range);
            }
        }
    }

    fn start_block(&mut self, tag: Tag, range: Range<usize>) {
        match tag {
            Tag::Heading { level, .. } => {
                let (level, start) = (level as u8, range.start as u32);
                while let Some((closed, _)) = self.outline.pop_if(|(open, _)| self.page.headings[*open].level >= level)
                {
                    self.page.headings[closed].section.end = start;
                }
                let (line, section) = (self.collector.lines.line_of(range.start), start..self.text.len() as u32);
                self.page.headings.push(Heading { level, text: String::new(), line, section });
                self.heading_text = Some(String::new());
            }
            Tag::List(_) | Tag::Table(_) => self.leads.push(self.context().lead | self.last_lead.read(self.text)),
            Tag::CodeBlock(kind) => {
                self.page.code.push(range.start as u32..range.end as u32);
                let info = if let CodeBlockKind::Fenced(info) = &kind { info } else { "" };
                self.block =
                    Some((info.split([' ', ',', '{', ':']).next().unwrap_or_default().to_lowercase(), Vec::new()));
            }
            Tag::HtmlBlock => self.html(range),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Link
            | TagEnd::Image
            | TagEnd::Strikethrough
            | TagEnd::Emphasis
            | TagEnd::Strong
            | TagEnd::TableCell => {}
            TagEnd::Heading(_) => self.end_heading(),
            TagEnd::CodeBlock => {
                let (language, lines) = self.block.take().unwrap_or_default();
                let sentence = std::mem::take(&mut self.last_lead).read(self.text);
                self.collector.context = Context { sentence, ..self.context() };
                self.collector.block(&language, &lines);
                let opens_fence = |(_, line): &(usize, &str)| line.trim_start().starts_with("```");
                let is_cut_short = lines.iter().filter(|it| opens_fence(it)).count() % 2 == 1;
                self.in_broken_sample = is_cut_short
                    && (language.is_empty() || CLAIM_RULES.sample_languages.contains(&language))
                    || self.in_broken_sample && !language.is_empty();
            }
            TagEnd::TableHead => {
                let header = Passage::read(self.text, &self.inline.prose).as_heading();
                self.flush();
                self.leads.last_mut().into_iter().for_each(|lead| *lead |= header);
            }
            TagEnd::List(_) | TagEnd::Table => {
                self.leads.pop();
                self.last_lead = Lead::default();
            }
            _ => self.flush(),
        }
    }

    fn end_heading(&mut self) {
        let mut text = self.heading_text.take().unwrap_or_default();
        if let Some((title, id)) = text.trim_end().strip_suffix(['}', ']']).and_then(|it| it.rsplit_once(['{', '['])) {
            let id = id.trim_matches([' ', ':', '/', '*', '\\']).split(' ').next().and_then(|id| id.strip_prefix('#'));
            if let Some(id) = id {
                self.page.ids.push(id.into());
                text = title.trim_end().into();
            }
        }
        let mut cues = Passage::read(self.text, &self.inline.prose).as_heading();
        let is_title = self.page.headings.len() == 1;
        if is_title {
            // A title names the whole page's topic, and only rarely hedges it.
            cues &= Cues::RECORD | Cues::DEVELOP | Cues::EXAMPLE;
        }
        if names_a_time(&text) {
            cues |= Cues::RECORD;
        }
        self.outline.push((self.page.headings.len() - 1, cues | self.context().headings));
        self.page.headings.last_mut().into_iter().for_each(|heading| heading.text.clone_from(&text));
        self.inline.opens_item = true;
        self.flush();
        self.last_lead = Lead::default();
    }

    fn context(&self) -> Context {
        let headings = self.outline.last().map(|(_, cues)| *cues).unwrap_or_default();
        let sentence = if self.in_broken_sample { Cues::EXAMPLE | Cues::QUOTED } else { Cues::empty() };
        Context { sentence, lead: self.leads.last().copied().unwrap_or_default(), headings }
    }

    /// `opener` is what stands before the target in the link's source.
    fn link(&mut self, target: &str, opener: &str, range: Range<usize>) {
        let source = &self.text[range.clone()];
        let opened = if opener == "](" { source.rfind(opener) } else { source.find(opener) };
        let Some(opened) = opened else { return };
        let written = source[opened + opener.len()..].trim_start().trim_start_matches('<');
        let start = range.end - written.len();
        // With escapes, the source is longer than the target that the parser gives.
        let written = match written.starts_with(target) {
            true => target,
            false => written.strip_suffix(')').unwrap_or(written).split([' ', '>']).next().unwrap_or_default(),
        };
        let label = source[..opened].trim_matches(['[', '!', '`', '*']);
        let label_start = range.start + source.find(label).unwrap_or(0);
        let label =
            (opener == "](" && words::is_path(label)).then(|| Word { text: label.into(), start: label_start as u32 });
        self.push_link(written, start, opener == "[[", label);
    }

    fn push_link(&mut self, target: &str, start: usize, wiki: bool, label: Option<Word>) {
        if !words::is_url(target) && target.matches('/').count() > limits::DEEPEST_PATH {
            return;
        }
        let (line, context) = (self.collector.lines.line_of(start), self.context());
        self.inline.links.push(Link { target: target.into(), start: start as u32, line, wiki, label, context });
    }

    fn html(&mut self, range: Range<usize>) {
        if self.text[..range.start].ends_with("~~") {
            return;
        }
        self.page.html_headings.extend(html::headings(&self.text[range.clone()]));
        for (name, at, value) in html::attributes(&self.text[range.clone()]) {
            match name {
                "id" | "name" => self.page.ids.push(value.into()),
                // A badge, as above.
                "href"
                    if value.starts_with('#')
                        && limits::after(self.text, range.start + at)
                            .split_once('>')
                            .is_some_and(|(_, next)| next.trim_start().starts_with("<img")) => {}
                // So is an emblem in a table of contributors, to give it a tooltip.
                "href"
                    if value.starts_with('#')
                        && self.text[range.start + at + value.len()..].starts_with("\" title=") => {}
                // It points into its own picture.
                "href" if self.text[..range.start + at].ends_with("xlink:href=\"") => {}
                "href" | "src" => self.push_link(value, range.start + at, false, None),
                _ => {}
            }
        }
    }

    /// Turns the inline content gathered so far into claims.
    fn flush(&mut self) {
        let mut inline = std::mem::take(&mut self.inline);
        let Some(range) = inline.range else { return self.page.links.append(&mut inline.links) };
        // MyST puts `(label)=` above a heading.
        let last_line = self.text[range.clone()].rsplit('\n').next().unwrap_or_default();
        self.page.ids.extend(last_line.strip_prefix('(').and_then(|it| it.strip_suffix(")=")).map(Into::into));
        // Most passages claim nothing, and their cues are never needed.
        let (passage, outer) = (LazyCell::new(|| Passage::read(self.text, &inline.prose)), self.context());
        let context_at = |offset: usize| Context {
            sentence: settle_adding(passage.sentence_at(offset), limits::before(self.text, offset))
                | inline.cues
                | outer.sentence,
            lead: outer.lead | passage.anywhere(),
            ..outer
        };
        let is_inert = |offset: usize| {
            let opened = inline.inert.partition_point(|range| range.start <= offset);
            inline.inert[..opened].last().is_some_and(|range| range.contains(&offset))
        };
        let collector = &mut self.collector;
        for span in inline.spans.into_iter().filter(|span| !span.is_empty() && !is_inert(span.start)) {
            // `old` → `new`
            let mut after = limits::after(self.text, span.end).trim_start_matches(['`', ' ']).splitn(2, ' ');
            let is_replaced =
                matches!(after.next(), Some("→" | "->" | "=>")) && after.next().is_some_and(|it| it.starts_with('`'));
            collector.context = context_at(span.start);
            collector.context.sentence |= if is_replaced { Cues::GONE } else { Cues::empty() };
            let opens = inline.opens_item && span.start <= range.start + 2;
            collector.span(span, if opens { Form::Listed } else { Form::Span });
        }
        for prose in inline.prose.iter().filter(|prose| !is_inert(prose.start)) {
            for (start, word) in collector.candidates(prose.clone()) {
                let found = collector.claims.len();
                collector.prose_word(word, start);
                collector.claims[found..].iter_mut().for_each(|it| it.context = context_at(start));
            }
        }
        collector.versions(range.clone(), Form::Prose, context_at);
        for mut link in inline.links {
            link.context = context_at(link.start as usize);
            self.page.links.push(link);
        }
        self.last_lead = Lead { prose: inline.prose, end: range.end, cues: inline.cues };
    }
}

/// "Add `x`" makes `x`; "add a test to `x`" needs it.
fn settle_adding(cues: Cues, before: &str) -> Cues {
    let before = before.trim_end_matches(['`', '*', ' ']);
    let is_place =
        [" in", " to", " into", " inside", " of", " from", " with", "在"].iter().any(|it| before.ends_with(it));
    if is_place { cues - Cues::ADD } else { cues }
}

/// A heading such as `2026-03-02` or `v1.4.0` opens an entry of a log.
fn names_a_time(heading: &str) -> bool {
    let first = heading.trim_start_matches(|c: char| !c.is_alphanumeric()).split([' ', ']']).next().unwrap_or_default();
    let is_release =
        first.strip_prefix('v').is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()) && it.contains('.'));
    is_release || words::has_date(heading)
}
