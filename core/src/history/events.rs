//! What one commit did to classes and members. Names are hashed, which makes a long history quick to load.

use crate::java::diff::{ClassDiff, Side};
use crate::model::Name;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Events(pub(super) Vec<ClassEvent>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Key(#[serde(with = "postcard::fixint::le")] u64);

/// The path of a file, and the name of a class in it.
pub(super) type Place<T = Key> = (T, T);

/// Mining has the names, until a commit's events are sorted by them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ClassEvent<T = Key> {
    pub(super) old: Option<Place<T>>,
    pub(super) new: Option<Place<T>>,
    pub(super) churn: u32,
    pub(super) members: Vec<MemberEvent>,
}

/// A member that was added, edited or renamed. A removed one needs no event, since nobody will ask for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct MemberEvent {
    pub(super) key: Key,
    /// Its key before, unless it is new.
    pub(super) old: Option<Key>,
    pub(super) churn: u32,
}

impl Key {
    pub(super) fn of(name: &str) -> Self {
        Self(xxh3_64(name.as_bytes()))
    }
}

impl Events {
    pub fn of(diffs: &[ClassDiff]) -> Self {
        Self::hashed(diffs.iter().map(ClassEvent::of).collect())
    }

    pub(super) fn hashed(events: Vec<ClassEvent<Name>>) -> Self {
        let place = |(path, class): Place<Name>| (Key::of(&path), Key::of(&class));
        let hashed = |ClassEvent { old, new, churn, members }: ClassEvent<Name>| ClassEvent {
            old: old.map(place),
            new: new.map(place),
            churn,
            members,
        };
        Self(events.into_iter().filter(|event| event.new.is_some()).map(hashed).collect())
    }
}

impl ClassEvent<Name> {
    pub(super) fn of(diff: &ClassDiff) -> Self {
        let place = |side: Side| (side.path.into(), side.class.name.as_str().into());
        let members = diff.units.iter().filter_map(|unit| {
            let old = unit.old.map(|old| Key::of(&old.key));
            Some(MemberEvent { key: Key::of(&unit.new?.key), old, churn: unit.edit.churn })
        });
        Self { old: diff.old.map(place), new: diff.new.map(place), churn: diff.churn, members: members.collect() }
    }

    pub(super) fn is_add_or_remove(&self) -> bool {
        self.old.is_none() || self.new.is_none()
    }

    pub(super) fn path(&self) -> Option<&Name> {
        self.new.as_ref().or(self.old.as_ref()).map(|(path, _)| path)
    }
}
