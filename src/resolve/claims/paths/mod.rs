//! `drift/missing-path`: files and folders that a page says are here.

mod doubt;
mod never;
mod reading;
mod removed;

use rayon::prelude::*;

use self::{doubt::Doubt, reading::read_page};
use super::{Engine, Judged, Ruling, Topic, doc::Doc, moved, outside};
use crate::{discover::FileId, extract::markdown::Form, resolve::mentions, verify::history::Removal};

/// What the tree alone says of the path claims.
#[derive(Default)]
pub struct Read<'a> {
    judged: Vec<Judged>,
    doubts: Vec<Doubt<'a>>,
    /// Each path that resolves to a file, as `(page, file)`.
    pub named: Vec<(FileId, FileId)>,
}

impl Read<'_> {
    /// The missing paths that are worth a search of the older commits.
    pub fn missing(&self, engine: &Engine) -> impl Iterator<Item = String> {
        let doubts =
            self.doubts.iter().filter(|it| !it.is_short_form && it.claim.form != Form::Snippet && it.doc.is_grounded());
        doubts
            .filter_map(|doubt| Some([doubt.anchored(engine)?.0.1.clone(), doubt.doc.file.path.clone()]))
            .flatten()
            .filter(|path| !outside::is_absolute(path))
    }
}

pub fn read<'a>(engine: &Engine, docs: &'a [Doc<'a>]) -> Read<'a> {
    let mut all = Read::default();
    for page in docs.par_iter().map(|doc| read_page(engine, doc)).collect::<Vec<_>>() {
        all.judged.extend(page.judged);
        all.doubts.extend(page.doubts);
        all.named.extend(page.named);
    }
    all
}

pub fn judge(engine: &Engine, Read { mut judged, doubts, .. }: Read) -> Vec<Judged> {
    if doubts.is_empty() || !engine.wants(&[Topic::Path, Topic::Resource]) {
        return judged;
    }
    let in_code = mentions::find(engine.workspace, doubts.iter().flat_map(|doubt| doubt.path.rsplit('/').take(2)));
    let removals: Vec<Option<Removal>> = doubts.par_iter().map(|doubt| doubt.removal(engine)).collect();
    let weigh = |(doubt, removal): (&Doubt, &Option<Removal>)| doubt.weigh_removal(engine, removal.as_ref()?, &in_code);
    let proofs: Vec<Option<bool>> = doubts.par_iter().zip(&removals).map(weigh).collect();
    let stale = removals.iter().zip(&proofs).filter_map(|(removal, proof)| proof.and(removal.as_ref()));
    let mut fates = engine.history.fates(&stale.collect::<Vec<_>>()).into_iter();
    for ((doubt, removal), proof) in doubts.iter().zip(&removals).zip(proofs) {
        let (topic, ruling) = match (removal, proof) {
            (Some(removal), Some(proved)) => {
                let fate = fates.next().unwrap_or_default();
                let (stale, successor) = moved::removed(engine, doubt.doc, removal, &fate, proved);
                (doubt.topic_of(&removal.path), doubt.after_removal(engine, stale, removal, successor))
            }
            _ if doubt.is_short_form => (Topic::Path, Ruling::Holds),
            (Some(_), None) => (Topic::Path, Ruling::Unverifiable),
            _ => doubt.never_existed(engine, &in_code).unwrap_or((Topic::Path, Ruling::Unverifiable)),
        };
        judged.push(doubt.doc.rule_on(doubt.claim, topic, ruling));
    }
    judged
}
