//! Fields that several forms have, each beside what reads it.

use std::time::Duration;

use maud::{Markup, html};
use puzzledb::{Error, Existing, Job, Kind, ReadOptions, Result, Target, bail};

use crate::web::message::Request;
use crate::web::words::{APPEND, DROP_ATTEMPTS, REPLACE, TIMEOUT, spelt};
use crate::web::{limits, long};

/// The options that any file may need, and what they are for.
const FILE_OPTIONS: [(&str, &str); 3] = [
    ("delimiter", "What separates the fields"),
    ("encoding", "Such as latin2"),
    ("sheet", "A workbook's sheet"),
];

const DICE: [&str; 3] = ["fr", "en", "en5"];

pub(crate) fn hidden(name: &str, value: &str) -> Markup {
    let (name, value) = long::folded(name, value.to_owned());
    html! { @if !value.is_empty() { input type="hidden" name=(name) value=(value); } }
}

pub(crate) fn select(name: &str, label: &str, choices: &[&str], chosen: &str) -> Markup {
    html! {
        label { (label)
            select name=(name) {
                @for &choice in choices {
                    option value=(choice) selected[choice == chosen] { @if choice.is_empty() { "any" } @else { (choice.replace('_', " ")) } }
                }
            }
        }
    }
}

pub(crate) fn check(name: &str, label: &str, is_on: bool) -> Markup {
    html! { label.check { input type="checkbox" name=(name) checked[is_on]; (label) } }
}

/// A field that has its option's name as its label, and its help under it.
pub(crate) fn option(request: &Request, field: &str, help: &str) -> Markup {
    let name = field.trim_start_matches("flag.");
    html! { label.helped { (name) input name=(field) value=(request.get(field)); small { (help) } } }
}

/// A kind's own options for a job, but for those that are `left_out`. Their fields start with `flag.`.
pub(crate) fn own_options(request: &Request, kind: &Kind, job: Job, left_out: &[&str]) -> Markup {
    html! {
        @for it in kind.options(job).iter().filter(|it| !left_out.contains(&&*it.name)) {
            @let (field, help) = (format!("flag.{}", it.name), spelt(&it.help));
            @if it.name == "dice" {
                div.helped { (select(&field, "dice", &[&[""], &DICE[..]].concat(), "")) small { "fr is the paper's, and en5 is English 5x5" } }
            } @else if it.value.is_some() {
                (option(request, &field, &help))
            } @else {
                div.helped { (check(&field, &it.name, request.given(&field).is_some())) small { (help) } }
            }
        }
    }
}

/// The values of [`own_options`]. On the command line `dice` may name a file, which no request may.
pub(crate) fn own_flags(request: &Request) -> Result<Vec<(String, String)>> {
    request.all("flag.dice").try_for_each(expect_named_dice)?;
    Ok(request.prefixed("flag."))
}

pub(crate) fn expect_named_dice(dice: &str) -> Result<()> {
    if !dice.is_empty() && !DICE.contains(&dice) {
        bail!("the dice must be one of {}; the command line takes your own", DICE.join(", "));
    }
    Ok(())
}

pub(crate) fn file_options(request: &Request) -> Markup {
    html! { @for (name, help) in FILE_OPTIONS { (option(request, name, help)) } }
}

pub(crate) fn read_options(request: &Request) -> Result<ReadOptions> {
    let mut read = ReadOptions::default();
    (read.column, read.sheet) = (request.given("column"), request.given("sheet"));
    (read.delimiter, read.encoding) = (request.parsed("delimiter")?, request.parsed("encoding")?);
    (read.labels, read.skip_bad) = (request.parsed("labels")?, request.given("skip-bad").is_some());
    Ok(read)
}

/// What to do if a set of the chosen name holds other puzzles.
pub(crate) fn existing_field(may_append: bool) -> Markup {
    html! {
        label { "If that set has other puzzles"
            select name="existing" {
                option value="" { "Stop" }
                @if may_append { option value="append" { (APPEND) } }
                option value="replace" { (REPLACE) }
            }
        }
        span.if-replacing { (check("drop-attempts", DROP_ATTEMPTS, false)) }
    }
}

/// The set that the field `into` names, and the [`existing_field`].
pub(crate) fn target(request: &Request) -> Target {
    let mut target = Target::default();
    (target.set, target.drop_attempts) =
        (request.name("into"), request.given("drop-attempts").is_some());
    target.existing = match request.get("existing") {
        "append" => Existing::Append,
        "replace" => Existing::Replace,
        _ => Existing::Refuse,
    };
    target
}

pub(crate) fn timeout_field() -> Markup {
    html! { label { (TIMEOUT) input.short type="number" name="timeout" min="0" step="any" value="60"; } }
}

pub(crate) fn timeout(request: &Request) -> Result<Option<Duration>> {
    let duration = |seconds| Duration::try_from_secs_f64(seconds).map_err(Error::input);
    request.parsed("timeout")?.map(duration).transpose()
}

/// A place to drop files, which leads to the page at `address` with their `batch`.
pub(crate) fn drop_zone(address: &str, invitation: &str, advice: &str) -> Markup {
    html! {
        label.drop data-limit=(limits::UPLOADS) data-then=(address) {
            b { (invitation) }
            span.quiet { (advice) " Nothing is stored until you have seen how it is read." }
            input type="file" multiple;
        }
        div #uploading aria-live="polite" {}
    }
}

/// What a form with `data-applies` shows while its fields differ from those that the page was made with.
pub(crate) fn unapplied(advice: &str) -> Markup {
    html! { p.notice.if-unapplied role="status" { (advice) } }
}
