use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use super::StopReason;

const HUGE_PAGE: usize = 2 << 20;

/// Below this, clearing a huge page costs more than it saves.
const MIN_FOR_HUGE_PAGES: usize = HUGE_PAGE / 4;

/// Zeroed bytes that we own, aligned for `u64`, on huge pages where the system grants them.
pub struct Pages {
    backing: Backing,
    len: usize,
}

enum Backing {
    Heap(Vec<u64>),
    #[cfg(not(target_family = "wasm"))]
    Mapped {
        map: memmap2::MmapMut,
        start: usize,
    },
}

impl Pages {
    /// The memory that so many bytes take.
    pub fn footprint(len: usize) -> usize {
        if len < MIN_FOR_HUGE_PAGES { len } else { len.checked_next_multiple_of(HUGE_PAGE).unwrap_or(len) }
    }

    /// Fails if the system refuses the memory.
    pub fn zeroed(len: usize) -> Result<Pages, StopReason> {
        #[cfg(not(target_family = "wasm"))]
        if len >= MIN_FOR_HUGE_PAGES {
            let map = memmap2::MmapMut::map_anon(len.next_multiple_of(HUGE_PAGE) + HUGE_PAGE)
                .map_err(|_| StopReason::Memory)?;
            // Refused advice costs only speed.
            #[cfg(target_os = "linux")]
            let _ = map.advise(memmap2::Advice::HugePage);
            let start = map.as_ptr().addr().next_multiple_of(HUGE_PAGE) - map.as_ptr().addr();
            return Ok(Pages { backing: Backing::Mapped { map, start }, len });
        }
        let mut words = Vec::new();
        words.try_reserve_exact(len.div_ceil(8)).map_err(|_| StopReason::Memory)?;
        words.resize(len.div_ceil(8), 0);
        Ok(Pages { backing: Backing::Heap(words), len })
    }

    /// The bytes as numbers. Their count must be a multiple of the number's size.
    #[inline]
    pub fn view<T: Pod>(&self) -> &[T] {
        bytemuck::cast_slice(self)
    }

    pub fn view_mut<T: Pod>(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(self)
    }
}

impl Deref for Pages {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.backing {
            Backing::Heap(words) => &bytemuck::cast_slice(words)[..self.len],
            #[cfg(not(target_family = "wasm"))]
            Backing::Mapped { map, start } => &map[*start..][..self.len],
        }
    }
}

impl DerefMut for Pages {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        match &mut self.backing {
            Backing::Heap(words) => &mut bytemuck::cast_slice_mut(words)[..self.len],
            #[cfg(not(target_family = "wasm"))]
            Backing::Mapped { map, start } => &mut map[*start..][..self.len],
        }
    }
}
