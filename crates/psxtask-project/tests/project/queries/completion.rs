//! Completion and signatures, mostly in text that does not parse.

use super::*;

/// Puts text with a `|` in it before the `anchor` of a file, and gives the offset of the `|`.
fn type_in(buffers: &mut Buffers, game: &Game, path: &str, anchor: &str, typed: &str) -> usize {
    let text = game.read(path).replacen(anchor, &format!("{typed}\n{anchor}"), 1);
    buffers.set(path, &text.replace('|', ""));
    buffers.update().unwrap();
    text.find('|').expect(anchor)
}

/// Each case has what is typed, the text that a choice replaces, and names that are offered or,
/// after a `-`, are not.
#[track_caller]
fn assert_offers(path: &str, anchor: &str, cases: &[(&str, &str, &str)]) {
    let (game, mut faults) = (game(), Vec::new());
    let mut buffers = buffers(&game);
    for (typed, replaced, expected) in cases {
        let at = type_in(&mut buffers, &game, path, anchor, typed);
        let queries = buffers.queries();
        let found = queries.completions(path, at).unwrap_or_default();
        let names: Vec<_> = found.symbols.iter().map(|symbol| symbol.name.as_str()).collect();
        let holds = |name: &str| {
            name.strip_prefix('-').map_or(names.contains(&name), |it| !names.contains(&it))
        };
        let is_right =
            if expected.is_empty() { names.is_empty() } else { expected.split(' ').all(holds) };
        if !is_right || queries.text(path).unwrap()[found.span.clone()] != **replaced {
            faults.push(format!("{typed} gives {names:?} at {:?}", found.span));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_method_offers_what_the_checker_would_accept() {
    assert_offers(
        GUARD,
        "    self.loot.coins = left",
        &[
            ("self.|", "", "speed friend position ref REACH -wound -dog"),
            ("self.fr|", "fr", "friend"),
            ("self:|", "", "wound shout destroy -speed"),
            ("self.friend.friend:wo|", "wo", "wound"),
            ("self.loot.|", "", "coins mood -speed"),
            ("self.position.|", "", "x y z"),
            ("epok.|", "", "input spawn Vector3 Button Actor3D -pressed -Guard"),
            ("epok.input.|", "", "pressed held -spawn"),
            ("if epok.input.pressed(epok.Button.|", "", "Cross -pressed"),
            ("if left > 0 and self.|", "", "speed"),
            (
                "local x = 1 +\nfor i = 1, 2 do local y = |",
                "",
                "i left amount LIMIT Dog epok self -y",
            ),
            ("Guard.|", "", "Mode Loot REACH super -speed -LIMIT"),
            ("Guard.super.|", "", "begin_play -wound"),
            ("local loot = Guard.Loot({ co| = 1 })", "co", "coins mood"),
            ("epok.spawn(\"Dog\").|", "", "speed -friend"),
            ("epok.spawn(\"Ca|", "Ca", "Captain Alarm -epok.MeshComponent"),
            ("epok.request_scene('|')", "", "main cave"),
            ("epok.timer.after(1.0, \"|", "", "shout"),
            ("---@type ActorRef<|>\nlocal other", "", "Guard"),
            ("epok.log(\"self.|", "", ""),
            ("epok.log(\"a\"|", "", ""),
            ("-- self.|", "", ""),
            ("local |", "", ""),
        ],
    );
}

#[test]
fn declarations_offer_events_types_and_assets() {
    assert_offers(
        GUARD,
        "--- Takes a blow",
        &[
            ("function Guard:|", "", "tick end_play -begin_play -destroy"),
            ("Guard.armour = 1\nfunction Guard:tick(dt)\nif dt > 0 then\nself.|", "", "armour"),
            ("function Guard:open()\nend end\nfunction Guard:tick(dt) d|", "d", "dt"),
            ("---@|", "", "param async"),
            ("---@param x |\nfunction Guard:go(x) end", "", "Fixed Dog"),
            ("Guard.other = epok.|", "", "ActorRef Const"),
            ("Guard.other = Guard.Mode.|", "", "Idle Angry"),
            ("Guard.other = epok.AssetRef(\"|", "", "Texture Mesh"),
            (
                "Guard.other = epok.AssetRef(\"Texture\", \"assets/s|",
                "assets/s",
                "assets/skin.png -assets/patrol.toml",
            ),
        ],
    );
}

#[test]
fn a_scene_offers_keys_classes_properties_and_values() {
    assert_offers(
        SCENE,
        "[[actor]]\nname = \"rex\"",
        &[
            ("[[actor]]\n|", "", "class name position"),
            ("[[actor]]\nclass = \"|", "", "Guard Alarm Actor3D -MeshComponent"),
            ("[[actor]]\nclass = Gu|", "Gu", "Guard"),
            ("[[actor.component]]\nclass = \"Me|\"", "Me", "MeshComponent -Guard"),
            (
                "[[actor.component]]\nclass = \"MeshComponent\"\nproperties = { mesh = \"|",
                "",
                "cube -assets/skin.png",
            ),
            ("[[actor]]\nclass = \"Guard\"\nproperties = { |", "", "speed skin -dog"),
            ("[[actor]]\nclass = \"Guard\"\nproperties = { speed = 1, mo| }", "mo", "mode"),
            ("[[actor]]\nclass = \"Guard\"\n[actor.properties]\nmode = \"|\"", "", "Idle Angry"),
            ("[[actor]]\nclass = \"Guard\"\nproperties = { loot = { mood = \"|", "", "Idle"),
            (
                "[[actor]]\nclass = \"Guard\"\nproperties.skin = \"assets/|\"",
                "assets/",
                "assets/skin.png",
            ),
            (
                "[[actor]]\nclass = \"Guard\"\nproperties = { friend = \"|\" }",
                "",
                "chief chief.aide self -rex",
            ),
            ("[[actor]]\nclass = \"Guard\"\ncomponent = [{ class = \"|", "", "MeshComponent"),
            ("[[actor]]\nclass = \"Guard\"\nname = \"|\"", "", ""),
            ("# |", "", ""),
        ],
    );
}

#[test]
fn a_blueprint_offers_kinds_members_pins_and_nodes() {
    assert_offers(
        ALARM,
        "who = ",
        &[
            ("new = { node = \"|", "", "branch call"),
            ("new = { node = \"branch\", |", "", "then else inputs -next"),
            ("new = { node = \"branch\", then = \"|\" }", "", "yell slow"),
            ("new = { node = \"get\", name = \"guard.|", "", "speed -level"),
            ("new = { node = \"call\", function = \"epok.input.|", "", "pressed"),
            ("new = { node = \"call\", function = \"epok.wait\", inputs = { |", "", "seconds"),
            (
                "new = { node = \"call\", method = \"|\", inputs = { target = { from = \"who\" } } }",
                "",
                "wound",
            ),
            ("new = { node = \"not\", inputs = { value = { from = \"|", "", "who"),
        ],
    );
}

#[test]
fn an_open_call_tells_its_signature_and_the_parameter() {
    let game = game();
    let mut buffers = buffers(&game);
    for (typed, expected) in [
        ("self:wound(|", Some("amount: Int32")),
        ("self:wound(epok.to_int(1.0), |", Some("mood: Guard.Mode")),
        ("self.friend:wound(#{ 1, 2, |", Some("amount: Int32")),
        ("epok.log(\"a, (b\", epok.Vector3(1.0, |))", Some("y: Fixed")),
        ("epok.log(1, 2, 3, |", Some("...")),
        ("self:wound(1, 0) |", None),
    ] {
        let at = type_in(&mut buffers, &game, GUARD, "    self.loot.coins = left", typed);
        let parameter = buffers.queries().open_call(GUARD, at).map(|call| {
            let signature = &call.signatures[0];
            let index = signature.parameter_of(call.argument).unwrap();
            signature.label[signature.parameters[index].clone()].to_owned()
        });
        assert_eq!(parameter.as_deref(), expected, "{typed}");
    }
}

#[test]
fn a_file_that_never_parsed_has_its_members() {
    let game = game();
    game.write(CAPTAIN, game.read(CAPTAIN).replace("self.dog:shout()", "self. "));
    let snapshot = game.snapshot();
    let found = snapshot.queries().completions(CAPTAIN, offset(&game, CAPTAIN, "self.| ")).unwrap();
    assert_eq!([&found.symbols[0].name, &found.symbols[1].name], ["dog", "speed"]);
}

#[test]
fn any_text_can_be_asked_about_anywhere() {
    let (game, mut random) = (game(), fastrand::Rng::with_seed(22));
    let mut buffers = buffers(&game);
    let scraps = [
        "",
        ".",
        ":",
        "(",
        "\"",
        "'",
        "{",
        "]",
        "é",
        "\n",
        "\r",
        " end ",
        "--[[",
        "\\",
        "=",
        "---@param ",
    ];
    for _ in 0..300 {
        let (path, text) = FILES[random.usize(..FILES.len() - 1)];
        let start = random.usize(..=text.len());
        let end = (start + random.usize(..30)).min(text.len());
        let scrap = random.choice(scraps).unwrap();
        let (text, at) = ([&text[..start], scrap, &text[end..]].concat(), start + scrap.len());
        buffers.set(path, &text);
        buffers.update().unwrap();
        let queries = buffers.queries();
        let completed = queries.completions(path, at).map(|found| found.span);
        assert!(completed.is_none_or(|span| span.end == at && text.get(span).is_some()), "{text}");
        queries.open_call(path, at);
        if let Some((span, symbol)) = queries.symbol_at(path, at) {
            assert_eq!(text[span], symbol.name);
            queries.definition(&symbol);
        }
        buffers.close(path);
    }
}
