// Reads the parts of the project that the JavaScript must agree with.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

function pythonIn(folder) {
  const sources = readdirSync(folder, { withFileTypes: true }).map((entry) => {
    const path = join(folder, entry.name);
    // A migration keeps the values that it was written with.
    if (entry.isDirectory() && entry.name !== "migrations") return pythonIn(path);
    return entry.name.endsWith(".py") ? readFileSync(path, "utf8") : "";
  });
  return sources.join("\n");
}

/** The literal is looked for in all the server's code, so its constant is free to move or to be renamed. */
export function assertServerHas(literal, what) {
  const python = pythonIn(join(ROOT, "annotator")) + pythonIn(join(ROOT, "edl_core"));
  assert.ok(python.includes(literal), `By static/js, the server's ${what} should be written ${literal}`);
}

/** The markup of a template with those that it includes. Both sides of every `if` are there. */
export function templateMarkup(name) {
  const source = readFileSync(join(ROOT, "templates", name), "utf8");
  const withIncluded = source.replaceAll(/{% include "(.+?)".*?%}/g, (tag, included) => templateMarkup(included));
  return withIncluded.replaceAll(/{%.*?%}|{#.*?#}|{{.*?}}/g, "");
}
