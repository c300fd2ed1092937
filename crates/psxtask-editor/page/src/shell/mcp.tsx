// Lets an MCP client work in the open editor.

import { ask } from "../connection";
import { report } from "../store";
import { Button } from "../ui/Button";
import { show } from "../ui/dialogs";

export async function serveMcp(): Promise<void> {
  const access = await ask("mcp", { enabled: true }).catch(report);
  if (!access) return;
  const server = {
    type: "http",
    url: access.url,
    headers: { Authorization: `Bearer ${access.token}` },
  };
  const settings = JSON.stringify({ psxtask: server }, null, 2);
  const stops = await show<boolean>("MCP", "question", (answer) => (
    <form action={() => answer(false)}>
      <p>MCP is being served. Add this to your client's own settings, and keep it out of Git.</p>
      <pre>{settings}</pre>
      <div className="actions">
        <Button onClick={() => answer(true)}>Stop serving</Button>
        <Button onClick={() => navigator.clipboard.writeText(settings)}>Copy</Button>
        <Button type="submit" className="primary">
          OK
        </Button>
      </div>
    </form>
  ));
  if (stops) await ask("mcp", { enabled: false }).catch(report);
}
