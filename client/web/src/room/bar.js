// The top of a room's page: the way home, who is watching, and the tools.
import { icon } from "../design/icons.js";
import { h, refill, setText } from "../dom.js";
import { logo } from "../frame.js";
import { muted, toggleMute } from "../preferences.js";
import { t } from "../words.js";
import { askBeforeGoingHome, openMenu } from "./menu.js";

/** @param {import("./state.js").Setting} setting @param {import("./step.js").Actions} actions @param {Element} speak its button */
export function roomBar(setting, actions, speak) {
  /** @type {import("./state.js").State} */
  let shown;
  const home = logo();
  home.addEventListener("click", (event) => askBeforeGoingHome(event, shown));
  /** @param {string} label @param {() => unknown} onclick @param {Child} [picture] */
  const tool = (label, onclick, picture) => h("button", { class: "tool", "aria-label": label, onclick }, picture);
  const mute = tool(t("room.mute"), toggleMute);
  const enlarge = tool(t("room.enlarge"), toggleFullScreen, icon("enlarge"));
  const menu = tool(t("room.menu"), () => openMenu(setting, () => shown, actions), icon("menu"));
  const watchers = h("span", { class: "watchers" });
  const title = h(
    "h1",
    { class: "unseen", tabindex: -1 },
    setting.tv ? t("tv.title") : t("room.title", { code: setting.room.code }),
  );

  /** @param {import("./state.js").State} state */
  function render(state) {
    shown = state;
    enlarge.hidden = !state.watching || !document.fullscreenEnabled;
    mute.setAttribute("aria-pressed", String(muted()));
    refill(mute, muted(), () => icon(muted() ? "silence" : "sound"));
    setText(watchers, state.watchers > 0 ? t("room.watchers", { count: state.watchers }) : "");
  }
  const back = setting.back && h("button", { class: "to-wall", onclick: setting.back }, icon("back"), t("class.wall"));
  const element = h("div", { class: "bar" }, back || home, title, watchers, enlarge, speak, mute, !back && menu);
  return { element, render };
}

export function toggleFullScreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  change.catch(() => {}); // the window will do
}
