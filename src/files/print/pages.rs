//! Pages that are laid out, in no format yet.

use std::fmt;

use puzzledb_games::model::Result;

use super::figure::Style;
use super::flow::{Point, Strip};
use super::paper::Paper;
use super::shapes::shapes;
use super::{html, pdf};

/// Pages to print, as a PDF or from a browser.
#[derive(Clone)]
pub struct Pages {
    pub(super) title: String,
    pub(super) author: Option<String>,
    pub(super) style: Style,
    /// With none, the frame is one that both A4 and US Letter have, and a PDF is on A4.
    pub(super) paper: Option<Paper>,
    pub(super) frame: Point,
    /// The top left corner of the frame, on an odd page and on an even one.
    pub(super) corners: [Point; 2],
    pub(super) pages: Vec<Strip>,
}

impl Pages {
    /// How many there are.
    pub fn count(&self) -> usize {
        self.pages.len()
    }

    /// A PDF with its font embedded. The same pages give the same bytes. It fails if some text has a
    /// character that the font lacks.
    pub fn pdf(&self) -> Result<Vec<u8>> {
        let mut pdf = pdf::Writer::new(self.paper.unwrap_or(Paper::A4));
        for (page, &corner) in self.pages.iter().zip(self.corners.iter().cycle()) {
            pdf.page(corner, &shapes(page, self.style.has_colour))?;
        }
        pdf.finish(&self.title, self.author.as_deref(), self.style.language)
    }

    /// One HTML page that needs nothing else. It has the browser's fonts, and so any script.
    pub fn html(&self) -> String {
        let pages = self.pages.iter().map(|page| shapes(page, self.style.has_colour));
        html::document(&self.title, self.style.language, self.paper, self.frame, pages)
    }
}

impl fmt::Debug for Pages {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Pages").field("title", &self.title).field("count", &self.count()).finish()
    }
}
