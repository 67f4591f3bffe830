//! Finding what each student has handed in.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use puzzledb_games::model::{Error, Result, bail};
use walkdir::{DirEntry, WalkDir};

use super::paper::{Assignment, Form, bare_label};
use super::table::each_row;
use crate::files::Source;

/// Limits on a student's folder, and on a file of it.
const MOST_FILES: usize = 200;
const MOST_BYTES: u64 = 4 << 20;

/// Such a file is not read, but it is somebody's work.
const ARCHIVES: [&str; 4] = ["zip", "rar", "7z", "tgz"];

/// One student's files.
#[derive(Default)]
pub(super) struct Work {
    pub(super) student: String,
    /// The name and the text of each program.
    pub(super) programs: Vec<(String, String)>,
    /// By label, each different answer with its file.
    pub(super) answers: BTreeMap<&'static str, Vec<(String, String)>>,
    /// The files in which no answer was found.
    pub(super) unread: Vec<String>,
}

/// The work in a class's folder, by name. Each folder in it is a student's, and so is each file that has an
/// answer. The others are returned too.
pub(super) fn read_class(
    paper: &Assignment,
    folder: &Path,
    passed_over: &[PathBuf],
) -> Result<(Vec<Work>, Vec<String>)> {
    if !folder.metadata().map_err(|error| Error::at_path(folder, error))?.is_dir() {
        bail!("{} is a file, expected a folder with one for each student", folder.display());
    }
    let passed_over = Vec::from_iter(passed_over.iter().filter_map(|it| it.canonicalize().ok()));
    let (mut class, mut loose) = (BTreeMap::<String, Work>::new(), Vec::new());
    for entry in entries(folder, 1) {
        let path = &entry.map_err(Error::input)?.into_path();
        if path.canonicalize().is_ok_and(|path| passed_over.contains(&path)) {
            continue;
        }
        let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
        let student = name.unwrap_or_default().to_string_lossy().into_owned();
        let mut work = class.remove(&student);
        let is_archive = path.extension().is_some_and(|it| ARCHIVES.iter().any(|end| it == *end));
        let is_known = work.is_some() || path.is_dir() || is_archive;
        let own = work.get_or_insert(Work { student: student.clone(), ..Work::default() });
        match path.is_dir() {
            true => own.read_folder(paper, path)?,
            false => own.read_file(paper, folder, path),
        }
        match is_known || !own.is_empty() {
            true => class.extend(work.map(|work| (student, work))),
            false => loose.append(&mut own.unread),
        }
    }
    if class.values().all(Work::is_empty) {
        bail!("found no student's answers in {}, expected a folder for each", folder.display());
    }
    Ok((class.into_values().collect(), loose))
}

/// What is in a folder, to some depth and in order, without what tools leave there.
fn entries(folder: &Path, depth: usize) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<> {
    let is_litter = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        name.starts_with(['.', '~'])
            || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&&*name)
            || entry.path().join("pyvenv.cfg").exists()
    };
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name();
    walk.into_iter().filter_entry(move |entry| entry.depth() == 0 || !is_litter(entry))
}

impl Work {
    pub(super) fn is_empty(&self) -> bool {
        self.programs.is_empty() && self.answers.is_empty()
    }

    /// Whether it has anything of the sort that answers a question of this form.
    pub(super) fn has_any(&self, paper: &Assignment, form: Form) -> bool {
        let alike = paper
            .questions
            .iter()
            .filter(|it| std::mem::discriminant(&it.form) == std::mem::discriminant(&form));
        form == Form::Program && !self.programs.is_empty()
            || alike.flat_map(|it| it.labels()).any(|label| self.answers.contains_key(label))
    }

    fn read_folder(&mut self, paper: &Assignment, folder: &Path) -> Result<()> {
        let is_file =
            |entry: &walkdir::Result<DirEntry>| !entry.as_ref().is_ok_and(|it| it.path().is_dir());
        let files = entries(folder, usize::MAX).filter(is_file).take(MOST_FILES + 1);
        let files: Vec<_> = files.collect::<Result<_, _>>().map_err(Error::input)?;
        if files.len() > MOST_FILES {
            self.unread.push(format!("over {MOST_FILES} files"));
        } else {
            files.iter().for_each(|file| self.read_file(paper, folder, file.path()));
        }
        Ok(())
    }

    fn read_file(&mut self, paper: &Assignment, folder: &Path, path: &Path) {
        let name = path.strip_prefix(folder).unwrap_or(path).display().to_string();
        if !path.metadata().is_ok_and(|it| it.is_file() && it.len() <= MOST_BYTES)
            || !self.take(paper, &name, path).unwrap_or(false)
        {
            self.unread.push(name);
        }
    }

    /// Returns whether the file has an answer, or is one of a kit's.
    fn take(&mut self, paper: &Assignment, name: &str, path: &Path) -> Result<bool> {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let (source, stem) = (Source::File(path.into()), path.file_stem().unwrap_or_default());
        let labels = Vec::from_iter(paper.questions.iter().flat_map(|it| it.labels()));
        let answers = match &*ending {
            "py" | "ipynb" => {
                let text = source.read_to_string()?;
                let text = if ending == "py" { text } else { code_of_notebook(&text)? };
                if !paper.is_part_of_kit(&text) {
                    self.programs.push((name.to_owned(), text));
                }
                return Ok(true);
            }
            "db" => return Ok(true),
            "txt" if stem == "README" && source.read_to_string()?.contains("run.py") => {
                return Ok(true);
            }
            "sql" | "txt" | "md" => {
                let text = source.read_to_string()?;
                let sections = sections(&labels, &text);
                match label_of_file(paper, &labels, &stem.to_string_lossy()) {
                    Some(label) if is_all_for(paper, label, &sections) => vec![(label, text)],
                    _ => sections,
                }
            }
            "csv" | "tsv" | "xlsx" | "ods" => {
                let (question, answer) = (&["question", "q"][..], &["answer", "reponse"][..]);
                let mut rows = Vec::new();
                each_row(&source, &[question, answer], |row| {
                    let label = find(&labels, row.under(question));
                    rows.extend(label.map(|label| (label, row.under(answer).to_owned())));
                    Ok(())
                })?;
                rows
            }
            _ => Vec::new(),
        };
        for (label, text) in answers.iter().filter(|(_, text)| !text.trim().is_empty()) {
            let (known, text) = (self.answers.entry(label).or_default(), text.trim());
            if !known.iter().any(|(_, old)| old.split_whitespace().eq(text.split_whitespace())) {
                known.push((name.to_owned(), text.to_owned()));
            }
        }
        Ok(!answers.is_empty())
    }
}

/// The code cells of a Jupyter notebook.
fn code_of_notebook(json: &str) -> Result<String> {
    let notebook: serde_json::Value = serde_json::from_str(json).map_err(Error::input)?;
    let cells = notebook["cells"].as_array().into_iter().flatten();
    let code = cells.filter(|cell| cell["cell_type"] == "code").map(|cell| match &cell["source"] {
        serde_json::Value::Array(lines) => lines.iter().filter_map(|line| line.as_str()).collect(),
        whole => whole.as_str().unwrap_or_default().to_owned(),
    });
    // Jupyter takes a cell's first indentation off all its lines.
    let dedented = code.map(|cell: String| {
        let first = cell.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
        let margin = &first[..first.len() - first.trim_start().len()];
        Vec::from_iter(cell.lines().map(|it| it.strip_prefix(margin).unwrap_or(it))).join("\n")
    });
    Ok(Vec::from_iter(dedented).join("\n"))
}

fn find(labels: &[&'static str], text: &str) -> Option<&'static str> {
    let label = bare_label(text);
    labels.iter().copied().find(|it| *it == label)
}

/// The question that a whole file answers. A query's label is odd enough to be told among other words.
fn label_of_file(paper: &Assignment, labels: &[&'static str], stem: &str) -> Option<&'static str> {
    let words = stem.split(|c: char| !c.is_alphanumeric());
    let queries = words.filter_map(|word| paper.question(word)).filter(|it| it.form == Form::Query);
    find(labels, stem).or(match Vec::from_iter(queries)[..] {
        [only] => Some(only.name),
        _ => None,
    })
}

/// Whether a file that is named for a question has no other answer, whatever its comments speak of.
fn is_all_for(paper: &Assignment, label: &str, sections: &[(&str, String)]) -> bool {
    let is_query = paper.question(label).is_some_and(|it| it.form == Form::Query);
    sections.is_empty() || is_query && sections.iter().filter(|(_, it)| has_answer(it)).count() < 2
}

fn has_answer(text: &str) -> bool {
    text.lines().map(str::trim).any(|line| !line.is_empty() && !line.starts_with("--"))
}

/// The text after each label. A line that starts with `#` is a comment, and a comment may be a label too.
fn sections(labels: &[&'static str], text: &str) -> Vec<(&'static str, String)> {
    let (mut sections, mut answered) = (Vec::<(_, String)>::new(), BTreeSet::<&str>::new());
    let mut awaits_answer = false;
    for line in text.lines() {
        // Under a heading, "-- 0b, but sorted" is a remark.
        let is_remark =
            |label: &str| awaits_answer && line.starts_with("--") && answered.contains(label);
        let added = match labelled(labels, line).filter(|(label, _)| !is_remark(label)) {
            Some((label, rest)) => {
                sections.push((label, String::new()));
                awaits_answer = true;
                rest
            }
            None if line.trim_start().starts_with('#') => continue,
            None => line,
        };
        let Some((label, text)) = sections.last_mut() else { continue };
        text.extend([added, "\n"]);
        if has_answer(added) {
            awaits_answer = false;
            answered.insert(*label);
        }
    }
    sections
}

/// The label that a line starts with, as `5a: ...` and `-- Question 0b` do, and any answer after it.
fn labelled<'a>(labels: &[&'static str], line: &'a str) -> Option<(&'static str, &'a str)> {
    let line = line.trim();
    let is_comment = ["#", "--", "/*"].iter().any(|start| line.starts_with(start));
    let digit = line.find(|c: char| c.is_ascii_digit())?;
    let end =
        line[digit..].find(|c: char| !c.is_alphanumeric()).map_or(line.len(), |at| digit + at);
    let word = line[..end].trim_start_matches(|c: char| !c.is_alphanumeric());
    let (label, rest) = (find(labels, word)?, line[end..].trim_start_matches([' ', '\u{a0}', '*']));
    let is_bare = !line[..end].contains(char::is_alphabetic);
    let lead = if is_bare && !is_comment { "* " } else { "#-/*= ." };
    let has_only_marks = line[..digit].chars().all(|c| c.is_alphabetic() || lead.contains(c));
    let answer = rest.strip_prefix([':', '.', ')']);
    let answer =
        answer.filter(|it| rest.starts_with(':') || !it.starts_with(char::is_alphanumeric));
    // What follows in a comment is no answer, even on later lines.
    let opening = if line.starts_with("/*") && !line.contains("*/") { "/*" } else { "" };
    match answer {
        _ if !has_only_marks => None,
        _ if is_comment => {
            (answer.is_some() || !is_bare || rest.is_empty()).then_some((label, opening))
        }
        Some(answer) => Some((label, answer.trim_start_matches('*'))),
        None => (rest.is_empty() && !is_bare).then_some((label, "")),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    const LABELS: &[&str] = &["0a", "5", "5a", "7"];

    #[test]
    fn a_label_is_told_from_an_answer_that_looks_like_one() {
        for (line, expected) in [
            ("5a: N*N - 1", Some(("5a", " N*N - 1"))),
            ("**Q5A** :15", Some(("5a", "15"))),
            ("Question 7. Un dictionnaire", Some(("7", " Un dictionnaire"))),
            ("7) a table", Some(("7", " a table"))),
            ("-- question 0a : les cases", Some(("0a", ""))),
            ("## Question 7", Some(("7", ""))),
            ("5", None),
            ("5.5", None),
            ("-7: the weight", None),
            ("-- 5 rows", None),
            ("(5, 7)", None),
            ("LIMIT 5", None),
            ("0a.sql", None),
            ("6: no such label", None),
        ] {
            assert_eq!(labelled(LABELS, line), expected, "{line}");
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), ..Config::default() })]

        #[test]
        fn sections_never_fail_and_invent_nothing(text in "([-#/* .:)Qq057aé\n\u{a0}]|question ){0,40}") {
            let size: usize = sections(LABELS, &text).iter().map(|(_, it)| it.trim().len()).sum();
            prop_assert!(size <= text.len());
        }
    }
}
