// A button that chooses files.
import { h } from "../dom.js";

/** @param {Child} label @param {import("../dom.js").Attributes} kind of the input @param {(files: File[]) => void} chosen */
export function picker(label, kind, chosen) {
  function onchange() {
    const files = [...(input.files ?? [])];
    input.value = ""; // or choosing a file again, once it is mended, would be no change
    if (files.length > 0) chosen(files);
  }
  const input = h("input", { type: "file", hidden: true, onchange, ...kind });
  const button = h("button", { onclick: () => input.click() }, label);
  return { input, button, elements: [button, input] };
}
