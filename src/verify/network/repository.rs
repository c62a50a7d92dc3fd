//! Remote repositories, asked over HTTP as a stranger: git itself would use the user's keys and helpers.

use ureq::http::Method;
use url::Url;

use super::{RULES, Reach, client::Client};

/// Branches and tags come early in the list of refs, but a list that is cut short proves nothing.
const MOST_BYTES: u64 = 8 << 20;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Repository {
    pub url: Url,
    /// A branch or tag, perhaps with a path after it.
    branch: Option<String>,
}

impl Repository {
    /// The repository that the whole of this text names.
    pub fn named(text: &str) -> Option<Self> {
        let text = text.strip_prefix("git+").unwrap_or(text);
        let address = match (text.strip_prefix("git@"), text.strip_prefix("ssh://git@").or(text.strip_prefix("git://")))
        {
            (Some(rest), _) => format!("https://{}", rest.replacen(':', "/", 1)),
            (_, Some(rest)) => format!("https://{rest}"),
            _ => text.into(),
        };
        let url = Url::parse(&address)
            .ok()
            .filter(|url| ["http", "https"].contains(&url.scheme()) && url.query().is_none())?;
        let is_whole = url.path().trim_matches('/').split('/').count() == 2 && Self::holding(&url).is_some();
        let is_repository = is_whole || url.path().trim_end_matches('/').ends_with(".git");
        is_repository.then(|| Self { url: super::guard::without_fragment(url), branch: None })
    }

    /// What `git clone` is given is a repository, whatever its host and name. The URL is at byte `start`.
    pub fn cloned(url: Url, text: &str, start: usize) -> Option<Self> {
        let (_, between) = line_before(text, start).rsplit_once("git clone ")?;
        let is_argument = !between.contains(['&', ';', '|', '`', '#', ':', '@', '(', ',']);
        (is_argument && url.query().is_none()).then(|| Self { url: super::guard::without_fragment(url), branch: None })
    }

    /// With the branch that the line names, if it names one and no other address. The URL is at byte `start`.
    pub fn on_branch_near(self, text: &str, start: usize) -> Self {
        let before = line_before(text, start);
        let after = text[start..text.floor_char_boundary(start + 400)].lines().next().unwrap_or_default();
        let line = [before, after].concat().replace('`', " `");
        let words: Vec<&str> =
            line.split([' ', '=', '(', ')', ',', '，']).filter(|word| !word.trim_matches('`').is_empty()).collect();
        let is_branch_word = |word: &str| {
            word.trim_end_matches([':', '.', '：', '。']).eq_ignore_ascii_case("branch") || word.contains("分支")
        };
        let named = words.windows(2).find_map(|pair| match *pair {
            ["-b" | "--branch", name] if line.contains("git clone") && !line.contains("checkout") => Some(name),
            [word, name] | [name, word] if is_branch_word(word) && name.starts_with('`') => Some(&name[1..]),
            _ => None,
        });
        let is_name = |name: &&str| name.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c));
        let is_alone = line.matches("://").count() + line.matches("git@").count() == 1;
        Self { branch: named.filter(|name| is_alone && is_name(name)).map(String::from), ..self }
    }

    /// The repository that a forge's page belongs to, with the branch that the page is on.
    pub fn holding(page: &Url) -> Option<Self> {
        let host = page.domain()?.trim_start_matches("www.");
        // GitLab's groups nest, and `-` marks where the repository's own pages start.
        let (path, rest) = page.path().split_once("/-/").or_else(|| {
            let end = page.path().match_indices('/').nth(2).map_or(page.path().len(), |(end, _)| end);
            Some((&page.path()[..end], page.path().get(end + 1..).unwrap_or_default()))
        })?;
        let (owner, name) = path[1..].split_once('/')?;
        if name.is_empty()
            || !RULES.forges.iter().any(|it| it == host)
            || RULES.forge_pages.iter().any(|it| it == owner)
        {
            return None;
        }
        let branch = rest.strip_prefix("tree/").or(rest.strip_prefix("blob/")).filter(|rest| {
            let first = rest.split('/').next().unwrap_or(rest);
            first != "HEAD" && !first.bytes().all(|byte| byte.is_ascii_hexdigit())
        });
        let branch = branch.map(|it| percent_encoding::percent_decode_str(it).decode_utf8_lossy().into());
        Some(Self { url: page.join(path).ok()?, branch })
    }

    pub fn ask(&self, client: &Client) -> Reach {
        let page = client.reach(&self.url);
        let is_missing = matches!(page, Reach::Gone(_) | Reach::Login(_));
        if !is_missing && (self.branch.is_none() || matches!(page, Reach::Unknown(_))) {
            return page;
        }
        // A plain git server has no page for a repository, only its refs.
        let base = self.url.as_str().trim_end_matches('/');
        let Ok(refs) = Url::parse(&format!("{base}/info/refs?service=git-upload-pack")) else { return page };
        let name = || crate::scrub::text(base.split_once("://").map_or(base, |(_, name)| name)).into_owned();
        match (client.follow(Method::GET, &refs, MOST_BYTES), &self.branch) {
            (Ok(refs), None) if refs.status == 200 => Reach::Alive,
            (Ok(refs), Some(branch)) if refs.status == 200 => match has_branch(&refs.body, branch) {
                Some(true) => Reach::Alive,
                Some(false) => Reach::NoBranch(name(), branch.clone()),
                None => Reach::Unknown("the server did not list its branches".into()),
            },
            (Ok(refs), _) if is_missing && matches!(refs.status, 401 | 404 | 410) => Reach::NoRepository(name()),
            (Err(Reach::Login(_)), _) if is_missing => Reach::NoRepository(name()),
            (Ok(refs), _) => Reach::Unknown(format!("the server answered {}", refs.status)),
            (Err(reach), _) => reach,
        }
    }
}

fn line_before(text: &str, start: usize) -> &str {
    text[text.floor_char_boundary(start.saturating_sub(200))..start].rsplit('\n').next().unwrap_or_default()
}

/// `None` unless the list is one of refs, and holds the branch or is whole.
fn has_branch(list: &[u8], branch: &str) -> Option<bool> {
    let text = String::from_utf8_lossy(list);
    let refs = text.split(['\n', '\0', ' ', '\t']);
    let names: Vec<&str> =
        refs.filter_map(|it| it.strip_prefix("refs/heads/").or(it.strip_prefix("refs/tags/"))).collect();
    let is_listed = names.iter().any(|name| crate::paths::below(branch, name).is_some());
    (is_listed || !names.is_empty() && (list.len() as u64) < MOST_BYTES).then_some(is_listed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repository_is_known_in_each_spelling() {
        for text in ["https://github.com/a/b#readme", "git@github.com:a/b", "git+ssh://git@github.com/a/b"] {
            assert_eq!(Repository::named(text).unwrap().url.as_str(), "https://github.com/a/b", "{text}");
        }
        for text in [
            "https://github.com/a/b/issues/1",
            "https://github.com/orgs/a",
            "https://github.com/a/",
            "https://a.io/a/b",
        ] {
            assert_eq!(Repository::named(text), None, "{text}");
        }
        let held =
            Repository::holding(&Url::parse("https://gitlab.com/a/b/c/-/blob/fix/x/README.md").unwrap()).unwrap();
        assert_eq!((held.url.as_str(), held.branch.as_deref()), ("https://gitlab.com/a/b/c", Some("fix/x/README.md")));
    }
}
