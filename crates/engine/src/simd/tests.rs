//! Every operation of every back end against the same on plain numbers.

use std::array::from_fn;

use super::*;
use crate::Rng;

/// A number with no bit, one bit or any bits.
fn number(rng: &mut Rng) -> u32 {
    match rng.below(3) {
        0 => 0,
        1 => 1 << rng.below(32),
        _ => (rng.below(1 << 16) << 16 | rng.below(1 << 16)) as u32,
    }
}

fn bits(lanes: impl DoubleEndedIterator<Item = bool>) -> u32 {
    lanes.rev().fold(0, |bits, lane| bits << 1 | u32::from(lane))
}

fn check_shorts<V: Shorts>([a, b, c]: [V; 3], lanes: impl Fn(V) -> Vec<u16>) {
    let check = |name: &str, result: V, plain: fn(u16, u16, u16) -> u16| {
        let [a, b, c] = [a, b, c].map(&lanes);
        let expected: Vec<_> = (0..a.len()).map(|k| plain(a[k], b[k], c[k])).collect();
        assert_eq!(lanes(result), expected, "{name}");
    };
    check("splat", V::splat(0x8421), |_, _, _| 0x8421);
    check("and", a.and(b), |a, b, _| a & b);
    check("or", a.or(b), |a, b, _| a | b);
    check("xor", a.xor(b), |a, b, _| a ^ b);
    check("without", a.without(b), |a, b, _| a & !b);
    check("add", a.add(b), |a, b, _| a.wrapping_add(b));
    check("sub", a.sub(b), |a, b, _| a.wrapping_sub(b));
    check("mul", a.mul(b), |a, b, _| a.wrapping_mul(b));
    check("min", a.min(b), |a, b, _| a.min(b));
    check("count_ones", a.count_ones(), |a, _, _| a.count_ones() as u16);
    check("if_zero", a.if_zero(b, c), |a, b, c| if a == 0 { b } else { c });
    check("single", a.single(), |a, _, _| if a.is_power_of_two() { a } else { 0 });
}

fn check_lanes<V: Lanes>(rng: &mut Rng) {
    let mut vectors = [V::splat(0); 3];
    for vector in &mut vectors {
        vector.lanes_mut().fill_with(|| number(rng) as u16);
    }
    check_shorts(vectors, |vector| vector.lanes().to_vec());
    assert_eq!(vectors[0].lanes().len(), V::LANES);
    assert_eq!(vectors[0].zero_lanes(), bits(vectors[0].lanes().iter().map(|&lane| lane == 0)));
    let (first, last) = vectors[0].zip(vectors[1]);
    for (zipped, start) in [(first, 0), (last, 4)] {
        let source = |lane: usize| vectors[lane % 2].lanes()[lane / 8 * 8 + start + lane % 8 / 2];
        assert_eq!(zipped.lanes(), Vec::from_iter((0..V::LANES).map(source)));
    }
}

fn check_table<V: Table>(rng: &mut Rng) {
    let turned = |entries: [u16; 9], down: usize, across: usize| -> [u16; 16] {
        from_fn(|lane| entries[(lane / 4 + down) % 3 * 3 + (lane % 4 + across) % 3])
    };
    let entries: [[u16; 9]; 3] = from_fn(|_| from_fn(|_| number(rng) as u16));
    let tables = entries.map(|entries| V::load(&turned(entries, 0, 0)));
    check_shorts(tables, |table| table.store().to_vec());
    let (across, down) = (tables[0].row_mates(), tables[0].column_mates());
    assert_eq!(
        [across.0, across.1, down.0, down.1].map(V::store),
        [(0, 1), (0, 2), (1, 0), (2, 0)].map(|(down, across)| turned(entries[0], down, across))
    );
    let odd = tables[0].or(V::splat(1));
    assert_eq!(Some(odd.least()), entries[0].iter().map(|entry| entry | 1).min());
    let mut sparse = [0; 9];
    sparse[rng.below(9)] = entries[0][0];
    assert_eq!(V::load(&turned(sparse, 0, 0)).is_zero(), entries[0][0] == 0);
}

fn packed<V: Words>(vector: V, chosen: u32) -> Vec<u32> {
    let mut lanes = vec![0; V::LANES];
    vector.pack(chosen, &mut lanes);
    lanes.truncate(chosen.count_ones() as usize);
    lanes
}

fn check_words<V: Words>(rng: &mut Rng) {
    let [a, b]: [Vec<u32>; 2] = from_fn(|_| (0..V::LANES).map(|_| number(rng)).collect());
    let (x, y, by) = (V::load(&a), V::load(&b), rng.below(32) as u32);
    let check = |name: &str, result: V, plain: &dyn Fn(u32, u32) -> u32| {
        let expected: Vec<_> = a.iter().zip(&b).map(|(&a, &b)| plain(a, b)).collect();
        assert_eq!(packed(result, (1 << V::LANES) - 1), expected, "{name}");
    };
    check("splat", V::splat(by), &|_, _| by);
    check("or", x.or(y), &|a, b| a | b);
    check("without", x.without(y), &|a, b| a & !b);
    check("but_lowest", x.but_lowest(), &|a, _| a & a.wrapping_sub(1));
    check("min", x.min(y), &|a, b| a.min(b));
    check("shift_left", x.shift_left(by), &|a, _| a << by);
    check("shift_right", x.shift_right(by), &|a, _| a >> by);
    assert_eq!(y.nonzero_lanes(), bits(b.iter().map(|&lane| lane != 0)));
    let chosen: Vec<_> = (0..V::LANES).filter(|&k| b[k] != 0).map(|k| a[k]).collect();
    assert_eq!(packed(x, y.nonzero_lanes()), chosen);
}

fn check_blocks<V: Blocks>(rng: &mut Rng) {
    check_words::<V>(rng);
    let [a, b]: [Vec<u32>; 2] = from_fn(|_| (0..V::LANES).map(|_| number(rng)).collect());
    let (x, y) = (V::load(&a), V::load(&b));
    let bytes = |vector: V| -> Vec<u8> {
        let mut lanes = vec![0; V::LANES];
        vector.store(&mut lanes);
        lanes.into_iter().flat_map(u32::to_le_bytes).collect()
    };
    let check = |name: &str, result: V, plain: &dyn Fn(usize) -> u32| {
        let expected: Vec<_> = (0..V::LANES).map(plain).flat_map(u32::to_le_bytes).collect();
        assert_eq!(bytes(result), expected, "{name}");
    };
    check("repeat", V::repeat(&a), &|k| a[k % 4]);
    check("and", x.and(y), &|k| a[k] & b[k]);
    check("add", x.add(y), &|k| a[k].wrapping_add(b[k]));
    check("mul", x.mul(y), &|k| a[k].wrapping_mul(b[k]));
    let table = bytes(x);
    assert_eq!(x.sum_bytes(), table.iter().map(|&byte| u32::from(byte)).sum::<u32>());
    assert!(
        bytes(x.ones_by_byte()).into_iter().eq(table.iter().map(|byte| byte.count_ones() as u8))
    );
    let index = |_| if rng.below(4) == 0 { 128 } else { rng.below(16) as u8 };
    let indices: Vec<u8> = (0..table.len()).map(index).collect();
    let lanes: Vec<_> = indices.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let entry = |(at, &index): (usize, &u8)| {
        if index == 128 { 0 } else { table[at / 16 * 16 + usize::from(index)] }
    };
    assert!(
        bytes(x.look_up(V::load(&lanes))).into_iter().eq(indices.iter().enumerate().map(entry))
    );
}

#[test]
fn every_back_end_computes_what_plain_numbers_do() {
    struct Check;
    impl Kernel for Check {
        type Output = ();

        fn run<V: Vectors>(self) {
            let mut rng = Rng::new(1, 0);
            for _ in 0..300 {
                check_lanes::<V::Lanes>(&mut rng);
                check_table::<V::Table>(&mut rng);
                check_words::<V::Words>(&mut rng);
                check_blocks::<V::Blocks>(&mut rng);
            }
        }
    }
    Backend::available().for_each(|backend| backend.run(Check));
}

#[test]
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
fn arm_runs_neon() {
    assert_eq!(Backend::best().name(), "NEON");
}
