//! Where scripts name classes, assets and scenes.

use epok_model::{Named, Profile};

use crate::support::{Case, words};

#[test]
fn every_use_of_a_class_name_is_inside_a_mention() {
    let members = "---@enum Cube.Mode\nCube.Mode = { Idle = 0 }\nCube.MAX = epok.Const(3)\n\
        Cube.mode = Cube.Mode.Idle\nCube.was = epok.Enum(Cube.Mode, 'Idle')\nCube.n = Cube.MAX\n\
        Cube.other = epok.ActorRef(Cube)\n\
        ---@param a ActorRef<Cube>\n---@param b Cube.Mode\n---@return Cube\n\
        function Cube:pick(a, b)\n---@type Cube\nlocal made = epok.spawn('Cube')\n\
        for each in epok.actors('Cube') do self.n = Cube.MAX end\n\
        Cube.super.destroy(self)\nreturn made\nend";
    let case = Case::cube(Profile::Two, members);
    assert_eq!(case.diagnostics(), "");
    let (mentions, mut at) = (case.compile().1.mentions, 0);
    for word in words(&case.scripts[0].1) {
        let cube = Named::Class("Cube".into());
        let is_mentioned = mentions.iter().any(|m| m.named == cube && m.span.contains(&at));
        assert!(word != "Cube" || is_mentioned, "{}", &case.scripts[0].1[at..]);
        at += word.len();
    }
}

#[test]
fn assets_and_scenes_are_mentioned_despite_errors() {
    let members = "Cube.skin = epok.AssetRef('Texture', 'assets/a.png')\nCube.n = 0\n\
        function Cube:go() local Cube = 1 self.n = Cube oops()\n\
        epok.request_scene('cave') epok.request_scene(1) epok.request_scene(self.n) end";
    let case = Case::cube(Profile::Two, members);
    let mentions = case.compile().1.mentions.into_iter();
    let (classes, others): (Vec<_>, Vec<_>) = mentions
        .map(|mention| (&case.scripts[0].1[mention.span], mention.named))
        .partition(|(_, named)| matches!(named, Named::Class(_)));
    let expected = [
        ("'assets/a.png'", Named::Asset("assets/a.png".into())),
        ("'cave'", Named::Scene("cave".into())),
        ("1", Named::SceneIndex(Some(1))),
        ("self.n", Named::SceneIndex(None)),
    ];
    assert_eq!(others, expected);
    // The head, its parent, three members and the `return`, but not the local.
    assert_eq!(classes.len(), 6);
}
