//! The causes of a syntax error that are the same in every language.

use super::{Fault, FaultKind::SyntaxError, Input};

pub fn has_conflict(input: &Input) -> bool {
    input.text.lines().any(is_conflict_marker)
}

fn is_conflict_marker(line: &str) -> bool {
    line.starts_with("<<<<<<< ") || line.starts_with(">>>>>>> ")
}

/// Puts the real cause in place of the parser's complaint, where the text shows one.
pub fn explain(input: &Input, fault: &mut Fault) {
    let lines = || input.text.lines().zip(1..);
    let conflict = lines().find(|(line, _)| is_conflict_marker(line));
    let fence = lines().find(|(line, number)| line.starts_with("```") && *number <= fault.line + 1);
    // A fence further up than this belongs to a string or a comment, as the parser got past it.
    let fence = fence.filter(|(_, number)| *number == 1 || number + 3 >= fault.line);
    let complaint = fault.message.clone();
    let (line, message) = match (conflict, fence) {
        (Some(found), _) => (found, "A merge conflict was left in the file"),
        (_, Some(found)) => (found, "A Markdown fence was saved with the code"),
        _ => return,
    };
    *fault = Fault::violation(SyntaxError, line.1, line.0.trim(), message).evidence(fault.line, complaint);
}

/// Whether the parser stopped at the placeholder of a template, which is not meant to parse as it stands.
pub fn is_template(input: &Input, fault: &Fault) -> bool {
    let has_tag = |line: &str| {
        let jinja = line.contains("{%") && line.contains("%}");
        let variable = line.contains("{{") && line.contains("}}") && !line.contains("={{");
        jinja || variable || line.contains("<%") && line.contains("%>")
    };
    has_tag(input.lines.get(fault.line))
}
