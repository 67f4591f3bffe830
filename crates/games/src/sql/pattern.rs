//! `text REGEXP pattern`: the pattern matches somewhere in the text.

use std::cell::RefCell;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use puzzledb_engine::Budget;
use regex_lite::Regex;

use super::function::Scalar;
use crate::model::{Error, Result, Value, ValueRef};

pub static REGEXP: Scalar = Scalar::pure("regexp", &["pattern", "text"], matches);

/// The bytes of text that any pattern goes through in a moment.
const SHORT_TEXT: usize = 1000;

/// How many compiled patterns a thread keeps.
const KEPT: usize = 16;

fn matches(arguments: &[ValueRef], budget: &Budget) -> Result<Value> {
    let (pattern, text) = (compiled(&arguments[0].as_text())?, arguments[1].as_text());
    if text.len() <= SHORT_TEXT {
        return Ok(Value::of(pattern.is_match(&text)));
    }
    // A match cannot be stopped, so it runs on a thread that can be left behind.
    let ((sender, found), text) = (mpsc::channel(), text.into_owned());
    std::thread::Builder::new().spawn(move || sender.send(pattern.is_match(&text)))?;
    loop {
        budget.check()?;
        if let Ok(is_match) = found.recv_timeout(Duration::from_millis(5)) {
            return Ok(Value::of(is_match));
        }
    }
}

fn compiled(pattern: &str) -> Result<Arc<Regex>> {
    thread_local!(static RECENT: RefCell<Vec<Arc<Regex>>> = RefCell::default());
    RECENT.with_borrow_mut(|recent| {
        if let Some(known) = recent.iter().find(|known| known.as_str() == pattern) {
            return Ok(known.clone());
        }
        recent.truncate(KEPT - 1);
        recent.insert(0, Arc::new(Regex::new(pattern).map_err(Error::input)?));
        Ok(recent[0].clone())
    })
}
