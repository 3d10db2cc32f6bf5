//! Gives the core its version, and a digest of the code that reads sources, so that it never uses what other code has
//! cached.

use std::hash::{DefaultHasher, Hasher};

const READERS: [&str; 3] = ["src/model", "src/java", "src/graph"];

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=../pom.xml");
    let pom = std::fs::read_to_string("../pom.xml")?;
    let version = pom.split_once("<revision>").and_then(|(_, rest)| rest.split('<').next());
    println!("cargo::rustc-env=MCTM_VERSION={}", version.expect("pom.xml states the version as <revision>"));

    let mut digest = DefaultHasher::new();
    for dir in READERS {
        println!("cargo::rerun-if-changed={dir}");
        for entry in walkdir::WalkDir::new(dir).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension().is_some_and(|it| it == "rs") {
                digest.write(&std::fs::read(path)?);
            }
        }
    }
    println!("cargo::rustc-env=MCTM_READERS={:016x}", digest.finish());
    Ok(())
}
