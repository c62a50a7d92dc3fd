//! A name that today's code lacks. Libraries and examples use the same names, so something must tie the page to this
//! project's: its owner, its file, its prefix, its neighbours or its length.

use super::{
    Name,
    kin::{MOST_NEARBY, NEARBY_LINES},
    sets::Neighbours,
};
use crate::{
    extract::{
        declarations::Kind,
        page::{Cues, Form, Kind as Stated, words},
        usage,
    },
    history::NameRemoval,
    paths,
    resolve::claims::{
        declared::Item,
        doc::Origin,
        places::{is_generic, is_placeholder},
        presence::{Presence, Words},
        removals,
        spellings::{is_long, is_variable},
    },
    role::{Role, Zone},
    statement::{Fault, Observation, Signs, Specificity, Stood, Topic},
    text,
};

impl<'a> Name<'a> {
    pub(super) fn removed(
        &self,
        page: &[Self],
        removal: &NameRemoval,
        neighbours: &Neighbours,
        derived: &Words,
    ) -> (Topic, Observation) {
        let (name, kind) = (self.text, removal.declared.as_ref().map(|it| it.kind));
        let is_read = is_variable(name) && matches!(kind, None | Some(Kind::Variable));
        let message = if is_read {
            format!("nothing reads `{name}` any more")
        } else {
            format!("`{name}` is no longer in the code")
        };
        let fault = removals::explain(self.engine, Fault::new(message, name), self.claim.into(), removal);
        let is_definition =
            matches!(kind, Some(Kind::Type | Kind::Function | Kind::Constant | Kind::Tool | Kind::Test));
        let is_now_derived = match is_variable(name) {
            true => {
                !is_definition && self.may_be_derived(derived) && (self.is_joined(derived) || self.has_own_prefix())
            }
            false => !is_definition && removal.renamed().is_none() && self.may_be_derived(derived),
        };
        let qualifier = self.qualifier();
        let has_other_owner = qualifier.starts_with(char::is_uppercase)
            && !self.has_own_owner()
            && !(self.owner.is_empty() && self.doc.is_about_us(self.claim.context))
            && removal.before.all.iter().all(|it| it.name != qualifier && it.owner != qualifier)
            && !self
                .engine
                .history
                .removals_ending(&format!("{qualifier}.{}", paths::extension(&removal.path)))
                .iter()
                .any(|_| true);
        let change = self.doc.change(&removal.commit, self.claim);
        // A line that came after the removal tells of what is left, such as a table in a string of SQL.
        let is_of_a_text = change.stood == Stood::NotYet && self.presence == Presence::Text && !is_variable(name);
        let found = Observation::missing(fault)
            .change(change)
            .specificity(self.specificity_of(page, removal, neighbours))
            .company(neighbours.best())
            .sign(
                Signs::THIRD_PARTY,
                self.is_imported_from_elsewhere() || has_other_owner || is_read && self.is_still_anothers(removal),
            )
            .sign(Signs::GENERATED, self.doc.brings_back(&removal.path))
            .sign(Signs::SPECIMEN, self.is_the_samples_own())
            .sign(
                Signs::USED_BY_CODE,
                is_now_derived || is_of_a_text || self.is_defined_aside() || self.is_in_a_table_of_data(derived),
            );
        (if is_definition && !is_read { Topic::Symbol } else { self.topic() }, found)
    }

    /// A manual's sample gives its variables any name.
    fn is_the_samples_own(&self) -> bool {
        let introduces = |at: usize| {
            let word = self.doc.text()[..at].strip_suffix(' ').and_then(|it| it.rsplit(char::is_whitespace).next());
            word.is_some_and(|it| matches!(it, "let" | "var" | "val" | "const"))
        };
        self.claim.form == Form::Snippet
            && !self.doc.is_about_us(self.claim.context)
            && self.owner.is_empty()
            && usage::whole_words(self.doc.text(), self.text).any(introduces)
    }

    fn has_own_owner(&self) -> bool {
        self.engine.declared().named(self.qualifier()).next().is_some()
    }

    /// Whether it is called on what a module of that name exports, as in `api.listAll()` beside `api.ts`.
    fn is_on_our_module(&self) -> bool {
        let is_it = |it: &Item| it.is_own && paths::stem(self.engine.inventory.path(it.file)) == it.name;
        let mut named = self.engine.declared().named(self.qualifier()).filter(|it| it.kind == Kind::Constant);
        self.is_call && self.owner == self.qualifier() && !self.doc.defines(self.owner) && named.any(|it| is_it(&it))
    }

    /// Whether the object that it is called on is written out with all its methods.
    fn is_on_a_closed_object(&self) -> bool {
        let declared = self.engine.declared();
        let methods = |it: &Item| declared.of_file(it.file).all.iter().filter(|member| member.owner == it.name).count();
        declared.named(self.owner).filter(|it| it.kind == Kind::Constant).all(|it| !it.is_open && methods(&it) > 2)
    }

    fn is_imported_from_elsewhere(&self) -> bool {
        let root =
            self.owner.split(['.', ':']).next().filter(|it| !it.is_empty() && !words::has_file_extension(self.owner));
        self.doc.origin(root.unwrap_or(self.text)) == Some(Origin::Theirs)
            || self.engine.is_dependency(root.unwrap_or(self.text))
    }

    /// A page may speak of its examples, of the tests' helpers, or of a library that the project has copied in.
    fn is_defined_aside(&self) -> bool {
        let mut named = self.engine.declared().named(self.text);
        named.any(|it| {
            !it.is_own
                && matches!(it.kind, Kind::Type | Kind::Function | Kind::Constant | Kind::Variable | Kind::Member)
                && self.engine.inventory.tree[it.file].zone != Zone::TestData
        })
    }

    fn specificity_of(&self, page: &[Self], removal: &NameRemoval, neighbours: &Neighbours) -> Specificity {
        let (name, is_compound) = (self.text, words::is_compound(self.text) || self.text.contains('-'));
        let has_company = neighbours.best().held >= 2 || self.stood_with_others(removal);
        let in_block = self.subject().form == Form::Snippet;

        let Some(declared) = &removal.declared else {
            // The code used it, so it may be a library's that the page still rightly names.
            let is_ours = self.claim.form != Form::Span || self.doc.is_about_us(self.claim.context);
            return match is_variable(name) {
                true if self.has_own_prefix() => Specificity::Exact,
                true if self.owner.is_empty() && (self.is_marked() || has_company) => Specificity::Distinctive,
                // Code joins words with a hyphen as it runs, and a manual's sentences name what libraries have.
                false if words::is_compound(name) && self.is_marked() && has_company && is_ours => {
                    Specificity::Distinctive
                }
                _ => Specificity::Common,
            };
        };
        let is_its_owner =
            !declared.owner.is_empty() && declared.owner.rsplit(['.', ':']).next() == Some(self.qualifier());
        let is_tied = is_its_owner || self.has_own_prefix() || self.doc.origin(name) == Some(Origin::Ours);
        // A code block invents names freely, and takes those of fields from the services that it calls.
        let is_invented = in_block
            && (is_placeholder(name)
                || self.doc.defines(name) && declared.kind == Kind::Constant
                || self.claim.context.all().contains(Cues::EXAMPLE) && self.doc.defines(name));
        let is_field = matches!(declared.kind, Kind::Field | Kind::Key | Kind::Member);
        // A library goes on reading a key that the project no longer sets.
        let is_a_setting = declared.kind == Kind::Key
            && !usage::is_source(&removal.path)
            && !removal.was_in_source
            && (is_variable(name) || !self.is_of_its_file(&removal.path));
        match (is_compound, self.is_of_its_file(&removal.path)) {
            _ if is_tied => Specificity::Exact,
            _ if is_invented || in_block && is_field && !has_company || is_a_setting => Specificity::Common,
            // A manual's sample mixes the project's names with its reader's, and only an owner or an import tells them apart.
            (true, _) if in_block && !self.doc.is_a_guide() => Specificity::Distinctive,
            // Two names of one removed file in one sample are no chance.
            (true, _) if in_block && !is_field && self.stood_with_others(removal) && !self.doc.defines(name) => {
                Specificity::Exact
            }
            // Nor is a name of the project's in a sample that is made of its names.
            (true, _) if in_block && self.presence == Presence::Absent && self.is_among_ours(page) => {
                Specificity::Exact
            }
            (true, true) if !in_block || !is_field => Specificity::Exact,
            (true, _) if is_long(name) || has_company || !is_field && (self.is_marked() || in_block) => {
                Specificity::Distinctive
            }
            (true, _) if self.is_marked() && self.doc.is_about_us(self.claim.context) => Specificity::Distinctive,
            (false, is_of_its_file) if (is_of_its_file || has_company) && self.is_marked() && !is_field => {
                Specificity::Distinctive
            }
            (false, _)
                if neighbours.of_a_set.1.is_some_and(|it| self.engine.inventory.path(it.file()) == removal.path)
                    && has_company =>
            {
                Specificity::Distinctive
            }
            _ => Specificity::Common,
        }
    }

    /// Whether a word of prose has the shape of code, or that of a family of the project's types.
    fn is_plainly_code(&self) -> bool {
        let is_camel = self.text.starts_with(char::is_lowercase) && is_long(self.text);
        self.text.contains('_')
            || self.doc.around(self.claim.into()).1.starts_with('(')
            || is_camel
            || self.engine.declared().has_family(self.text)
            || self.heading_file().is_some()
    }

    /// Whether the page names the file, is named after it, or is the guide to its folder.
    fn is_of_its_file(&self, path: &str) -> bool {
        let doc = self.doc;
        let is_named =
            |written: &str| paths::ends_with(path, written) && (written.contains('/') || !is_generic(written));
        let is_its_guide = (doc.is_readme() || doc.file.role == Role::Instruction)
            && !doc.folder.is_empty()
            && paths::below(path, doc.folder).is_some();
        let is_named_after = |name: &str| text::letters(name) == text::letters(paths::stem(path)) && !is_generic(path);
        is_its_guide
            || is_named_after(paths::stem(&doc.file.path))
            || is_named_after(self.text) && words::is_compound(self.text)
            || doc.page.claims.iter().take(5000).any(|it| matches!(it.kind, Stated::Path { .. }) && is_named(&it.text))
    }

    /// Whether the file that lost it declared another name that stands near it on the page.
    fn stood_with_others(&self, removal: &NameRemoval) -> bool {
        let (claims, line) = (&self.doc.page.claims, self.claim.line);
        let nearby = claims[claims.partition_point(|it| it.line + NEARBY_LINES < line)..].iter().take(MOST_NEARBY);
        let mut others = nearby
            .take_while(|it| it.line <= line + NEARBY_LINES)
            .filter(|it| it.text != self.text && words::is_compound(&it.text));
        others.any(|other| removal.before.all.iter().any(|it| it.name == other.text && it.kind != Kind::Import))
    }

    /// `RAGService`, where the type is `RagService`.
    pub(super) fn in_other_case(&self) -> Option<Observation> {
        let (declared, name) = (self.engine.declared(), self.text);
        let is_it = |it: &&Item| {
            it.is_own
                && matches!(it.kind, Kind::Type | Kind::Function)
                && it.name.eq_ignore_ascii_case(name)
                && it.name[..1] == name[..1]
        };
        let real = declared
            .like(name)
            .iter()
            .find(is_it)
            .filter(|_| words::is_compound(name) && self.is_marked() && self.presence == Presence::Absent)?;
        let fault = Fault::new(format!("`{name}` differs in letter case from the real name"), name)
            .proof(declared.evidence(*real, format!("it is defined as `{}`", real.name)))
            .successor(real.name.as_str())
            .repair("correct-fact", self.claim.start, name);
        let specificity = if self.claim.form == Form::Bold { Specificity::Common } else { Specificity::Distinctive };
        Some(Observation::contradicted(fault).specificity(specificity).sign(Signs::OUR_STYLE, self.is_in_a_span()))
    }

    /// Whether it is a word of prose that nothing shows to be code, as the name of a product is.
    pub(super) fn is_only_a_word(&self) -> bool {
        self.claim.form == Form::Prose && self.declared.is_empty() && !self.is_plainly_code()
    }

    pub(super) fn never_existed(&self, page: &[Self], neighbours: &Neighbours, derived: &Words) -> Observation {
        let (name, company) = (self.text, neighbours.best());
        let near = self.near_member(neighbours).or_else(|| self.near_variable());
        let is_set = is_variable(name) && self.presence == Presence::Text;
        let message = match self.topic() {
            Topic::ConfigKey if is_variable(name) => format!("nothing reads `{name}`"),
            Topic::ConfigKey => format!("nothing reads the key `{name}`"),
            _ => format!("`{name}` is not in the code"),
        };
        let proof = if is_set {
            "it is set, but no code reads it"
        } else {
            "no code or configuration in the tree holds this name"
        };
        let akin = self.akin().filter(|_| near.is_none());
        let kinship = self.kinship(page);
        let cousin = || kinship.contains(Signs::OF_A_FAMILY).then(|| self.cousin())?;
        let fault = Fault::new(message, name).proof(proof).advice("Correct the name, or remove the mention.");
        let mut fault = fault.maybe(near.or_else(cousin).or(akin));
        fault
            .proof
            .extend((company.held > 1).then(|| format!("{} of the names beside it are declared", company.held).into()));
        // The page's own commands set it for themselves.
        let has = |text: String| self.doc.text().contains(&text);
        let is_local = is_variable(name)
            && (has(format!("${name}")) || has(format!("${{{name}")))
            && (!self.has_own_prefix() || has(format!("{name}=")));
        // A plain value, or a key of some settings, may be meant for a service or another program.
        let may_be_passed_on = words::is_plain(name) || self.subject().form == Form::Snippet && self.is_key();
        // A list that mixes the project's names with a library's has company too, so more must tie it to ours.
        let is_of_their_kind = near.is_some()
            || self.doc.is_a_guide() && !kinship.is_empty()
            || match self.topic() {
                Topic::Symbol if !self.doc.is_a_guide() => neighbours.are_members(),
                Topic::ConfigKey => self.claim.form == Form::Listed && (is_variable(name) || neighbours.are_members()),
                _ => {
                    self.doc.is_about_us(self.claim.context) && self.claim.form != Form::Prose
                        || neighbours.are_one_set()
                }
            };
        let specificity = match self.specificity_without_history(neighbours, near.or(akin).is_some()) {
            Specificity::Distinctive if !is_of_their_kind && akin.is_none() && !self.is_a_key_of_a_set(neighbours) => {
                Specificity::Common
            }
            specificity => specificity,
        };
        Observation::missing(fault)
            .specificity(specificity)
            .company(company)
            .sign(Signs::THIRD_PARTY, self.is_imported_from_elsewhere() || self.is_anothers_variable())
            .sign(Signs::THIRD_PARTY, self.qualifier().starts_with(char::is_uppercase) && !self.has_own_owner())
            .sign(
                Signs::PLACEHOLDER,
                is_placeholder(name) || is_local || self.shows_a_style() || self.doc.defines(name),
            )
            .sign(kinship, true)
            .sign(
                Signs::MENTIONED,
                self.presence == Presence::Aside
                    || !neighbours.are_members()
                        && (self.presence == Presence::Text && !is_set
                            || kinship.is_empty() && self.may_be_derived(derived)),
            )
            .sign(Signs::NEAR_NAME, near.is_some())
            // An image or a library may read what the project only sets, and a variable may be a user's own.
            .sign(
                Signs::TRANSIENT,
                near.is_none()
                    && (is_set
                        || !is_of_their_kind && specificity < Specificity::Exact
                        || may_be_passed_on
                        || self.is_on_our_module() && !self.is_on_a_closed_object()
                        || self.has_own_prefix() && self.claim.form != Form::Listed),
            )
    }

    fn is_a_key_of_a_set(&self, neighbours: &Neighbours) -> bool {
        self.topic() == Topic::ConfigKey && !self.doc.is_about_us(self.claim.context) && neighbours.are_one_set()
    }

    /// The project's own definition that a name in a code span all but spells.
    fn akin(&self) -> Option<&str> {
        let is_asked =
            self.is_marked() && words::is_compound(self.text) && !is_variable(self.text) && self.owner.is_empty();
        let is_definition = self.is_call || self.text.starts_with(char::is_uppercase);
        let is_asked = is_asked && is_definition && self.doc.is_about_us(self.claim.context);
        let real = is_asked.then(|| self.engine.declared().akin(self.text))??;
        Some(real.declaration.name.as_str()).filter(|it| !self.is_given_beside(it))
    }

    fn specificity_without_history(&self, neighbours: &Neighbours, is_near: bool) -> Specificity {
        let (name, form, set) = (self.text, self.subject().form, neighbours.of_a_set.0);
        let is_in_a_set = set.held > 1 && (set.held > set.missing || is_near);
        let is_ours = match form {
            Form::Reference if self.doc.origin(self.owner) == Some(Origin::Ours) => return Specificity::Exact,
            // A hyphen joins the words of a value, a package or a program as often as those of a key.
            _ if !words::is_compound(name) => {
                let is_listed = matches!(form, Form::Span | Form::Listed) || self.is_key() && self.opens_line();
                let is_a_value = name.contains(|c: char| c.is_ascii_digit() || c == '_');
                is_listed
                    && is_in_a_set
                    && !is_a_value
                    && (neighbours.are_members() || name.contains('-') && form != Form::Span)
            }
            _ if self.has_own_prefix() || self.is_a_slip() || form != self.claim.form && !is_variable(name) => {
                return Specificity::Exact;
            }
            Form::Snippet if self.is_on_our_module() => return Specificity::Exact,
            _ if self.may_be_borrowed() => is_in_a_set && is_near,
            Form::Prose => is_long(name) && name.starts_with(char::is_uppercase) && self.is_in_our_words(),
            Form::Snippet | Form::Argument | Form::Chart => {
                is_in_a_set && (self.is_key() && self.opens_line() || self.is_call && self.is_in_our_words())
                    || self.doc.origin(name) == Some(Origin::Ours)
            }
            // What opens an item is what the item describes.
            Form::Listed | Form::Bold
                if self.owner.is_empty()
                    && !name.contains("__")
                    && !is_variable(name)
                    && (form == Form::Listed || self.engine.declared().has_family(name)) =>
            {
                text::name_words(name).next().is_some_and(|first| self.engine.declared().has_word(&first))
                    || is_near
                    || neighbours.best().held > 0
            }
            _ if self.is_call && self.engine.places.modules(self.qualifier()).any(usage::is_source) => true,
            _ => is_in_a_set || neighbours.best().held > 0 || is_near || self.is_in_our_words(),
        };
        if is_ours { Specificity::Distinctive } else { Specificity::Common }
    }

    /// Whether it is named as a family of the project's own definitions is: `ImportDataJob` beside `SyncJob`.
    fn is_in_our_words(&self) -> bool {
        let (declared, is_type) = (self.engine.declared(), self.text.starts_with(char::is_uppercase));
        let is_like_ours = if is_type { declared.has_family(self.text) } else { self.is_call || is_long(self.text) };
        is_like_ours
            && !is_variable(self.text)
            && self.owner.is_empty()
            && text::name_words(self.text).all(|it| declared.has_word(&it))
    }
}
