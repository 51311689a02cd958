//! Who gets the memory when not everything fits.

use super::promise::Priority;

/// Something that has memory, or wants some.
pub(crate) struct Claim<K> {
    pub(crate) key: K,
    pub(crate) priority: Priority,
    pub(crate) size: usize,
}

/// What to do about a shortage.
pub(crate) struct Plan<K> {
    /// Their users are to go without them.
    pub(crate) revoke: Vec<K>,
    /// There is room for them now.
    pub(crate) grant: Vec<K>,
}

/// Serves the `waiting` in order, from free memory and from the `holders` that they outrank.
///
/// `free` is below zero when the ceiling was lowered. `coming` bytes were revoked earlier, and are not free yet.
pub(crate) fn plan<K: Ord>(
    mut waiting: Vec<Claim<K>>,
    mut holders: Vec<Claim<K>>,
    mut free: isize,
    coming: usize,
) -> Plan<K> {
    let order = |a: &Claim<K>, b: &Claim<K>| (a.priority, &a.key).cmp(&(b.priority, &b.key));
    waiting.sort_unstable_by(order);
    holders.sort_unstable_by(|a, b| order(b, a));
    // What revoking the first so many holders would bring, with what is coming anyway.
    let mut gains = vec![coming.cast_signed()];
    holders.iter().for_each(|holder| gains.push(gains[gains.len() - 1] + holder.size.cast_signed()));
    let holders_for = |lack: isize| gains.partition_point(|&gain| gain < lack);

    let (mut revoked, mut grant) = (holders_for(-free).min(holders.len()), Vec::new());
    for claim in waiting {
        let left = free - claim.size.cast_signed();
        let needed = holders_for(-left);
        let is_entitled = || holders.get(needed - 1).is_some_and(|holder| claim.priority.outranks(holder.priority));
        if needed <= revoked || is_entitled() {
            // The room is kept for it even if it must wait until the holders have let go.
            (free, revoked) = (left, revoked.max(needed));
            grant.extend((left >= 0).then_some(claim.key));
        }
    }
    Plan { revoke: holders.into_iter().take(revoked).map(|holder| holder.key).collect(), grant }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn claims(claims: &[(&'static str, bool, f32, usize)]) -> Vec<Claim<&'static str>> {
        let claim = |&(key, is_seen, metres, size): &(_, _, f32, _)| Claim {
            key,
            priority: Priority::new(is_seen, metres * metres),
            size,
        };
        claims.iter().map(claim).collect()
    }

    fn outcome(waiting: &[(&'static str, bool, f32, usize)], free: isize, coming: usize) -> [Vec<&'static str>; 2] {
        let holders = claims(&[("near", true, 2.0, 10), ("far", true, 50.0, 10), ("behind", false, 1.0, 10)]);
        let Plan { revoke, grant } = plan(claims(waiting), holders, free, coming);
        [revoke, grant]
    }

    #[test]
    fn the_unseen_give_way_first_and_then_the_far() {
        assert_eq!(outcome(&[("hat", true, 5.0, 10)], 0, 0), [vec!["behind"], vec![]]);
        assert_eq!(outcome(&[("hat", true, 5.0, 15)], 0, 0), [vec!["behind", "far"], vec![]]);
        assert_eq!(outcome(&[], -11, 0), [vec!["behind", "far"], vec![]]);
    }

    #[test]
    fn nobody_gives_way_in_vain_or_twice() {
        assert_eq!(outcome(&[("hat", true, 5.0, 25)], 0, 0), [[""; 0], []]);
        assert_eq!(outcome(&[("hat", true, 45.0, 15)], 0, 0), [[""; 0], []]);
        assert_eq!(outcome(&[("hat", false, 0.1, 5)], 0, 0), [[""; 0], []]);
        assert_eq!(outcome(&[("hat", true, 5.0, 10)], 0, 10), [[""; 0], []]);
    }

    #[test]
    fn free_memory_goes_to_the_nearest_and_is_kept_for_them() {
        assert_eq!(outcome(&[("cap", false, 1.0, 4), ("hat", true, 5.0, 5)], 6, 0), [vec![], vec!["hat"]]);
        assert_eq!(outcome(&[("cap", false, 1.0, 4), ("hat", true, 5.0, 15)], 6, 0), [vec!["behind"], vec![]]);
    }
}
