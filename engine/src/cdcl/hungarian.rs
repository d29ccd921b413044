//! The assignment problem, for up to 64 words and values.

use crate::bits::{self, Mask};

/// A different bit for each domain, at the least price in all: the Hungarian method, by shortest paths.
pub fn cheapest_matching(domains: &[Mask], prices: &[[f32; 64]]) -> Option<[u8; 64]> {
    let mut bit_of = [0u8; 64];
    let mut owner = [0u8; 64];
    let mut owned: Mask = 0;
    // The dual variables, which keep every reduced price from being negative.
    let mut potentials = [0f32; 64];
    let mut distances = [0f32; 64];
    let mut reached_from = [0u8; 64];
    for start in 0..domains.len() {
        // Dijkstra's search over bits, until it reaches one with no owner.
        let mut reached: Mask = 0;
        let mut finished: Mask = 0;
        let mut place = start;
        let mut so_far = 0.0;
        let free = loop {
            for bit in bits::ones(domains[place] & !finished) {
                let distance = so_far + prices[place][bit] - potentials[bit];
                if reached >> bit & 1 == 0 || distance < distances[bit] {
                    distances[bit] = distance;
                    reached_from[bit] = place as u8;
                }
            }
            reached |= domains[place];
            let bit = bits::ones(reached & !finished).min_by(|&a, &b| distances[a].total_cmp(&distances[b]))?;
            if owned >> bit & 1 == 0 {
                break bit;
            }
            finished |= 1 << bit;
            place = usize::from(owner[bit]);
            so_far = distances[bit] - prices[place][bit] + potentials[bit];
        };
        for bit in bits::ones(finished) {
            potentials[bit] += distances[bit] - distances[free];
        }
        // Augments along the path, from its end.
        owned |= 1 << free;
        let mut bit = free as u8;
        loop {
            let place = reached_from[usize::from(bit)];
            owner[usize::from(bit)] = place;
            bit = std::mem::replace(&mut bit_of[usize::from(place)], bit);
            if usize::from(place) == start {
                break;
            }
        }
    }
    Some(bit_of)
}

#[test]
fn it_is_as_cheap_as_brute_force() {
    use rand::{Rng, SeedableRng};
    fn least(domains: &[Mask], prices: &[[f32; 64]], taken: Mask) -> Option<f32> {
        let Some((domain, rest)) = domains.split_first() else { return Some(0.0) };
        let total = |bit: usize| Some(prices[0][bit] + least(rest, &prices[1..], taken | 1 << bit)?);
        bits::ones(domain & !taken).filter_map(total).min_by(f32::total_cmp)
    }
    let mut random = rand_pcg::Pcg32::seed_from_u64(0);
    for _ in 0..500 {
        let domains = [(); 6].map(|()| random.random_range(0..64));
        let prices = [(); 6].map(|()| [(); 64].map(|()| random.random_range(-9..9) as f32));
        let total = |bits: [u8; 64]| prices.iter().zip(bits).map(|(prices, bit)| prices[usize::from(bit)]).sum();
        assert_eq!(cheapest_matching(&domains, &prices).map(total), least(&domains, &prices, 0), "{domains:?}");
    }
}
