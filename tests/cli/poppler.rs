//! A PDF, as poppler's tools read it.

use crate::workdir::Workdir;

/// Lengths are in points, from the top left.
#[derive(Debug)]
pub struct Word {
    pub text: String,
    pub left: f64,
    pub right: f64,
    pub bottom: f64,
}

pub struct Pdf {
    pub size: (f64, f64),
    /// To a third of a point.
    pub smallest_type: f64,
    /// The words of each page, in the order in which they are drawn.
    pub pages: Vec<Vec<Word>>,
    texts: Vec<String>,
}

fn attribute(line: &str, name: &str) -> f64 {
    let (_, rest) = line.split_once(&format!(" {name}=\"")).unwrap();
    rest.split('"').next().unwrap().parse().unwrap()
}

impl Pdf {
    /// `None` if poppler is not installed, which CI forbids. It must find no fault in the file.
    pub fn read(dir: &Workdir, file: &str) -> Option<Self> {
        let output = |program, arguments: &[&str]| {
            let run = dir.tool(program, arguments)?;
            // That is what it says of a blank page.
            assert_eq!(run.stderr.replace("no word list\n", ""), "");
            Some(run.ok())
        };
        let xml = output("pdftohtml", &["-xml", "-stdout", "-i", "-q", "-zoom", "3", file])?;
        let sizes =
            xml.lines().filter(|line| line.contains("<fontspec")).map(|it| attribute(it, "size"));
        let boxes = output("pdftotext", &["-raw", "-bbox", file, "-"])?;
        let word = |line: &str| Word {
            text: line.split(['>', '<']).nth(2).unwrap().to_owned(),
            left: attribute(line, "xMin"),
            right: attribute(line, "xMax"),
            bottom: attribute(line, "yMax"),
        };
        let pages = Vec::from_iter(boxes.split("<page").skip(1));
        let words =
            |page: &&str| page.lines().filter(|it| it.contains("<word")).map(word).collect();
        let pages: Vec<Vec<Word>> = pages.iter().map(words).collect();
        let text = |page: &Vec<Word>| Vec::from_iter(page.iter().map(|it| &*it.text)).join(" ");
        Some(Self {
            size: (attribute(&boxes, "width"), attribute(&boxes, "height")),
            smallest_type: sizes.fold(f64::MAX, f64::min) / 3.0,
            texts: pages.iter().map(text).collect(),
            pages,
        })
    }

    /// The words of a page, which is counted from 1.
    pub fn text(&self, page: usize) -> &str {
        &self.texts[page - 1]
    }
}

/// Whether any pixel of any page is not a grey.
pub fn has_colour(dir: &Workdir, file: &str) -> bool {
    let pictures = dir.program("pdftoppm").args(["-r", "30", file]).output().unwrap().stdout;
    assert!(pictures.starts_with(b"P6"));
    let mut rest = &pictures[..];
    while let [_, size, _, pixels] = Vec::from_iter(rest.splitn(4, |&it| it == b'\n'))[..] {
        let sides = str::from_utf8(size).unwrap().split(' ').map(|it| it.parse::<usize>().unwrap());
        let (page, next) = pixels.split_at(3 * sides.product::<usize>());
        if page.chunks(3).any(|it| it[0] != it[1] || it[1] != it[2]) {
            return true;
        }
        rest = next;
    }
    false
}
