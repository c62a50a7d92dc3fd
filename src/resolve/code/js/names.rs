//! Names that nothing defines.

use super::{Linker, detail};
use crate::{
    extract::{
        code::{Fault, FaultKind, FaultSigns, js::Unbound},
        mentions::Word,
    },
    resolve::{
        code::{LinkedFault, Links, Source},
        mentions,
    },
    tree::FileId,
};

/// A dependency with one of these in its name imports names by itself.
const AUTO_IMPORTERS: [&str; 5] = ["nuxt", "nitro", "auto-import", "unimport", "wxt"];

fn unbound<'a>(source: &Source<'a>) -> &'a [Unbound] {
    detail(source).map_or(&[], |it| &it.unbound[..])
}

impl Linker<'_> {
    fn written(&self) -> impl Iterator<Item = &Source<'_>> {
        self.program.sources.iter().filter(|it| it.kind.is_none() && !it.facts.is_broken())
    }

    fn is_exported_nearby(&self, user: &Source, name: Word) -> bool {
        let mut exporters = self.unimported.get(&name).into_iter().flatten().map(|&it| self.program.source_of(it));
        exporters.any(|it| self.modules.packages_above(it.path).next() == self.modules.packages_above(user.path).next())
    }

    /// A page or a package may supply any global, so it takes more: the file's last version bound the name, a module
    /// calls it as a plain function, or another exports it.
    pub(super) fn undefined_names(&self, links: &mut Links) {
        let inventory = self.program.inventory;
        let found = mentions::find(inventory, self.written().flat_map(unbound).map(|it| &it.name));
        let may_supply =
            |file: FileId, word: Word| match self.program.source(file).and_then(|it| Some((it, detail(it)?))) {
                Some((source, detail)) => {
                    let says = |word| inventory.facts(file).mentions.in_code(Word::of(word));
                    says("declare")
                        || says("globals")
                        || source.path.contains(".config.")
                        || detail.assigned.contains(&word)
                }
                None => true,
            };
        let imports_itself = |source: &Source| {
            let above = self.modules.packages_above(source.path).map(|it| self.modules.packages[it].manifest);
            above.flat_map(|it| &it.dependencies).any(|it| AUTO_IMPORTERS.iter().any(|part| it.name.contains(part)))
        };
        for source in self.written().filter(|it| !unbound(it).is_empty() && !imports_itself(it)) {
            let is_module = source.is_own() && detail(source).is_some_and(|it| it.is_module);
            for it in unbound(source) {
                let word = Word::of(&it.name);
                if self.globals.contains_key(&word)
                    || found.get(&it.name).code.iter().any(|&file| may_supply(file, word))
                {
                    continue;
                }
                let proof = if self.program.had(source.path, "", word) {
                    "the last version of this file defined or imported it"
                } else if is_module && it.is_called && it.name.starts_with(char::is_lowercase) {
                    "no scope binds it, and no script, declaration or config makes it a global"
                } else if is_module && self.is_exported_nearby(source, word) {
                    "another module of its package exports it, and this one does not import it"
                } else {
                    continue;
                };
                let fault = Fault::new(
                    FaultKind::UndefinedName,
                    it.line,
                    it.name.clone(),
                    format!("`{}` is not defined", it.name),
                );
                let fault = fault.evidence(it.line, proof).sign(FaultSigns::NOT_EVALUATED, it.is_type);
                links.checked.faults.push(LinkedFault { file: source.file, fault, witness: source.file });
            }
        }
    }
}
