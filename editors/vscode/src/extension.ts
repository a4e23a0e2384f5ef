// Starts `nimprove lsp` for the theorem files that are open.
import { workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(): Promise<void> {
  const settings = workspace.getConfiguration("nimprove");
  const server = { command: settings.get("path", "nimprove"), args: ["lsp", ...settings.get<string[]>("flags", [])] };
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "nimprove" }));
  client = new LanguageClient("nimprove", server, { documentSelector });
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
