//! Bridges: straight lines between islands that see each other. One unknown covers all the links of a bridge.

use super::{HOLE, Kind, Lattice, Layer};
use crate::{Cell, Key};
use gridpuzzle_model::Var;

impl Lattice {
    /// The islands are in reading order.
    pub(crate) fn bridged(rows: usize, columns: usize, islands: impl Iterator<Item = Cell>) -> Self {
        let mut last_in_column = vec![None; columns];
        let mut last: Option<Cell> = None;
        let mut keys = Vec::new();
        for island in islands {
            let left = last.replace(island).filter(|left| left.row == island.row);
            let above = last_in_column[usize::from(island.column)].replace(island);
            keys.extend([left, above].into_iter().flatten().map(|other| Key::bridge(other, island)));
        }
        keys.sort_unstable();

        let mut lattice = Self::new(rows, columns, &[Layer::Bridges], &[]);
        lattice.len = keys.len();
        for table in &mut lattice.tables {
            table.first = 0;
            table.len = 0;
            table.numbers = vec![HOLE; table.rows * table.columns];
        }
        for (key, number) in keys.iter().zip(0..) {
            let Some([from, to]) = key.linked() else { continue };
            let table = &mut lattice.tables[usize::from(from.row != to.row)];
            let place = |cell: Cell| usize::from(cell.row) * table.columns + usize::from(cell.column);
            let stride = if table.kind == Kind::Across { 1 } else { table.columns };
            for link in (place(from)..place(to)).step_by(stride) {
                table.numbers[link] = number;
            }
            table.len += 1;
        }
        let keys: std::sync::Arc<[Key]> = keys.into();
        lattice.tables.iter_mut().for_each(|table| table.bridges = Some(keys.clone()));
        lattice
    }

    /// The bridge that could lie on the link between two neighbouring cells.
    #[doc(hidden)]
    pub fn bridge_over(&self, a: Cell, b: Cell) -> Option<Var> {
        let (kind, place) = Kind::of(Key::link(a, b)?);
        self.tables.iter().find(|table| table.kind == kind)?.number(place).map(Var::from_index)
    }
}
