//! The assignment problem, for up to 64 words and values.

use crate::bits::{self, Mask};

/// A different bit for each domain, at the least price in all: the Hungarian method, by shortest paths.
pub fn cheapest_matching(domains: &[Mask], prices: &[[f32; 64]]) -> Option<[u8; 64]> {
    let (mut bit_of, mut owner, mut rebates, mut owned) = ([0u8; 64], [0u8; 64], [0f32; 64], 0 as Mask);
    let (mut distances, mut reached_from) = ([0f32; 64], [0u8; 64]);
    for start in 0..domains.len() {
        let (mut reached, mut finished, mut place, mut so_far): (Mask, Mask, _, _) = (0, 0, start, 0.0);
        let free = loop {
            for bit in bits::ones(domains[place] & !finished) {
                let distance = so_far + prices[place][bit] - rebates[bit];
                if reached >> bit & 1 == 0 || distance < distances[bit] {
                    (distances[bit], reached_from[bit]) = (distance, place as u8);
                }
            }
            reached |= domains[place];
            let bit = bits::ones(reached & !finished).min_by(|&a, &b| distances[a].total_cmp(&distances[b]))?;
            if owned >> bit & 1 == 0 {
                break bit;
            }
            (finished, place) = (finished | 1 << bit, usize::from(owner[bit]));
            so_far = distances[bit] - prices[place][bit] + rebates[bit];
        };
        bits::ones(finished).for_each(|bit| rebates[bit] += distances[bit] - distances[free]);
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
