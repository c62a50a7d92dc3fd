//! `entropy review --confirm`: records that passages are true today.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use rustc_hash::{FxHashMap, FxHashSet};

use super::baseline_file::{lines_of, write};
use crate::{
    inventory::Inventory,
    resolve::review::{
        self, Passage, Reviews, due,
        record::{self, Confirmation, Record, VERSION},
    },
    session::Session,
};

const SHORTEST_PREFIX: usize = 6;

/// Records all or none, and gives each file that it wrote with how many went there.
pub fn confirm(
    session: &Session,
    inventory: &Inventory,
    reviews: &Reviews,
    ids: &[String],
) -> Result<Vec<(PathBuf, usize)>> {
    let mut passages: Vec<&Passage> = ids.iter().map(|id| find(reviews, &id.to_lowercase())).collect::<Result<_>>()?;
    passages.sort_by_key(|it| &it.id);
    passages.dedup_by_key(|it| it.id.clone());
    let is_private = |it: &Confirmation| super::is_private(&inventory.tree, &it.file);
    let (private, shared): (Vec<_>, Vec<_>) =
        due::confirmations(inventory, &passages).into_iter().partition(is_private);
    let mut written = Vec::new();
    for (new, is_shared) in [(private, false), (shared, true)].into_iter().filter(|(new, _)| !new.is_empty()) {
        let path = match is_shared {
            true => record::shared_path(session)?,
            false => record::private_path(session).context("there is no state folder for what lies in the home")?,
        };
        let (count, mut all) = (new.len(), Record::read(&path)?.confirmed);
        drop_outdated(inventory, reviews, &mut all, &new);
        all.extend(new);
        write(&path, &format!("{{\n  \"version\": {VERSION},\n  \"confirmed\": {}\n}}\n", lines_of(&all)), is_shared)?;
        written.push((path, count));
    }
    Ok(written)
}

fn find<'a>(reviews: &'a Reviews, id: &str) -> Result<&'a Passage> {
    let mut found = reviews.passages.iter().map(|(passage, _)| passage).filter(|it| it.id.starts_with(id));
    match (found.next(), found.next()) {
        _ if id.len() < SHORTEST_PREFIX => bail!("give at least {SHORTEST_PREFIX} digits of the id `{id}`"),
        (Some(passage), None) => Ok(passage),
        (Some(_), Some(_)) => bail!("several passages have an id that starts with `{id}`"),
        (None, _) => bail!("no passage has the id `{id}`; an edit changes it, and `entropy review` shows the new one"),
    }
}

/// Drops what is confirmed anew, and what no page says any more.
fn drop_outdated(inventory: &Inventory, reviews: &Reviews, all: &mut Vec<Confirmation>, new: &[Confirmation]) {
    let replaced: FxHashSet<_> = new.iter().map(|it| (&it.file, &it.text)).collect();
    let anywhere: FxHashSet<&String> = reviews.passages.iter().map(|(passage, _)| &passage.digest).collect();
    let mut by_page = FxHashMap::default();
    all.retain(|it| {
        let is_said = match inventory.tree.file_id(&it.file).filter(|&page| inventory.page(page).is_some()) {
            Some(page) => by_page.entry(page).or_insert_with(|| review::digests(inventory, page)).contains(&it.text),
            None => !it.has_lost_its_page(&inventory.tree) || anywhere.contains(&it.text),
        };
        is_said && !replaced.contains(&(&it.file, &it.text))
    });
}
