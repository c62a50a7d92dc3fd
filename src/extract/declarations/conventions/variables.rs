//! Variables that are read, directly or through a function of the same file.

use rustc_hash::FxHashSet;

use super::{reader::Reader, select::Cursor};
use crate::extract::declarations::{Declaration, Kind, is_computed, outline::FALLBACK};

/// How many functions may stand between a name and the call that reads it.
pub const MOST_WRAPPERS: usize = 4;
/// A parameter with one of these in its name holds the default.
const DEFAULTS: [&str; 5] = ["def", "fallback", "dflt", "val", "otherwise"];

/// Whether a text is spelt as variables are.
pub fn is_variable_name(text: &str) -> bool {
    text.len() > 1
        && text.starts_with(|it: char| it.is_ascii_uppercase())
        && text.bytes().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit() || it == b'_')
}

impl Reader<'_> {
    pub fn variable(&mut self, site: u32, mut it: Declaration) {
        it.kind = Kind::Variable;
        let fallback = self.site(site).arguments.iter().find(|it| it.name == FALLBACK);
        let fallback = fallback.and_then(|it| self.texts(&Cursor::Argument(it), site).pop());
        it.value = it.value.or(fallback.filter(|it| !is_computed(it)).map(Into::into));
        self.defaults.extend(it.value.clone().map(|value| (site, value)));
        self.reads.push((site, it));
    }

    /// Declares the variables. Where a function reads the one that its parameter names, its callers name them.
    pub fn finish_variables(&mut self) {
        let (mut done, mut wrappers, mut callers) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
        for depth in 0..=MOST_WRAPPERS {
            for (site, read) in std::mem::take(&mut self.reads) {
                let wrapper = self.wrapper(site, &read.name).filter(|_| depth < MOST_WRAPPERS);
                let Some((function, parameter)) = wrapper else {
                    done.push((depth, site, read));
                    continue;
                };
                let name = &self.declaration(function).name;
                let calls = self.calls(function);
                if wrappers.insert((function, read.name.clone())) {
                    calls.iter().for_each(|&call| self.read_through(call, function, &parameter, &read));
                    callers.extend(calls.iter().copied());
                }
                // Calls from other files are known by the function's name, but not a prefix that it adds.
                let is_known = name.to_lowercase().contains("env") && read.name == format!("${{{parameter}}}");
                done.extend((calls.is_empty() && !is_known).then_some((depth, site, read)));
            }
        }
        let mut seen = FxHashSet::default();
        for (depth, site, read) in done {
            let is_replaced = depth == 0 && callers.contains(&site);
            if !is_replaced && !read.name.is_empty() && seen.insert((site, read.name.clone())) {
                self.add_partial(read);
            }
        }
    }

    fn read_through(&mut self, call: u32, function: u32, parameter: &str, read: &Declaration) {
        let site = self.site(call);
        let given = |name: &str| self.given(call, function, name);
        let mut others = self.declaration(function).parameters.iter().flatten().filter(|it| it.name != parameter);
        let default = others.find(|it| DEFAULTS.iter().any(|word| it.name.to_lowercase().contains(word)));
        let default = default.and_then(|it| given(&it.name)).filter(|it| it.len() == 1 && !is_computed(&it[0]));
        for name in given(parameter).unwrap_or_default() {
            let name = read.name.replace(&format!("${{{parameter}}}"), &name);
            let value = default.as_ref().map(|it| it[0].as_str().into());
            self.variable(call, Declaration { value, ..Declaration::new(Kind::Variable, name, site.line) });
        }
    }
}
