//! What may be requested, and from whom. Every request passes here, a redirect's too.

use std::net::{IpAddr, Ipv4Addr};

use url::{Host, Url};

use super::RULES;
use crate::scrub;

pub const PRIVATE: &str = "the address is loopback or private, and `--allow-host` does not name it";

/// The hosts of `--allow-host`, each with or without a port.
#[derive(Clone, Debug)]
pub struct Allowed(pub Vec<String>);

impl Allowed {
    fn names(&self, host: &str, port: u16) -> bool {
        let bare = |host: &str| host.trim_matches(['[', ']']).trim_end_matches('.').to_ascii_lowercase();
        self.0.iter().any(|it| bare(it) == bare(host) || it.eq_ignore_ascii_case(&format!("{host}:{port}")))
    }

    /// Whether a connection to `address` may be made for this host.
    pub fn may_contact(&self, host: &str, port: u16, address: IpAddr) -> bool {
        is_public(address) || self.names(host, port)
    }

    /// As far as the URL alone tells; the addresses of a name are judged once they are known.
    pub fn may_ask(&self, url: &Url) -> bool {
        let (host, port) = (url.host_str().unwrap_or_default(), url.port_or_known_default().unwrap_or_default());
        match url.host() {
            Some(Host::Ipv4(address)) => self.may_contact(host, port, address.into()),
            Some(Host::Ipv6(address)) => self.may_contact(host, port, address.into()),
            _ => {
                host.trim_end_matches('.').contains('.') && !is_in(url, &RULES.local_domains) || self.names(host, port)
            }
        }
    }
}

fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => {
            let is_special = matches!(
                address.octets(),
                [0 | 224.., ..] | [100, 64..128, ..] | [192, 0, 0, _] | [198, 18 | 19, ..] | [168, 63, 129, 16]
            );
            !(is_special
                || address.is_loopback()
                || address.is_private()
                || address.is_link_local()
                || address.is_documentation())
        }
        IpAddr::V6(address) => {
            let inner = |high: u16, low: u16| is_public(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)).into());
            match address.segments() {
                // Translated and tunnelled addresses lead to the IPv4 address inside them.
                [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => inner(high, low),
                [0x2001, 0 | 0xdb8, ..] => false,
                [first, ..] => (0x2000..0x4000).contains(&first),
            }
        }
    }
}

pub fn is_in(url: &Url, domains: &[String]) -> bool {
    let host = url.host_str().unwrap_or_default().trim_end_matches('.');
    domains.iter().any(|domain| host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.')))
}

fn segments(url: &Url) -> impl DoubleEndedIterator<Item = &str> {
    url.path().split('/').filter(|segment| !segment.is_empty())
}

fn first_label(url: &Url) -> Option<&str> {
    url.domain()?.split('.').next()
}

fn is_one_of(word: &str, words: &[String]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Why this URL is never requested, if it is not.
pub fn withheld(url: &Url) -> Option<&'static str> {
    let decoded = percent_encoding::percent_decode_str(url.as_str()).decode_utf8_lossy();
    let names_secret = |name: &str| RULES.secret_parameters.iter().any(|it| name.to_ascii_lowercase().ends_with(it));
    // On a forge, a long random segment is the id of a commit.
    let is_token = |part: &str| scrub::secrets::looks_drawn(part) && !(is_in(url, &RULES.forges) && part.len() == 40);
    let holds_credential = !url.username().is_empty()
        || url.password().is_some()
        || scrub::holds_secret(decoded.as_bytes())
        || url.query_pairs().any(|(name, value)| names_secret(&name) || is_token(&name) || is_token(&value))
        || segments(url).flat_map(|segment| segment.split([':', '.', ';', '='])).any(is_token);
    let is_documentation =
        is_in(url, &RULES.forges) || first_label(url).into_iter().chain(segments(url)).any(|it| it == "docs");
    let acts = || first_label(url).into_iter().chain(segments(url)).any(|word| is_one_of(word, &RULES.acting_words));
    if holds_credential {
        Some("a URL that may hold a credential is never requested")
    } else if is_in(url, &RULES.acting_domains) || !is_documentation && acts() {
        Some("a webhook is never requested")
    } else if is_in(url, &RULES.unasked_domains) || decoded.contains(['{', '<', '$', '*']) {
        Some("it is an example or a pattern")
    } else {
        None
    }
}

pub fn is_login(url: &Url) -> bool {
    let words = segments(url).map(|segment| segment.split('.').next().unwrap_or(segment));
    first_label(url).into_iter().chain(words).any(|word| is_one_of(word, &RULES.login_words))
}

pub fn is_endpoint(url: &Url) -> bool {
    first_label(url).into_iter().chain(segments(url).next_back()).any(|word| is_one_of(word, &RULES.endpoint_words))
}

pub fn without_fragment(mut url: Url) -> Url {
    url.set_fragment(None);
    url
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(text: &str) -> Url {
        Url::parse(text).unwrap()
    }

    #[test]
    fn only_public_addresses_may_be_contacted() {
        let nothing = Allowed(Vec::new());
        let private = "127.0.0.1 127.9.9.9 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 \
            255.255.255.255 ::1 :: fe80::1 fd00::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:7f00:1::";
        for address in private.split_whitespace() {
            assert!(!nothing.may_contact("a.io", 80, address.parse().unwrap()), "{address}");
        }
        for address in ["93.184.215.14", "172.32.0.1", "2606:4700::1111", "64:ff9b::5db8:d70e"] {
            assert!(nothing.may_contact("a.io", 80, address.parse().unwrap()), "{address}");
        }
    }

    #[test]
    fn no_spelling_hides_a_private_host() {
        for host in
            ["2130706433", "0x7f.1", "127.1", "[::ffff:7f00:1]", "LOCALHOST.", "a.localhost", "wiki", "db.internal"]
        {
            assert!(!Allowed(Vec::new()).may_ask(&url(&format!("http://{host}/"))), "{host}");
        }
    }

    #[test]
    fn an_allowed_host_opens_nothing_else() {
        let allowed = Allowed(["Wiki.corp", "10.0.0.5:8080", "::1"].map(String::from).into());
        for (text, expected) in [
            ("http://wiki.corp/a", true),
            ("http://10.0.0.5:8080/", true),
            ("http://[::1]:9/", true),
            ("http://10.0.0.5/", false),
            ("http://a.wiki.corp/", false),
        ] {
            assert_eq!(allowed.may_ask(&url(text)), expected, "{text}");
        }
        assert!(allowed.may_contact("wiki.corp", 80, "10.0.0.9".parse().unwrap()));
        assert!(!allowed.may_contact("a.io", 8080, "10.0.0.5".parse().unwrap()));
    }

    #[test]
    fn credentials_and_webhooks_are_withheld() {
        let id = format!("{:016x}{:016x}", crate::text::hash("a"), crate::text::hash("b"));
        for text in
            ["me:pw@a.io/", "a.io/?X-Amz-Signature=1", "a.io/api/webhooks/1", "hc-ping.com/a", &format!("a.io/s/{id}")]
        {
            assert!(withheld(&url(&format!("https://{text}"))).is_some(), "{text}");
        }
        for text in [
            "a.io/docs/en/hooks",
            "a.io/blog/2024-01-15-release-notes-v2?page=2",
            &format!("github.com/a/b/commit/{id}01a7f3c9"),
        ] {
            assert_eq!(withheld(&url(&format!("https://{text}"))), None, "{text}");
        }
    }
}
