//! Encrypts a value under the text that it was made from. Whoever can open it has that text, and so its secrets.

use ring::{
    aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey},
    digest::{Context, SHA256},
    rand::{SecureRandom, SystemRandom},
};

use super::Key;

fn cipher(key: Key, source: &str) -> LessSafeKey {
    let mut hash = Context::new(&SHA256);
    [&key.0, source.as_bytes()].into_iter().for_each(|part| hash.update(part));
    LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, hash.finish().as_ref()).expect("the hash is as long as a key"))
}

pub fn seal(key: Key, source: &str, mut value: Vec<u8>) -> Option<Vec<u8>> {
    let mut nonce = [0; _];
    SystemRandom::new().fill(&mut nonce).ok()?;
    cipher(key, source).seal_in_place_append_tag(Nonce::assume_unique_for_key(nonce), Aad::empty(), &mut value).ok()?;
    value.extend(nonce);
    Some(value)
}

pub fn open(key: Key, source: &str, sealed: &[u8]) -> Option<Vec<u8>> {
    let (value, nonce) = sealed.split_last_chunk()?;
    let (mut value, nonce) = (value.to_vec(), Nonce::assume_unique_for_key(*nonce));
    let length = cipher(key, source).open_in_place(nonce, Aad::empty(), &mut value).ok()?.len();
    value.truncate(length);
    Some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_same_text_opens_a_value() {
        let (key, value) = (Key::of(&"a.py"), b"the value itself");
        let sealed = seal(key, "source", value.to_vec()).unwrap();
        assert!(memchr::memmem::find(&sealed, b"value").is_none());
        assert_eq!(open(key, "source", &sealed).unwrap(), value);
        assert_eq!(open(key, "Source", &sealed), None);
        assert_eq!(open(key, "source", &sealed[1..]), None);
    }
}
