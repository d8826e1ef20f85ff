//! Runs the small convolutional networks that `training/train.py` writes.

const FORMAT_VERSION: u8 = 2;
/// The sums of so many outputs at so many places are worked out together. They just fill the registers.
const LANES: usize = 16;
const PLACES: usize = 4;

type Lanes = [f32; LANES];

/// One or more pictures of the same size: values by picture, row, column and channel.
pub(super) struct Maps {
    pub height: usize,
    pub width: usize,
    pub values: Vec<f32>,
}

/// Convolutions without padding, with a ReLU between each two.
pub(super) struct Network(Vec<Layer>);

struct Layer {
    height: usize,
    width: usize,
    inputs: usize,
    stride: usize,
    outputs: usize,
    groups: Vec<Group>,
}

/// Some of a layer's outputs.
struct Group {
    bias: Lanes,
    /// By kernel row, kernel column and input.
    weights: Vec<Lanes>,
}

impl Network {
    /// After its version, the file has for each layer five bytes of shape, each output's bias, the step of each
    /// output's weights, and a signed byte for each weight.
    pub fn parse(file: &[u8]) -> Option<Network> {
        let mut rest = file.strip_prefix(&[FORMAT_VERSION])?;
        let mut layers = Vec::new();
        while let Some((shape, after)) = rest.split_first_chunk::<5>() {
            let [height, width, inputs, outputs, stride] = shape.map(usize::from);
            let (floats, after) = after.split_at_checked(8 * outputs)?;
            let (bytes, after) = after.split_at_checked(height * width * inputs * outputs)?;
            let floats: Vec<f32> = floats.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
            let (bias, steps) = floats.split_at(outputs);
            let weights =
                |row: &[u8], first| lanes(first, outputs, |output| f32::from(row[output] as i8) * steps[output]);
            let group = |first| Group {
                bias: lanes(first, outputs, |output| bias[output]),
                weights: bytes.chunks(outputs).map(|row| weights(row, first)).collect(),
            };
            let groups = (0..outputs).step_by(LANES).map(group).collect();
            layers.push(Layer { height, width, inputs, stride, outputs, groups });
            rest = after;
        }
        Some(Network(layers))
    }

    pub fn run(&self, mut maps: Maps) -> Maps {
        for (index, layer) in self.0.iter().enumerate() {
            let is_last = index + 1 == self.0.len();
            maps = convolve(layer, &maps, if is_last { f32::MIN } else { 0.0 });
        }
        maps
    }
}

/// The values from `first` on, and zeros from `end` on.
fn lanes(first: usize, end: usize, value: impl Fn(usize) -> f32) -> Lanes {
    std::array::from_fn(|lane| if first + lane < end { value(first + lane) } else { 0.0 })
}

/// A layer's outputs, none of them below `floor`. Nearly all of the time of reading numbers is spent here.
#[allow(unsafe_code)]
fn convolve(layer: &Layer, input: &Maps, floor: f32) -> Maps {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2(layer: &Layer, input: &Maps, floor: f32) -> Maps {
            convolve_inline(layer, input, floor)
        }
        // SAFETY: the processor has AVX2.
        return unsafe { with_avx2(layer, input, floor) };
    }
    convolve_inline(layer, input, floor)
}

#[inline(always)]
fn convolve_inline(layer: &Layer, input: &Maps, floor: f32) -> Maps {
    let Layer { inputs, stride, outputs, .. } = *layer;
    let height = (input.height - layer.height) / stride + 1;
    let width = (input.width - layer.width) / stride + 1;
    let pictures = input.values.len() / (input.height * input.width * inputs);
    let tops = (0..pictures).flat_map(|picture| (0..height).map(move |y| picture * input.height + y * stride));
    let corners: Vec<usize> = tops.flat_map(|top| (0..width).map(move |x| top * input.width + x * stride)).collect();

    let (mut values, span) = (vec![0.0; corners.len() * outputs], layer.width * inputs);
    for (corners, values) in corners.chunks(PLACES).zip(values.chunks_mut(PLACES * outputs)) {
        let corners: [usize; PLACES] = std::array::from_fn(|place| corners[place.min(corners.len() - 1)]);
        for (index, group) in layer.groups.iter().enumerate() {
            let mut sums = [group.bias; PLACES];
            for (row, weights) in group.weights.chunks_exact(span).enumerate() {
                let line = |place: usize| &input.values[(corners[place] + row * input.width) * inputs..][..span];
                sums = accumulate(sums, [line(0), line(1), line(2), line(3)], weights);
            }
            for (values, sums) in values.chunks_mut(outputs).zip(sums) {
                values[index * LANES..].iter_mut().zip(sums).for_each(|(value, sum)| *value = sum.max(floor));
            }
        }
    }
    Maps { height, width, values }
}

/// Adds each place's weighted values to its sums. The places are written out, so that the sums stay in registers.
#[inline(always)]
fn accumulate(sums: [Lanes; PLACES], lines: [&[f32]; PLACES], weights: &[Lanes]) -> [Lanes; PLACES] {
    let [mut a, mut b, mut c, mut d] = sums;
    let values = lines[0].iter().zip(lines[1]).zip(lines[2].iter().zip(lines[3]));
    for (((at_a, at_b), (at_c, at_d)), weights) in values.zip(weights) {
        add_weighted(&mut a, *at_a, weights);
        add_weighted(&mut b, *at_b, weights);
        add_weighted(&mut c, *at_c, weights);
        add_weighted(&mut d, *at_d, weights);
    }
    [a, b, c, d]
}

#[inline(always)]
fn add_weighted(sums: &mut Lanes, value: f32, weights: &Lanes) {
    for lane in 0..LANES {
        sums[lane] += value * weights[lane];
    }
}

/// The chance that a network means by a score.
pub(super) fn logistic(score: f32) -> f32 {
    1.0 / (1.0 + (-score).exp())
}
