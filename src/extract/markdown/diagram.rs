//! Tree diagrams of folders, drawn with branches or by indentation alone.

use super::{claim::Form, collect::Collector, cues::Cues, limits::DEEPEST_PATH, words};

const BRANCHES: [&str; 7] = ["├─", "└─", "|--", "`--", "+--", "┣", "┗"];

/// The column, the offset and the name of a line's entry.
fn entry(line: &str) -> Option<(usize, usize, &str)> {
    let start = line.find(|c: char| c.is_alphanumeric() || "._/~<[{$*@#(".contains(c))?;
    let name = line[start..].split(|c: char| c.is_whitespace() || "#（，,：".contains(c)).next()?;
    // An icon before the name is not depth.
    let column = line[..start].chars().filter(|c| c.is_ascii() || ('\u{a0}'..='\u{257f}').contains(c)).count();
    (!name.is_empty()).then_some((column, start, name))
}

pub fn is_diagram(lines: &[(usize, &str)]) -> bool {
    let drawn = lines.iter().any(|(_, line)| BRANCHES.iter().any(|branch| line.contains(branch)));
    let names: Vec<&str> = lines.iter().filter_map(|(_, line)| Some(entry(line)?.2)).collect();
    let paths = names.iter().filter(|name| name.ends_with('/') || words::is_path(name)).count();
    match drawn {
        true => paths * 2 >= names.len() && paths > 0,
        false => names.len() > 2 && paths * 5 >= names.len() * 4 && names.iter().any(|name| name.ends_with('/')),
    }
}

pub fn read(lines: &[(usize, &str)], collector: &mut Collector) {
    // `[domain].tool.ts` and `<name>/` stand for any, so the diagram shows a convention. `[id]/` alone is a route.
    let is_stand_in = |name: &str| name.contains(['<', '{']) || name.starts_with('[') && !name.ends_with(['/', 'x']);
    if lines.iter().filter(|(_, line)| entry(line).is_some_and(|(.., name)| is_stand_in(name))).count() >= 2 {
        collector.context.lead |= Cues::EXAMPLE;
    }
    // Each open folder's column, and the length of the base before it.
    let (mut open, mut base) = (Vec::<(usize, usize)>::new(), String::new());
    for &(offset, line) in lines {
        let Some((column, start, name)) = entry(line) else { continue };
        // A comment that runs on below its entry has rails before it, but no branch.
        if line[..start].contains(['│', '|']) && !BRANCHES.iter().any(|branch| line.contains(branch)) {
            continue;
        }
        while let Some((_, length)) = open.pop_if(|(above, _)| *above >= column) {
            base.truncate(length);
        }
        if open.len() > DEEPEST_PATH {
            continue;
        }
        let outer = collector.hedge_by(offset + start + name.len()..offset + line.len());
        collector.path(name, offset + start, &base, Form::Tree);
        collector.context = outer;
        if base.len() + name.len() < 1000 {
            open.push((column, base.len()));
            base.extend([name.trim_end_matches('/'), "/"]);
        }
    }
}
