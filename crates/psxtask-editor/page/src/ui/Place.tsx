import type { Diagnostic, Location } from "../protocol";
import { goTo } from "../shell/documents";
import { Icon } from "./Icon";

/** A link to a line of a file. */
export function Place({ location }: { location: Location }) {
  return (
    <button type="button" className="link" onClick={() => goTo(location)}>
      {location.file}:{location.line}
    </button>
  );
}

export function Problem({ diagnostic }: { diagnostic: Diagnostic }) {
  return (
    <li className="problem">
      <Icon name={diagnostic.severity} />
      <span className="grow">
        {diagnostic.message}
        {diagnostic.hints.map((hint) => (
          <span className="hint" key={hint}>
            {hint}
          </span>
        ))}
      </span>
      <Place location={diagnostic.location} />
    </li>
  );
}

/** A key that tells one diagnostic from another. */
export function keyOf({ location, message }: Diagnostic): string {
  return `${location.file}:${location.line}:${location.column}:${message}`;
}
