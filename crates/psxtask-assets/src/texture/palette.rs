//! Palettes: exact when the colours fit, and otherwise chosen to keep the squared error low.

use super::picture::{BLENDS, TRANSPARENT, channels, from_channels, solid};

/// A texel and how often it occurs.
pub(super) type Count = (u16, u32);

/// The distinct texels, in ascending order.
pub(super) fn histogram(texels: &[u16]) -> Vec<Count> {
    let mut sorted = texels.to_vec();
    sorted.sort_unstable();
    sorted.chunk_by(u16::eq).map(|run| (run[0], run.len() as u32)).collect()
}

/// A palette of `length` colours, and each texel's index in it.
pub(super) fn index(texels: &[u16], histogram: &[Count], length: usize) -> (Vec<u16>, Vec<u16>) {
    let groups = if histogram.len() <= length {
        histogram.iter().map(|&(texel, _)| (texel, vec![texel])).collect()
    } else {
        quantise(histogram, length)
    };
    let mut palette = vec![TRANSPARENT; length];
    let mut indices = vec![0; 1 << 16];
    for (index, (color, members)) in groups.into_iter().enumerate() {
        palette[index] = color;
        for member in members {
            indices[usize::from(member)] = index as u16;
        }
    }
    (palette, texels.iter().map(|&texel| indices[usize::from(texel)]).collect())
}

/// Splits the cluster with the largest error at its mean until there are `length` clusters.
/// Returns each one's colour and members. Transparency keeps an entry to itself.
fn quantise(histogram: &[Count], length: usize) -> Vec<(u16, Vec<u16>)> {
    let (hidden, visible): (Vec<_>, Vec<_>) =
        histogram.iter().partition(|(texel, _)| *texel == TRANSPARENT);
    // Texels that blend share no entry with those that do not.
    let kinds = visible.chunk_by(|a: &Count, b: &Count| a.0 & BLENDS == b.0 & BLENDS);
    let mut clusters: Vec<_> = kinds.map(|members| Cluster::new(members.to_vec())).collect();
    while clusters.len() + hidden.len() < length {
        let splittable = (0..clusters.len()).filter(|&n| clusters[n].error() > 0.0);
        let by_error = |&a: &usize, &b: &usize| clusters[a].error().total_cmp(&clusters[b].error());
        let Some(worst) = splittable.max_by(by_error) else { break };
        let halves = clusters.swap_remove(worst).split();
        clusters.extend(halves);
    }
    let visible = clusters.into_iter().map(|cluster| {
        let color = from_channels(cluster.mean.map(|channel| channel.round() as u32));
        let color = if cluster.members[0].0 & BLENDS == 0 { solid(color) } else { color };
        (color, cluster.members.into_iter().map(|(texel, _)| texel).collect())
    });
    hidden.iter().map(|_| (TRANSPARENT, vec![TRANSPARENT])).chain(visible).collect()
}

/// Colours that will share a palette entry.
struct Cluster {
    members: Vec<Count>,
    mean: [f64; 3],
    /// The summed squared distance from the mean, for each channel.
    spread: [f64; 3],
}

impl Cluster {
    fn new(members: Vec<Count>) -> Self {
        let total = |term: &dyn Fn([f64; 3]) -> f64| -> f64 {
            let weighted =
                |&(texel, count): &Count| f64::from(count) * term(channels(texel).map(f64::from));
            members.iter().map(weighted).sum()
        };
        let weight = total(&|_| 1.0);
        let mean = [0, 1, 2].map(|n| total(&|color| color[n]) / weight);
        let spread = [0, 1, 2].map(|n| total(&|color| (color[n] - mean[n]) * (color[n] - mean[n])));
        Self { members, mean, spread }
    }

    fn error(&self) -> f64 {
        self.spread.iter().sum()
    }

    fn split(self) -> [Self; 2] {
        let wider = |a, b| if self.spread[b] > self.spread[a] { b } else { a };
        let axis = wider(wider(0, 1), 2);
        let below = |&(texel, _): &Count| f64::from(channels(texel)[axis]) < self.mean[axis];
        let (low, high) = self.members.iter().copied().partition(below);
        [Self::new(low), Self::new(high)]
    }
}
