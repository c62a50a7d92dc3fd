//! A pattern whose folder exists, and lacks what it names.

use globset::Glob;

use crate::{
    extract::{page::Claim, usage},
    paths,
    resolve::claims::{Engine, doc::Doc, moved, places::is_placeholder},
    statement::{Fault, Observation, Signs, Specificity},
    tree::Entry,
};

/// `src/{cart,order}.py`: the first of them that is missing, where another is there or it once was.
pub fn missing_choice(engine: &Engine, doc: &Doc, claim: &Claim, folder: &str) -> Option<Observation> {
    let (head, rest) = claim.text.split_once('{').filter(|_| !claim.text.contains(['*', '<', '$']))?;
    let (choices, tail) =
        rest.split_once('}').filter(|(choices, tail)| choices.contains(',') && !tail.contains('{'))?;
    let head = head.rsplit('/').next()?;
    let all = choices.split(',').filter_map(|it| paths::join(folder, &format!("{head}{}{tail}", it.trim())));
    let (missing, held): (Vec<_>, Vec<_>) = all.partition(|it| engine.inventory.tree.lookup(it) == Entry::Missing);
    let path = missing.iter().find(|it| !is_placeholder(it) && !engine.places.may_be_generated(it))?;
    let found = match engine.history.removal(path) {
        Some(removal) => {
            Observation::missing(moved::advised(engine, &removal)).change(doc.change(&removal.commit, claim))
        }
        None if held.len() > missing.len() && usage::is_source(path) => {
            let fault =
                Fault::new(format!("`{path}` does not exist"), path).advice("Correct the path, or remove the mention.");
            Observation::missing(fault.proof("nothing in the tree has this path")).specificity(Specificity::Distinctive)
        }
        None => return None,
    };
    Some(found)
}

/// `None` if a file matches, or the pattern is not of one folder's source.
pub fn unmatched(engine: &Engine, doc: &Doc, claim: &Claim, folder: &str) -> Option<Observation> {
    let (above, name) = claim.text.rsplit_once('/')?;
    let is_telling = name.contains('*') && !name.starts_with("*.") && usage::is_source(name);
    if !is_telling || above.contains(['*', '{']) || is_placeholder(&name.replace('*', "")) {
        return None;
    }
    let glob = Glob::new(name).ok()?.compile_matcher();
    let matches = |path: &str| paths::parent(path) == folder && glob.is_match(paths::name(path));
    let below = || engine.inventory.tree.files_below(folder).map(|(_, file)| file.path.as_str());
    if below().any(matches) {
        return None;
    }
    let former = engine.history.paths_below(folder).filter(|it| matches(it));
    let last = former.filter_map(|path| engine.history.removal(path)).min_by_key(|it| it.commit.age);
    let deeper = below().find(|path| glob.is_match(paths::name(path)));
    let mut fault = Fault::new(format!("no file matches `{}`", claim.text), claim.text.as_str()).advice(match deeper {
        Some(path) => format!("Such files are in `{}/`.", paths::parent(path)),
        None => "Correct the pattern, or remove the mention.".into(),
    });
    fault = match &last {
        Some(last) => fault.proof(last.commit.proves(format!("the last of them, `{}`, went", last.path))),
        None => fault.proof(format!("`{folder}/` has none, and never had")),
    };
    let specificity = if last.is_some() { Specificity::Exact } else { Specificity::Distinctive };
    let is_made = engine.places.may_be_generated(&format!("{folder}/{}", name.replace('*', "x")));
    let found = Observation::missing(fault).specificity(specificity).sign(Signs::GENERATED, is_made);
    Some(found.change(last.map(|it| doc.change(&it.commit, claim))))
}
