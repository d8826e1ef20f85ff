//! Whole readings of the fixtures, which `training/fixtures.py` draws, and of pictures made from them.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage, imageops};
use taquin_model::{Board, Cell, Goal, Size};
use taquin_picture::{Corners, Method, Picture, PictureError, ReadOptions, Reading, read};

const NUMBERS: &[u8] = include_bytes!("fixtures/numbers.png");
const PIECES: &[u8] = include_bytes!("fixtures/pieces.png");
const FINISHED: &[u8] = include_bytes!("fixtures/finished.png");
const BOARD: &str = "4 1 3/7 2 6/0 5 8";
const CORNERS: [[f64; 2]; 4] = [[30.0, 60.0], [278.0, 60.0], [278.0, 308.0], [30.0, 308.0]];

fn pixels(file: &[u8]) -> RgbImage {
    image::load_from_memory(file).unwrap().into_rgb8()
}

fn try_read(image: &RgbImage, options: &ReadOptions) -> Result<Reading, PictureError> {
    let rgba = DynamicImage::from(image.clone()).into_rgba8();
    read(&Picture::from_rgba(image.width(), image.height(), &rgba).unwrap(), options)
}

fn sized() -> ReadOptions {
    ReadOptions::new().size(Size::new(3, 3).unwrap())
}

fn with_finished() -> ReadOptions {
    sized().finished(Picture::decode(FINISHED).unwrap())
}

fn each_method() -> [(&'static [u8], ReadOptions, Method); 3] {
    [
        (NUMBERS, ReadOptions::new(), Method::Numbers),
        (PIECES, with_finished(), Method::Finished),
        (PIECES, sized(), Method::Edges),
    ]
}

/// A fixture whose cells show what these cells of it show.
fn rearranged(file: &[u8], cells: [u32; 9]) -> RgbImage {
    let (original, place) = (pixels(file), |cell: u32| (30 + cell % 3 * 84, 60 + cell / 3 * 84));
    let mut image = original.clone();
    for (to, from) in (0..).map(place).zip(cells.map(place)) {
        imageops::replace(
            &mut image,
            &*imageops::crop_imm(&original, from.0, from.1, 80, 80),
            to.0.into(),
            to.1.into(),
        );
    }
    image
}

/// Turned, in perspective, in warm light that fades to one side, and with noise.
fn photographed(image: &RgbImage) -> RgbImage {
    let mut random = fastrand::Rng::with_seed(1);
    RgbImage::from_fn(480, 480, |x, y| {
        let (x, y) = (x as f32 - 240.0, y as f32 - 240.0);
        let depth = 1.0 + 0.0005 * x + 0.0004 * y;
        let (u, v) = (155.0 + (0.97 * x + 0.22 * y) / depth, 180.0 + (0.97 * y - 0.22 * x) / depth);
        let seen = imageops::interpolate_bilinear(image, u, v).unwrap_or(Rgb([120, 90, 60]));
        Rgb([0, 1, 2]
            .map(|c| (f32::from(seen[c]) * [1.0, 0.93, 0.8][c] * (0.8 + x / 1200.0) + 8.0 * random.f32()) as u8))
    })
}

fn jpeg(image: &RgbImage, orientation: u8) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 85);
    let exif = [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[orientation, 0, 0, 0, 0, 0, 0, 0][..]].concat();
    encoder.set_exif_metadata(exif).unwrap();
    encoder.encode_image(image).unwrap();
    file
}

fn assert_near(found: Corners, expected: [[f64; 2]; 4], slack: f64) {
    let is_near = |(a, b): (&f64, &f64)| (a - b).abs() <= slack;
    assert!(found.points().as_flattened().iter().zip(expected.as_flattened()).all(is_near), "{found:?}");
}

#[test]
fn each_method_reads_a_screenshot() {
    for (file, options, method) in each_method() {
        let reading = read(&Picture::decode(file).unwrap(), &options).unwrap();
        assert_eq!((reading.board.to_string().as_str(), reading.method), (BOARD, method));
        assert!(reading.solvable);
        assert_eq!(reading.unsure.len(), usize::from(method == Method::Edges), "{reading:?}");
        assert_near(reading.corners, CORNERS, 2.0);
    }
}

#[test]
fn each_method_reads_a_photo() {
    for (file, options, method) in each_method() {
        assert_eq!(try_read(&photographed(&pixels(file)), &options).unwrap().board.to_string(), BOARD, "{method:?}");
    }
}

#[test]
fn numbers_are_read_in_a_dark_theme_and_on_their_side() {
    let mut dark = pixels(NUMBERS);
    imageops::invert(&mut dark);
    for image in [imageops::rotate90(&dark), imageops::rotate180(&dark), dark] {
        assert_eq!(try_read(&image, &ReadOptions::new()).unwrap().board.to_string(), BOARD);
    }
}

#[test]
fn an_unsolvable_board_is_kept_and_said_to_be() {
    for (file, options, _) in each_method() {
        let reading = try_read(&rearranged(file, [1, 0, 2, 3, 4, 5, 6, 7, 8]), &options).unwrap();
        assert_eq!(reading.board.to_string(), "1 4 3/7 2 6/0 5 8");
        assert!(!reading.solvable && reading.unsure.len() >= 2, "{reading:?}");
        assert!(reading.warnings.iter().any(|warning| warning.contains("cannot reach the goal")));
    }
}

#[test]
fn two_cells_that_look_the_same_are_marked_and_solvability_decides() {
    for cells in [[0, 0, 2, 3, 4, 5, 6, 7, 8], [1, 1, 2, 3, 4, 5, 6, 7, 8]] {
        let reading = try_read(&rearranged(NUMBERS, cells), &ReadOptions::new()).unwrap();
        assert_eq!(reading.board.to_string(), BOARD);
        assert_eq!(reading.unsure, [Cell::new(0, 0), Cell::new(0, 1)]);
    }
}

#[test]
fn a_covered_tile_is_marked() {
    let mut image = pixels(NUMBERS);
    imageops::replace(&mut image, &RgbImage::from_pixel(70, 70, Rgb([200, 150, 130])), 203, 65);
    let reading = try_read(&image, &ReadOptions::new()).unwrap();
    assert!(reading.unsure.contains(&Cell::new(0, 2)), "{reading:?}");
}

#[test]
fn the_goal_numbers_the_pieces() {
    let size = Size::new(3, 3).unwrap();
    let goal = Goal::Board(Board::new(size, vec![8, 7, 6, 5, 4, 3, 2, 1, 0]).unwrap());
    let options = with_finished().size(None).goal(goal);
    assert_eq!(try_read(&pixels(PIECES), &options).unwrap().board.to_string(), "5 8 6/2 7 3/0 4 1");
}

#[test]
fn the_goal_says_which_piece_is_missing() {
    let mut finished = pixels(FINISHED);
    imageops::rotate180_in_place(&mut finished);
    let options = sized().goal(Goal::BlankFirst);
    let finished = Picture::decode(&jpeg(&finished, 1)).unwrap();
    for options in [options.clone().finished(finished), options] {
        let reading = try_read(&imageops::rotate180(&pixels(PIECES)), &options).unwrap();
        assert_eq!(reading.board.to_string(), "1 4 0/3 7 2/6 8 5");
    }
}

#[test]
fn corners_choose_between_two_boards() {
    let mut both = RgbImage::new(640, 340);
    imageops::replace(&mut both, &pixels(NUMBERS), 0, 0);
    imageops::replace(&mut both, &rearranged(NUMBERS, [0, 1, 2, 3, 4, 5, 7, 6, 8]), 320, 0);
    let first = try_read(&both, &ReadOptions::new()).unwrap();
    assert_eq!(first.board.to_string(), BOARD);
    assert_eq!(first.unsure, [Cell::new(2, 0), Cell::new(2, 1)]);
    assert!(first.warnings[0].contains("more than one board"));

    let options = ReadOptions::new().corners("345,55,600,64,595,310,352,305".parse::<Corners>().unwrap());
    assert_eq!(try_read(&both, &options).unwrap().board.to_string(), "4 1 3/7 2 6/5 0 8");
}

#[test]
fn rough_corners_are_refined_and_say_which_way_is_up() {
    let corners: Corners = "286,22, 283,285, 25,280, 36,35".parse().unwrap();
    for options in [with_finished(), sized()] {
        let reading = try_read(&imageops::rotate90(&pixels(PIECES)), &options.corners(corners)).unwrap();
        assert_eq!(reading.board.to_string(), BOARD);
        assert_near(reading.corners, [[280.0, 30.0], [280.0, 278.0], [32.0, 278.0], [32.0, 30.0]], 2.0);
    }
}

#[test]
fn exif_rotation_is_applied_and_webp_is_read() {
    let mut webp = Cursor::new(Vec::new());
    pixels(PIECES).write_to(&mut webp, ImageFormat::WebP).unwrap();
    for file in [jpeg(&imageops::rotate270(&pixels(PIECES)), 6), webp.into_inner()] {
        let picture = Picture::decode(&file).unwrap();
        assert_eq!((picture.width(), picture.height()), (320, 340));
        assert_eq!(read(&picture, &with_finished()).unwrap().board.to_string(), BOARD);
    }
}

#[test]
fn corners_are_in_the_pixels_of_a_picture_that_was_reduced() {
    let mut wide = RgbImage::from_pixel(2200, 400, Rgb([245; 3]));
    imageops::replace(&mut wide, &pixels(NUMBERS), 1800, 0);
    assert_near(try_read(&wide, &ReadOptions::new()).unwrap().corners, CORNERS.map(|[x, y]| [x + 1800.0, y]), 4.0);
}

#[test]
fn pictures_without_a_board_are_refused() {
    let mut random = fastrand::Rng::with_seed(2);
    let noise = RgbImage::from_fn(120, 90, |_, _| Rgb([0; 3].map(|_| random.u8(..))));
    for image in [pixels(FINISHED), noise, RgbImage::new(1, 1), RgbImage::new(3000, 2), RgbImage::new(2, 300)] {
        for options in [ReadOptions::new(), sized()] {
            assert_eq!(try_read(&image, &options), Err(PictureError::NoBoard), "{:?}", image.dimensions());
        }
    }
}

#[test]
fn options_that_do_not_fit_are_refused() {
    let error = |file, options: ReadOptions| try_read(&pixels(file), &options).unwrap_err();
    assert_eq!(error(NUMBERS, with_finished()), PictureError::NotTheFinishedPicture);
    assert_eq!(error(PIECES, with_finished().size(None)), PictureError::SizeNeeded);
    assert!(matches!(error(NUMBERS, sized().size(Size::new(13, 3).unwrap())), PictureError::SizeOutOfRange(_)));
    let small = Goal::Board(Goal::Standard.board(Size::new(2, 2).unwrap(), 1));
    assert!(matches!(error(NUMBERS, sized().goal(small)), PictureError::BadGoal(_)));
    let far: Corners = "0,0,1e30,0,1e30,1e30,0,1e30".parse().unwrap();
    assert!(matches!(error(NUMBERS, sized().corners(far)), PictureError::BadCorners(_)));
    for text in ["", "1,2,3", "0,0,1,1,2,2,3,3", "0,0,9,0,9,9,0,nan", "0,0,9,0,2,2,0,9"] {
        assert!(matches!(text.parse::<Corners>(), Err(PictureError::BadCorners(_))), "{text}");
    }
}

#[test]
fn damaged_and_oversized_files_are_refused() {
    let mut jpeg = jpeg(&pixels(NUMBERS), 1);
    for file in [NUMBERS, &jpeg] {
        for length in [12, 100, file.len() / 2] {
            assert!(matches!(Picture::decode(&file[..length]), Err(PictureError::Damaged(_))), "{length}");
        }
    }
    assert_eq!(Picture::decode(b"1 2 3/4 5 6/7 8 0").unwrap_err(), PictureError::UnknownFormat);
    assert!(matches!(Picture::from_rgba(2, 2, &[0; 15]), Err(PictureError::WrongPixelCount { .. })));

    let frame_header = jpeg.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    jpeg[frame_header + 5..][..4].copy_from_slice(&[0x23, 0x28, 0x23, 0x28]);
    assert_eq!(Picture::decode(&jpeg).unwrap_err(), PictureError::TooManyPixels { width: 9000, height: 9000 });
}

#[test]
fn json_has_the_documented_fields() {
    let reading = try_read(&rearranged(NUMBERS, [0, 0, 2, 3, 4, 5, 6, 7, 8]), &ReadOptions::new()).unwrap();
    let json = serde_json::to_value(&reading).unwrap();
    assert_eq!((&json["board"], &json["method"], &json["solvable"]), (&BOARD.into(), &"numbers".into(), &true.into()));
    assert_eq!(json["unsure"].to_string(), "[[0,0],[0,1]]");
    assert_eq!(serde_json::from_value::<Corners>(json["corners"].clone()).unwrap(), reading.corners);
    assert_eq!(json["corners"].to_string().parse(), Ok(reading.corners));
}
