//! Sharing items out among parts, so that each stratum keeps its shares and each family stays whole.

use std::cmp::Reverse;

use puzzledb_engine::Rng;

/// Items that must go to the same part.
pub(super) struct Families {
    /// Leads from each item towards the first of its family.
    elder: Vec<usize>,
}

impl Families {
    pub(super) fn apart(count: usize) -> Self {
        Self { elder: (0..count).collect() }
    }

    /// Joins the items that have the same key, and counts the keys that differ.
    pub(super) fn join_by(&mut self, keys: impl Iterator<Item = Option<u64>>) -> usize {
        let mut keyed: Vec<_> =
            keys.enumerate().filter_map(|(item, key)| Some((key?, item))).collect();
        keyed.sort_unstable_by_key(|&(key, _)| key);
        for [(key, item), (next_key, next)] in keyed.array_windows() {
            if key == next_key {
                let (a, b) = (self.eldest(*item), self.eldest(*next));
                self.elder[a.max(b)] = a.min(b);
            }
        }
        keyed.chunk_by(|one, next| one.0 == next.0).count()
    }

    fn eldest(&mut self, mut item: usize) -> usize {
        while self.elder[item] != item {
            self.elder[item] = self.elder[self.elder[item]];
            item = self.elder[item];
        }
        item
    }

    /// Each item after the eldest of its family, sorted.
    fn sorted(mut self) -> Vec<(usize, usize)> {
        let mut members: Vec<_> =
            (0..self.elder.len()).map(|item| (self.eldest(item), item)).collect();
        members.sort_unstable();
        members
    }
}

pub(super) struct Allotment {
    /// The part of each item.
    pub(super) parts: Vec<usize>,
    pub(super) largest_family: usize,
}

/// `strata` has the stratum of each item, numbered from 0, and `shares` add up to 1.
///
/// Each part has room for its share of each stratum. Families go first, the largest first, and single
/// items then fill what room is left. Each goes to a part where it fits, drawn in proportion to that
/// room, so that with no families any choice of items is as likely as another.
pub(super) fn allot(
    families: Families,
    strata: &[usize],
    shares: &[f64],
    rng: &mut Rng,
) -> Allotment {
    let mut room = rooms(strata, shares, rng);
    let members = families.sorted();
    let mut families: Vec<_> = members.chunk_by(|a, b| a.0 == b.0).collect();
    families.sort_by_key(|family| Reverse(family.len()));
    let (mut parts, mut weights) = (vec![0; strata.len()], Vec::new());
    for family in &families {
        let of_family = || family.iter().map(|&(_, item)| strata[item]);
        weights.clear();
        let mut least_cramped = (i64::MIN, 0);
        for (part, room) in room.iter_mut().enumerate() {
            let free: i64 = of_family().map(|stratum| room[stratum]).sum();
            of_family().for_each(|stratum| room[stratum] -= 1);
            let fits = of_family().all(|stratum| room[stratum] >= 0);
            of_family().for_each(|stratum| room[stratum] += 1);
            weights.push(if fits { free as usize } else { 0 });
            least_cramped = least_cramped.max((free, part));
        }
        let part = draw(&weights, rng).unwrap_or(least_cramped.1);
        for &(_, item) in *family {
            parts[item] = part;
            room[part][strata[item]] -= 1;
        }
    }
    Allotment { parts, largest_family: families.first().map_or(0, |family| family.len()) }
}

/// For each part, how many items of each stratum it takes. Places go one by one to the part that is
/// furthest behind its share, so what one stratum rounds off the next makes up.
fn rooms(strata: &[usize], shares: &[f64], rng: &mut Rng) -> Vec<Vec<i64>> {
    let mut sizes = vec![0; strata.iter().max().map_or(0, |last| last + 1)];
    strata.iter().for_each(|&stratum| sizes[stratum] += 1);
    let mut order: Vec<_> = sizes.iter().copied().enumerate().collect();
    rng.shuffle(&mut order);
    let (mut room, mut behind) =
        (vec![vec![0; sizes.len()]; shares.len()], vec![0.0; shares.len()]);
    for stratum in order.into_iter().flat_map(|(stratum, size)| std::iter::repeat_n(stratum, size))
    {
        behind.iter_mut().zip(shares).for_each(|(behind, share)| *behind += share);
        let part = (0..shares.len()).max_by(|&a, &b| behind[a].total_cmp(&behind[b])).unwrap_or(0);
        behind[part] -= 1.0;
        room[part][stratum] += 1;
    }
    room
}

/// An index, drawn in proportion to its weight.
fn draw(weights: &[usize], rng: &mut Rng) -> Option<usize> {
    let mut left = rng.below(weights.iter().sum());
    weights.iter().position(|&weight| left.checked_sub(weight).map(|rest| left = rest).is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn families_stay_whole_and_strata_keep_their_shares() {
        for seed in 0..200 {
            let rng = &mut Rng::new(seed, 0);
            let (count, shares) = (500 + rng.below(500), [0.7, 0.2, 0.1]);
            let strata: Vec<_> = (0..count).map(|_| rng.below(4)).collect();
            let keys = |rng: &mut Rng| -> Vec<_> {
                (0..count).map(|_| (rng.below(8) == 0).then(|| rng.below(100) as u64)).collect()
            };
            let (all_keys, mut families) = ([keys(rng), keys(rng)], Families::apart(count));
            for keys in &all_keys {
                let different = std::collections::BTreeSet::from_iter(keys.iter().flatten());
                assert_eq!(families.join_by(keys.iter().copied()), different.len());
            }
            let parts = allot(families, &strata, &shares, rng).parts;
            for keys in &all_keys {
                let mut homes = std::collections::BTreeMap::new();
                for (key, part) in keys.iter().zip(&parts).filter(|(key, _)| key.is_some()) {
                    assert_eq!(*homes.entry(key).or_insert(part), part, "seed {seed}");
                }
            }
            for (stratum, (part, share)) in
                (0..4).flat_map(|it| shares.iter().enumerate().map(move |part| (it, part)))
            {
                let of_stratum = || (0..count).filter(|&item| strata[item] == stratum);
                let taken = of_stratum().filter(|&item| parts[item] == part).count() as f64;
                assert!((taken - share * of_stratum().count() as f64).abs() < 2.0, "seed {seed}");
            }
        }
    }

    #[test]
    fn every_item_is_as_likely_to_be_drawn() {
        let mut drawn = [0; 10];
        for seed in 0..5000 {
            let parts =
                allot(Families::apart(10), &[0; 10], &[0.8, 0.2], &mut Rng::new(seed, 0)).parts;
            drawn.iter_mut().zip(parts).for_each(|(drawn, part)| *drawn += part);
        }
        assert!(drawn.iter().all(|count| (900..1100).contains(count)), "{drawn:?}");
    }
}
