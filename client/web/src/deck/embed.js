// A deck in somebody else's page: the snippet that puts it there, and the page that the frame shows.
import { framed, root, server } from "../api.js";
import { h } from "../dom.js";
import { starter } from "../home/start.js";
import { arrive } from "../identity.js";
import { page, panel } from "../layout.js";
import { enter } from "../room/enter.js";
import { copyButton, linkTo } from "../share.js";
import { thisTab } from "../storage.js";
import { t } from "../words.js";
import { fetchLatest } from "./latest.js";

/** It is there only if the server lets some site show its pages. @param {Server} settings @param {Deck} deck */
export function embedPanel(settings, { id, name }) {
  if (!("framable" in document.documentElement.dataset)) return null;
  const title = name.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const snippet = `<iframe src="${linkTo(settings, `d/${id}/play`)}" title="${title}" width="100%" height="640" allow="clipboard-write; fullscreen; screen-wake-lock"></iframe>`;
  /** @type {HTMLTextAreaElement} */
  const field = h(
    "textarea",
    {
      name: "snippet",
      readonly: true,
      rows: 4,
      dir: "ltr",
      "aria-label": t("framed.title"),
      onfocus: () => field.select(),
    },
    snippet,
  );
  return panel(t("framed.title"), h("p", {}, t("framed.how")), field, copyButton(field, t("framed.copy")));
}

/** Notes the room that a frame is in, under its name. */
function noteRoom() {
  const [kind, code] = location.pathname.slice(root.pathname.length).split("/");
  thisTab.set(window.name, kind === "r" ? code : null);
}

/** A reload of the page round the frame brings it back here, and so to the room that it was in. @param {Visit} visit */
export async function playDeckPage({ id, show, signal }) {
  const [deck, settings] = await Promise.all([fetchLatest(id), server(), arrive()]);
  if (signal.aborted) return;
  if (framed) {
    window.name = `d/${id}/play`;
    addEventListener("popstate", noteRoom);
    const code = thisTab.get(window.name);
    if (code) return enter(code, true);
  }
  show(...page(deck.name, starter(settings, [{ ...deck, pairs: deck.pairs.length }], "alone").element));
}
