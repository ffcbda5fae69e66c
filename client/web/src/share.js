// Links to send: copied, shared, or shown as a QR code.
import { href, root } from "./api.js";
import { announce, h, setText, svg } from "./dom.js";
import { t } from "./words.js";

const onThisComputer = (/** @type {string} */ host) =>
  /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(host);

/** The address of a page, as another device would reach it. @param {Server} server @param {string} path within the site */
export function linkTo(server, path) {
  const site = server.publicUrl ?? (onThisComputer(root.hostname) && server.lanUrl);
  return site ? `${site}/${path}` : root.href + path;
}

/** The site's address, to be typed. @param {Server} server */
export const siteName = (server) => linkTo(server, "").replace(/^https?:\/\/|\/$/g, "");

/** @param {Server} server @param {string} path within the site */
export const qrTo = (server, path) =>
  h("img", { class: "qr", src: href(`qr.svg?link=${encodeURIComponent(linkTo(server, path))}`), alt: t("share.qr") });

/** @param {string} url */
export const localWarning = (url) =>
  onThisComputer(new URL(url).hostname) && h("p", { class: "notice" }, t("share.localOnly"));

/** The QR code of a link that holds a key, which mustn't be in any request's address. @param {string} url */
export function secretQR(url) {
  const picture = svg("svg", {
    class: "qr",
    role: "img",
    "aria-label": t("share.qr"),
    "shape-rendering": "crispEdges",
  });
  fetch(href("qr"), { method: "POST", body: url })
    .then((response) => response.json())
    .then(({ size, path }) => {
      picture.setAttribute("viewBox", `0 0 ${size} ${size}`);
      picture.append(svg("path", { d: path }));
    })
    .catch(() => picture.remove()); // the link will do
  return picture;
}

/** @param {HTMLInputElement | HTMLTextAreaElement} input @param {string} label */
export function copyButton(input, label) {
  const copy = h("button", { class: "primary", onclick: copyText }, label);

  async function copyText() {
    let copied = true;
    try {
      await navigator.clipboard.writeText(input.value);
    } catch {
      // There is no clipboard API on plain http.
      input.focus();
      input.setSelectionRange(0, input.value.length);
      copied = document.execCommand("copy");
      if (copied) copy.focus();
    }
    setText(copy, copied ? t("share.copied") : t("share.copyByHand"));
    announce(copy.textContent ?? "");
    setTimeout(() => setText(copy, label), 2500);
  }

  return copy;
}

/** @param {Server} server @param {string} path within the site, where any fragment is a key @param {string} label */
export function shareBox(server, path, label) {
  const url = linkTo(server, path);
  /** @type {HTMLInputElement} */
  const input = h("input", {
    readonly: true,
    dir: "ltr",
    value: url,
    "aria-label": label,
    onfocus: () => input.select(),
  });
  const copy = copyButton(input, t("share.copy"));
  const share = () => navigator.share({ url, title: label }).catch(() => {}); // closing the sheet is no error
  const qr = path.includes("#") ? secretQR(url) : qrTo(server, path);
  const buttons = h(
    "div",
    { class: "row" },
    copy,
    "share" in navigator && h("button", { onclick: share }, t("share.send")),
  );
  return h("div", { class: "share" }, input, buttons, qr, localWarning(url));
}
