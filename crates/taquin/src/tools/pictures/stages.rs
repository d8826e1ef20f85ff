//! A board in stages: the placed tiles dimmed, the present stage's homes outlined, and its name below.

use std::ops::Range;

use taquin_model::{Cell, Move};

use super::board::{GAP, PITCH, Panel, RIM, RenderError, TRAY, duration, moment, position};
use crate::tools::StagePlan;

/// In the picture's units: the strip that the tray gains for the name, the name's size, and the room below it.
const CAPTION_HEIGHT: usize = 40;
const CAPTION_FONT: usize = 24;
const CAPTION_MARGIN: usize = 20;
/// How much of the tray's colour covers a placed tile.
const DIMMING: f64 = 0.55;

impl Panel {
    /// The plan's board, with the stage shown as the moves go on.
    pub fn in_stages(plan: &StagePlan, moves: &[Move]) -> Result<Panel, RenderError> {
        let (puzzle, side) = (plan.puzzle(), PITCH - GAP);
        let mut panel = Panel::new(puzzle.start(), puzzle.goal(), moves, CAPTION_HEIGHT)?;
        let squares = |cells: &[Cell], style: &str| -> String {
            let square = |&cell| {
                let place = position(cell);
                format!("<rect transform=\"translate({place})\" width=\"{side}\" height=\"{side}\" rx=\"14\"/>")
            };
            format!("<g {style}>{}</g>", cells.iter().map(square).collect::<String>())
        };
        let baseline = panel.extent[1] - CAPTION_MARGIN;
        let caption = |name: &str| {
            let style = format!("font-size=\"{CAPTION_FONT}\" text-anchor=\"start\" fill=\"#fff\"");
            format!("<text x=\"{RIM}\" y=\"{baseline}\" {style}>{name}</text>")
        };
        let dimmed = format!("fill=\"{TRAY}\" fill-opacity=\"{DIMMING}\"");
        let outlined = "fill=\"none\" stroke=\"#fff\" stroke-width=\"5\" stroke-dasharray=\"12 9\"";

        // Times are shares of the loop. Stages that are done from the start end at 0.
        let share = |played: usize| if played == 0 { 0.0 } else { moment(played) / duration(moves) };
        let ends: Vec<f64> = plan.ends(moves).into_iter().map(share).collect();
        // A finished board is better seen with nothing dimmed.
        let finish = ends.get(plan.stages().len() - 1).copied().unwrap_or(1.0);
        let mut begin = 0.0;
        for (index, stage) in plan.stages().iter().enumerate().take(ends.len() + 1) {
            let end = ends.get(index).copied().unwrap_or(1.0);
            panel.content += &during(begin..end, moves, &(squares(&stage.homes, outlined) + &caption(&stage.name)));
            panel.content += &during(end..finish, moves, &squares(&stage.homes, &dimmed));
            begin = end;
        }
        panel.content += &during(finish..1.0, moves, &caption("solved"));
        Ok(panel)
    }
}

/// Shows some shapes for a part of the loop. A viewer that plays nothing shows the loop's beginning.
fn during(time: Range<f64>, moves: &[Move], shapes: &str) -> String {
    match time {
        _ if time.is_empty() => String::new(),
        _ if time == (0.0..1.0) => format!("{shapes}\n"),
        Range { start, end } => format!(
            "<g opacity=\"{0}\">{shapes}<animate attributeName=\"opacity\" dur=\"{1:.1}s\" repeatCount=\"indefinite\" \
             calcMode=\"discrete\" keyTimes=\"0;{start:.7};{end:.7}\" values=\"{0};1;0\"/></g>\n",
            u8::from(start == 0.0),
            duration(moves),
        ),
    }
}
