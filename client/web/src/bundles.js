// Fetches the parts of the site that a page didn't come with. Each is fetched once.
import { h } from "./dom.js";
import { asset } from "./frame.js";

/** @type {Record<string, Promise<unknown>>} */
const sheets = {};

/** If one fails, the page's guard loads all afresh. @param {string} name */
function style(name) {
  sheets[name] ??= new Promise((onload) => {
    if (document.querySelector(`link[href$="/${name}"]`))
      onload(null); // the page came with it
    else document.head.append(h("link", { rel: "stylesheet", href: asset(name), onload }));
  });
  return sheets[name];
}

export const game = () => import("./game.js");

export const home = async () => (await Promise.all([import("./home.js"), style("home.css")]))[0];

export const laterScript = () => import("./later.js");

export const later = async () => (await Promise.all([laterScript(), style("home.css"), style("later.css")]))[0];
