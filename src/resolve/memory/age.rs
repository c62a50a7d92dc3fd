//! When a line was written.

use jiff::{Timestamp, civil::Date, tz::TimeZone};

use crate::{
    discover::memory::date_in,
    extract::frontmatter,
    history::{History, Versions},
    inventory::Inventory,
    paths,
    text::Lines,
    tree::FileId,
};

const DATE_FIELDS: [&str; 6] = ["modified", "updated", "last_updated", "updated_at", "date", "created"];

/// What dates the lines of one file.
pub struct Ages<'a> {
    lines: Lines<'a>,
    /// By its frontmatter or its name.
    declared: Option<Timestamp>,
    versions: Option<Versions<'a>>,
    modified: Timestamp,
}

/// A day stands for its end, so that today's note is newer than a page that was only saved today.
fn end_of_day(date: Date) -> Option<Timestamp> {
    Some(date.at(23, 59, 59, 0).to_zoned_datetime(TimeZone::system()).ok()?.timestamp())
}

impl<'a> Ages<'a> {
    pub fn new(inventory: &'a Inventory, history: &'a History, id: FileId) -> Self {
        let (file, text) = (&inventory.tree[id], inventory.text(id).unwrap_or_default());
        let front = frontmatter::parse(text);
        let fields =
            DATE_FIELDS.iter().filter_map(|key| front.text(key).or_else(|| front.text(&format!("metadata.{key}"))));
        let declared = fields.filter_map(|text| text.parse().ok().or_else(|| end_of_day(date_in(text)?))).max();
        let declared = declared.or_else(|| end_of_day(date_in(paths::name(&file.path))?));
        let versions = (declared.is_none() && file.tracked).then(|| history.versions(&file.path));
        Self { lines: Lines::new(text), declared, versions, modified: file.modified.unwrap_or(inventory.now) }
    }

    /// `dated` is the day that the line or its heading gives. Stamping changes nothing that is read here: it keeps the
    /// file's time, and leaves the line's commit.
    pub fn of(&self, line: u32, words: &str, dated: Option<Date>) -> Timestamp {
        let committed = || {
            let versions = self.versions.as_ref()?;
            let whole = Some(self.lines.get(line)).filter(|it| it.contains(words));
            // A search of the whole file for each of its lines would take time by the square.
            let has_it = |index| {
                whole.is_some_and(|it| versions.has_line(index, it))
                    || versions.text(index).is_some_and(|it| it.contains(words))
            };
            let held = Versions::run_by_index(versions.count(), has_it);
            versions.commit(held.checked_sub(1)?).filter(|it| !it.id.is_empty()).map(|it| it.time)
        };
        dated.and_then(end_of_day).or(self.declared).or_else(committed).unwrap_or(self.modified)
    }
}
