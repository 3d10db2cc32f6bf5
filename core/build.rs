//! Gives the core a digest of the code that reads sources, so that it never uses what other code has cached.

use std::hash::{DefaultHasher, Hash, Hasher};

const READERS: [&str; 3] = ["src/model", "src/java", "src/graph"];

fn main() -> std::io::Result<()> {
    let mut digest = DefaultHasher::new();
    for dir in READERS {
        println!("cargo::rerun-if-changed={dir}");
        for entry in walkdir::WalkDir::new(dir).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension().is_some_and(|it| it == "rs") {
                std::fs::read(path)?.hash(&mut digest);
            }
        }
    }
    println!("cargo::rustc-env=MCTM_READERS={:016x}", digest.finish());
    Ok(())
}
