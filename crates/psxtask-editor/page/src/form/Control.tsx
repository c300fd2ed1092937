// The control that fits a value's schema.

import { title } from "../classes";
import type { Json, Schema, Table } from "../protocol";
import { Button } from "../ui/Button";
import { ColorInput, NumberInput, TextInput } from "./inputs";
import { REFERENCE_FORMATS, Reference } from "./Reference";
import { blank, fieldsOf, simplify } from "./schema";

export interface ControlProps {
  label: string;
  schema: Schema;
  /** One for each thing that is being edited. Undefined is a value that is not known. */
  values: (Json | undefined)[];
  /** Gets the function that makes each new value from the old, so that things keep the parts in which they differ. */
  onChange: (change: (old: Json | undefined) => Json) => unknown;
}

const AXES = ["x", "y", "z", "w"];
const COLOR = /colou?r|background|ambient|tint/i;

export function Control(props: ControlProps) {
  const { label, values, onChange } = props;
  const schema = simplify(props.schema);
  const value = values.every((it) => JSON.stringify(it) === JSON.stringify(values[0]))
    ? values[0]
    : undefined;
  const set = (next: Json) => onChange(() => next);
  const text = typeof value === "string" ? value : undefined;

  if (schema.enum)
    return <Select label={label} options={schema.enum} value={value} onChange={set} />;
  if (REFERENCE_FORMATS.includes(schema.format ?? ""))
    return <Reference {...{ label, schema }} value={text} onChange={set} />;
  if (schema.format === "range") return <Range {...props} />;
  switch (schema.type) {
    case "boolean":
      return (
        <input
          type="checkbox"
          aria-label={label}
          checked={value === true}
          ref={(box) =>
            void (
              box && Object.assign(box, { indeterminate: value === undefined && values.length > 1 })
            )
          }
          onChange={(event) => set(event.target.checked)}
        />
      );
    case "integer":
    case "number":
      return (
        <NumberInput
          label={label}
          value={typeof value === "number" ? value : undefined}
          isWhole={schema.type === "integer"}
          onCommit={set}
        />
      );
    case "array":
      return isVector(schema) ? (
        <Vector {...props} schema={schema} />
      ) : (
        <List {...props} schema={schema} />
      );
    case "object":
      return <Fields {...props} schema={schema} />;
    default:
      // A line break is typed as in a string.
      return (
        <TextInput
          label={label}
          value={text?.replaceAll("\n", "\\n") ?? ""}
          onCommit={(typed) => set(typed.replaceAll("\\n", "\n"))}
        />
      );
  }
}

/** Whether a control needs lines of its own, below its label. */
export function isTall(given: Schema): boolean {
  const schema = simplify(given);
  return (
    schema.format !== "range" &&
    (schema.type === "object" || (schema.type === "array" && !isVector(schema)))
  );
}

function isVector(schema: Schema): boolean {
  const item = simplify(schema.items ?? {});
  return (
    (item.type === "number" || item.type === "integer") &&
    !item.enum &&
    (schema.maxItems ?? 99) <= AXES.length
  );
}

function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

/** The props of one item of a list. */
function item(
  { label, schema, values, onChange }: ControlProps,
  index: number,
  name: string,
): ControlProps {
  const filled = (old: Json | undefined) => {
    const length = Math.max(listOf(old).length, schema.minItems ?? 0, index + 1);
    return Array.from({ length }, (_, at) => listOf(old)[at] ?? blank(schema.items ?? {}));
  };
  return {
    label: `${label} ${name}`,
    schema: schema.items ?? {},
    values: values.map((value) => listOf(value)[index]),
    onChange: (change) => onChange((old) => filled(old).with(index, change(filled(old)[index]))),
  };
}

function Select(props: {
  label: string;
  options: Json[];
  value: Json | undefined;
  onChange: (value: Json) => unknown;
}) {
  const { label, options, value, onChange } = props;
  const index = options.findIndex(
    (option) => String(option).toLowerCase() === String(value).toLowerCase(),
  );
  return (
    <select
      aria-label={label}
      value={index}
      onChange={(event) => onChange(options[Number(event.target.value)] ?? "")}
    >
      {index < 0 && <option value={-1}>–</option>}
      {options.map((option, at) => (
        <option key={String(option)} value={at}>
          {String(option)}
        </option>
      ))}
    </select>
  );
}

function Vector(props: ControlProps) {
  const { label, schema, values, onChange } = props;
  const isColor = schema.maxItems === 3 && COLOR.test(label);
  const axes = isColor ? ["r", "g", "b"] : AXES.slice(0, schema.maxItems);
  return (
    <div className="vector">
      {isColor && (
        <ColorInput
          label={label}
          value={listOf(values[0]) as number[]}
          onCommit={(color) => onChange(() => color)}
        />
      )}
      {axes.map((axis, index) => (
        <span key={axis} className={`axis axis-${index}`}>
          <Control {...item(props, index, axis)} />
        </span>
      ))}
    </div>
  );
}

/** One number, or the least and the most. */
function Range({ label, values, onChange }: ControlProps) {
  const ends = (value: Json | undefined) =>
    (Array.isArray(value) ? value : [value ?? 0, value ?? 0]) as number[];
  const [least = 0, most = 0] = ends(values[0]);
  const set = (low: number, high: number) => onChange(() => (low === high ? low : [low, high]));
  return (
    <div className="vector">
      <NumberInput
        label={`${label} least`}
        value={least}
        onCommit={(low) => set(low, Math.max(low, most))}
      />
      <span className="dim">to</span>
      <NumberInput
        label={`${label} most`}
        value={most}
        onCommit={(high) => set(Math.min(least, high), high)}
      />
    </div>
  );
}

function List(props: ControlProps) {
  const { label, schema, values, onChange } = props;
  const isFixed = schema.minItems !== undefined && schema.minItems === schema.maxItems;
  const length = isFixed ? (schema.minItems ?? 0) : listOf(values[0]).length;
  const numbers = Array.from({ length }, (_, index) => index + 1);
  return (
    <details className="nested" open={length <= 8}>
      <summary>
        {length} {length === 1 ? "item" : "items"}
      </summary>
      {numbers.map((number) => (
        <div className="item" key={number}>
          <span className="dim">{number}</span>
          <Control {...item(props, number - 1, String(number))} />
          {!isFixed && (
            <Button
              icon="close"
              label={`Remove ${label} ${number}`}
              onClick={() => onChange((old) => listOf(old).toSpliced(number - 1, 1))}
            />
          )}
        </div>
      ))}
      {!isFixed && (
        <Button
          icon="add"
          label={`Add to ${label}`}
          onClick={() => onChange((old) => [...listOf(old), blank(schema.items ?? {})])}
        />
      )}
    </details>
  );
}

function Fields({ label, schema, values, onChange }: ControlProps) {
  const table = (value: Json | undefined) => (value ?? {}) as Table;
  return (
    <div className="nested">
      {fieldsOf(schema).map(([name, field]) => (
        <div className={`row ${isTall(field) ? "tall" : ""}`} key={name}>
          <span className="name">{title(name)}</span>
          <Control
            label={`${label} ${name}`}
            schema={field}
            values={values.map((value) => table(value)[name])}
            onChange={(change) =>
              onChange((old) => ({ ...table(old), [name]: change(table(old)[name]) }))
            }
          />
        </div>
      ))}
    </div>
  );
}
