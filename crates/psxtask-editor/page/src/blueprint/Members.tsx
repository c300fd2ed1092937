// A Blueprint's graphs and variables, and the details of what is selected.

import { propertiesOf, stem } from "../classes";
import { ask } from "../connection";
import { Row } from "../form/Row";
import type { Json, Schema } from "../protocol";
import { report, state } from "../store";
import { Button } from "../ui/Button";
import { askText, choose } from "../ui/dialogs";
import { editBlueprint, type OpenGraph } from "./graph";
import { colorOf } from "./nodes";
import type { BlueprintView, GraphEdit, GraphNode, Pin, Signature, Variable } from "./protocol";

const TEXT: Schema = { type: "string" };
const SWITCH: Schema = { type: "boolean" };
const PARAMETERS: Schema = {
  type: "array",
  items: {
    type: "object",
    required: ["name", "type"],
    properties: { name: { ...TEXT, default: "value" }, type: { ...TEXT, default: "Int32" } },
  },
};
const COMMON_TYPES = ["Bool", "Int32", "Fixed", "Vector3", "Vector2", "Text", "UInt32", "ActorRef"];

interface Props {
  path: string;
  view: BlueprintView;
  open: OpenGraph | undefined;
  /** The node and the variable that are selected. */
  node: GraphNode | undefined;
  variable: string | undefined;
  onGraph: (name: string) => void;
  onVariable: (name: string) => void;
}

function chooseType(): Promise<string | undefined> {
  const classes = [...state().classes.values()];
  const references = classes
    .filter(({ role }) => role !== "base")
    .map(({ name, role }) => `${role === "component" ? "Component" : "Actor"}Ref<${name}>`);
  const types = new Set([
    ...COMMON_TYPES,
    ...classes.flatMap((it) => it.properties.map(({ type }) => type)),
    ...references,
  ]);
  return choose(
    "Its type",
    [...types].map((type) => ({ value: type, label: type })),
  );
}

function Field<T extends Json>(props: {
  name: string;
  schema: Schema;
  value: T | undefined;
  onChange: (value: T) => unknown;
}) {
  const { value, onChange, ...row } = props;
  return (
    <Row
      {...row}
      source=""
      origin="default"
      values={[value]}
      onChange={(change) => onChange(change(value) as T)}
    />
  );
}

export function Members({
  path,
  view: { blueprint },
  open,
  node,
  variable,
  onGraph,
  onVariable,
}: Props) {
  const edit = (label: string, change: GraphEdit) => editBlueprint(path, label, change);
  const addGraph = async () => {
    const events =
      (await ask("node_palette", { path }).catch(report))?.filter(
        (it) => it.node.kind === "entry",
      ) ?? [];
    const unused = events.filter(({ title }) =>
      blueprint.graphs.every((graph) => graph.name !== title),
    );
    const chosen = await choose("Add a graph", [
      ...unused.map(({ title, doc }) => ({
        value: title,
        label: title,
        detail: doc,
        aside: "event",
      })),
      { value: "", label: "A new function…" },
    ]);
    const name = chosen === "" ? await askText("The function's name") : chosen;
    if (name && (await edit(`Add ${name}`, { edit: "add_graph", name }))) onGraph(name);
  };
  const addVariable = async () => {
    const name = await askText("The variable's name");
    if (blueprint.variables.some((it) => it.name === name))
      return report(new Error(`there is already a variable named ${name}`));
    const type = name && (await chooseType());
    if (
      name &&
      type &&
      (await edit(`Add ${name}`, { edit: "set_variable", variable: { name, type } }))
    )
      onVariable(name);
  };
  const chosen = blueprint.variables.find((it) => it.name === variable);
  return (
    <div className="side scroll form members">
      <Field
        name="extends"
        schema={{ type: "string", format: "class" }}
        value={blueprint.extends}
        onChange={(parent) => edit("Set the parent", { edit: "set_parent", parent })}
      />
      <div className="bar">
        <h2 className="grow">Graphs</h2>
        <Button icon="add" label="Add a graph" onClick={addGraph} />
      </div>
      {blueprint.graphs.map(({ name }) => (
        <button
          type="button"
          key={name}
          className="member"
          aria-current={name === open?.graph.name}
          onClick={() => onGraph(name)}
        >
          {name}
        </button>
      ))}
      <div className="bar">
        <h2 className="grow">Variables</h2>
        <Button icon="add" label="Add a variable" onClick={addVariable} />
      </div>
      {blueprint.variables.map(({ name, type }) => (
        <button
          type="button"
          key={name}
          className="member"
          aria-current={name === variable}
          onClick={() => onVariable(name)}
        >
          <span className="grow">{name}</span>
          <span style={{ color: colorOf({ type_name: type } as Pin) }}>{type}</span>
        </button>
      ))}
      {chosen ? (
        <VariableDetails {...{ path, onVariable }} variable={chosen} />
      ) : (
        open &&
        (node && node.kind !== "entry" ? (
          <NodeDetails {...{ open, node }} />
        ) : (
          <GraphDetails {...{ open, onGraph }} />
        ))
      )}
    </div>
  );
}

function Heading({
  path,
  kind,
  name,
  onRenamed,
}: {
  path: string;
  kind: string;
  name: string;
  onRenamed: (name: string) => void;
}) {
  const rename = async (to: string) =>
    (await editBlueprint(path, `Rename ${name}`, { edit: "rename_member", name, to })) &&
    onRenamed(to);
  return (
    <>
      <div className="bar details">
        <h2 className="grow">{kind}</h2>
        <Button
          icon="trash"
          label={`Remove ${name}`}
          onClick={() => editBlueprint(path, `Remove ${name}`, { edit: "remove_member", name })}
        />
      </div>
      <Field name="name" schema={TEXT} value={name} onChange={rename} />
    </>
  );
}

function VariableDetails({
  path,
  variable,
  onVariable,
}: {
  path: string;
  variable: Variable;
  onVariable: (name: string) => void;
}) {
  const set = (change: Partial<Variable>) =>
    editBlueprint(path, `Edit ${variable.name}`, {
      edit: "set_variable",
      variable: { ...variable, ...change },
    });
  const property = propertiesOf(stem(path)).find((it) => it.name === variable.name);
  return (
    <>
      <Heading path={path} kind="Variable" name={variable.name} onRenamed={onVariable} />
      <Field
        name="type"
        schema={TEXT}
        value={variable.type}
        onChange={(type) => set({ type, default: null })}
      />
      {property && property.schema.format !== "object" && (
        <Field
          name="default"
          schema={property.schema}
          value={property.default}
          onChange={(value) => set({ default: value })}
        />
      )}
      <Field
        name="hidden"
        schema={SWITCH}
        value={variable.hidden}
        onChange={(hidden) => set({ hidden })}
      />
      <Field name="comment" schema={TEXT} value={variable.doc} onChange={(doc) => set({ doc })} />
    </>
  );
}

function GraphDetails({ open, onGraph }: { open: OpenGraph; onGraph: (name: string) => void }) {
  const { name: graph, signature, doc } = open.graph;
  const set = (change: Partial<Signature>) =>
    open.edit(`Edit ${graph}`, {
      edit: "set_signature",
      graph,
      signature: { ...signature, ...change },
    });
  return (
    <>
      <Heading path={open.path} kind="Graph" name={graph} onRenamed={onGraph} />
      <Field
        name="comment"
        schema={TEXT}
        value={doc}
        onChange={(doc) => open.edit(`Edit ${graph}`, { edit: "set_doc", graph, doc })}
      />
      <Field
        name="result"
        schema={TEXT}
        value={signature.result ?? ""}
        onChange={(result) => set({ result: result || null })}
      />
      <Field
        name="parameters"
        schema={PARAMETERS}
        value={signature.parameters}
        onChange={(parameters) => set({ parameters })}
      />
    </>
  );
}

function NodeDetails({
  open,
  node: { name: node, kind, settings, comment },
}: {
  open: OpenGraph;
  node: GraphNode;
}) {
  const graph = open.graph.name;
  const shown = Object.entries(settings).filter(
    ([, value]) => typeof value === "string" || (kind === "call" && value !== null),
  );
  return (
    <>
      <div className="bar details">
        <h2>Node</h2>
      </div>
      <Field
        name="name"
        schema={TEXT}
        value={node}
        onChange={(to) => open.edit(`Rename ${node}`, { edit: "rename_node", graph, node, to })}
      />
      {shown.map(([key, value]) => (
        <Field
          key={key}
          name={key === "name" ? "member" : key}
          schema={typeof value === "string" ? TEXT : SWITCH}
          value={value}
          onChange={(next) =>
            open.edit(`Edit ${node}`, {
              edit: "set_settings",
              graph,
              node,
              settings: { ...settings, [key]: next },
            })
          }
        />
      ))}
      <Field
        name="comment"
        schema={TEXT}
        value={comment}
        onChange={(comment) =>
          open.edit(`Edit ${node}`, { edit: "set_comment", graph, node, comment })
        }
      />
      <p className="dim doc">{open.view(node)?.doc}</p>
    </>
  );
}
