//! The code that each accepted case becomes, as text to read.

use epok_codegen::{cpp, vm};
use expect_test::expect_file;

use crate::support::{Case, cases_folder};

/// `UPDATE_EXPECT=1` rewrites the snapshots.
#[test]
fn accepted_cases_give_their_snapshots() {
    for case in Case::all("accepted") {
        let (registry, compilation) = case.compile();
        let mut text = String::new();
        for body in &compilation.bodies {
            epok_ir::verify(&registry, body).unwrap();
            let class = registry.class(&body.class).unwrap();
            let vm::Class { definitions, chunk } = vm::class(&registry, body, false);
            let bodies = [
                ("lowered", epok_ir::lower(&registry, body).to_string()),
                ("C++", cpp::definitions(&registry, body)),
                ("Lua", chunk),
                ("bindings", definitions),
            ];
            let bodies = bodies.map(|(kind, code)| (format!("{}: {kind}", class.name), code));
            for (title, code) in cpp::headers(&registry, class).into_iter().chain(bodies) {
                text += &format!("==== {title}\n{code}\n");
            }
        }
        let name = case.path.with_extension("txt");
        expect_file![cases_folder().join("generated").join(name.file_name().unwrap())]
            .assert_eq(&text);
    }
}
