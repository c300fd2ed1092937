// A form for a TOML file, in which each control sets one key.

import { title } from "../classes";
import { ask } from "../connection";
import { setKey } from "../edits";
import type { Json, Key, Schema, Table } from "../protocol";
import { useAnswer } from "../sync";
import { Button } from "../ui/Button";
import { askText } from "../ui/dialogs";
import { Empty } from "../ui/Empty";
import { Row, Section } from "./Row";
import { blank, fieldsOf, simplify } from "./schema";

/** The form of the manifest, an effect or a timeline, or of an asset's settings. */
export function FileForm({ path }: { path: string }) {
  const form = useAnswer(() => ask("form", { path }), [path]);
  if (form instanceof Error) return <Empty>{form.message}</Empty>;
  return form && <TableForm file={form.file} keys={[]} schema={form.schema} table={form.value} />;
}

interface Props {
  file: string;
  keys: Key[];
  schema: Schema;
  table: Table;
  /** Keys that something else shows. */
  except?: string[];
}

export function TableForm({ file, keys, schema, table, except }: Props) {
  const fields = fieldsOf(simplify(schema)).filter(([name]) => !except?.includes(name));
  const isGroup = (field: Schema) =>
    [field, field.items ?? {}].some((it) => simplify(it).type === "object");
  const rows = fields.filter(([, field]) => !isGroup(simplify(field)));
  const groups = fields.filter(([, field]) => isGroup(simplify(field)));
  return (
    <>
      {rows.map(([name, field]) => (
        <KeyRow
          key={name}
          {...{ file, name }}
          keys={[...keys, name]}
          schema={field}
          value={table[name]}
          canReset={!schema.required?.includes(name)}
        />
      ))}
      {groups.map(([name, field]) => (
        <Group
          key={name}
          {...{ file, name }}
          keys={[...keys, name]}
          schema={simplify(field)}
          value={table[name]}
        />
      ))}
    </>
  );
}

interface FieldProps {
  file: string;
  name: string;
  keys: Key[];
  schema: Schema;
  value: Json | undefined;
  canReset?: boolean;
}

function KeyRow({ file, name, keys, schema, value, canReset = true }: FieldProps) {
  const shown = value ?? simplify(schema).default ?? undefined;
  const set = (next: Json) => setKey(file, keys, next === "" && canReset ? undefined : next);
  return (
    <Row
      {...{ name, schema }}
      doc={schema.description}
      source={value === undefined ? "The default" : `Set in ${file}`}
      origin={value === undefined ? "default" : "own"}
      values={[shown]}
      onChange={(change) => set(change(shown))}
      onReset={canReset ? () => setKey(file, keys, undefined) : undefined}
    />
  );
}

/** A table, a list of tables, or things by their names. */
function Group({ file, name, keys, schema, value }: FieldProps) {
  const table = (value ?? {}) as Table;
  const remove =
    (...last: Key[]) =>
    () =>
      setKey(file, [...keys, ...last], undefined);
  if (schema.properties) {
    return (
      <Section name={title(name)} doc={schema.description} onRemove={value ? remove() : undefined}>
        <TableForm {...{ file, keys, schema, table }} />
      </Section>
    );
  }
  const each =
    schema.items ??
    (typeof schema.additionalProperties === "object" ? schema.additionalProperties : {});
  const entries: [Key, Json | undefined][] = schema.items
    ? [...[value ?? []].flat().entries()]
    : Object.entries(table);
  const add = async () => {
    const key = schema.items
      ? entries.length
      : await askText(`A name for ${title(name).toLowerCase()}`);
    if (key !== undefined) setKey(file, [...keys, key], blank(each));
  };
  return (
    <>
      {entries.map(([key, entry]) =>
        simplify(each).type === "object" ? (
          <Section
            key={key}
            name={`${title(name)} ${typeof key === "number" ? key + 1 : key}`}
            onRemove={remove(key)}
          >
            <TableForm file={file} keys={[...keys, key]} schema={each} table={entry as Table} />
          </Section>
        ) : (
          <KeyRow
            key={key}
            file={file}
            name={`${name} ${key}`}
            keys={[...keys, key]}
            schema={each}
            value={entry}
          />
        ),
      )}
      <Button className="wide" icon="add" title={schema.description} onClick={add}>
        {title(name)}
      </Button>
    </>
  );
}
