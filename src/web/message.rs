//! Requests and responses, as pages see them.

use std::fmt::Display;
use std::fs::File;
use std::str::FromStr;

use hyper::StatusCode;
use maud::Markup;
use puzzledb::text::quote;
use puzzledb::{Error, Kind, Monitor, Result, fault};

use super::long;

pub(crate) struct Request {
    /// Those of its address, and then those of its form.
    pub(crate) parameters: Vec<(String, String)>,
    /// The address within the app of the page that it came from; empty for the first page.
    pub(crate) origin: String,
    /// It is cancelled when the browser goes away or time runs out.
    pub(crate) monitor: Monitor,
}

impl Request {
    /// A parameter; empty if it is missing.
    pub(crate) fn get(&self, name: &str) -> &str {
        self.all(name).next().unwrap_or_default()
    }

    pub(crate) fn all<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        self.parameters.iter().filter(move |(key, _)| key == name).map(|(_, value)| &**value)
    }

    /// A name that the user has typed, without the spaces around it.
    pub(crate) fn name(&self, name: &str) -> Option<String> {
        self.given(name).map(|name| name.trim().to_owned())
    }

    /// A parameter that is not blank.
    pub(crate) fn given(&self, name: &str) -> Option<String> {
        Some(self.get(name).to_owned()).filter(|value| !value.trim().is_empty())
    }

    pub(crate) fn parsed<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let parse = |text: String| {
            text.trim().parse().map_err(|_| fault!("{} is not a valid {name}", quote(&text)))
        };
        self.given(name).map(parse).transpose()
    }

    /// The parameters that start with `prefix` and are not blank, without it.
    pub(crate) fn prefixed(&self, prefix: &str) -> Vec<(String, String)> {
        let given = self.parameters.iter().filter(|(_, value)| !value.is_empty());
        given
            .filter_map(|(key, value)| Some((key.strip_prefix(prefix)?.to_owned(), value.clone())))
            .collect()
    }

    pub(crate) fn kind(&self) -> Result<&'static Kind> {
        Kind::named(self.get("kind"))
    }

    pub(crate) fn id(&self) -> Result<i64> {
        self.parsed("id")?.ok_or_else(|| Error::input("the address has no id"))
    }

    /// An address with those of this request's parameters that are `kept`, and then some more.
    pub(crate) fn link(
        &self,
        path: &str,
        kept: impl Fn(&str) -> bool,
        more: &[(&str, &dyn Display)],
    ) -> String {
        let kept = self
            .parameters
            .iter()
            .filter(|(key, _)| kept(key))
            .map(|(key, value)| (&**key, value as &dyn Display));
        link(path, &Vec::from_iter(kept.chain(more.iter().copied())))
    }
}

/// An address within the app. Empty parameters are left out.
pub(crate) fn link(path: &str, parameters: &[(&str, &dyn Display)]) -> String {
    let written = parameters
        .iter()
        .map(|(key, value)| long::folded(key, value.to_string()))
        .filter(|(_, value)| !value.is_empty());
    format!(
        "{path}?{}",
        form_urlencoded::Serializer::new(String::new()).extend_pairs(written).finish()
    )
}

pub(crate) fn puzzle_link(path: &str, kind: &str, id: i64) -> String {
    link(path, &[("kind", &kind), ("id", &id)])
}

pub(crate) fn set_link(name: &str) -> String {
    link("set", &[("name", &name)])
}

pub(crate) enum Response {
    /// A title, and what goes under the app's header.
    Page(String, Markup),
    /// Part of a page.
    Fragment(Markup),
    /// A form has done its work, and the browser goes to this address.
    Done(String),
    /// A media type and its content.
    Asset(&'static str, String),
    /// A whole page of the library's, which brings its own style.
    Sheet(String),
    /// A file, and the name to save it under.
    Download(File, String),
    Refused(StatusCode, String),
}
