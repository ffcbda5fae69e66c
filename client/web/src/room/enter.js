// The way into a room that the visitor has just asked for, where they needn't be asked again.
import { go } from "../frame.js";

let expected = "";

/** @param {string} code @param {boolean} [replace] */
export function enter(code, replace) {
  expected = code;
  go(`r/${code}`, replace);
}

/** It is true only once. @param {string} code */
export function isExpected(code) {
  const was = expected === code;
  expected = "";
  return was;
}
