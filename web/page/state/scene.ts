// A scene is all that the player could lose. It is never changed in place, and it is saved as it stands, so these
// shapes are also the saved format: a new field needs a default, and any other change a new version in storage.ts.

import * as v from "valibot";

/** Beyond this, tiles are too small to read. */
export const MAX_SIDE = 32;

/** What a cell may hold besides a numbered tile. Only the editor has empty cells. */
export const [BLANK, WALL, ANY, EMPTY] = [0, -1, -2, -3];

export const GOAL_NAMES = ["standard", "blank-first", "snail", "top-row", "fringe"] as const;

const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const Side = v.pipe(Count, v.minValue(1), v.maxValue(MAX_SIDE));
const Size = v.object({ width: Side, height: Side });
const Cells = v.array(v.pipe(v.number(), v.safeInteger(), v.minValue(EMPTY)));
const GoalName = v.picklist(GOAL_NAMES);
const Metric = v.picklist(["single", "multi"]);
const Method = v.picklist(["tiles", "rows", "fringe"]);
/** See `Move` in game/moves.ts. */
const Moves = v.array(Count);

/** What a move counts for. The costs are those of tile 1, 2, …, and go only with the single-tile metric. */
const Rules = v.object({ metric: Metric, costs: v.optional(v.array(Count)) });

const Puzzle = v.object({
  ...Size.entries,
  ...Rules.entries,
  tiles: Cells,
  goal: Cells,
  goalName: v.nullable(GoalName),
});

/** A way to the goal. It holds every move from the puzzle's start, so it outlives any wandering of the player's. */
const Plan = v.object({
  line: Moves,
  /** How many moves of the line were played before the search. */
  from: Count,
  /** What no solution from there can beat. */
  lowerBound: Count,
});

const Solution = v.object({
  ...Plan.entries,
  /** Where the count on show begins: `from`, or a later place at which Solve was pressed again. */
  shownFrom: Count,
  /** It goes through this method's stages. */
  method: v.optional(Method),
  generated: v.number(),
  seconds: v.number(),
});

/** The player's moves from index `from` up to `to` cost `lost` more than `better` would have. */
const Loss = v.object({
  from: Count,
  to: Count,
  lost: Count,
  better: Moves,
  /** In a review by stages there is one of these for each stage, even if it lost nothing. */
  stage: v.optional(v.object({ name: v.string(), played: Count, best: Count })),
});
const Review = v.object({
  /** The moves that were reviewed. The review outlives any change to the game's own. */
  moves: Moves,
  method: v.optional(Method),
  best: Count,
  isProved: v.boolean(),
  isComplete: v.boolean(),
  losses: v.array(Loss),
});

/** As shares of an image's width and height. */
const Point = v.tuple([v.number(), v.number()]);
/** Clockwise from the top left. */
const Corners = v.tuple([Point, Point, Point, Point]);
/** A part of an image that images.ts keeps. */
const Frame = v.object({ image: v.string(), corners: Corners });
/** A photo of a puzzle. */
const Photo = v.object({
  ...Frame.entries,
  /** The tiles bear pieces of a picture, and no numbers. */
  isPicture: v.optional(v.boolean()),
  /** The image of the finished picture, if the player gave one. */
  finished: v.optional(v.string()),
  /** For each cell, the cell of the photo that it shows, once tiles have been swapped on the real puzzle. */
  cuts: v.optional(v.array(Count)),
  /** The photo's other boards. */
  others: v.optional(v.array(v.object({ corners: Corners, cells: Cells }))),
});

/** The game is played in stages. */
const Lesson = v.object({
  method: Method,
  /** The one stage that is practised, from 0, and the tiles that are in their homes once it is done. */
  practice: v.optional(v.object({ stage: Count, homes: v.array(v.object({ tile: Count, cell: Count })) })),
});

const Game = v.object({
  puzzle: Puzzle,
  /** A scramble may be replaced when the goal changes. The player's own board may not. */
  isScramble: v.boolean(),
  moves: Moves,
  /** The moves that were taken back, in the order in which Redo plays them. */
  undone: v.optional(Moves, () => []),
  solution: v.optional(Solution),
  /** The plan behind the hints, which is not on show. */
  advice: v.optional(Plan),
  review: v.optional(Review),
  lesson: v.optional(Lesson),
  /** Shows the puzzle's start. */
  photo: v.optional(Photo),
});

/** What was typed or chosen in the form and has not become a puzzle. The other fields show the game. */
const Typing = v.object({
  board: v.optional(v.string()),
  goal: v.optional(v.union([GoalName, v.literal("custom")])),
  goalText: v.optional(v.string()),
  /** No tile has moved since, so this is the board that Solve and Hint mean. */
  isLatest: v.boolean(),
});

/** The part of a draft that the editor's Undo restores. */
const Sheet = v.object({
  ...Size.entries,
  /** The tiles and blanks that the keys offer, with their copies. */
  stock: Cells,
  tiles: Cells,
  goal: v.union([GoalName, Cells]),
  cursor: Count,
  /** The cells that keys have filled, one after another, since the player last chose a cell or a side. */
  entered: v.optional(v.array(Count), () => []),
  photo: v.optional(Photo),
  /** The cells that the reader of the photo doubts, and what it had to say. */
  unsure: v.array(Count),
  warning: v.optional(v.string()),
});

const Draft = v.object({
  ...Sheet.entries,
  ...Rules.entries,
  side: v.picklist(["board", "goal"]),
  past: v.array(Sheet),
});

const Framing = v.object({
  ...Photo.entries,
  purpose: v.picklist(["picture", "photo"]),
  size: v.optional(Size),
  /** Until the corners are placed, the reader looks for the board. */
  isPlaced: v.boolean(),
});

export const Scene = v.object({
  game: v.optional(Game),
  /** Shows the goal, of this game and the next. */
  picture: v.optional(Frame),
  typing: v.optional(Typing),
  draft: v.optional(Draft),
  framing: v.optional(Framing),
});

/** Choices that hold for every game. */
export const Settings = v.object({
  limit: v.picklist(["auto", "1", "10", "60", "none"]),
  speed: v.picklist(["2", "5", "15", "60", "600"]),
  notation: v.picklist(["tiles", "blank", "numbers", "cells", "runs"]),
  stepsByRuns: v.boolean(),
  /** The one that Learn begins with. */
  method: v.optional(Method, "tiles"),
});

export type Size = v.InferOutput<typeof Size>;
export type GoalName = v.InferOutput<typeof GoalName>;
export type Metric = v.InferOutput<typeof Metric>;
export type Method = v.InferOutput<typeof Method>;
export type Rules = v.InferOutput<typeof Rules>;
export type Puzzle = v.InferOutput<typeof Puzzle>;
export type Plan = v.InferOutput<typeof Plan>;
export type Solution = v.InferOutput<typeof Solution>;
export type Loss = v.InferOutput<typeof Loss>;
export type Review = v.InferOutput<typeof Review>;
export type Point = v.InferOutput<typeof Point>;
export type Corners = v.InferOutput<typeof Corners>;
export type Frame = v.InferOutput<typeof Frame>;
export type Photo = v.InferOutput<typeof Photo>;
export type Game = v.InferOutput<typeof Game>;
export type Typing = v.InferOutput<typeof Typing>;
export type Sheet = v.InferOutput<typeof Sheet>;
export type Draft = v.InferOutput<typeof Draft>;
export type Framing = v.InferOutput<typeof Framing>;
export type Scene = v.InferOutput<typeof Scene>;
export type Settings = v.InferOutput<typeof Settings>;

export function isGoalName(text: unknown): text is GoalName {
  return v.is(GoalName, text);
}

export function isMethod(text: unknown): text is Method {
  return v.is(Method, text);
}

export function modeOf({ draft, framing }: Scene): "play" | "edit" | "frame" {
  return framing ? "frame" : draft ? "edit" : "play";
}
