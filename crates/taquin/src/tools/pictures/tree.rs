//! A search tree, with each node's board, its g, h and f, and its place in the order of expansion.

use taquin_engine::search::study::TreeNode;
use taquin_engine::search::{Algorithm, SearchTree};
use taquin_model::{Board, Content};
use taquin_text::{Notation, write_moves};

use super::{INK, MUTED, layout, open_figure, text};

/// The solution's nodes and edges, and the tiles on it. In grey print they still differ by their thick lines.
const ACCENT: &str = "#0b62c4";
const ACCENT_TINT: &str = "#dcebfc";
const TILE: &str = "#e9ebf0";

/// In pixels: around the figure, inside a node, between two nodes, between two depths, and a line of text.
const MARGIN: f64 = 20.0;
const PADDING: f64 = 5.0;
const NODE_GAP: f64 = 14.0;
const LEVEL_GAP: f64 = 42.0;
const LINE: f64 = 14.0;
/// About the width of a digit in a node, and of a letter in the caption.
const DIGIT: f64 = 6.2;
const LETTER: f64 = 6.3;

/// The tree in Graphviz's language. `notation` is that of the moves on its edges.
pub fn tree_dot(tree: &SearchTree, notation: Notation) -> String {
    let mut dot = format!(
        "digraph search {{\n  graph [label=\"{}\\l\", labelloc=t, labeljust=l, fontname=Helvetica, fontsize=11, \
         ordering=out, nodesep=0.15, ranksep=0.35];\n  node [shape=box, fontname=Helvetica, fontsize=10, margin=0.04, \
         color=\"{MUTED}\"];\n  edge [fontname=Helvetica, fontsize=10, arrowsize=0.6, color=\"{MUTED}\"];\n",
        caption_of(tree, notation).join("\\l")
    );
    for (number, node) in tree.nodes.iter().enumerate() {
        let columns = node.board.size().width();
        let line = |content: String| format!("<tr><td colspan=\"{columns}\">{content}</td></tr>");
        let order = node.expanded.map(|order| line(format!("<b>#{order}</b>"))).unwrap_or_default();
        let fill = if node.is_on_solution { ACCENT_TINT } else { TILE };
        let cell = |content: Content| match content {
            Content::Blank => "<td> </td>".to_owned(),
            Content::Wall => format!("<td bgcolor=\"{INK}\"> </td>"),
            tile => format!("<td bgcolor=\"{fill}\">{tile}</td>"),
        };
        let cells: Vec<String> = node.board.contents().map(cell).collect();
        let rows: String = cells.chunks(columns).map(|row| format!("<tr>{}</tr>", row.concat())).collect();
        let values: String = shown_values(tree, node).into_iter().map(line).collect();
        let stress = if node.is_on_solution { format!(", color=\"{ACCENT}\", penwidth=2.2") } else { String::new() };
        let dashes = if is_unexpanded(node) { ", style=\"rounded,dashed\"" } else { ", style=rounded" };
        dot += &format!(
            "  n{number} [label=<<table border=\"0\" cellspacing=\"1\" cellpadding=\"1\">{order}{rows}{values}</table>>\
             {dashes}{stress}];\n"
        );
        if let Some((parent, label)) = edge(tree, node, notation) {
            dot += &format!("  n{parent} -> n{number} [label=\" {label}\"{stress}];\n");
        }
    }
    dot + "}\n"
}

/// The tree as an SVG picture. `notation` is that of the moves on its edges.
pub fn tree_svg(tree: &SearchTree, notation: Notation) -> String {
    let (caption, shape) = (caption_of(tree, notation), NodeBox::of(tree));
    let parents: Vec<_> = tree.nodes.iter().map(|node| Some(node.parent.as_ref()?.0)).collect();
    let (columns, mut depths) = (layout::columns(&parents), Vec::new());
    parents.iter().for_each(|parent| depths.push(parent.map_or(0.0, |parent: usize| depths[parent] + 1.0)));
    let most = |values: &[f64]| values.iter().copied().fold(0.0, f64::max);
    let tree_width = most(&columns) * (shape.width + NODE_GAP) + shape.width;
    let width = tree_width.max(LETTER * caption.iter().map(String::len).max().unwrap_or(0) as f64) + 2.0 * MARGIN;
    let top = MARGIN + (caption.len() + 2) as f64 * (LINE + 2.0);
    let height = top + most(&depths) * (shape.height + LEVEL_GAP) + shape.height + MARGIN;
    // The middle of a node's upper side.
    let place = |number: usize| {
        let left = (width - tree_width) / 2.0 + columns[number] * (shape.width + NODE_GAP);
        [left + shape.width / 2.0, top + depths[number] * (shape.height + LEVEL_GAP)]
    };

    let mut svg = open_figure(width, height, &caption[0]);
    svg += &text([MARGIN, MARGIN + LINE - 4.0], "font-size=\"14\" font-weight=\"600\"", &caption[0]);
    for (line, content) in caption.iter().enumerate().skip(1) {
        svg += &text([MARGIN, MARGIN + LINE + line as f64 * (LINE + 2.0)], &format!("fill=\"{MUTED}\""), content);
    }
    svg += "<g text-anchor=\"middle\" font-size=\"11\">\n";
    for (number, node) in tree.nodes.iter().enumerate() {
        if let Some((parent, label)) = edge(tree, node, notation) {
            let [x, y] = place(parent);
            svg += &edge_svg([x, y + shape.height], place(number), &label, node.is_on_solution);
        }
    }
    tree.nodes.iter().enumerate().for_each(|(number, node)| svg += &node_svg(tree, node, place(number), &shape));
    svg + "</g>\n</svg>\n"
}

fn node_svg(tree: &SearchTree, node: &TreeNode, [middle, top]: [f64; 2], shape: &NodeBox) -> String {
    let NodeBox { width, height, cell } = *shape;
    let dashes = if is_unexpanded(node) { " stroke-dasharray=\"3 3\"" } else { "" };
    let mut svg = format!(
        "<g transform=\"translate({middle:.1} {top:.1})\"><rect x=\"{:.1}\" width=\"{width:.1}\" \
         height=\"{height:.1}\" rx=\"5\" fill=\"#fff\" {}{dashes}/>\n",
        -width / 2.0,
        stroke(node.is_on_solution)
    );
    let (columns, rows) = (node.board.size().width(), node.board.size().height());
    let first = PADDING + LINE / 4.0;
    for (index, content) in node.board.contents().enumerate().filter(|&(_, content)| content != Content::Blank) {
        let (x, y) =
            (((index % columns) as f64 - columns as f64 / 2.0) * cell, first + (index / columns) as f64 * cell);
        let tint = if node.is_on_solution { ACCENT_TINT } else { TILE };
        let (fill, side) = (if content == Content::Wall { INK } else { tint }, cell - 1.0);
        svg += &format!(
            "<rect x=\"{:.1}\" y=\"{y:.1}\" width=\"{side:.1}\" height=\"{side:.1}\" rx=\"2\" fill=\"{fill}\"/>",
            x + 0.5
        );
        if content != Content::Wall {
            svg += &text([x + cell / 2.0, y + cell / 2.0 + 3.5], "", content);
        }
    }
    for (line, values) in (1..).zip(shown_values(tree, node)) {
        svg += &text([0.0, first + rows as f64 * cell + f64::from(line) * LINE - 2.0], "font-size=\"10\"", values);
    }
    if let Some(order) = node.expanded {
        let (left, length) = (-width / 2.0 - 4.0, (order.to_string().len() as f64 * DIGIT + 8.0).max(LINE));
        let fill = if node.is_on_solution { ACCENT } else { MUTED };
        svg +=
            &format!("<rect x=\"{left:.1}\" y=\"-7\" width=\"{length:.1}\" height=\"14\" rx=\"7\" fill=\"{fill}\"/>");
        svg += &text([left + length / 2.0, 3.5], "font-size=\"10\" font-weight=\"600\" fill=\"#fff\"", order);
    }
    svg + "</g>\n"
}

/// The title, and the lines that explain the figure.
fn caption_of(tree: &SearchTree, notation: Notation) -> [String; 3] {
    let deepens = matches!(tree.algorithm, Algorithm::IdaStar | Algorithm::IterativeDeepening);
    let which = if deepens { ", last iteration" } else { "" };
    let extent = match (tree.is_whole(), tree.total) {
        (true, 1) => "1 node".to_owned(),
        (true, total) => format!("all {total} nodes"),
        (false, total) => format!("the first {} of {total} nodes", tree.nodes.len()),
    };
    let edges = match notation {
        Notation::Blank => "the way that the blank goes",
        Notation::Numbers => "the tile that slides",
        Notation::Cells => "the cell of the tile that slides",
        Notation::Tiles | Notation::Runs | Notation::Actions => "the way that the tile slides",
    };
    [
        format!("Search tree of {}{which}: {extent}", tree.algorithm),
        "Nodes are numbered in the order of expansion; dashed ones were not expanded.".to_owned(),
        format!("Thick lines mark the solution. An edge shows {edges}."),
    ]
}

/// The lines below a node's board.
fn shown_values(tree: &SearchTree, node: &TreeNode) -> Vec<String> {
    let [g, h, f] = node.values.map(|value| (value * 100.0).round() / 100.0);
    match tree.algorithm {
        Algorithm::Greedy => vec![format!("g={g} h={h}")],
        informed if informed.is_informed() => vec![format!("g={g} h={h}"), format!("f={f}")],
        _ => vec![format!("g={g}")],
    }
}

fn edge(tree: &SearchTree, node: &TreeNode, notation: Notation) -> Option<(usize, String)> {
    let (parent, moves) = node.parent.as_ref()?;
    Some((*parent, write_moves(&tree.nodes[*parent].board, moves, notation)))
}

/// The goal is never expanded, but is drawn whole.
fn is_unexpanded(node: &TreeNode) -> bool {
    node.expanded.is_none() && !node.is_on_solution
}

/// The size that all nodes of a picture have, and that of a cell in them.
#[derive(Clone, Copy)]
struct NodeBox {
    width: f64,
    height: f64,
    cell: f64,
}

impl NodeBox {
    fn of(tree: &SearchTree) -> NodeBox {
        let Some(root) = tree.nodes.first() else { return NodeBox { width: 0.0, height: 0.0, cell: 0.0 } };
        let (size, cell) = (root.board.size(), (digits(&root.board) * DIGIT + 6.0).max(16.0));
        let letters =
            tree.nodes.iter().flat_map(|node| shown_values(tree, node)).map(|line| line.len()).max().unwrap_or(0);
        let width = (size.width() as f64 * cell).max(letters as f64 * DIGIT) + 2.0 * PADDING;
        let height =
            size.height() as f64 * cell + (shown_values(tree, root).len() as f64 + 0.25) * LINE + 2.0 * PADDING;
        NodeBox { width, height, cell }
    }
}

fn digits(board: &Board) -> f64 {
    board.contents().filter_map(Content::number).max().unwrap_or(0).to_string().len() as f64
}

fn stroke(is_on_solution: bool) -> String {
    if is_on_solution { format!("stroke=\"{ACCENT}\" stroke-width=\"2.5\"") } else { format!("stroke=\"{MUTED}\"") }
}

/// Down from the parent, across, and down to the child, where the label is.
fn edge_svg([from_x, from_y]: [f64; 2], [to_x, to_y]: [f64; 2], label: &str, is_on_solution: bool) -> String {
    let (across, stroke) = (from_y + LEVEL_GAP / 3.0, stroke(is_on_solution));
    let path = format!("<path d=\"M{from_x:.1} {from_y:.1}V{across:.1}H{to_x:.1}V{to_y:.1}\" fill=\"none\" {stroke}/>");
    path + &text([to_x + 5.0, to_y - LEVEL_GAP / 4.0], "text-anchor=\"start\"", label)
}
