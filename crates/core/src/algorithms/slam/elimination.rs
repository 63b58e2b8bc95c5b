//! Solves a sparse, symmetric system of 3 by 3 blocks, by Gaussian elimination.
//!
//! Taking out an unknown ties all its neighbours to each other. So the one with the fewest neighbours
//! goes first, and the system stays sparse.

use crate::algorithms::paths::OpenList;
use glam::{DMat3, DVec3};

#[derive(Clone)]
pub struct Row {
    pub diagonal: DMat3,
    /// The other blocks, in order of column.
    others: Vec<(usize, DMat3)>,
    pub right_side: DVec3,
}

impl Row {
    pub const EMPTY: Self =
        Self { diagonal: DMat3::ZERO, others: Vec::new(), right_side: DVec3::ZERO };

    pub fn add(&mut self, column: usize, block: DMat3) {
        match self.others.binary_search_by_key(&column, |other| other.0) {
            Ok(index) => self.others[index].1 += block,
            Err(index) => self.others.insert(index, (column, block)),
        }
    }

    fn neighbours(&self) -> u32 {
        self.others.len() as u32
    }
}

pub fn solve(mut rows: Vec<Row>) -> Vec<DVec3> {
    let mut waiting = OpenList::new(rows.iter().map(Row::neighbours).zip(0..));
    let (mut order, mut is_out) = (Vec::with_capacity(rows.len()), vec![false; rows.len()]);
    while let Some((count, unknown)) = waiting.pop::<u32>() {
        // A row is listed again whenever it changes.
        if is_out[unknown] || count != rows[unknown].neighbours() {
            continue;
        }
        let pivot = std::mem::replace(&mut rows[unknown], Row::EMPTY);
        let inverse = pivot.diagonal.inverse();
        for &(neighbour, block) in &pivot.others {
            let (row, factor) = (&mut rows[neighbour], -(block.transpose() * inverse));
            row.others.retain(|other| other.0 != unknown);
            row.diagonal += factor * block;
            row.right_side += factor * pivot.right_side;
            for &(column, other) in pivot.others.iter().filter(|it| it.0 != neighbour) {
                row.add(column, factor * other);
            }
            waiting.push(row.neighbours(), neighbour);
        }
        (rows[unknown], is_out[unknown]) = (pivot, true);
        order.push(unknown);
    }

    let mut solution = vec![DVec3::ZERO; rows.len()];
    for unknown in order.into_iter().rev() {
        let Row { diagonal, others, right_side } = &rows[unknown];
        let known: DVec3 = others.iter().map(|&(column, block)| block * solution[column]).sum();
        solution[unknown] = diagonal.inverse() * (right_side - known);
    }
    solution
}
