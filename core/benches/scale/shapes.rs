//! Code that is large in one way only, as generators write it. Each shape is planned for the commit that changes it.

use crate::support::{ask, git, run, scratch, timed};
use mctm_core::api::{Request, Tool, View};
use mctm_core::model::{Error, Result};

/// Paths below `src`, with their texts.
type Files = Vec<(String, String)>;

/// What there is a lot of, how many at first, and the files for that number and a version, 0 or 1.
type Shape = (&'static str, usize, fn(usize, usize) -> Files);

pub(crate) const ALL: [Shape; 18] = [
    ("lines of a method", 5_000, |n, v| {
        let mut rng = fastrand::Rng::with_seed(v as u64);
        one(format!("static int f(int x) {{\n{}return x; }}", each(n, |_| format!("x += {};", rng.u8(..20)))))
    }),
    ("calls of a method", 2_000, |n, v| {
        let calls = each(n, |i| format!("x += g{i}(x) + {v};"));
        one(format!(
            "static int f(int x) {{\n{calls}return x; }}\n{}",
            each(n, |i| format!("static int g{i}(int x) {{ return x; }}"))
        ))
    }),
    ("methods of a class", 2_000, |n, v| {
        with_f(each(n, |i| format!("static int g{i}() {{ return g{}() + {v}; }}", i + 1)))
    }),
    ("renamed methods", 1_000, |n, v| with_f(each(n, |i| format!("static int g{i}v{v}() {{ return {i}; }}")))),
    ("overloads", 1_000, |n, v| {
        with_f(each(n, |i| format!("static int visit(N{i} a) {{ return visit(a.next()) + {v}; }}")))
    }),
    ("retyped overloads", 1_000, |n, v| with_f(each(n, |i| format!("int visit(N{i}v{v} a) {{ return {i}; }}")))),
    ("constants in a chain", 2_000, |n, v| {
        with_f(each(n, |i| format!("static final int K{i} = K{} + {};", i + 1, v * usize::from(i + 1 == n))))
    }),
    ("strings in a chain", 2_000, |n, v| {
        with_f(each(n, |i| format!("static final String S{i} = S{} + \"{v}\";", i + 1)))
    }),
    ("fields", 2_000, |n, v| with_f(each(n, |i| format!("int f{i} = {v};")))),
    ("nested types", 1_000, |n, v| {
        with_f(each(n, |i| format!("static class N{i} {{ N{} next() {{ return new N{v}(); }} }}", i + 1)))
    }),
    ("imports", 1_000, |n, v| {
        let (imports, fields) = (each(n, |i| format!("import q{v}.N{i};")), each(n, |i| format!("N{i} f{i};")));
        let text = format!("package p;\n{imports}class A {{ static int f(int x) {{ return x; }}\n{fields}}}");
        vec![("main/java/p/A.java".into(), text)]
    }),
    ("tests of a class", 1_000, |n, v| {
        let test = |i| {
            format!(
                "static int f{i}; static int[] rows{i}() {{ return null; }}\n\
                 @org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.MethodSource(\"rows{i}\")\n\
                 void t{i}(int x) {{ f{i} = A.f(x); }}"
            )
        };
        let mut files = one(format!("static int f(int x) {{ return {v}; }}"));
        files.push(("test/java/p/WideTest.java".into(), format!("package p; class WideTest {{\n{}}}", each(n, test))));
        files
    }),
    ("subclasses", 500, |n, v| {
        let mut files = one("static int f(int x) { return new A().g(); } int g() { return 0; }".into());
        files.extend(
            (0..n).map(|i| class(&format!("S{i} extends A"), &format!("int g() {{ return super.g() + {v}; }}"))),
        );
        files
    }),
    ("classes in a chain", 200, |n, v| {
        let mut files = one("static int f(int x) { return C0.g(); }".into());
        let body = |i| if i + 1 < n { format!("C{}.g()", i + 1) } else { v.to_string() };
        files.extend((0..n).map(|i| class(&format!("C{i}"), &format!("static int g() {{ return {}; }}", body(i)))));
        files
    }),
    ("files that a commit edits", 500, |n, v| {
        with_users(n, |i| {
            Some(class(&format!("C{i}"), &format!("static final int K = {v}; static int g() {{ return K; }}")))
        })
    }),
    ("files that a commit moves", 500, |n, v| {
        let moved = |(path, text): (String, String)| (path.replace("main/java", ["main/java", "main/other"][v]), text);
        with_users(n, |i| Some(moved(class(&format!("C{i}"), "static int g() { return 1; }"))))
    }),
    ("files that a commit deletes", 500, |n, v| {
        with_users(n, |i| {
            (v == 0).then(|| class(&format!("C{i}"), &format!("static int g() {{ return C{}.g(); }}", i + 1)))
        })
    }),
    ("resources that a commit edits", 500, |n, v| {
        let mut files = with_f(each(n, |i| format!("String g{i}() {{ return \"/data/r{i}.txt\"; }}")));
        files.extend((0..n).map(|i| (format!("main/resources/data/r{i}.txt"), v.to_string())));
        files
    }),
];

fn each(count: usize, line: impl FnMut(usize) -> String) -> String {
    (0..count).map(line).map(|line| line + "\n").collect()
}

fn class(header: &str, members: &str) -> (String, String) {
    let name = header.split(' ').next().unwrap_or(header);
    (format!("main/java/p/{name}.java"), format!("package p;\nclass {header} {{\n{members}\n}}\n"))
}

fn one(members: String) -> Files {
    vec![class("A", &members)]
}

fn with_f(members: String) -> Files {
    one(members + "static int f(int x) { return K0; }")
}

/// Each of the classes `C0`, `C1` and so on has a test.
fn with_users(count: usize, class: impl Fn(usize) -> Option<(String, String)>) -> Files {
    let tests = (0..count).map(|i| test(&format!("C{i}"), "g()"));
    with_f(String::new()).into_iter().chain((0..count).filter_map(class)).chain(tests).collect()
}

fn test(class: &str, call: &str) -> (String, String) {
    let text = format!("package p; class {class}Test {{ @org.junit.jupiter.api.Test void a() {{ {class}.{call}; }} }}");
    (format!("test/java/p/{class}Test.java"), text)
}

/// The best of three plans, each with an empty cache.
pub(crate) fn seconds(files: fn(usize, usize) -> Files, size: usize) -> Result<f64> {
    let (dir, mut best) = (scratch()?, f64::MAX);
    let git = |arguments: &str| {
        run(git(dir.path())
            .args(["-c", "user.name=A", "-c", "user.email=a@example.com", "-c", "gc.auto=0"])
            .args(arguments.split(' ')))
    };
    git("init --quiet --initial-branch=main")?;
    for version in [0, 1] {
        git("rm -r --quiet --ignore-unmatch src")?;
        for (path, text) in files(size, version).into_iter().chain([test("A", "f(1)")]) {
            let path = dir.path().join("src").join(path);
            let written = std::fs::create_dir_all(path.with_file_name("")).and_then(|()| std::fs::write(&path, text));
            written.map_err(|error| Error::io("write", &path, error))?;
        }
        git("add --all").and_then(|()| git("commit --quiet --message=work"))?;
    }
    let plan = Request::new(View::Plan, Tool::Cli, dir.path().to_owned());
    for _ in 0..3 {
        let state = scratch()?;
        timed(&mut best, || ask(&plan, &[("stateDir", &state.path().to_string_lossy())]))?;
        if best > 2.0 {
            break;
        }
    }
    Ok(best)
}
