// Calls to the server.

import { measured, roundTrip } from "./round-trip.js";
import { parse } from "./terms.js";
import { section, t } from "./words.js";

/** Where the site is, sub-path and all. This module lies at assets/EDITION/ below it. */
export const root = new URL("../../", import.meta.url);

/** @param {string} path within the site */
export const href = (path) => root.pathname + path;

/** The page has asked for these already, so their first answers say nothing of how slow the link is. */
const preloaded = new Set([...document.querySelectorAll("link")].map(({ href }) => href));

/** What each of the server's codes and reasons means. The later pages add their own. */
export const explanations = section("errors.*");

/** Whether this is a frame in another site's page, which could trick the visitor into tapping anything. */
export const framed = window !== top;

export class Refusal extends Error {
  /** @param {string} code @param {string} sentence for the visitor @param {Reason} [reason] */
  constructor(code, sentence, reason) {
    super(sentence);
    this.code = code;
    this.reason = reason;
  }

  /** Only a mistake of the page's own has no words here. @param {{code: string, message?: string, reason?: Reason, retryAfter?: number}} error */
  static from({ code, message = code, reason, retryAfter = 1 }) {
    const wording = explanations[reason?.code ?? code] ?? explanations[code] ?? "errors.other";
    return new Refusal(code, t(wording, { message, n: retryAfter, ...reason?.params }), reason);
  }
}

/** @param {unknown} error @param {string} code */
export const refused = (error, code) => error instanceof Refusal && error.code === code;

/**
 * @typedef {{method?: string, body?: object, token?: string, file?: boolean, key?: string}} Call A body is sent as
 * JSON, unless it is a Blob. With file, the answer is one. Calls that have the same key make one thing.
 */

export const newKey = () => String(crypto.getRandomValues(new Uint32Array(4)));

/** @param {string} path @param {Call} [call] @returns {Promise<any>} */
export async function api(path, { body, token, file, key = newKey(), method = body ? "POST" : "GET" } = {}) {
  if (framed && (method === "DELETE" || path === "me/keys")) throw new Refusal("framed", t("framed.only"));
  /** @type {Record<string, string>} */
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  if (body) headers["Content-Type"] = body instanceof Blob ? "application/octet-stream" : "application/json";
  if (body) headers["Idempotency-Key"] = key;
  async function send() {
    const [limit, began] = [new AbortController(), performance.now()];
    setTimeout(() => limit.abort(), (body instanceof Blob ? 40000 : 8000) + 5 * roundTrip()); // a connection takes four
    const url = new URL(`api/v1/${path}`, root).href;
    const response = await fetch(url, {
      method,
      headers,
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: limit.signal,
    }).catch(() => null);
    if (!preloaded.delete(url) && response?.ok && method === "GET") measured(performance.now() - began);
    return response;
  }
  let response = await send();
  if (response?.status === 502) response = await send(); // a node died under the call, and the proxy has others
  for (let tries = 0; response?.status === 429 && tries < 8; tries++) {
    const seconds = Number(response.headers.get("Retry-After") ?? Infinity);
    if (seconds > 10) break;
    await new Promise((waited) => setTimeout(waited, 1000 * (seconds + tries * Math.random()))); // not all of a school at once
    response = await send();
  }
  if (response?.status === 204) return null;
  // An answer that breaks off, or that a network's sign-in page has given, counts as none.
  const answer = await (file && response?.ok ? response.blob() : response?.text().then(parse))?.catch(() => null);
  if (answer && response?.ok) return answer;
  throw Refusal.from(answer?.code ? answer : { code: "unavailable" });
}

/** @type {Promise<Server> | undefined} */
let settings;

export function server() {
  settings ??= api("server").catch((error) => {
    settings = undefined;
    throw error;
  });
  return settings;
}

/** @param {unknown} error @returns {string} a sentence for the visitor */
export const explain = (error) => (error instanceof Refusal ? error.message : t("errors.unavailable"));
