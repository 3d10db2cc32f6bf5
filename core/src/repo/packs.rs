//! Packed objects, read with gitoxide. libgit2 has one lock for each pack, on which two threads would wait.

use gix_hash::{ObjectId, oid};
use gix_pack::Bundle;
use gix_pack::cache::{DecodeEntry, lru::MemoryCappedHashmap};
use gix_pack::data::decode::entry::ResolvedBase;
use gix_pack::data::{Entry, entry::Header};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// For each thread. It holds the delta bases of the file that is being mined.
const CACHE_BYTES: usize = 16 << 20;
/// git makes no longer chain, so a longer one is a cycle in a damaged pack.
const MOST_DELTAS: usize = 4096;

pub(super) struct Packs {
    /// The largest first.
    bundles: Vec<Bundle>,
    /// Each serves one thread at a time.
    idle: Mutex<Vec<Decoder>>,
}

struct Decoder {
    cache: MemoryCappedHashmap,
    inflate: gix_zlib::Inflate,
    object: Vec<u8>,
    base: Vec<u8>,
}

impl Packs {
    /// It refuses objects of more than `most_bytes`.
    pub(super) fn open(objects_dir: &Path, hash: gix_hash::Kind, most_bytes: usize) -> Self {
        let files = std::fs::read_dir(objects_dir.join("pack")).into_iter().flatten().flatten().map(|it| it.path());
        let indexes = files.filter(|path| path.extension().is_some_and(|it| it == "idx"));
        let mut bundles = Vec::from_iter(indexes.filter_map(|index| Bundle::at(index, hash).ok()));
        bundles.sort_by_key(|bundle| std::cmp::Reverse(bundle.index.num_objects()));
        for (id, bundle) in (0..).zip(&mut bundles) {
            (bundle.pack.id, bundle.pack.alloc_limit_bytes) = (id, Some(most_bytes));
        }
        Self { bundles, idle: Mutex::default() }
    }

    pub(super) fn forget_delta_bases(&self) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    pub(super) fn read(&self, id: &oid) -> Option<Vec<u8>> {
        let (bundle, offset) = self.bundles.iter().find_map(|bundle| Some((bundle, offset_in(bundle, id)?)))?;
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let taken = idle().pop();
        let mut decoder = taken.unwrap_or_else(|| {
            let (inflate, object, base) = Default::default();
            Decoder { cache: MemoryCappedHashmap::new(CACHE_BYTES), inflate, object, base }
        });
        let bytes = decoder.decode(bundle, offset).map(<[u8]>::to_vec);
        idle().push(decoder);
        bytes
    }
}

fn offset_in(bundle: &Bundle, id: &oid) -> Option<u64> {
    bundle.index.lookup(id).map(|at| bundle.index.pack_offset_at_index(at))
}

impl Decoder {
    /// One delta at a time. Given a whole chain, gitoxide caches its last link only, and inflates the first each time.
    fn decode(&mut self, bundle: &Bundle, mut offset: u64) -> Option<&[u8]> {
        let (Self { cache, inflate, object, base }, pack, mut deltas) = (self, &bundle.pack, Vec::new());
        let kind = loop {
            let entry = pack.entry(offset).ok().filter(|_| deltas.len() < MOST_DELTAS)?;
            if let Some((kind, _)) = cache.get(pack.id, entry.data_offset, object) {
                break kind;
            }
            offset = match entry.header {
                Header::OfsDelta { base_distance } => entry.checked_base_pack_offset(base_distance)?,
                Header::RefDelta { base_id } => offset_in(bundle, &base_id)?,
                _ => {
                    let kind = pack.decode_entry(entry.clone(), object, inflate, &|_, _| Ok(None), cache).ok()?.kind;
                    cache.put(pack.id, entry.data_offset, object, kind, 0);
                    break kind;
                }
            };
            deltas.push(entry);
        };
        for delta in deltas.into_iter().rev() {
            std::mem::swap(object, base);
            let resolve = |_: &oid, out: &mut Vec<u8>| {
                out.clone_from(base);
                Ok(Some(ResolvedBase::OutOfPack { kind, end: base.len() }))
            };
            // Only for this kind of delta does it ask for the base.
            let header = Header::RefDelta { base_id: ObjectId::null(bundle.index.object_hash()) };
            pack.decode_entry(Entry { header, ..delta }, object, inflate, &resolve, cache).ok()?;
        }
        Some(object)
    }
}
