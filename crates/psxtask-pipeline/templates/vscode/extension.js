// Starts `lsp` for each game that the settings list, and `dap` for the one that is debugged.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @typedef {{ name: string, folder: string, command: string[] }} Setting */
/** @typedef {Setting & { workspace: vscode.WorkspaceFolder }} Game */

/** @type {LanguageClient[]} */
let clients = [];

/** @returns {Game[]} */
function games() {
  return (vscode.workspace.workspaceFolders ?? []).flatMap((workspace) => {
    /** @type {Setting[]} */
    const listed = vscode.workspace.getConfiguration("psxtask", workspace).get("games", []);
    return listed.map((setting) => ({ ...setting, workspace }));
  });
}

/**
 * @param {Game} game
 * @param {"lsp" | "dap"} server
 */
function executable(game, server) {
  const [command = "cargo", ...words] = game.command;
  const options = { cwd: game.workspace.uri.fsPath };
  return { command, args: [...words, server, "-p", game.name], options };
}

/** @param {Game} game */
function startClient(game) {
  const baseUri = vscode.Uri.joinPath(game.workspace.uri, game.folder).toString();
  // VS Code's patterns cannot have braces inside braces.
  const patterns = ["Cargo.toml", "assets/**/*.{lua,toml}"];
  const client = new LanguageClient("psxtask", `psxtask: ${game.name}`, executable(game, "lsp"), {
    documentSelector: patterns.map((pattern) => ({
      scheme: "file",
      pattern: { baseUri, pattern },
    })),
    workspaceFolder: game.workspace,
  });
  // The client itself tells the user why it could not start.
  client.start().catch(() => {});
  return client;
}

async function deactivate() {
  await Promise.allSettled(clients.splice(0).map((client) => client.dispose()));
}

async function restart() {
  await deactivate();
  clients = games().map(startClient);
}

/**
 * The game that a launch names, or else its folder's first.
 * @param {vscode.DebugSession} session
 */
function debugAdapter({ configuration, workspaceFolder }) {
  const game = games().find(
    ({ name, workspace }) =>
      name === (configuration.game ?? name) &&
      workspace.index === (workspaceFolder ?? workspace).index,
  );
  if (!game) {
    throw new Error("The setting psxtask.games lacks this game. Run `cargo xtask ide`.");
  }
  const { command, args, options } = executable(game, "dap");
  return new vscode.DebugAdapterExecutable(command, args, options);
}

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("psxtask.restart", restart),
    vscode.workspace.onDidChangeWorkspaceFolders(restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      return change.affectsConfiguration("psxtask") && restart();
    }),
    vscode.debug.registerDebugAdapterDescriptorFactory("psxtask", {
      createDebugAdapterDescriptor: debugAdapter,
    }),
  );
  await restart();
}

module.exports = { activate, deactivate };
