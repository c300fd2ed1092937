// The values of the selected actors, or the settings of a file.

import { current, fileName, propertiesOf, shortName } from "../classes";
import { isStopped, move, useDebug } from "../debug/debugging";
import { editActors, setValues } from "../edits";
import { TextInput } from "../form/inputs";
import { HelpBox, Row, Section } from "../form/Row";
import type { Actor, Json, Property, Thing } from "../protocol";
import { control } from "../screen/playing";
import { addComponent, describe } from "../shell/actorActions";
import { openFile } from "../shell/documents";
import { shownActors, state, useEditor } from "../store";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Icon } from "../ui/Icon";
import { actorIcon, classIcon } from "../ui/icons";
import { Place } from "../ui/Place";
import { FileInspector } from "./FileInspector";

/** An actor or one of its components. */
interface Target {
  actor: Actor;
  thing: Thing;
}

export function Inspector() {
  const all = useEditor(shownActors);
  const selection = useEditor((now) => now.selection);
  const inspected = useEditor((now) => now.inspected);
  useEditor((now) => now.classes);
  const chosen = new Set(selection);
  const actors = all.filter((actor) => chosen.has(actor.name));
  if (!inspected && !actors.length) return <Empty>Select an actor or a file.</Empty>;
  return (
    <>
      <div className="scroll form">
        {inspected ? (
          <FileInspector key={inspected} path={inspected} />
        ) : (
          <Actors key={selection.join()} actors={actors} />
        )}
      </div>
      <HelpBox />
    </>
  );
}

function Actors({ actors }: { actors: Actor[] }) {
  const [first] = actors;
  if (!first) return null;
  const names = actors.map((actor) => actor.name);
  const isLive = first.origin === "live";
  const own = actors.map((actor) => ({ actor, thing: actor }));
  const type = state().classes.get(first.class);
  const isOneClass = actors.every((actor) => actor.class === first.class);
  const isPlace = (property: Property) => type?.places.includes(property) ?? false;
  return (
    <>
      <div className="bar heading">
        <Icon name={actorIcon(first)} />
        {actors.length === 1 &&
        (first.origin === "table" || first.origin === "script") &&
        !first.name.includes(`${first.parent}.`) ? (
          <TextInput
            className="grow"
            label="Name"
            value={first.name}
            onCommit={(name) =>
              editActors(`Rename ${first.name}`, { action: "rename", actor: first.name, name })
            }
          />
        ) : (
          <h2 className="grow">{describe(names)}</h2>
        )}
        {isLive && <span className="tag live">live</span>}
        {isOneClass && type?.file && (
          <Button
            icon="code"
            label={`Edit ${fileName(type.file)}`}
            onClick={() => openFile(type.file ?? "")}
          />
        )}
      </div>
      <Properties name="Transform" icon="move" targets={own} filter={isPlace} />
      <Properties
        name={isOneClass ? shortName(first.class) : "Shared"}
        icon="code"
        doc={type?.doc}
        targets={own}
        filter={(it) => !isPlace(it)}
      />
      {first.components.map(({ name, class: kind }) => {
        const targets = actors.flatMap((actor) =>
          actor.components.filter((it) => it.name === name).map((thing) => ({ actor, thing })),
        );
        const remove = () =>
          editActors(`Remove ${name}`, {
            action: "remove_component",
            actors: names,
            component: name,
          });
        return (
          targets.length >= actors.length && (
            <Section
              key={name}
              name={name}
              icon={classIcon(kind)}
              doc={state().classes.get(kind)?.doc}
              onRemove={targets.every((it) => it.thing.is_own) ? remove : undefined}
            >
              {shared(targets).map((property) => (
                <Value key={property.name} {...{ targets, property }} />
              ))}
            </Section>
          )
        );
      })}
      {!isLive && (
        <Button className="wide" icon="add" onClick={addComponent}>
          Add a component
        </Button>
      )}
    </>
  );
}

/** The properties that all of the targets have. Only a running game shows the hidden ones. */
function shared(targets: Target[]): Property[] {
  const [first = [], ...others] = [...new Set(targets.map(({ thing }) => thing.class))].map(
    propertiesOf,
  );
  const isShared = ({ name, type }: Property) =>
    others.every((list) => list.some((it) => it.name === name && it.type === type));
  return first.filter(
    (it) => isShared(it) && (!it.is_hidden || targets[0]?.actor.origin === "live"),
  );
}

function Properties(props: {
  name: string;
  icon: "move" | "code";
  doc?: string;
  targets: Target[];
  filter: (property: Property) => boolean;
}) {
  const { targets, filter, ...section } = props;
  const properties = shared(targets).filter(filter);
  return (
    properties.length > 0 && (
      <Section {...section}>
        {properties.map((property) => (
          <Value key={property.name} {...{ targets, property }} />
        ))}
      </Section>
    )
  );
}

function Value({ targets, property }: { targets: Target[]; property: Property }) {
  const { name, type, doc, schema } = property;
  const sets = targets.flatMap(({ thing }) => thing.values[name] ?? []);
  const isLive = targets[0]?.actor.origin === "live";
  const write = (label: string, next: (thing: Thing) => Json | undefined) => {
    const edits = targets.map(({ actor, thing }) => ({
      actor: actor.name,
      component: thing === actor ? undefined : thing.name,
      property: name,
      value: next(thing),
    }));
    if (!isLive) return setValues(`${label} ${name}`, edits);
    const set = ({ actor, component, value = null }: (typeof edits)[number]) =>
      control("game", {
        action: "set",
        object: component ? `${actor}/${component}` : actor,
        property: name,
        value,
      });
    return Promise.all(edits.map(set));
  };
  const isHalted = useDebug(isStopped);
  const trace = () => {
    const { actor, thing } = targets[0] as Target;
    return move({
      motion: "last_change",
      object: thing === actor ? actor.name : `${actor.name}/${thing.name}`,
      path: name,
    });
  };
  const [set] = sets;
  const source = isLive ? (
    "In the running game. A change here is not saved."
  ) : set ? (
    <>
      {set.is_own ? "Set at" : "Inherited from"} <Place location={{ ...set, column: 1 }} />
    </>
  ) : (
    "The class's default"
  );
  return (
    <Row
      {...{ name, type, doc, schema, source }}
      origin={sets.some((it) => it.is_own) ? "own" : set && !isLive ? "inherited" : "default"}
      values={targets.map(({ thing }) => current(thing, name))}
      onChange={(change) => write("Set", (thing) => change(current(thing, name)))}
      onReset={() => write("Reset", () => undefined)}
      onTrace={isLive && isHalted && targets.length === 1 ? trace : undefined}
    />
  );
}
