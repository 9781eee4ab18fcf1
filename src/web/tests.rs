//! Generates the pages' types, `assets/web/wire.d.ts`, from those that the server sends and takes.

use std::collections::BTreeMap;
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

use super::camera::link::Fault;
use super::camera::status::CameraStatus;
use super::player::requests::{ActReply, ActRequest, GameView, ViewRequest};

const HEADING: &str = "// What the server and the pages say to each other.\n\
// `DRIFTWINK_WRITE_TYPES=1 cargo test --lib web::tests` writes this file.\n";

/// The declaration of every type that it visits and of all that those hold, by name.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Numbers, strings and containers have no file of their own, and need no declaration.
        if T::output_path().is_some() && self.1.insert(T::ident(&self.0), T::decl(&self.0)).is_none() {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_those_of_the_server() {
    let mut declarations = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    declarations.visit::<ViewRequest>();
    declarations.visit::<GameView>();
    declarations.visit::<ActRequest>();
    declarations.visit::<ActReply>();
    declarations.visit::<Fault>();
    declarations.visit::<CameraStatus>();
    let mut wanted = HEADING.to_owned();
    for declaration in declarations.1.values() {
        // Doc comments take lines of their own, and are left to the Rust types.
        let code = declaration.lines().filter(|line| !line.starts_with("/**") && !line.starts_with(" *"));
        wanted += &format!("\nexport {}\n", code.collect::<String>());
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/web/wire.d.ts");
    if std::env::var_os("DRIFTWINK_WRITE_TYPES").is_some() {
        crate::files::write(&path, wanted.as_bytes()).unwrap();
    }
    let found = String::from_utf8(crate::files::read(&path, 1 << 20).unwrap()).unwrap();
    assert!(found.lines().eq(wanted.lines()), "wire.d.ts is out of date. Its heading says how to write it again");
}
