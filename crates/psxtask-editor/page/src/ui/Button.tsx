import type { ComponentProps } from "react";
import { Icon, type IconName } from "./Icon";

interface Props extends ComponentProps<"button"> {
  icon?: IconName;
  /** Its name for a screen reader and its tooltip, where it has no text. */
  label?: string;
  pressed?: boolean;
}

export function Button({ icon, label, pressed, children, className = "", ...rest }: Props) {
  return (
    <button
      type="button"
      className={`button ${children ? "" : "plain"} ${className}`}
      aria-label={label}
      aria-pressed={pressed}
      title={label}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
