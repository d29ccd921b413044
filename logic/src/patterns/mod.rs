//! Techniques that match a fixed pattern of candidates. They know cells only through the model's groups and peers.

pub(crate) mod als;
pub(crate) mod equal;
pub(crate) mod fish;
pub(crate) mod locked;
pub(crate) mod singles;
pub(crate) mod subsets;
pub(crate) mod sue_de_coq;
pub(crate) mod uniqueness;
pub(crate) mod wings;

pub(crate) use als::AlmostLockedSets;

use crate::search::{Flow, GO_ON};

/// Visits each way to choose `size` of the masks that are not empty, whose union has at most `most` bits.
/// `visit` gets the chosen indices as bits, and the union.
pub(crate) fn choose(masks: &[u64], size: usize, most: usize, visit: &mut dyn FnMut(u64, u64) -> Flow) -> Flow {
    fn extend(
        masks: &[u64],
        mut usable: u64,
        left: u32,
        most: u32,
        so_far: (u64, u64),
        visit: &mut dyn FnMut(u64, u64) -> Flow,
    ) -> Flow {
        if left == 0 {
            return visit(so_far.0, so_far.1);
        }
        while usable.count_ones() >= left {
            let index = usable.trailing_zeros() as usize;
            usable &= usable - 1;
            let union = so_far.1 | masks[index];
            if union.count_ones() <= most {
                extend(masks, usable, left - 1, most, (so_far.0 | 1 << index, union), visit)?;
            }
        }
        GO_ON
    }
    let fits = |mask: u64| u64::from(mask != 0 && mask.count_ones() as usize <= most);
    let usable = masks.iter().enumerate().fold(0, |usable, (index, &mask)| usable | fits(mask) << index);
    extend(masks, usable, size as u32, most as u32, (0, 0), visit)
}
