//! A Jupyter notebook as one Python module.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::text::Lines;

#[derive(Deserialize)]
struct Notebook<'a> {
    #[serde(borrow, default)]
    cells: Vec<Cell<'a>>,
}

#[derive(Deserialize)]
struct Cell<'a> {
    cell_type: &'a str,
    #[serde(borrow)]
    source: &'a RawValue,
}

/// The code cells, with each line at the number that it has in the JSON, as far as the layout allows.
pub fn notebook_source(json: &str) -> Result<String, String> {
    let unreadable = |error: serde_json::Error| format!("the notebook does not parse: {error}");
    let notebook: Notebook = serde_json::from_str(json).map_err(unreadable)?;
    let (lines, mut source, mut written) = (Lines::new(json), String::new(), 0);
    for cell in notebook.cells.iter().filter(|cell| cell.cell_type == "code") {
        let raw = cell.source.get();
        let text = match serde_json::from_str::<Vec<String>>(raw) {
            Ok(pieces) => pieces.concat(),
            Err(_) => serde_json::from_str(raw).map_err(unreadable)?,
        };
        let opening_line = lines.line_of(raw.as_ptr().addr() - json.as_ptr().addr()) as usize;
        source.extend(std::iter::repeat_n('\n', opening_line.saturating_sub(written)));
        written = written.max(opening_line);
        let is_foreign = text.starts_with("%%") && !["%%time", "%%capture"].iter().any(|magic| text.starts_with(magic));
        for line in text.lines() {
            let code = line.trim_start();
            match code {
                _ if is_foreign => source.extend(["# ", line]),
                _ if code.starts_with(['%', '!']) => source.extend([&line[..line.len() - code.len()], "pass # ", code]),
                _ => source.push_str(line),
            }
            source.push('\n');
            written += 1;
        }
    }
    Ok(source)
}
