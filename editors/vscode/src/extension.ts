// Starts `vfsheet lsp`. All that it knows of sheets is on the other side.

import { type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate({ subscriptions }: ExtensionContext): Promise<void> {
  const command = workspace.getConfiguration("vfsheet").get("path", "vfsheet");
  // A base may be a document, which is changed in another program.
  const fileEvents = workspace.createFileSystemWatcher("**/*.{vfs,txt,csv,tsv,md,docx,odt,xlsx,ods,pdf}");
  subscriptions.push(fileEvents);
  const options = { documentSelector: [{ language: "vfs" }], synchronize: { fileEvents } };
  client = new LanguageClient("vfsheet", { command, args: ["lsp"] }, options);
  try {
    await client.start();
  } catch {
    void window.showErrorMessage(`${command} could not be started. Install vfsheet, or set vfsheet.path to its place.`);
  }
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
