//! Pictures as SVG. They have no script, and users' text is escaped, so they are safe to embed anywhere.

mod board;
mod layout;
mod plot;
mod sheet;
mod stages;
mod tree;

pub use board::{RenderError, render_svg};
pub(super) use plot::{Curve, plot_svg};
pub use sheet::Sheet;
pub use tree::{tree_dot, tree_svg};

const FONTS: &str = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif";

/// The colours of figures for print: text, lesser text, and lines that should recede.
const INK: &str = "#22263a";
const MUTED: &str = "#5f6575";
const FAINT: &str = "#d5d8e0";

/// The start of a figure on white.
fn open_figure(width: f64, height: f64, title: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
         viewBox=\"0 0 {width:.0} {height:.0}\" role=\"img\" font-family=\"{FONTS}\" font-size=\"12\" fill=\"{INK}\">\n\
         <title>{title}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
    )
}

/// A user's text as the content of an element. XML cannot hold control characters at all.
fn escaped(text: &str) -> String {
    let is_unfit = |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}');
    text.replace(is_unfit, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// `style` holds further attributes.
fn text([x, y]: [f64; 2], style: &str, content: impl std::fmt::Display) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {style}>{content}</text>\n")
}
