//! Lists of sites in ascending order.

/// Those of the ascending `sites` that the ascending `others` lack.
pub(crate) fn missing_from<'a>(sites: &'a [u32], others: &'a [u32]) -> impl Iterator<Item = u32> + 'a {
    let mut next = 0;
    sites.iter().copied().filter(move |&site| {
        while next < others.len() && others[next] < site {
            next += 1;
        }
        next == others.len() || others[next] != site
    })
}

/// The sites whose value passes a test.
pub(crate) fn sites_where<T>(values: impl IntoIterator<Item = T>, holds: impl Fn(T) -> bool) -> Vec<u32> {
    (0..).zip(values).filter_map(|(site, value)| holds(value).then_some(site)).collect()
}

/// Whether one of some ascending sites is at most `near` from this one.
pub(crate) fn has_near(sites: &[u32], site: u32, near: u32) -> bool {
    sites.get(sites.partition_point(|other| other + near < site)).is_some_and(|&other| other <= site + near)
}
