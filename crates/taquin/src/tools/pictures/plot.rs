//! The plot of a comparison: nodes against the length of the solution.

use super::{FAINT, INK, MUTED, escaped, open_figure, text};

/// Okabe and Ito's colours, which people with any colour vision tell apart. In grey print the markers do that.
const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
/// A circle, a square, a triangle, a diamond and a triangle on its tip.
const MARKERS: [&str; 5] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z",
    "m-3.5-3.5h7v7h-7z",
    "m0-5l4.6 8h-9.2z",
    "m0-5l5 5l-5 5l-5-5z",
    "m0 5l4.6-8h-9.2z",
];

/// In pixels: the corner and the size of the plotted area, a row of the legend, and about one of its letters.
const LEFT: f64 = 88.0;
const TOP: f64 = 52.0;
const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 360.0;
const ROW: f64 = 22.0;
const LETTER: f64 = 7.0;

/// The most labels along the lower axis.
const MAX_TICKS: u64 = 12;

/// Larger powers of ten are written as powers.
const MAX_PLAIN_EXPONENT: i32 = 6;

/// One method's means.
pub(crate) struct Curve {
    pub name: String,
    /// By rising length: the length, the mean nodes, and whether every board of that length was solved.
    pub points: Vec<(u64, f64, bool)>,
}

struct Axes {
    /// The first and the last length, and the distance between labels.
    lengths: [u64; 2],
    tick: u64,
    /// The powers of ten at the bottom and the top.
    exponents: [i32; 2],
}

impl Axes {
    fn around(curves: &[Curve]) -> Axes {
        let points = || curves.iter().flat_map(|curve| &curve.points);
        let (first, last) =
            (points().map(|point| point.0).min().unwrap_or(0), points().map(|point| point.0).max().unwrap_or(0));
        let (first, last) = if first == last { (first.saturating_sub(1), last + 1) } else { (first, last) };
        let mut ticks = (0..).flat_map(|exponent| [1, 2, 5].map(|factor| factor * 10_u64.pow(exponent)));
        let tick = ticks.find(|tick| (last - first) / tick <= MAX_TICKS).expect("the ticks grow without end");
        let logarithms = || points().map(|point| point.1.max(1.0).log10());
        let low = logarithms().reduce(f64::min).unwrap_or(0.0).floor() as i32;
        let high = (logarithms().fold(0.0, f64::max).ceil() as i32).max(low + 1);
        Axes { lengths: [first / tick * tick, last.next_multiple_of(tick)], tick, exponents: [low, high] }
    }

    fn x(&self, length: u64) -> f64 {
        LEFT + WIDTH * (length - self.lengths[0]) as f64 / (self.lengths[1] - self.lengths[0]) as f64
    }

    fn y(&self, nodes: f64) -> f64 {
        let [low, high] = self.exponents.map(f64::from);
        TOP + HEIGHT * (high - nodes.max(1.0).log10()) / (high - low)
    }

    fn svg(&self) -> String {
        let (mut svg, bottom, middle) = (String::new(), TOP + HEIGHT, "text-anchor=\"middle\"");
        for exponent in self.exponents[0]..=self.exponents[1] {
            let y = self.y(10_f64.powi(exponent));
            let label = match self.exponents[1] <= MAX_PLAIN_EXPONENT {
                true => ["1", "10", "100"][exponent as usize % 3].to_owned() + &",000".repeat(exponent as usize / 3),
                false => format!("10<tspan dy=\"-5\" font-size=\"9\">{exponent}</tspan>"),
            };
            svg += &format!("<path d=\"M{LEFT} {y:.1}h{WIDTH}\" stroke=\"{FAINT}\"/>");
            svg += &text([LEFT - 9.0, y + 4.0], "text-anchor=\"end\"", label);
        }
        for length in (self.lengths[0]..=self.lengths[1]).step_by(self.tick as usize) {
            svg += &format!("<path d=\"M{:.1} {bottom}v5\" stroke=\"{INK}\"/>", self.x(length));
            svg += &text([self.x(length), bottom + 19.0], middle, length);
        }
        svg += &format!("<path d=\"M{LEFT} {TOP}V{bottom}h{WIDTH}\" fill=\"none\" stroke=\"{INK}\"/>\n");
        svg += &text([LEFT + WIDTH / 2.0, bottom + 42.0], middle, "Length of the optimal solution (moves)");
        let turned = format!("{middle} transform=\"rotate(-90)\"");
        svg + &text([-TOP - HEIGHT / 2.0, 20.0], &turned, "Mean nodes generated (log scale)")
    }
}

pub(crate) fn plot_svg(curves: &[Curve]) -> String {
    const TITLE: &str = "Search effort by solution length";
    const NOTE: &str = "A hollow marker leaves out boards that the method did not solve within its limits.";
    let (axes, legend) = (Axes::around(curves), LEFT + WIDTH + 24.0);
    let has_gaps = curves.iter().flat_map(|curve| &curve.points).any(|point| !point.2);
    let width = legend + 50.0 + LETTER * curves.iter().map(|curve| curve.name.len()).max().unwrap_or(0) as f64;
    let foot = TOP + HEIGHT + 44.0 + if has_gaps { ROW } else { 0.0 };
    let mut svg = open_figure(width, foot.max(TOP + ROW * curves.len() as f64) + 16.0, TITLE);
    svg += &text([LEFT, TOP - 22.0], "font-size=\"15\" font-weight=\"600\"", TITLE);
    svg += &axes.svg();
    for (index, curve) in curves.iter().enumerate() {
        let (colour, shape) = (COLOURS[index % COLOURS.len()], MARKERS[index % MARKERS.len()]);
        let marker = |x: f64, y: f64, is_filled: bool| {
            format!("<path d=\"M{x:.1} {y:.1}{shape}\" fill=\"{}\"/>", if is_filled { colour } else { "#fff" })
        };
        let places = || curve.points.iter().map(|&(length, nodes, is_whole)| (axes.x(length), axes.y(nodes), is_whole));
        let line: Vec<String> = places().map(|(x, y, _)| format!("{x:.1},{y:.1}")).collect();
        let row = TOP + ROW * index as f64 + 6.0;
        svg += &format!(
            "<g stroke=\"{colour}\" stroke-width=\"1.6\"><polyline points=\"{}\" fill=\"none\"/>{}\
             <path d=\"M{legend} {row}h26\"/>{}</g>\n",
            line.join(" "),
            places().map(|(x, y, is_whole)| marker(x, y, is_whole)).collect::<String>(),
            marker(legend + 13.0, row, true),
        );
        svg += &text([legend + 34.0, row + 4.0], "", escaped(&curve.name));
    }
    if has_gaps {
        svg += &text([LEFT, foot], &format!("font-size=\"11\" fill=\"{MUTED}\""), NOTE);
    }
    svg + "</svg>\n"
}
