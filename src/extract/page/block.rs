//! A code block: its lines as passages, and which reader finds the claims in them.

use std::ops::Range;

use super::{
    CLAIM_RULES, Context, Form, GroupKind, LinkKind, PassageKind, Piece, Style, builder::Builder, chart, diagram, keys,
    routes, snippets::prompted,
};

/// A line without its ending, and its offset.
pub type Line<'a> = (usize, &'a str);

/// Where a node of a Mermaid chart leads: `click Node "target"`, with or without `href`.
fn click_target(line: &str) -> Option<&str> {
    let (_, rest) = line.trim_start().strip_prefix("click ")?.split_once(' ')?;
    rest.trim_start_matches("href ").strip_prefix('"')?.split('"').next()
}

impl<'a> Builder<'a> {
    /// `whole` includes the fences. `language` is in lower case.
    pub fn block(&mut self, language: &str, whole: Range<usize>, lines: &[Line<'a>]) {
        self.begin(PassageKind::Paragraph);
        self.page.code.push(whole.start as u32..whole.end as u32);
        let lead = std::mem::take(&mut self.lead);
        let context = Context { sentence: lead.cues, ..self.context() };
        self.collector.context = context;
        let is_plain = matches!(language, "" | "text" | "txt" | "plaintext" | "plain" | "tree" | "none");
        let is_shell = CLAIM_RULES.shell_languages.contains(language);
        // MDX indents its components' content, which Markdown then takes for code.
        let is_markup = language.is_empty()
            && lines.iter().any(|(_, line)| ["```", "</"].iter().any(|mark| line.trim_start().starts_with(mark)));
        // A session's later lines are a program's output, even where that is a diagram.
        let is_session =
            lines.first().is_some_and(|(_, line)| prompted(line).is_some_and(|it| !it.starts_with("tree")));
        if (is_plain || is_shell) && !is_markup && !is_session && diagram::is_diagram(lines) {
            return diagram::read(lines, whole.start, lead.passage, self);
        }
        let group = self.push_group(GroupKind::Code { language: language.into() }, whole.start, lead.passage);
        for &(offset, line) in lines.iter().filter(|(_, line)| !line.trim().is_empty()) {
            let range = offset..offset + line.len();
            let pieces = vec![Piece::new(Style::Code, range.clone(), 0)];
            self.push_passage(PassageKind::CodeLine, range, Some(group), context, pieces);
            if let Some(target) = click_target(line).filter(|_| language == "mermaid") {
                self.link(LinkKind::Url, self.range_of(target), None);
                self.add_links_to_last_passage();
            }
        }
        let collector = &mut self.collector;
        match language {
            "http" | "rest" => lines.iter().for_each(|&(offset, line)| routes::request_line(line, offset, collector)),
            _ if is_markup || CLAIM_RULES.sample_languages.contains(language) => {}
            _ if is_plain || is_shell => collector.commands(lines, is_shell),
            "mermaid" => chart::mermaid(lines, collector),
            _ => match keys::Syntax::of(language) {
                Some(syntax) => keys::read(syntax, lines, collector),
                None => lines.iter().for_each(|&(offset, line)| collector.snippet(line, offset, Form::Snippet)),
            },
        }
    }
}
