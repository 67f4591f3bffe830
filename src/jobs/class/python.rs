//! Running a kit's marker on a student's programs and written answers.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use puzzledb_games::model::{Error, Monitor, OPTION, Result, bail, fault};
use serde_json::json;

use super::marks::{ClassOptions, Item};
use super::paper::{Assignment, Form, RUNNER};

pub(super) struct PythonMarker<'a> {
    paper: &'a Assignment,
    options: &'a ClassOptions,
    /// It has the runner, and a kit unless the options name one.
    folder: tempfile::TempDir,
    lab: PathBuf,
}

impl<'a> PythonMarker<'a> {
    /// Fails unless Python runs, and can read the kit.
    pub(super) fn new(
        paper: &'a Assignment,
        options: &'a ClassOptions,
        monitor: &Monitor,
    ) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let mut files =
            Vec::from(RUNNER.map(|(name, text)| (PathBuf::from(name), Vec::from(text))));
        if options.lab.is_none() {
            files.extend(paper.kit(options.seed, options.language, &monitor.budget())?);
        }
        for (path, bytes) in files {
            let path = &folder.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap_or(path))?;
            std::fs::write(path, bytes)?;
        }
        let lab = std::path::absolute(options.lab.as_deref().unwrap_or(folder.path()))?;
        let marker = Self { paper, options, folder, lab };
        marker.mark(&[], &BTreeMap::new(), &[]).map(|_| marker)
    }

    /// The marks of every function if there is a program, and of each item of the written `questions`.
    pub(super) fn mark(
        &self,
        programs: &[(String, String)],
        written: &BTreeMap<&str, &str>,
        questions: &[&str],
    ) -> Result<Vec<Item>> {
        let ClassOptions { python, language, timeout, memory, .. } = self.options;
        let coded = self.paper.questions.iter().filter(|it| it.form == Form::Program);
        let job = json!({
            "coded": Vec::from_iter(coded.map(|it| it.name)),
            "lab": self.lab.to_string_lossy(), "language": language.pick("en", "fr"),
            "seconds": timeout.as_secs_f64(), "memory": memory,
            "programs": programs, "written": written, "questions": questions,
        });
        let mut command = Command::new(python);
        command.arg("-B").arg(self.folder.path().join("lab_marking.py"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|error| {
            let python = python.display();
            fault!("{python} could not be run: {error}; install Python 3.9 or later, or name it with {OPTION}python")
        })?;
        // If it has ended already, what it printed says why.
        drop(child.stdin.take().map(|mut input| input.write_all(job.to_string().as_bytes())));
        let output = child.wait_with_output()?;
        if !output.status.success() {
            let words = String::from_utf8_lossy(&output.stderr);
            let last =
                words.lines().last().map_or_else(|| output.status.to_string(), str::to_owned);
            bail!("the marker failed in {}: {last}", python.display());
        }
        serde_json::from_slice(&output.stdout).map_err(Error::input)
    }
}

/// Fails unless a folder has the files of a kit.
pub(super) fn expect_kit(lab: &Path) -> Result<()> {
    let needed = ["student/cases.py", "student/given.py", "key/results.py", "key/solution.py"];
    match needed.into_iter().map(|file| lab.join(file)).find(|path| !path.is_file()) {
        Some(path) => Err(fault!(
            "{} is missing; {OPTION}lab takes a folder that this game's `lab` has written",
            path.display()
        )),
        None => Ok(()),
    }
}
