// Writes a date as the visitor's region does.
import { locale } from "./words.js";

/** @param {number} time @param {Intl.DateTimeFormatOptions} parts */
export const date = (time, parts) => new Date(time).toLocaleString(locale, parts);
