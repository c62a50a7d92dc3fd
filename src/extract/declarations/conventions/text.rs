//! The texts that a template gives. What is not known in the file stands in them as `${name}`.

use super::{
    links::Link,
    reader::Reader,
    select::{Cursor, Place},
    template::Template,
};
use crate::extract::declarations::{
    COMPUTED, is_computed,
    outline::{Argument, FALLBACK, Value},
};

/// Lists that are joined multiply. Past this many results the text counts as computed.
const MOST_TEXTS: usize = 256;

fn product(parts: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let mut texts: Option<Vec<String>> = None;
    for part in parts {
        if texts.as_ref().map_or(1, Vec::len) * part.len() > MOST_TEXTS {
            return vec![COMPUTED.into()];
        }
        let joined = match &texts {
            Some(starts) => starts.iter().flat_map(|start| part.iter().map(move |end| start.clone() + end)).collect(),
            None => part,
        };
        if texts.insert(joined).is_empty() {
            break;
        }
    }
    texts.unwrap_or_else(|| vec![String::new()])
}

impl<'o> Reader<'o> {
    fn unfiltered(&self, template: &'o Template, place: &Place<'o>) -> Vec<String> {
        let texts = |part| self.select(part, place).iter().flat_map(|it| self.texts(it, place.site)).collect();
        product(template.parts.iter().map(texts))
    }

    pub fn holds(&self, template: &'o Template, place: &Place<'o>) -> bool {
        let texts = self.unfiltered(template, place);
        texts.iter().any(|text| template.pattern.as_ref().is_none_or(|it| it.regex().is_match(text)))
    }

    /// The texts of the first template that gives any. A computed text may hold what the pattern looks for.
    pub fn fill(&self, templates: &'o [Template], place: &Place<'o>) -> Vec<String> {
        let fill = |template: &'o Template| {
            let texts = self.unfiltered(template, place);
            let Some(pattern) = &template.pattern else { return texts };
            let matches = |text: &String| {
                let found = pattern.regex().captures_iter(text).map(|groups| {
                    let mut result = String::new();
                    groups.expand(template.replacement.as_deref().unwrap_or("$0"), &mut result);
                    result
                });
                let found = found.filter(|it| !it.is_empty() || template.replacement.is_none());
                let found: Vec<String> = found.collect();
                if found.is_empty() && is_computed(text) { vec![COMPUTED.into()] } else { found }
            };
            texts.iter().flat_map(matches).collect()
        };
        templates.iter().map(fill).find(|it| !it.is_empty()).unwrap_or_default()
    }

    pub fn texts(&self, cursor: &Cursor<'o>, at: u32) -> Vec<String> {
        match cursor {
            Cursor::Text(text) => vec![text.to_string()],
            Cursor::Argument(it) => self.spelt(&it.value, at),
            Cursor::Declaration(it) => vec![self.declaration(*it).name.to_string()],
            Cursor::Site(it) => vec![self.site(*it).name.to_string()],
            Cursor::File => vec![self.path.into()],
        }
    }

    fn spelt(&self, value: &Value, at: u32) -> Vec<String> {
        match value {
            Value::Text(text) | Value::Literal(text) => vec![text.to_string()],
            Value::Name(name) => self.value_of(name, at).unwrap_or_else(|| vec![format!("${{{name}}}")]),
            Value::Group(items) => items.iter().flat_map(|it| self.spelt(&it.value, at)).collect(),
            Value::Joined(parts) => product(parts.iter().map(|it| self.spelt(it, at))),
            Value::Site(site) => vec![self.default_of(*site).unwrap_or(COMPUTED).into()],
            Value::Closure(_) | Value::Unknown => vec![COMPUTED.into()],
        }
    }

    /// What a site's result is where nothing is configured.
    fn default_of(&self, site: u32) -> Option<&str> {
        let fallback = self.site(site).arguments.iter().find_map(|it| match it {
            Argument { name, value: Value::Text(text) | Value::Literal(text) } if name == FALLBACK => Some(&**text),
            _ => None,
        });
        self.defaults.get(&self.links.first[site as usize]).map(|it| &**it).or(fallback)
    }

    fn value_of(&self, name: &str, at: u32) -> Option<Vec<String>> {
        let link = self.links.variable(name, at);
        let local = || self.links.scopes(self.site(at)).find_map(|it| self.locals.get(&(it, name.into())));
        match link {
            Link::On(site) if let Some(default) = self.default_of(site) => return Some(vec![default.into()]),
            _ if let Some(local) = local() => return Some(vec![local.as_ref()?.to_string()]),
            Link::Within(_) | Link::Parameter(_) => return None,
            Link::On(_) | Link::None => {}
        }
        let index = self.constant(name).or_else(|| self.constant(name.strip_suffix(".value")?))?;
        let constant = self.declaration(index);
        let items = self.members(index).map(|it| self.declaration(it).name.to_string());
        let texts: Vec<String> = constant.value.iter().map(ToString::to_string).chain(items).collect();
        (!texts.is_empty() && !constant.is_open).then_some(texts)
    }
}
