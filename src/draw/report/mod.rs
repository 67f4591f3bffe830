//! One self-contained HTML page. Every piece of text goes through [`escape`].

use super::svg::{Svg, escape};

/// Labels and counts, in order.
pub(crate) type Bars = Vec<(String, u64)>;

/// A count with its thousands set apart.
pub(crate) fn grouped(count: u64) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A duration in the unit that suits it.
pub(crate) fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or(units[2]);
    format!("{:.1} {unit}", seconds / size)
}

pub(crate) struct Page {
    html: String,
}

impl Page {
    pub(crate) fn new(title: &str, class: &str) -> Self {
        let (title, style) = (escape(title), include_str!("page.css"));
        let html = format!(
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{style}</style>
<body class="{class}">
"#
        );
        Self { html }
    }

    /// The size so far, in bytes.
    pub(crate) fn size(&self) -> usize {
        self.html.len()
    }

    /// An element with text in it.
    pub(crate) fn text(&mut self, tag: &str, text: &str) {
        self.html += &format!("<{tag}>{}</{tag}>\n", escape(text));
    }

    /// A block of this class, around what `fill` adds.
    pub(crate) fn block<T>(&mut self, class: &str, fill: impl FnOnce(&mut Self) -> T) -> T {
        self.html += &format!("<div class=\"{class}\">\n");
        let value = fill(self);
        self.html += "</div>\n";
        value
    }

    /// A table whose first `labels` columns are text and the rest figures. A column that is empty
    /// throughout is left out.
    pub(crate) fn table(&mut self, columns: &[&str], labels: usize, rows: &[Vec<String>]) {
        let shown: Vec<_> =
            (0..columns.len()).filter(|&at| rows.iter().any(|row| !row[at].is_empty())).collect();
        let line = |tag: &str, cell: &dyn Fn(usize) -> String| {
            let class = |at| if at < labels { "" } else { r#" class="figure""# };
            let cells: String = shown
                .iter()
                .map(|&at| format!("<{tag}{}>{}</{tag}>", class(at), escape(&cell(at))))
                .collect();
            format!("<tr>{cells}</tr>\n")
        };
        let head = line("th", &|at| columns[at].replace('_', " "));
        let body: String = rows.iter().map(|row| line("td", &|at| row[at].clone())).collect();
        self.html += &format!(
            "<div class=\"scroll\" tabindex=\"0\"><table><thead>{head}</thead><tbody>\n{body}</tbody></table></div>\n"
        );
    }

    /// A bar chart, unless there is nothing to count.
    pub(crate) fn bars(&mut self, title: &str, bars: &Bars) {
        let Some(longest) = bars.iter().map(|&(_, count)| count).max().filter(|&count| count > 0)
        else {
            return;
        };
        self.html +=
            &format!("<figure class=\"chart\"><figcaption>{}</figcaption><dl>\n", escape(title));
        for (label, count) in bars {
            let (label, share) = (escape(label), *count as f64 / longest as f64);
            let bar = if *count > 0 {
                format!("<span style=\"--share:{share:.3}\"></span>")
            } else {
                String::new()
            };
            self.html += &format!("<dt>{label}</dt><dd>{bar}{}</dd>\n", grouped(*count));
        }
        self.html += "</dl></figure>\n";
    }

    /// A picture. With `steps`, the page's script adds controls to walk through it.
    pub(crate) fn picture(&mut self, title: &str, remark: Option<&str>, svg: &Svg, steps: bool) {
        let steps = steps && svg.captions().len() > 1;
        let remark =
            remark.map(|remark| format!("<small>{}</small>", escape(remark))).unwrap_or_default();
        self.html += &format!(
            "<figure class=\"picture\"><figcaption>{}{remark}</figcaption>\n",
            escape(title)
        );
        self.html += &svg.render(title, steps);
        if steps {
            let captions: String = svg
                .captions()
                .iter()
                .map(|caption| format!("<li>{}</li>", escape(caption)))
                .collect();
            self.html += &format!("<ol class=\"steps\" hidden>{captions}</ol>\n");
        }
        self.html += "</figure>\n";
    }

    pub(crate) fn finish(self) -> String {
        format!("{}<script>\n{}</script>\n</body>\n</html>\n", self.html, include_str!("steps.js"))
    }
}
