//! A student's page of feedback.

use maud::html;
use puzzledb_games::draw::Text;
use puzzledb_games::model::Language;

use super::page::page;

pub(crate) struct Feedback<'a> {
    pub(crate) student: &'a str,
    /// `None` while a question has no mark.
    pub(crate) total: Option<f64>,
    pub(crate) out_of: f64,
    pub(crate) questions: Vec<Standing>,
    /// The files in which no answer was found.
    pub(crate) unread: &'a [String],
}

/// How one question went.
pub(crate) struct Standing {
    pub(crate) question: &'static str,
    pub(crate) points: Option<f64>,
    pub(crate) out_of: f64,
    pub(crate) is_teachers: bool,
    pub(crate) remarks: Vec<Remark>,
}

/// What is said of one function or item.
pub(crate) struct Remark {
    pub(crate) item: String,
    pub(crate) is_right: bool,
    pub(crate) detail: String,
    pub(crate) answer: String,
}

impl Feedback<'_> {
    pub(crate) fn render(&self, language: Language) -> String {
        let score = |points: Option<f64>, out_of: f64| {
            let points = points.map_or("?".to_owned(), |points| points.to_string());
            format!("{points} / {out_of}").replace('.', language.pick(".", ","))
        };
        let lines = |text: &str| html! { @for line in text.lines() { (Text(&line.replace('\t', "    "))) "\n" } };
        let body = html! {
            h1 { span { (Text(self.student)) } span { (score(self.total, self.out_of)) } }
            @if !self.unread.is_empty() {
                p {
                    (language.pick("No answer was found in: ", "Aucune réponse n'a été trouvée dans : "))
                    (Text(&self.unread.join(", ")))
                }
            }
            @for it in &self.questions {
                section.full[it.points == Some(it.out_of)] {
                    h2 { span { "Question " (it.question) } span { (score(it.points, it.out_of)) } }
                    @if it.is_teachers {
                        p { (language.pick("Your teacher gave this mark.", "Cette note a été donnée par votre enseignant.")) }
                    }
                    @for remark in &it.remarks {
                        @let is_case = remark.detail.contains('\n');
                        @if !(it.is_teachers && remark.item.is_empty()) {
                            p {
                                @if !remark.item.is_empty() { code { (remark.item) } (language.pick(": ", " : ")) }
                                @if is_case { (language.pick("wrong", "faux")) } @else { (Text(&remark.detail)) }
                            }
                            @if is_case { pre { (lines(&remark.detail)) } }
                        }
                        @if !remark.is_right && !remark.answer.is_empty() {
                            details {
                                summary { (language.pick("Your answer", "Votre réponse")) }
                                pre { (lines(&remark.answer)) }
                            }
                        }
                    }
                }
            }
        };
        page(self.student, "feedback", language, include_str!("feedback.css"), &body)
    }
}
