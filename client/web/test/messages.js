// Reads the languages' files. Importing it also has the modules speak English, as the server's bundling would.
import { readdirSync, readFileSync } from "node:fs";
import { unbundled } from "../src/words.js";

const folder = new URL("../../../internal/language/messages/", import.meta.url);

export const tags = readdirSync(folder).map((file) => file.replace(".json", ""));

export function read(tag) {
  const messages = new Map();
  function walk(prefix, tree) {
    for (const [name, value] of Object.entries(tree)) {
      const [, stem, form] = name.match(/(.*)_(zero|one|two|few|many|other)$/) ?? [];
      if (value === "") continue; // as Weblate writes what isn't translated yet
      if (typeof value !== "string") walk(`${prefix}${name}.`, value);
      else if (form) messages.set(prefix + stem, { ...messages.get(prefix + stem), [form]: value });
      else messages.set(prefix + name, value);
    }
  }
  walk("", JSON.parse(readFileSync(new URL(`${tag}.json`, folder))));
  return messages;
}

for (const [key, message] of read("en")) {
  const [section, name] = key.split(".");
  unbundled.set(key, message).set(`${section}.*`, { ...unbundled.get(`${section}.*`), [name]: message });
}
