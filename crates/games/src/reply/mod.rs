//! What a reply finally says, by the rule of docs/replies.md. The rule is the same for every game,
//! and a game only [reads its notations](Written::answers_in).
//!
//! Each step reads the text a fixed number of times, so the time is linear in its length.

mod grids;
mod lists;
mod marks;
pub(crate) mod pattern;
mod plain;
mod prose;
mod reasoning;
mod tagged;

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::game::{Beside, Reading, Written};
use crate::model::Status;
pub(crate) use grids::{Board, boards};
pub(crate) use lists::{Item, Layout, closed, has_other_pairs, is_listed, pairs, span_of};
use marks::{Marked, Sort};
pub(crate) use pattern::{lines, patterns, tail};
use prose::Remark;
pub(crate) use prose::may_claim_none;

/// Why a reply gives no answer.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum NoAnswer {
    #[error("no answer was found in the reply")]
    Missing,
    #[error("no answer was found in what the reply marks as its answer")]
    NotInMark,
    #[error("no answer was found in the reply, which takes back the one that it gave")]
    Withdrawn,
    #[error("no answer was found in the reply, which offers two different ones")]
    Hedged,
    #[error(
        "no answer was found in what the reply marks as its answer, which goes beyond one answer"
    )]
    NotAlone,
    #[error("no answer was found in the reply, which is several replies in one")]
    Several,
}

/// The answer that a reply finally gives, in the form that is judged.
pub(crate) fn final_answer<K: Written>(
    puzzle: &K::Puzzle,
    reply: &str,
) -> Result<String, NoAnswer> {
    let reply = reasoning::after_thinking(reply);
    if let Some(answer) = tagged::only_mark(reply, |inside| K::plain_answer(puzzle, inside)) {
        return Ok(answer);
    }
    let said = reasoning::said(reply).ok_or(NoAnswer::Several)?;
    let Marked { text, marks } = Marked::new(&plain::without_programs(&said));
    let read = |span: &Range<usize>| statements::<K>(puzzle, &text, span.clone());
    if marks.is_empty() {
        return last_word(&text, &read(&(0..text.len())));
    }
    let mut marked: Vec<_> = marks.iter().map(|mark| (mark, read(&mark.span))).collect();
    // "The final answer is 6" may follow a tag that holds the path.
    let has_tag = marks.iter().any(|mark| mark.sort != Sort::Phrase);
    while let Some((mark, said)) = marked.last()
        && has_tag
        && mark.sort == Sort::Phrase
        && said.is_empty()
        && !text[mark.span.clone()].trim().is_empty()
    {
        marked.pop();
    }
    let last = marked.last().map_or(&[][..], |(_, said)| said);
    // What follows "final answer" has no end, so it may go on to a correction.
    let is_open = marked.last().is_some_and(|(mark, _)| mark.sort == Sort::Phrase);
    let correction = last.iter().rposition(Statement::is_offer).filter(|_| is_open);
    let start = correction.and_then(|at| last[..at].iter().rposition(Statement::withdraws));
    let mut offers = last[start.unwrap_or(0)..].iter().filter(|it| it.is_offer());
    if offers.next().is_some_and(|first| offers.any(|other| !other.agrees_with(first))) {
        return Err(NoAnswer::Hedged);
    }
    let answer = match last_word(&text, last) {
        Err(NoAnswer::Missing) => return Err(NoAnswer::NotInMark),
        answer => answer?,
    };
    if let Some((mark, _)) = marked.last().filter(|_| !is_open) {
        let pieces = FxHashSet::from_iter(answer.split(' ').map(str::to_lowercase));
        let differs = |it: &&Statement| {
            let is_within =
                |other: &str| other.split(' ').all(|it| pieces.contains(&it.to_lowercase()));
            !it.answer().is_some_and(is_within)
        };
        // Remarks may tell why there is no solution.
        let is_none = answer == Status::Unsolvable.name();
        if last.iter().filter(differs).any(|it| !is_none || it.answer().is_some())
            || !is_none && names_more::<K>(puzzle, &answer, (&text, &mark.span), last)
        {
            return Err(NoAnswer::NotAlone);
        }
        let before = &text[..mark.span.start];
        if prose::disowns(before) {
            return Err(NoAnswer::Withdrawn);
        }
        let is_rival = |it: &Statement| it.is_offer() && differs(&it);
        if prose::joins(before) && read(&(0..before.len())).last().is_some_and(is_rival) {
            return Err(NoAnswer::Hedged);
        }
        let later = read(&(mark.span.end..text.len()));
        let next = later.iter().filter(differs).find(|it| it.is_offer());
        if next.is_some_and(|next| prose::offers_beside(&text, &mark.span, &next.span)) {
            return Err(NoAnswer::Hedged);
        }
    }
    let all: Vec<_> = marked.into_iter().flat_map(|(_, said)| said).collect();
    last_word(&text, &all).map(|_| answer)
}

/// Whether a mark, in which each statement gives the answer, has anything else that could be one or part of one.
fn names_more<K: Written>(
    puzzle: &K::Puzzle,
    answer: &str,
    (text, mark): (&str, &Range<usize>),
    statements: &[Statement],
) -> bool {
    let ends = [mark.start].into_iter().chain(statements.iter().map(|it| it.span.end));
    let starts = statements.iter().map(|it| it.span.start).chain([mark.end]);
    let gaps =
        Vec::from_iter(ends.zip(starts).map(|(from, to)| text.get(from..to).unwrap_or_default()));
    let beside = Beside { all: &text[mark.clone()], before: gaps[0], after: &gaps[1..].join("\n") };
    gaps.iter().any(|gap| may_claim_none(gap)) || K::names_more(puzzle, answer, beside)
}

/// An answer, or a remark on the answers before it.
struct Statement {
    span: Range<usize>,
    says: Says,
}

enum Says {
    Whole(String),
    Part(String),
    Remark(Remark),
}

impl Statement {
    fn answer(&self) -> Option<&str> {
        match &self.says {
            Says::Whole(answer) | Says::Part(answer) => Some(answer),
            Says::Remark(Remark::Unsolvable) => Some(Status::Unsolvable.name()),
            Says::Remark(_) => None,
        }
    }

    /// Whether it could be all that the reply has to say.
    fn is_offer(&self) -> bool {
        matches!(self.says, Says::Whole(_) | Says::Remark(Remark::Unsolvable | Remark::Doubt))
    }

    fn withdraws(&self) -> bool {
        matches!(self.says, Says::Remark(Remark::GivesUp | Remark::Retracts | Remark::Rejects))
    }

    /// What is written between spaces, such as squares and words, may come in any order.
    fn agrees_with(&self, other: &Self) -> bool {
        let sorted = |answer: &str| {
            let mut pieces: Vec<_> = answer.split(' ').map(str::to_lowercase).collect();
            pieces.sort_unstable();
            pieces
        };
        self.answer().map(str::len) == other.answer().map(str::len)
            && self.answer().map(sorted) == other.answer().map(sorted)
    }
}

/// What a span of the text states, in order.
fn statements<K: Written>(puzzle: &K::Puzzle, text: &str, span: Range<usize>) -> Vec<Statement> {
    let own = &text[span.clone()];
    let mut readings = K::answers_in(puzzle, own);
    readings.retain(|reading| !prose::introduces_an_aside(&own[..reading.span.start]));
    readings.sort_by_key(|reading| reading.span.start);
    let first = readings.iter().find(|it| it.is_whole).map_or(usize::MAX, |it| it.span.start);
    readings.retain(|it| it.span.start <= first || !prose::calls_worse(&own[it.span.end..]));
    let mut remarks = prose::remarks(own);
    // A list of words may hold "unsolvable".
    remarks.retain(|(remark, _)| {
        let before = &readings[..readings.partition_point(|it| it.span.start <= remark.start)];
        before.last().is_none_or(|it| it.span.end < remark.end || it.span == *remark)
    });
    let answers = readings.into_iter().map(|Reading { span, answer, is_whole }| {
        (span, if is_whole { Says::Whole(answer) } else { Says::Part(answer) })
    });
    let mut all: Vec<_> = answers
        .chain(remarks.into_iter().map(|(span, remark)| (span, Says::Remark(remark))))
        .map(|(own, says)| Statement { span: span.start + own.start..span.start + own.end, says })
        .collect();
    all.sort_by_key(|statement| statement.span.end);
    all
}

/// The answer that stands once each statement has replaced, joined or withdrawn the one before it.
fn last_word(text: &str, statements: &[Statement]) -> Result<String, NoAnswer> {
    let (mut standing, mut fault) = (None::<&Statement>, NoAnswer::Missing);
    let mut is_hedged = false;
    for next in statements {
        let since = || standing.and_then(|it| text.get(it.span.end..next.span.start));
        match (standing.map(|it| &it.says), &next.says) {
            (None, _) if next.withdraws() => {}
            (Some(Says::Remark(_)), Says::Remark(Remark::GivesUp | Remark::Rejects)) => {}
            (_, Says::Remark(Remark::Rejects)) if since().is_some_and(prose::tells_the_working) => {
            }
            _ if next.withdraws() => (standing, fault) = (None, NoAnswer::Withdrawn),
            (Some(Says::Whole(_) | Says::Remark(_)), Says::Part(part))
                if !standing.is_some_and(|whole| starts_anew(text, whole, (&next.span, part))) => {}
            _ => {
                is_hedged = standing.is_some_and(|last| {
                    last.is_offer()
                        && (is_hedged || !last.agrees_with(next))
                        && prose::are_alternatives(text, &last.span, &next.span)
                });
                standing = Some(next);
            }
        }
    }
    match standing.and_then(Statement::answer) {
        Some(_) if is_hedged => Err(NoAnswer::Hedged),
        answer => answer.map(str::to_owned).ok_or(fault),
    }
}

/// Whether part of an answer is a new answer, rather than a remark on the whole one before it. It is if
/// it is put forward as one, or if the reply is cut off in it.
fn starts_anew(text: &str, whole: &Statement, (span, part): (&Range<usize>, &str)) -> bool {
    /// The longest piece of a row or a step that can be left unread.
    const UNREAD: usize = 24;
    let rest = &text[span.end..];
    let is_cut_off = rest.len() <= UNREAD && !rest.contains(['.', '!', '?', ']']);
    let is_new = |whole: &str| {
        let pieces: FxHashSet<_> = whole.split(' ').collect();
        !whole.contains(part.trim_matches(['[', ']']))
            && !part.split(' ').all(|it| pieces.contains(it))
    };
    prose::introduces_an_answer(&text[..span.start])
        || is_cut_off && matches!(&whole.says, Says::Whole(whole) if is_new(whole))
}
