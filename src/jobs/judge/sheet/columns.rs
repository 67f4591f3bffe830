//! Which column of a sheet is what, under whatever names people give them.

use puzzledb_games::model::{Error, OPTION, Result, one_of, quote};
use puzzledb_games::read::{FieldPath, fold_name, is_missing};

/// The columns that hold a puzzle's id or name, the surest first. An export has `result_id`.
const LABELS: &[&str] = &["result_id", "id", "id_grille", "puzzle_id", "puzzle"];
const NAMES: &[&str] = &["name", "nom"];
const PLAYERS: &[&str] = &["player", "joueur", "student", "eleve", "etudiant", "model"];
/// The columns of players that a harness fills, and no person chose.
#[rustfmt::skip]
const MODELS: &[&str] = &[
    "model", "model_name", "model_id", "model_path", "model_version", "llm", "llm_name",
    "checkpoint",
];

/// A header with one of these words holds what a player wrote.
#[rustfmt::skip]
const REPLIES: &[&str] = &[
    "prediction", "predicted", "pred", "response", "resp", "reply", "replies", "completion",
    "generation", "generated", "guess", "submission", "output",
];

/// So does one with a word from each of these.
const WHOSE: &[&str] = &["model", "llm", "student", "player", "my"];
const WHAT: &[&str] = &["answer", "solution"];

/// A header with one of these words is about a model.
const MAKES: &[&str] = &[
    "gpt", "chatgpt", "claude", "gemini", "gemma", "llama", "qwen", "mistral", "deepseek", "grok",
];

/// These words leave no doubt that a header with one of the [`REPLIES`] is the player's.
const PLAIN: &[&str] = &["raw", "filtered", "final", "full", "text", "content", "assistant"];

/// A header that ends in one of these words holds what is left of a call that may have given no reply.
const TRACES: &[&str] = &["error", "exception", "reasoning", "thinking"];

/// A header that ends in one of these words holds what the player was asked.
const PROMPTS: &[&str] =
    &["prompt", "question", "instruction", "input", "problem", "query", "task", "doc"];

/// Headers of replies that data sets also give their right answers, the likelier replies first.
const TWO_FACED: [&[&str]; 2] = [&["answer", "reponse"], &["solution", "path", "words", "play"]];

/// A header with one of these words holds the right answer.
#[rustfmt::skip]
const REFERENCES: &[&str] = &[
    "gold", "reference", "ref", "expected", "target", "truth", "true", "correct", "label", "ideal",
    "canonical", "golden", "oracle", "gt", "groundtruth",
];

/// A header that ends in one of these words holds no answer at all.
#[rustfmt::skip]
const ASIDES: &[&str] = &[
    "id", "name", "nom", "prenom", "email", "class", "classe", "group", "groupe", "team", "school",
    "date", "time", "timestamp", "horodateur", "at", "ms", "second", "token", "length", "len",
    "count", "score", "reason", "config", "format", "status", "error", "hash", "url", "file",
    "source", "run", "level", "difficulty", "grade", "rating", "tag", "split", "set", "comment",
    "commentaire", "note", "remark", "remarque", "feedback", "mark", "point", "description", "rule",
    "system", "reasoning", "thinking", "usage", "metadata", "extra", "verdict", "detail",
    "extracted", "technique",
];

/// What a kind's sheets may call each column of a puzzle.
pub(super) type Headings = &'static [&'static [&'static str]];

/// What the labels of a sheet's rows are.
#[derive(Clone)]
pub(crate) enum Labels {
    /// puzzledb's own ids.
    Ids,
    /// Names, or failing that ids.
    Names,
    /// Ids, names or puzzles; or the values that a set has in a column of its own with this header. They are
    /// the latter, if there is such a set, when the user `chose` the column.
    Under { header: String, chose: bool },
}

/// The header or the path of each column that matters.
pub(super) struct Layout {
    pub(super) reply: String,
    pub(super) label: Option<String>,
    pub(super) labels: Labels,
    /// A column `puzzle` beside the label's.
    pub(super) rival: Option<String>,
    pub(super) player: Option<String>,
    /// For each of the kind's [`Headings`].
    pub(super) written: Vec<Option<String>>,
    /// The columns that may quote the puzzle, if `label` was taken unasked.
    pub(super) prompts: Vec<String>,
    /// If `reply` could be the reference, the columns that would show it.
    pub(super) suspects: Vec<(String, Sign)>,
}

/// What in another column shows that the one taken for the replies could be the reference.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sign {
    /// Any value, since it comes from a model.
    Trace,
    /// A value that could be a reply, or none in any row.
    Text,
    /// A sentence or an answer, as the settings in a log are not.
    Prose,
}

impl Sign {
    pub(super) fn is_in(self, value: &str) -> bool {
        match self {
            Self::Trace => !is_missing(value) && !["0", "false", "False"].contains(&value),
            Self::Text => could_be_reply(value),
            Self::Prose => {
                could_be_reply(value)
                    && !value.trim_start_matches(['[', ' ']).starts_with(['{', '"'])
                    && (value.ends_with(['.', '!'])
                        || value.matches([' ', ',', '\n']).count() >= 3
                        || value.bytes().all(|byte| byte.is_ascii_digit())
                        || value.eq_ignore_ascii_case("unsolvable"))
            }
        }
    }
}

/// The columns that the user has named.
#[derive(Clone, Copy)]
pub(super) struct Chosen<'a> {
    pub(super) reply: Option<&'a str>,
    pub(super) puzzle: Option<&'a str>,
}

/// The words of a header, folded.
fn words(header: &str) -> Vec<String> {
    header
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(fold_name)
        .collect()
}

/// Whether a word, or its singular, is in a list.
fn is_in(word: &str, list: &[&str]) -> bool {
    list.contains(&word) || word.strip_suffix('s').is_some_and(|one| list.contains(&one))
}

fn is_called(header: &str, names: &[&str]) -> bool {
    let folded = fold_name(header);
    names.iter().any(|name| fold_name(name) == folded)
}

/// The header that goes by the earliest of `names`.
fn first(headers: &[String], names: &[&str]) -> Option<String> {
    names.iter().find_map(|&name| headers.iter().find(|header| is_called(header, &[name]))).cloned()
}

fn ends_in(header: &str, lists: &[&[&str]]) -> bool {
    words(header).last().is_some_and(|word| lists.iter().any(|list| is_in(word, list)))
}

/// Whether a header says that its column holds no replies.
pub(super) fn is_no_reply(header: &str) -> bool {
    let words = words(header);
    header.starts_with("result_")
        || is_called(header, &["reasoning_content"])
        || words.iter().any(|word| is_in(word, REFERENCES))
        || ends_in(header, &[ASIDES, PLAYERS, PROMPTS])
}

fn is_reply(header: &str) -> bool {
    let words = words(header);
    let has = |list| words.iter().any(|word| is_in(word, list));
    let is_run_together = is_called(header, &["model_answer", "model_output"]);
    (has(REPLIES) || has(WHOSE) && has(WHAT) || is_run_together) && !is_no_reply(header)
}

/// Whether a value is more than a number, a date or a word, as a reply is.
pub(super) fn could_be_reply(value: &str) -> bool {
    let is_time = value.starts_with(|c: char| c.is_ascii_digit()) && value.contains(':');
    let is_short_number = value.len() < 16 || value.contains('.');
    if is_time && value.len() < 40 || value.parse::<f64>().is_ok() && is_short_number {
        return false;
    }
    value.len() >= 16
        || value.contains([' ', '\n', '[', '('])
        || value.eq_ignore_ascii_case("unsolvable")
}

/// Whether a line of a file, split into these fields, is a sheet's header.
pub(super) fn is_header(fields: &[String], headings: Headings) -> bool {
    let known =
        [REPLIES, TWO_FACED[0], TWO_FACED[1], &["predictions", "model_answer", "model_output"]];
    first(fields, &known.concat()).is_some() || fields.len() > 1 && names_puzzles(fields, headings)
}

fn names_puzzles(headers: &[String], headings: Headings) -> bool {
    first(headers, &[LABELS, NAMES, &headings.concat()].concat()).is_some()
}

/// The columns that could hold the replies. Beside a `response`, an `answer` is the reference.
fn candidates(headers: &[String]) -> Vec<&String> {
    let mut found: Vec<_> = headers.iter().filter(|header| is_reply(header)).collect();
    for names in TWO_FACED {
        if found.is_empty() {
            found.extend(headers.iter().filter(|header| is_called(header, names)));
        }
    }
    found
}

/// The error for a sheet in which these columns could all hold the replies.
pub(super) fn which_reply(headers: &[&String]) -> Error {
    let flags = headers.iter().map(|header| format!("{OPTION}column {header}"));
    Error::input(format!(
        "the replies could be under {}; say {}",
        one_of(headers),
        Vec::from_iter(flags).join(" or ")
    ))
}

/// The error for a sheet whose column `other` suggests that the replies are not under `reply`.
pub(super) fn maybe_reference(reply: &String, other: &String) -> Error {
    if !is_no_reply(other) {
        return which_reply(&[reply, other]);
    }
    Error::input(format!(
        "beside {}, {} could be the reference; say {OPTION}column {reply} if it holds the replies",
        quote(other),
        quote(reply)
    ))
}

/// Fails if the object under `column` is a record with both a reference and a reply, rather than a reply.
pub(super) fn refuse_record(column: &str, keys: &[String]) -> Result<()> {
    match (first(keys, &TWO_FACED.concat()), keys.iter().find(|key| is_reply(key))) {
        (Some(answer), Some(reply)) => Err(which_reply(&[
            &format!("{column}.{reply}"),
            &column.to_owned(),
            &format!("{column}.{answer}"),
        ])),
        _ => Ok(()),
    }
}

fn missing(headers: &[String], what: &str) -> Error {
    Error::input(format!("found the columns {}, expected {what}", quote(&headers.join(","))))
}

/// The header or the path that the user means.
fn resolve(headers: &[String], name: &str) -> Result<String> {
    let is_path =
        FieldPath::parse(name).is_some_and(|path| headers.iter().any(|it| it == path.column));
    match headers.iter().filter(|header| *header == name).count() {
        0 if is_path => Ok(name.to_owned()),
        0 => first(headers, &[name])
            .ok_or_else(|| missing(headers, &format!("one called {}", quote(name)))),
        1 => Ok(name.to_owned()),
        _ => Err(Error::input(format!(
            "several columns are called {}, expected it once",
            quote(name)
        ))),
    }
}

impl Layout {
    /// `keys` gives those of the object under a header or a path.
    pub(super) fn of(
        headers: &[String],
        mut chosen: Chosen,
        headings: Headings,
        keys: &dyn Fn(&str) -> Vec<String>,
    ) -> Result<Self> {
        // A column that plainly holds the puzzles is taken for theirs, whichever option names it.
        if let (Some(name), None) = (chosen.reply, chosen.puzzle)
            && (is_called(leaf(name).1, &[LABELS, NAMES, headings[0]].concat())
                || !names_puzzles(headers, headings)
                    && !candidates(headers).iter().any(|header| name.starts_with(*header))
                    && !candidates(headers).is_empty())
        {
            chosen = Chosen { reply: None, puzzle: Some(name) };
        }
        let reply = chosen.reply.map(|name| resolve(headers, name)).transpose()?;
        let others =
            Vec::from_iter(headers.iter().filter(|&it| Some(it) != reply.as_ref()).cloned());
        let mut layout = match chosen.puzzle {
            Some(name) => Self::with_puzzles_under(&others, name, headings, keys)?,
            None => Self::with_usual_puzzles(&others, headings)?,
        };
        layout.player = first(&others, &[PLAYERS, MODELS].concat())
            .filter(|it| Some(it) != layout.label.as_ref());
        match reply {
            Some(reply) => layout.reply = reply,
            None => layout.find_replies(others.clone(), headings)?,
        }
        if chosen.puzzle.is_none() && layout.label.is_some() {
            layout.find_quotes(&others, headings, keys);
        }
        Ok(layout)
    }

    /// Finds where else the rows give their puzzles, so that the labels can be checked.
    fn find_quotes(
        &mut self,
        headers: &[String],
        headings: Headings,
        keys: &dyn Fn(&str) -> Vec<String>,
    ) {
        let nested = |header: &String| {
            let keys = keys(header);
            let path =
                |names: &&[&str]| first(&keys, names).map(|key| Some(format!("{header}.{key}")));
            headings.iter().map(path).collect::<Option<Vec<_>>>()
        };
        let mut holders =
            headers.iter().filter(|it| ends_in(it, &[PROMPTS, &["metadata", "info"]]));
        if self.written.iter().all(Option::is_none)
            && let Some(written) = holders.find_map(nested)
        {
            self.written = written;
        }
        // Only a puzzle that is one value can be told in prose.
        if headings.len() == 1 {
            self.prompts = headers.iter().filter(|it| ends_in(it, &[PROMPTS])).cloned().collect();
        }
    }

    fn new(label: Option<String>, labels: Labels, written: Vec<Option<String>>) -> Self {
        let (reply, rival, player, prompts, suspects) = Default::default();
        Self { reply, label, labels, rival, player, written, prompts, suspects }
    }

    fn with_usual_puzzles(headers: &[String], headings: Headings) -> Result<Self> {
        if !names_puzzles(headers, headings) {
            let usual = one_of(["id", "name", "result_id", headings[0][0]]);
            let advice =
                format!("{OPTION}puzzle-column names another, or a path such as `doc.puzzle`");
            return Err(missing(
                headers,
                &format!("one that says which puzzle: {usual} ({advice})"),
            ));
        }
        let written: Vec<_> = headings.iter().map(|names| first(headers, names)).collect();
        // Beside the whole puzzle, a name may as well be the student's.
        let name = first(headers, NAMES).filter(|_| written.iter().any(Option::is_none));
        let label = first(headers, LABELS).or(name);
        let labels = label.as_deref().map_or(Labels::Ids, |header| labels_under(header, false));
        let rival = first(headers, &["puzzle"]).filter(|it| Some(it) != label.as_ref());
        Ok(Self { rival, ..Self::new(label, labels, written) })
    }

    fn with_puzzles_under(
        headers: &[String],
        name: &str,
        headings: Headings,
        keys: &dyn Fn(&str) -> Vec<String>,
    ) -> Result<Self> {
        let nothing = vec![None; headings.len()];
        // This says that a sheet's `id` is ours, although the set has one of its own.
        if name == "result_id" && first(headers, &[name]).is_none() {
            let label =
                first(headers, LABELS).ok_or_else(|| missing(headers, "one called `result_id`"))?;
            return Ok(Self::new(Some(label), Labels::Ids, nothing));
        }
        let column = resolve(headers, name)?;
        let (parent, key) =
            if headers.contains(&column) { (None, &*column) } else { leaf(&column) };
        let labels = labels_under(key, true);
        if !is_called(key, &headings.concat()) {
            return Ok(Self::new(Some(column), labels, nothing));
        }
        // The rest of the puzzle is beside it.
        let beside = parent.map_or_else(|| headers.to_vec(), keys);
        let written = headings.iter().map(|names| match is_called(key, names) {
            true => Some(column.clone()),
            false => first(&beside, names)
                .map(|key| parent.map_or(key.clone(), |it| format!("{it}.{key}"))),
        });
        Ok(Self::new(is_called(key, LABELS).then(|| column.clone()), labels, written.collect()))
    }

    fn find_replies(&mut self, mut headers: Vec<String>, headings: Headings) -> Result<()> {
        let holds_puzzles = |header: &String| {
            let used = self.written.iter().chain([&self.label]).flatten();
            used.flat_map(|it| it.split(['.', '[']).take(1).chain([&**it])).any(|it| it == header)
        };
        headers.retain(|header| !holds_puzzles(header));
        self.reply = match candidates(&headers)[..] {
            [only] => only.clone(),
            [] => {
                let usual = format!(
                    "one of replies, such as `answer` or `response` ({OPTION}column names another)"
                );
                return Err(missing(&headers, &usual));
            }
            ref several => return Err(which_reply(several)),
        };
        headers.retain(|it| *it != self.reply && !it.starts_with("result_"));
        let suspect =
            |header: String| sign(&self.reply, &header, headings).map(|sign| (header, sign));
        self.suspects = headers.into_iter().filter_map(suspect).collect();
        Ok(())
    }

    /// Whether the players' column is one of the [`MODELS`].
    pub(super) fn names_models(&self) -> bool {
        self.player.as_deref().is_some_and(|header| is_called(header, MODELS))
    }
}

/// What under `other` would show that `reply` could be the reference. The more often data sets give that
/// header to their right answers, the less it takes.
fn sign(reply: &str, other: &str, headings: Headings) -> Option<Sign> {
    let is_two_faced = is_called(reply, &TWO_FACED.concat());
    let is_a_models = ends_in(other, &[TRACES])
        || is_called(other, &["reasoning_content"])
        || words(other).iter().any(|word| is_in(word, MAKES));
    let is_unknown = !is_no_reply(other)
        && !is_called(other, &[LABELS, TWO_FACED[0], TWO_FACED[1], &headings.concat()].concat());
    let is_plain = |word: &String| {
        word.len() == 1 || [REPLIES, WHOSE, WHAT, MAKES, PLAIN].iter().any(|list| is_in(word, list))
    };
    if is_two_faced && is_a_models {
        Some(Sign::Trace)
    } else if is_two_faced || is_called(reply, &["output"]) {
        is_unknown.then_some(Sign::Text)
    } else if is_called(reply, &["response", "completion"]) {
        is_unknown.then_some(Sign::Prose)
    } else {
        // `teacher_output` may be the reference to an `answer`, or the other way round.
        let is_odd = words(reply).len() > 1 && !words(reply).iter().all(is_plain);
        (is_odd && is_called(other, TWO_FACED[0])).then_some(Sign::Prose)
    }
}

/// A path's parent, and its last key.
fn leaf(path: &str) -> (Option<&str>, &str) {
    path.rsplit_once('.').map_or((None, path), |(parent, key)| (Some(parent), key))
}

fn labels_under(header: &str, chose: bool) -> Labels {
    match header {
        _ if is_called(header, &["result_id"]) => Labels::Ids,
        _ if is_called(header, NAMES) => Labels::Names,
        _ => Labels::Under { header: header.to_owned(), chose },
    }
}
