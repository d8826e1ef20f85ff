use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::PictureError;
use crate::geometry::Quad;

/// The corners of the area that the tiles cover: top left, top right, bottom right, bottom left.
///
/// Each is `[x, y]` in pixels from the top left of the upright picture. JSON has the four pairs, and also takes a flat
/// list of eight numbers.
///
/// ```
/// let corners: taquin_picture::Corners = "10,10,90,12,88,95,8,90".parse()?;
/// assert_eq!(corners.points()[1], [90.0, 12.0]);
/// # Ok::<(), taquin_picture::PictureError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written")]
pub struct Corners([[f64; 2]; 4]);

const EXPECTED: PictureError = PictureError::BadCorners("expected eight numbers, x,y,x,y,x,y,x,y");

impl Corners {
    /// Takes the board's top left corner, then the others in any order. They must make a convex shape.
    pub fn new(points: [[f64; 2]; 4]) -> Result<Corners, PictureError> {
        if !points.as_flattened().iter().all(|number| number.is_finite()) {
            return Err(EXPECTED);
        }
        [[1, 2, 3], [1, 3, 2], [2, 1, 3], [2, 3, 1], [3, 1, 2], [3, 2, 1]]
            .into_iter()
            .map(|[b, c, d]| [points[0], points[b], points[c], points[d]])
            .find(turns_clockwise)
            .map(Corners)
            .ok_or(PictureError::BadCorners("they do not make a convex shape with four sides"))
    }

    /// The four points, clockwise from the board's top left.
    pub fn points(self) -> [[f64; 2]; 4] {
        self.0
    }

    /// A quad to a tenth of a pixel. Adding zero turns a -0 into 0.
    pub(crate) fn of(quad: &Quad) -> Corners {
        Corners(quad.map(|point| [point.x, point.y].map(|place| (place * 10.0).round() / 10.0 + 0.0)))
    }
}

fn turns_clockwise(points: &[[f64; 2]; 4]) -> bool {
    (0..4).all(|first| {
        let [a, b, c] = [0, 1, 2].map(|step| points[(first + step) % 4]);
        (b[0] - a[0]) * (c[1] - b[1]) > (b[1] - a[1]) * (c[0] - b[0])
    })
}

impl TryFrom<&[f64]> for Corners {
    type Error = PictureError;

    fn try_from(numbers: &[f64]) -> Result<Corners, PictureError> {
        match numbers.as_chunks() {
            (&[a, b, c, d], []) => Corners::new([a, b, c, d]),
            _ => Err(EXPECTED),
        }
    }
}

/// Reads `x,y,x,y,x,y,x,y`. Spaces and brackets are ignored, so the JSON of a reading can be pasted.
impl FromStr for Corners {
    type Err = PictureError;

    fn from_str(text: &str) -> Result<Corners, PictureError> {
        let words = text.split(|c: char| c.is_whitespace() || ",;[]()".contains(c)).filter(|word| !word.is_empty());
        let numbers: Vec<f64> = words.map(str::parse).collect::<Result<_, _>>().map_err(|_| EXPECTED)?;
        Corners::try_from(&numbers[..])
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "the corners must be four [x, y] pairs")]
enum Written {
    Pairs(Vec<[f64; 2]>),
    Flat(Vec<f64>),
}

impl TryFrom<Written> for Corners {
    type Error = PictureError;

    fn try_from(written: Written) -> Result<Corners, PictureError> {
        match written {
            Written::Pairs(pairs) => Corners::try_from(pairs.as_flattened()),
            Written::Flat(numbers) => Corners::try_from(&numbers[..]),
        }
    }
}
