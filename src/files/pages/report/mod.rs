//! The report: one HTML page that needs nothing else.

use maud::{Markup, PreEscaped, html};
use puzzledb_games::draw::{Svg, Text};
use puzzledb_games::model::{
    Bar, Chart, Language, MethodSummary, SetSummary, Status, StatusCounts, counted, grouped,
};

use super::page::page;

/// Adds controls to each `figure` that has a picture with steps, and their captions in an `ol.steps`.
pub(crate) const STEPS_SCRIPT: &str = include_str!("steps.js");

/// What a report says about one kind.
pub(crate) struct Section {
    pub(crate) kind: &'static str,
    /// The column of the kind's results that is charted and averaged.
    pub(crate) measure: &'static str,
    pub(crate) charts: Vec<Chart>,
    pub(crate) methods: Vec<MethodSummary>,
    pub(crate) galleries: Vec<Gallery>,
    /// How many sets there was no room for.
    pub(crate) undrawn_sets: usize,
}

/// The first puzzles of a set.
pub(crate) struct Gallery {
    pub(crate) set: String,
    pub(crate) puzzles: u64,
    pub(crate) charts: Vec<Chart>,
    pub(crate) figures: Vec<Figure>,
}

/// A picture with its caption.
pub(crate) struct Figure(Markup);

impl Figure {
    /// With `steps`, the page's script adds controls to walk through the picture.
    pub(crate) fn new(title: &str, remark: Option<&str>, svg: &Svg) -> Self {
        let steps = svg.captions().len() > 1;
        Self(html! {
            figure.picture {
                figcaption { (Text(title)) @if let Some(remark) = remark { small { (Text(remark)) } } }
                (PreEscaped(svg.render(title, steps)))
                @if steps {
                    ol.steps hidden { @for caption in svg.captions() { li { (Text(caption)) } } }
                }
            }
        })
    }

    /// Says why a puzzle has no picture.
    pub(crate) fn missing(title: &str, fault: &str) -> Self {
        Self(html! { p { (Text(title)) ": " (Text(fault)) } })
    }

    /// Its size in a page.
    pub(crate) fn bytes(&self) -> usize {
        self.0.0.len()
    }
}

/// `condition` is what chose its puzzles, if anything did.
pub(crate) fn report(
    title: &str,
    condition: Option<&str>,
    sets: &[SetSummary],
    sections: &[Section],
) -> String {
    let total: u64 = sets.iter().map(|set| set.puzzles).sum();
    let drawn =
        sections.iter().flat_map(|it| &it.galleries).map(|it| it.figures.len() as u64).sum();
    let puzzles = counted(grouped(total), "puzzle");
    let body = html! {
        h1 { (Text(title)) }
        p {
            (puzzles) " in " (counted(sets.len(), "set")) ". "
            "Made by puzzledb " (env!("CARGO_PKG_VERSION")) "."
        }
        @if let Some(condition) = condition {
            p { "It counts and draws only the puzzles where " code { (Text(condition)) } "." }
        }
        @if total > drawn {
            p { "It draws " (grouped(drawn)) " of them and leaves out " (grouped(total - drawn)) ". " code { "puzzledb serve" } " browses them all." }
        }
        nav aria-label="Contents" {
            ul {
                @for section in sections {
                    li {
                        a href=(format!("#{}", section.kind)) { b { (section.kind) } }
                        @for (at, gallery) in section.galleries.iter().enumerate() {
                            " · " a href=(format!("#{}-{at}", section.kind)) { (Text(&gallery.set)) }
                        }
                    }
                }
            }
        }
        h2 { "Sets" }
        (sets_table(sets))
        @for kind in sections { section id=(kind.kind) { (section(kind)) } }
        script { (PreEscaped(STEPS_SCRIPT)) }
    };
    page(title, "report", Language::English, include_str!("page.css"), &body)
}

fn section(section: &Section) -> Markup {
    html! {
        h2 { (section.kind) }
        (charts(&section.charts))
        @if !section.methods.is_empty() {
            h3 { "Methods compared" }
            (methods_table(section))
            p { "Methods may have run on different puzzles, and a mean covers only complete answers." }
        }
        @for (at, Gallery { set, puzzles, charts: own, figures }) in section.galleries.iter().enumerate() {
            h3 id=(format!("{}-{at}", section.kind)) { (Text(set)) }
            (charts(own))
            (figures_in_rows(figures))
            @if (figures.len() as u64) < *puzzles {
                p { "The first " (figures.len()) " of " (grouped(*puzzles)) " puzzles." }
            }
        }
        @if section.undrawn_sets > 0 {
            p { (counted(section.undrawn_sets, "more set")) " not drawn; a report of one set draws it." }
        }
    }
}

fn figures_in_rows(figures: &[Figure]) -> Markup {
    html! { div.gallery { @for figure in figures { (figure.0) } } }
}

fn charts(charts: &[Chart]) -> Markup {
    html! {
        div.charts {
            @for Chart { by, bars } in charts {
                @let longest = bars.iter().map(|bar| bar.count).max().unwrap_or(1);
                figure.chart {
                    figcaption { "Puzzles by " (by) }
                    dl {
                        "\n"
                        @for Bar { label, count, .. } in bars {
                            @let share = *count as f64 / longest as f64;
                            dt { (Text(label)) }
                            dd {
                                @if *count > 0 { span style=(format!("--share:{share:.3}")) {} }
                                (grouped(*count))
                            }
                            "\n"
                        }
                    }
                }
            }
        }
    }
}

fn sets_table(sets: &[SetSummary]) -> Markup {
    let row = |set: &SetSummary| {
        let labels = [set.name.clone(), set.kind.clone()];
        labels.into_iter().chain(counts([set.puzzles, set.pending], set.statuses)).collect()
    };
    let columns = [&["set", "kind", "puzzles", "pending"], &status_names()[..]].concat();
    table(&columns, 2, &sets.iter().map(row).collect::<Vec<_>>())
}

fn methods_table(section: &Section) -> Markup {
    let row = |summary: &MethodSummary| {
        let mut row = vec![summary.method.to_string()];
        row.extend(counts([summary.statuses.total(), summary.best], summary.statuses));
        row.push(summary.mean.map(|mean| format!("{mean:.1}")).unwrap_or_default());
        row.push(duration(summary.mean_seconds));
        row
    };
    let mean = format!("mean {}", section.measure);
    let columns =
        [&["method", "results", "best"], &status_names()[..], &[&mean, "mean time"]].concat();
    table(&columns, 1, &section.methods.iter().map(row).collect::<Vec<_>>())
}

fn status_names() -> Vec<&'static str> {
    Status::ALL.iter().map(|status| status.name()).collect()
}

/// Some totals and a count for each status, with nothing for none.
fn counts(totals: [u64; 2], statuses: StatusCounts) -> impl Iterator<Item = String> {
    let counts = totals.into_iter().chain(statuses.iter().map(|(_, count)| count));
    counts.map(|count| if count == 0 { String::new() } else { grouped(count) })
}

/// A table whose first `labels` columns are text and the rest figures. A column that is empty
/// throughout is left out.
fn table(columns: &[&str], labels: usize, rows: &[Vec<String>]) -> Markup {
    let shown: Vec<_> =
        (0..columns.len()).filter(|&at| rows.iter().any(|row| !row[at].is_empty())).collect();
    let class = |at| (at >= labels).then_some("figure");
    html! {
        div.scroll tabindex="0" {
            table {
                thead { tr { @for &at in &shown { th class=[class(at)] { (columns[at].replace('_', " ")) } } } }
                tbody {
                    @for row in rows {
                        tr { @for &at in &shown { td class=[class(at)] { (Text(&row[at])) } } }
                    }
                }
            }
        }
    }
}

/// A duration in the unit that suits it.
fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or(units[2]);
    format!("{:.1} {unit}", seconds / size)
}
