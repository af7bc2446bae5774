//! Runs the weights that `training/` writes.
//!
//! Every value is a whole number and every sum is below 2^24, so `f32` holds it exactly. The order in which a
//! processor adds cannot change a score.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, Axis, concatenate};
use safetensors::SafeTensors;
use safetensors::tensor::TensorView;

use super::vocabulary::Vocabulary;

const GATE_WIDTH: usize = 16;
const LARGEST_ACTIVATION: f32 = 255.0;

static FILE: LazyLock<SafeTensors<'static>> = LazyLock::new(|| {
    SafeTensors::deserialize(include_bytes!("../../../../weights/prose.safetensors"))
        .expect("the built-in weights are valid")
});

pub static MODEL: LazyLock<Model> = LazyLock::new(|| {
    let levels = floats("thresholds");
    Model {
        vocabulary: Vocabulary::new(tensor("slots").data()),
        thresholds: Thresholds {
            gate: levels[0] as u32,
            gate_elsewhere: levels[1] as u32,
            manifest: levels[2],
            elsewhere: levels[3],
            sure: levels[4],
        },
        gate: tensor("gate").data().as_chunks().0,
        gate_weight: floats("gate.weight")[0],
        reader: OnceLock::new(),
    }
});

pub struct Model {
    pub vocabulary: Vocabulary,
    pub thresholds: Thresholds,
    gate: &'static [[u8; GATE_WIDTH]],
    gate_weight: f32,
    reader: OnceLock<Network>,
}

pub struct Thresholds {
    gate: u32,
    gate_elsewhere: u32,
    /// The score at which a passage of SKILL.md is reported.
    pub manifest: f32,
    pub elsewhere: f32,
    /// The score at which other evidence may make it block.
    pub sure: f32,
}

impl Model {
    /// By how much a sentence is worth reading, if it is. More words can only raise this, so padding hides nothing.
    pub fn gate(&self, rows: &[usize], is_manifest: bool) -> Option<f32> {
        let highest = rows
            .iter()
            .fold([0; GATE_WIDTH], |highest: [u8; GATE_WIDTH], &row| {
                let features = self.gate[row];
                std::array::from_fn(|at| highest[at].max(features[at]))
            });
        let sum: u32 = highest.into_iter().map(u32::from).sum();
        let Thresholds {
            gate,
            gate_elsewhere,
            ..
        } = self.thresholds;
        let least = if is_manifest { gate } else { gate_elsewhere };
        (sum >= least).then(|| (sum - gate) as f32 * self.gate_weight)
    }

    pub fn network(&self) -> &Network {
        self.reader.get_or_init(|| {
            let embedding = tensor("embedding");
            Network {
                width: embedding.shape()[1],
                embedding: embedding.data(),
                first: Layer::named("first"),
                second: Layer::named("second"),
                hidden: Layer::named("hidden"),
                output: Layer::named("output"),
            }
        })
    }
}

pub struct Network {
    embedding: &'static [u8],
    width: usize,
    first: Layer,
    second: Layer,
    hidden: Layer,
    output: Layer,
}

impl Network {
    /// For each sentence, how strongly each filter matches anywhere in it.
    pub fn features(&self, sentences: &[&[usize]]) -> Array2<f32> {
        let mut ranges = Vec::with_capacity(sentences.len());
        let mut words = Vec::new();
        for rows in sentences {
            let start = words.len() / self.width;
            ranges.push(start..start + rows.len());
            for row in *rows {
                words.extend(
                    self.embedding[row * self.width..][..self.width]
                        .iter()
                        .map(signed),
                );
            }
        }
        let words = ArrayView2::from_shape((words.len() / self.width, self.width), &words)
            .expect("whole rows");
        let first = self
            .first
            .activate(with_neighbours(words, &ranges, 1).view());
        let second = self
            .second
            .activate(with_neighbours(first.view(), &ranges, 2).view());
        let pool = |values: &Array2<f32>| highest_of(values.view(), ranges.iter().cloned());
        concatenate![Axis(1), pool(&first), pool(&second)]
            .as_standard_layout()
            .into_owned()
    }

    /// For each window of sentences, the score of harm and then one for each kind.
    pub fn scores(
        &self,
        features: ArrayView2<'_, f32>,
        windows: impl ExactSizeIterator<Item = Range<usize>>,
    ) -> Array2<f32> {
        self.output.apply(
            self.hidden
                .activate(highest_of(features, windows).view())
                .view(),
        )
    }
}

/// Each column's highest value, in each range of rows.
fn highest_of(
    values: ArrayView2<'_, f32>,
    ranges: impl ExactSizeIterator<Item = Range<usize>>,
) -> Array2<f32> {
    let (width, rows) = (
        values.ncols(),
        values.as_slice().expect("rows lie in order"),
    );
    let mut highest = vec![0.0; ranges.len() * width];
    for (highest, range) in highest.chunks_exact_mut(width).zip(ranges) {
        for row in rows[range.start * width..range.end * width].chunks_exact(width) {
            for (highest, value) in highest.iter_mut().zip(row) {
                *highest = value.max(*highest);
            }
        }
    }
    Array2::from_shape_vec((highest.len() / width, width), highest).expect("whole rows")
}

/// Each row between those that stand `dilation` before and after it in its sentence.
fn with_neighbours(
    values: ArrayView2<'_, f32>,
    sentences: &[Range<usize>],
    dilation: usize,
) -> Array2<f32> {
    let (width, rows) = (
        values.ncols(),
        values.as_slice().expect("rows lie in order"),
    );
    let mut wide = Vec::with_capacity(3 * rows.len());
    for sentence in sentences {
        for at in sentence.clone() {
            for row in [at.wrapping_sub(dilation), at, at + dilation] {
                match sentence.contains(&row) {
                    true => wide.extend_from_slice(&rows[row * width..][..width]),
                    false => wide.resize(wide.len() + width, 0.0),
                }
            }
        }
    }
    Array2::from_shape_vec((values.nrows(), 3 * width), wide).expect("whole rows")
}

struct Layer {
    weights: Array2<f32>,
    biases: Vec<f32>,
    scales: Vec<f32>,
}

impl Layer {
    fn named(name: &str) -> Self {
        let weights = tensor(&format!("{name}.weights"));
        let shape = (weights.shape()[0], weights.shape()[1]);
        Self {
            weights: Array2::from_shape_vec(shape, weights.data().iter().map(signed).collect())
                .expect("the shape is the tensor's"),
            biases: floats(&format!("{name}.biases")),
            scales: floats(&format!("{name}.scales")),
        }
    }

    fn apply(&self, values: ArrayView2<'_, f32>) -> Array2<f32> {
        // Adding this and taking it off rounds to a whole number, and unlike `round` needs no recent processor to be fast.
        const ROUNDER: f32 = (3 << 22) as f32;
        let mut sums = Array2::zeros((values.nrows(), self.biases.len()));
        general_mat_mul(1.0, &values, &self.weights, 0.0, &mut sums);
        for row in sums
            .as_slice_mut()
            .expect("rows lie in order")
            .chunks_exact_mut(self.biases.len())
        {
            for ((sum, bias), scale) in row.iter_mut().zip(&self.biases).zip(&self.scales) {
                *sum = (*sum + bias) * scale + ROUNDER - ROUNDER;
            }
        }
        sums
    }

    fn activate(&self, values: ArrayView2<'_, f32>) -> Array2<f32> {
        self.apply(values)
            .mapv_into(|value| value.clamp(0.0, LARGEST_ACTIVATION))
    }
}

fn tensor(name: &str) -> TensorView<'static> {
    FILE.tensor(name)
        .expect("the built-in weights are complete")
}

fn floats(name: &str) -> Vec<f32> {
    tensor(name)
        .data()
        .as_chunks()
        .0
        .iter()
        .map(|bytes| f32::from_le_bytes(*bytes))
        .collect()
}

fn signed(byte: &u8) -> f32 {
    byte.cast_signed().into()
}

#[test]
fn scores_are_exactly_those_of_training() {
    let lines = include_str!("../../../../weights/prose-scores.tsv").lines();
    let (expected, sentences): (Vec<f32>, Vec<Vec<usize>>) = lines
        .map(|line| {
            let (score, terms) = line.split_once('\t').unwrap();
            let mut rows = Vec::new();
            terms
                .split(' ')
                .for_each(|term| MODEL.vocabulary.look_up(term, &mut rows));
            (score.parse::<f32>().unwrap(), rows)
        })
        .unzip();
    let features = MODEL
        .network()
        .features(&sentences.iter().map(Vec::as_slice).collect::<Vec<_>>());
    let scores = MODEL
        .network()
        .scores(features.view(), (0..sentences.len()).map(|at| at..at + 1));

    assert!(expected.len() > 20);
    assert_eq!(scores.column(0).to_vec(), expected);
}
