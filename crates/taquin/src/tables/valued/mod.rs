//! Pattern tables that hold whole values, for costs, several blanks, repeated tiles and the multi-tile metric.
