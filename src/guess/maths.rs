//! Sums that come out the same on every machine.
//!
//! Products are of whole numbers. The rest uses only the operations that IEEE 754 fixes exactly, in a fixed order, so
//! `exp`, `ln` and `tanh` are worked out here and not by the system's library.

use std::f32::consts::{LN_2, LOG2_E};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x16, i32x8, u8x32, u16x16};

/// A byte stands for a whole number this much smaller.
const OFFSET: i32 = 128;
/// Weights are multiplied so many at a time, so a row's length is a multiple of this.
const RUN: usize = 32;
/// So many rows share each reading of the vector.
const ROWS_AT_ONCE: usize = 4;

/// A run of a vector: its values at the even places, and those at the odd.
type Run = [[i16; RUN / 2]; 2];

/// A layer's weights, each in one byte.
pub struct Matrix {
    columns: usize,
    rows: Vec<Row>,
    weights: &'static [u8],
}

struct Row {
    scale: f32,
    bias: f32,
}

impl Matrix {
    /// Takes the next matrix from a file that training/network.py wrote.
    pub fn read(file: &mut &'static [u8]) -> Self {
        let mut take = |length: usize| file.split_off(..length).expect("the weights are whole");
        let [rows, columns] = [take(4), take(4)].map(|bytes| u32::from_le_bytes(bytes.as_chunks().0[0]) as usize);
        let row =
            |&[scale, bias]: &[[u8; 4]; 2]| Row { scale: f32::from_le_bytes(scale), bias: f32::from_le_bytes(bias) };
        let numbers = take(rows * 8).as_chunks().0;
        Self { columns, rows: numbers.as_chunks().0.iter().map(row).collect(), weights: take(rows * columns) }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn sum_of_rows(&self, rows: &[usize]) -> Vec<f32> {
        let mut sum = vec![0.0; self.columns];
        for &row in rows {
            let scale = self.rows[row].scale;
            for (total, &weight) in sum.iter_mut().zip(&self.weights[row * self.columns..]) {
                *total += (i32::from(weight) - OFFSET) as f32 * scale;
            }
        }
        sum
    }

    /// The product with a vector, which is given in parts, plus the bias.
    pub fn times(&self, parts: &[&[f32]]) -> Vec<f32> {
        let values = parts.concat();
        dispatch!(Level::new(), simd => self.times_with(simd, &values))
    }

    /// Inlined, so that it is compiled for each set of vector instructions.
    #[inline(always)]
    fn times_with<S: Simd>(&self, simd: S, values: &[f32]) -> Vec<f32> {
        // The bits of a positive number are in the same order as the number.
        let largest = f32::from_bits(values.iter().fold(0, |most, value| value.abs().to_bits().max(most)));
        let step = largest.max(1e-6) / 127.0;
        let per_step = 1.0 / step;
        let whole = |value: f32| (value * per_step + (OFFSET as f32 + 0.5)) as i16 - OFFSET as i16;
        let mut runs = vec![Run::default(); values.len() / RUN];
        for ([even, odd], run) in runs.iter_mut().zip(values.as_chunks::<RUN>().0) {
            for at in 0..RUN / 2 {
                (even[at], odd[at]) = (whole(run[2 * at]), whole(run[2 * at + 1]));
            }
        }
        let excess = OFFSET * runs.as_flattened().as_flattened().iter().map(|&value| i32::from(value)).sum::<i32>();

        let mut sums = vec![[0; ROWS_AT_ONCE]; self.height().div_ceil(ROWS_AT_ONCE)];
        for (sums, weights) in sums.iter_mut().zip(self.weights.as_chunks().0.chunks(ROWS_AT_ONCE * runs.len())) {
            *sums = products(simd, weights, &runs);
        }
        let scaled = |(sum, row): (&i32, &Row)| (sum - excess) as f32 * row.scale * step + row.bias;
        sums.as_flattened().iter().zip(&self.rows).map(scaled).collect()
    }
}

/// Of a few rows with a vector. Where the rows are too few, the last is taken again.
#[inline(always)]
fn products<S: Simd>(simd: S, weights: &[[u8; RUN]], vector: &[Run]) -> [i32; ROWS_AT_ONCE] {
    let length = vector.len();
    let row = |at: usize| &weights[(at * length).min(weights.len() - length)..][..length];
    let (rows, mut sums) = ([row(0), row(1), row(2), row(3)], [i32x8::splat(simd, 0); ROWS_AT_ONCE]);
    for (at, [even, odd]) in vector.iter().enumerate() {
        let (even, odd) = (i16x16::from_slice(simd, even), i16x16::from_slice(simd, odd));
        for row in 0..ROWS_AT_ONCE {
            let pairs: u16x16<S> = u8x32::from_slice(simd, &rows[row][at]).bitcast();
            sums[row] += simd.pairwise_dot_product_i16x16((pairs & 0xff).bitcast(), even)
                + simd.pairwise_dot_product_i16x16((pairs >> 8).bitcast(), odd);
        }
    }
    // `sum` would be a call, outside the vector code.
    let total = |row: usize| sums[row].as_slice().iter().copied().fold(0, i32::wrapping_add);
    [total(0), total(1), total(2), total(3)]
}

/// Adds a multiple of `values` to `sum`.
#[inline]
pub fn add(sum: &mut [f32], share: f32, values: &[f32]) {
    for (total, value) in sum.iter_mut().zip(values) {
        *total += share * value;
    }
}

/// The length must be a multiple of four.
#[inline]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; 4];
    for (a, b) in a.as_chunks::<4>().0.iter().zip(b.as_chunks::<4>().0) {
        sums = [sums[0] + a[0] * b[0], sums[1] + a[1] * b[1], sums[2] + a[2] * b[2], sums[3] + a[3] * b[3]];
    }
    (sums[0] + sums[2]) + (sums[1] + sums[3])
}

/// A Padé approximant, which is within 0.0001.
#[inline]
pub fn tanh(x: f32) -> f32 {
    let x = x.clamp(-4.97, 4.97);
    let square = x * x;
    x * (135_135.0 + square * (17_325.0 + square * (378.0 + square)))
        / (135_135.0 + square * (62_370.0 + square * (3_150.0 + square * 28.0)))
}

#[inline]
pub fn sigmoid(x: f32) -> f32 {
    0.5 + 0.5 * tanh(0.5 * x)
}

/// For `x` at most 0: a power of two, times a series for what is left.
#[inline]
pub fn exp(x: f32) -> f32 {
    let x = x.max(-80.0);
    let power = (x * LOG2_E - 0.5) as i32;
    let rest = x - power as f32 * LN_2;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0 + rest / 120.0))));
    series * f32::from_bits(((power + 127) as u32) << 23)
}

/// For `x` above 0: its exponent, plus a series for its mantissa.
pub fn ln(x: f32) -> f32 {
    let power = (x.to_bits() >> 23) as i32 - 127;
    let mantissa = f32::from_bits(x.to_bits() & 0x007f_ffff | 0x3f80_0000);
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let square = ratio * ratio;
    power as f32 * LN_2 + 2.0 * ratio * (1.0 + square * (1.0 / 3.0 + square * (0.2 + square / 7.0)))
}

/// Turns scores into probabilities.
pub fn softmax(mut scores: Vec<f32>) -> Vec<f32> {
    let most = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = exp(*score - most));
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
    scores
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_functions_agree_with_the_systems() {
        for x in (1..400).map(|step| step as f32 / 20.0) {
            assert!((tanh(x - 10.0) - (x - 10.0).tanh()).abs() < 1e-4, "tanh {x}");
            assert!((exp(-x) / (-x).exp() - 1.0).abs() < 1e-4, "exp {x}");
            assert!((ln(x) - x.ln()).abs() < 1e-4, "ln {x}");
        }
    }
}
