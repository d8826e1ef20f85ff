//! Whole readings of the fixtures, which `training/fixtures.py` draws, and of pictures made from them.

use image::codecs::jpeg::JpegEncoder;
use image::codecs::webp::WebPEncoder;
use image::{DynamicImage, ImageEncoder, Rgb, RgbImage, imageops};
use taquin_model::{Board, Cell, Goal, Size};
use taquin_picture::{Corners, Method, Picture, PictureError, ReadOptions, Reading, read};

const NUMBERS: &[u8] = include_bytes!("fixtures/numbers.png");
const PIECES: &[u8] = include_bytes!("fixtures/pieces.png");
const FINISHED: &[u8] = include_bytes!("fixtures/finished.png");
const DIGITS: &[u8] = include_bytes!("fixtures/digits.png");
const STYLES: &[u8] = include_bytes!("fixtures/styles.jpg");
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

/// Bare numbers in rows. A 0 is left empty.
fn written(width: usize, tiles: &[usize]) -> RgbImage {
    let digits = pixels(DIGITS);
    let mut image = RgbImage::from_pixel(52 * width as u32 + 20, 36 * (tiles.len() / width) as u32 + 20, Rgb([255; 3]));
    for (cell, tile) in tiles.iter().enumerate().filter(|(_, tile)| **tile != 0) {
        let text = tile.to_string();
        for (place, digit) in text.bytes().enumerate() {
            let glyph = imageops::crop_imm(&digits, 12 * u32::from(digit - b'0'), 0, 12, 20);
            let left = 36 + 52 * (cell % width) + 12 * place - 6 * text.len();
            imageops::replace(&mut image, &*glyph, left as i64, (18 + 36 * (cell / width)) as i64);
        }
    }
    image
}

fn shuffled(cells: usize) -> Vec<usize> {
    let mut tiles: Vec<usize> = (0..cells).collect();
    fastrand::Rng::with_seed(3).shuffle(&mut tiles);
    tiles
}

fn exif(orientation: u8) -> Vec<u8> {
    [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[orientation, 0, 0, 0, 0, 0, 0, 0][..]].concat()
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
    encoder.set_exif_metadata(exif(orientation)).unwrap();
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
        assert_eq!(reading.goal.to_string(), "1 2 3/4 5 6/7 8 0");
        assert!(reading.solvable && reading.unsure.is_empty() && reading.others.is_empty(), "{reading:?}");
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
fn digits_are_read_in_segments_by_hand_in_relief_over_a_picture_and_in_a_terminal() {
    let styles = pixels(STYLES);
    for style in 0..5 {
        let image = imageops::crop_imm(&styles, 160 * style, 0, 160, 160).to_image();
        assert_eq!(try_read(&image, &ReadOptions::new()).unwrap().board.to_string(), BOARD, "{style}");
    }
}

#[test]
fn every_size_up_to_the_limit_is_read_and_none_is_cut_down() {
    for (width, height) in [(2, 2), (2, 5), (14, 6), (20, 20)] {
        let tiles = shuffled(width * height);
        let board = try_read(&written(width, &tiles), &ReadOptions::new()).unwrap().board;
        assert_eq!(board.size(), Size::new(width, height).unwrap());
        assert!(board.tiles().iter().map(|&tile| usize::from(tile)).eq(tiles), "{board}");
    }
    for tiles in [shuffled(63), (1..63).chain([0]).collect()] {
        assert!(matches!(try_read(&written(21, &tiles), &ReadOptions::new()), Err(PictureError::BoardTooLarge)));
    }
    assert!(matches!(try_read(&written(4, &shuffled(16)), &sized()), Err(PictureError::OtherSize { .. })));
}

#[test]
fn a_number_in_line_with_the_largest_board_does_not_make_it_too_large() {
    let tiles = shuffled(60);
    let rows = tiles.chunks(20).zip([0, 77, 0]).flat_map(|(row, stray)| [row, &[stray]].concat());
    let reading = try_read(&written(21, &rows.collect::<Vec<_>>()), &ReadOptions::new()).unwrap();
    assert!(reading.board.tiles().iter().map(|&tile| usize::from(tile)).eq(tiles), "{reading:?}");
}

#[test]
fn any_number_may_be_missing() {
    let reading = try_read(&written(3, &[1, 2, 3, 4, 8, 6, 7, 0, 9]), &ReadOptions::new()).unwrap();
    assert_eq!([reading.board.to_string(), reading.goal.to_string()], ["1 2 3/4 8 6/7 0 9", "1 2 3/4 0 6/7 8 9"]);
    assert!(reading.solvable && reading.unsure.is_empty(), "{reading:?}");
}

#[test]
fn an_unsolvable_board_is_kept_and_said_to_be() {
    for (file, options, _) in each_method() {
        let reading = try_read(&rearranged(file, [1, 0, 2, 3, 4, 5, 6, 7, 8]), &options).unwrap();
        assert_eq!(reading.board.to_string(), "1 4 3/7 2 6/0 5 8");
        assert!(!reading.solvable && reading.unsure.is_empty(), "{reading:?}");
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
fn any_piece_may_be_missing() {
    let mut finished = pixels(FINISHED);
    imageops::rotate180_in_place(&mut finished);
    let with_finished = sized().finished(Picture::decode(&jpeg(&finished, 1)).unwrap());
    for options in [with_finished, sized(), sized().goal(Goal::BlankFirst)] {
        let reading = try_read(&imageops::rotate180(&pixels(PIECES)), &options).unwrap();
        assert_eq!([reading.board.to_string(), reading.goal.to_string()], ["1 4 0/3 7 2/6 8 5", "0 1 2/3 4 5/6 7 8"]);
    }
}

#[test]
fn several_boards_come_in_reading_order() {
    let mut page = RgbImage::new(640, 700);
    imageops::replace(&mut page, &pixels(NUMBERS), 0, 30);
    imageops::replace(&mut page, &rearranged(NUMBERS, [0, 1, 2, 3, 4, 5, 7, 6, 8]), 320, 0);
    imageops::replace(&mut page, &written(4, &shuffled(16)), 0, 400);
    let reading = try_read(&page, &ReadOptions::new()).unwrap();
    assert_eq!((reading.board.to_string().as_str(), reading.unsure.len(), reading.others.len()), (BOARD, 0, 2));
    let second = &reading.others[0];
    assert_eq!(second.board.to_string(), "4 1 3/7 2 6/5 0 8");

    assert_eq!(try_read(&page, &ReadOptions::new().corners(second.corners)).unwrap().board, second.board);
    assert_eq!(try_read(&page, &ReadOptions::new().pairs(true)).unwrap().goal, second.board);
    assert!(matches!(try_read(&pixels(NUMBERS), &sized().pairs(true)), Err(PictureError::NoSecondBoard)));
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
fn exif_rotation_is_applied_wherever_a_format_keeps_it() {
    let turned = imageops::rotate270(&pixels(PIECES));
    let (mut webp, mut png) = (Vec::new(), Vec::new());
    let mut encoder = WebPEncoder::new_lossless(&mut webp);
    encoder.set_exif_metadata([b"Exif\0\0", &exif(6)[..]].concat()).unwrap();
    turned.write_with_encoder(encoder).unwrap();

    let mut encoder = png::Encoder::new(&mut png, turned.width(), turned.height());
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&turned).unwrap();
    writer.write_chunk(png::chunk::eXIf, &exif(6)).unwrap();
    writer.finish().unwrap();
    for file in [jpeg(&turned, 6), webp, png] {
        let picture = Picture::decode(&file).unwrap();
        assert_eq!((picture.width(), picture.height()), (320, 340));
        assert_eq!(read(&picture, &with_finished()).unwrap().board.to_string(), BOARD);
    }
}

#[test]
fn corners_are_in_the_pixels_of_a_picture_that_was_reduced() {
    let mut wide = RgbImage::from_pixel(8200, 400, Rgb([245; 3]));
    imageops::replace(&mut wide, &pixels(NUMBERS), 7800, 0);
    assert_near(try_read(&wide, &ReadOptions::new()).unwrap().corners, CORNERS.map(|[x, y]| [x + 7800.0, y]), 4.0);
}

#[test]
fn pictures_without_a_board_are_refused() {
    let mut random = fastrand::Rng::with_seed(2);
    let noise = RgbImage::from_fn(120, 90, |_, _| Rgb([0; 3].map(|_| random.u8(..))));
    for image in [pixels(FINISHED), noise, RgbImage::new(1, 1), RgbImage::new(3000, 2), RgbImage::new(2, 300)] {
        for options in [ReadOptions::new(), sized()] {
            assert!(matches!(try_read(&image, &options), Err(PictureError::NoBoard)), "{:?}", image.dimensions());
        }
    }
}

#[test]
fn options_that_do_not_fit_are_refused() {
    let error = |file, options: ReadOptions| try_read(&pixels(file), &options).unwrap_err();
    assert!(matches!(error(NUMBERS, with_finished()), PictureError::NotTheFinishedPicture));
    assert!(matches!(error(PIECES, with_finished().size(None)), PictureError::SizeNeeded));
    assert!(matches!(error(PIECES, sized().size(Size::new(13, 3).unwrap())), PictureError::SizeOutOfRange(_)));
    let small = Goal::Board(Goal::Standard.board(Size::new(2, 2).unwrap(), 1));
    assert!(matches!(error(NUMBERS, sized().goal(small)), PictureError::GoalOfOtherSize { .. }));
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
    assert!(matches!(Picture::decode(b"1 2 3/4 5 6/7 8 0"), Err(PictureError::UnknownFormat)));
    assert!(matches!(Picture::decode(b"\0\0\0\x18ftypheic\0\0\0\0"), Err(PictureError::Heic)));
    assert!(matches!(Picture::decode_within(NUMBERS, 1 << 20), Err(PictureError::OutOfMemory)));
    assert!(matches!(Picture::from_rgba(2, 2, &[0; 15]), Err(PictureError::WrongPixelCount { .. })));

    let frame_header = jpeg.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    jpeg[frame_header + 5..][..4].copy_from_slice(&[0x3E, 0x80, 0x3E, 0x80]);
    assert!(matches!(Picture::decode(&jpeg), Err(PictureError::PixelsOutOfRange { width: 16_000, height: 16_000 })));
}

#[test]
fn json_has_the_documented_fields() {
    let reading = try_read(&rearranged(NUMBERS, [0, 0, 2, 3, 4, 5, 6, 7, 8]), &ReadOptions::new()).unwrap();
    let json = serde_json::to_value(&reading).unwrap();
    assert_eq!((&json["board"], &json["method"], &json["solvable"]), (&BOARD.into(), &"numbers".into(), &true.into()));
    assert_eq!(json["unsure"].to_string(), "[[0,0],[0,1]]");
    assert_eq!(serde_json::from_value::<Corners>(json["corners"].clone()).unwrap(), reading.corners);
    assert_eq!(json["corners"].to_string().parse().ok(), Some(reading.corners));
    assert_eq!((&json["goal"], json["others"].to_string().as_str()), (&"1 2 3/4 5 6/7 8 0".into(), "[]"));
}
