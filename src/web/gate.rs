//! Who may ask: a browser on this machine that has the address.

use hyper::HeaderMap;
use hyper::header::{HOST, ORIGIN};
use puzzledb::{Error, Result};

pub(super) struct Gate {
    port: u16,
    /// `/TOKEN/`. It is part of every path, since a cookie would go to every other port of this machine too.
    base: String,
}

impl Gate {
    pub(super) fn new(port: u16) -> Result<Self> {
        let mut token = [0; 16];
        getrandom::fill(&mut token).map_err(Error::input)?;
        Ok(Self { port, base: format!("/{:032x}/", u128::from_le_bytes(token)) })
    }

    pub(super) fn base(&self) -> &str {
        &self.base
    }

    pub(super) fn address(&self) -> String {
        format!("http://127.0.0.1:{}{}", self.port, self.base)
    }

    /// What follows the token in a path, or why the request is refused.
    pub(super) fn admit<'a>(
        &self,
        path: &'a str,
        headers: &HeaderMap,
    ) -> Result<&'a str, &'static str> {
        let is_ours = |host: &str| {
            let (name, port) = host.split_once(':').unwrap_or((host, "80"));
            ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string()
        };
        let values =
            |name| headers.get_all(name).iter().map(|value| value.to_str().unwrap_or_default());
        if values(HOST).count() != 1 || !values(HOST).all(is_ours) {
            return Err("This server answers only to the host in the address that it printed.");
        }
        if !values(ORIGIN).all(|origin| origin.strip_prefix("http://").is_some_and(is_ours)) {
            return Err("This server takes no requests from other sites.");
        }
        // The time that the comparison takes says nothing about where it fails.
        let differs = |start: &str| {
            start.bytes().zip(self.base.bytes()).fold(0, |bits, (a, b)| bits | (a ^ b)) != 0
        };
        match path.split_at_checked(self.base.len() - 1) {
            Some((start, rest))
                if !differs(start) && (rest.is_empty() || rest.starts_with('/')) =>
            {
                Ok(rest.trim_start_matches('/'))
            }
            _ => Err(
                "Open the whole address that `puzzledb serve` printed. It is different each time.",
            ),
        }
    }
}
