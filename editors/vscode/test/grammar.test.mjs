// Highlights text with the engine that VS Code has.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

await oniguruma.loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => textmate.parseRawGrammar(readFileSync("grammar.json", "utf8"), "grammar.json"),
}).loadGrammar("source.nimprove");

/** Each highlighted piece of a line, with the first word of its scope. */
function pieces(line) {
  const { tokens } = grammar.tokenizeLine(line, textmate.INITIAL);
  return tokens
    .filter(({ scopes }) => scopes.length > 1)
    .map(({ startIndex, endIndex, scopes }) => `${line.slice(startIndex, endIndex)}:${scopes[1].split(".")[0]}`)
    .join(" ");
}

test("a statement", () => {
  assert.equal(
    pieces("lemma w2: ∀x: g(x) ≤ 2δ # in all"),
    "lemma:storage w2:entity ∀:keyword x:variable g:support x:variable ≤:keyword 2:constant δ:variable # in all:comment",
  );
});

test("a keyword within a name is part of the name", () => {
  assert.equal(pieces("mode in P2 or'"), "mode:variable in:keyword P2:variable or':variable");
});

test("words, intervals and octal codes", () => {
  assert.equal(
    pieces('"012"^inf 1..3 0.77'),
    '"012":string ^:keyword inf:keyword 1:constant ..:keyword 3:constant 0.77:constant',
  );
});

test("each line of the library begins with a keyword, a comment or an indent", () => {
  const files = readdirSync("../../proofs").filter((name) => name.endsWith(".thm"));
  const lines = files.flatMap((name) => readFileSync(`../../proofs/${name}`, "utf8").split("\n"));
  const starts = lines.filter((line) => /^\S/.test(line));
  assert.ok(starts.length > 100);
  for (const line of starts) assert.match(pieces(line), /^(\w+:storage|#.*:comment$)/);
});
