import { useEditor } from "../store";
import { Button } from "../ui/Button";
import type { IconName } from "../ui/Icon";
import type { EditorCommand } from "./commands";

export function CommandButton({
  command,
  icon,
  pressed,
}: {
  command: EditorCommand;
  icon: IconName;
  pressed?: boolean;
}) {
  const isEnabled = useEditor(() => command.isEnabled?.() ?? true);
  const label = command.label.replace("…", "");
  const title = command.shortcut ? `${label} (${command.shortcut})` : label;
  return (
    <Button
      {...{ icon, label, title, pressed }}
      disabled={!isEnabled}
      onClick={() => command.run()}
    />
  );
}
