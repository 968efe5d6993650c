//! What the commands that print something for each puzzle have in common.

use std::io::{self, Write};

use serde::Serialize;

use super::batch::{self, Outcome};
use super::input::{File, Inputs};
use super::{Status, report};
use crate::base::prose;
use crate::ide::{Env, Language};
use crate::syntax::{Chunk, Code, Diagnostic, SectionInfo, Severity, Span};

/// What a command has to say about one chunk.
pub(super) struct Answer {
    text: String,
    /// What kept the text from being read. It goes to standard error.
    problems: Vec<Diagnostic>,
    pub(super) has_faults: bool,
}

impl Answer {
    pub(super) fn new(mut problems: Vec<Diagnostic>, heading: &SectionInfo) -> Answer {
        problems.retain(|problem| !heading.allowed.contains(&problem.code));
        let has_faults = problems.iter().any(|problem| problem.code.severity() == Severity::Error);
        Answer { text: String::new(), problems, has_faults }
    }

    pub(super) fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend(line.as_ref().chars().map(prose::printable));
        self.text.push('\n');
    }

    pub(super) fn json(&mut self, value: &impl Serialize) {
        self.text += &report::json_line(value);
    }

    pub(super) fn undecided(&mut self, span: Span, message: &str) {
        self.problems.push(Diagnostic::new(Code::Undecided, span, message));
    }
}

/// Prints the answer that `work` gives for each chunk.
pub(super) fn print_each(
    inputs: &Inputs,
    only: Option<Language>,
    work: impl Fn(&File, Chunk, Env) -> Answer + Sync,
) -> io::Result<Status> {
    batch::run(inputs, only, work, |file, outcome, out| {
        let answer = match outcome {
            Outcome::Done(chunk, mut answer) => {
                answer.problems.splice(..0, file.document.encoding_doubt(chunk));
                answer
            }
            Outcome::Refused(refusal) => {
                Answer::new(vec![refusal.clone()], &SectionInfo::default())
            }
        };
        for problem in &answer.problems {
            let _ = io::stderr().write_all(report::short(file, problem).as_bytes());
        }
        out.write_all(answer.text.as_bytes())?;
        Ok(Status::faults_if(answer.has_faults))
    })
}
